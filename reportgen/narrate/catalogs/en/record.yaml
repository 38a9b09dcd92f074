record:
  heading: For the engineer
  ranges: The smaller figures are {level} confidence intervals.
  macro_left_out:
    one: "{metric} is undefined for {n} class, which the averages leave out."
    other: "{metric} is undefined for {n} classes, which the averages leave out."
  undefined:
    precision: Precision is undefined (–) for {names}, which the model never predicts.
    recall: Recall is undefined (–) for {names}, which never occurs.
    f1: F1 is undefined (–) for {names}, which neither occurs nor is predicted.
    specificity: Specificity is undefined (–) for {names}, as no other class occurs.
    npv: NPV is undefined (–) for {names}, as no other answer is given.
    unchecked: "{metric} is unknown (–) for {names}, as the checks do not cover it."
    overall: A dash means that the figure would divide by zero, or rests on answers that were not checked.
  config: Made by reportgen {version} from {config} (SHA-256 {checksum}).
  version: Made by reportgen {version}.
  overridden: "Overridden for this run: {keys}."
  finding_warning:
    one: "**Ask the engineer to check the input.** It raised {n} warning."
    other: "**Ask the engineer to check the input.** It raised {n} warnings."
  finding_unlabelled: "**Find the truth for more {items}.** {share} have none and were left out, which may skew the figures."
  finding_blanks: "**Finish the sheet.** {share} of it is unfilled or “cannot tell”, which may flatter the model."
  elsewhere: What is not printed is in the HTML report, and every figure is in the workbook or metrics.json.
  recipes: How to act on this report
  bytes: "{n} bytes"
  checksum: SHA-256 {checksum}
  how:
    labels: "For a verdict, put labels in the place of “truth: none”. If they come late, “time.lag” reports on an earlier period."
    spot_check: "Or take out “truth: none”, and draw the sheet for a spot check with “reportgen sample”."
    lag: If the labels always come late, set “time.lag” to judge an earlier period.
    history: To see whether a run is ordinary, keep a “history”, or name a time column in “predictions.columns.time”.
  query: "{role}: read with this query."

rows:
  read: Read
  added: "Added: a truth with no prediction"
  estimated: "No truth: estimated from the judged"
  judged: Judged
  unanswered: Of those, with no answer
  items: "{Items} that the judged rows count"
  by_default: Of those, given the default truth
  left_out:
    no_truth: "Left out: no truth"
    no_time: "Left out: no time"
    after_date: "Left out: after the report's date"
    before_window: "Of earlier periods: in the timeline only"
    totals: "Left out: totals"
    unfilled: "Left out: not filled in"
    cannot_tell: "Left out: “cannot tell”"
    checked_twice: "Left out: checked twice"
    revised: "Left out: replaced by a later row"
  truth:
    no_prediction: "Truth left out: no prediction"
    revised: "Truth left out: replaced by a later row"
  skipped:
    empty: "Not data: empty"
    above_header: "Not data: above the header"
    other_models: "Not read: of models that are not listed"
    repeated_header: "Not data: a repeated header"
  causes: "Why {items} have no answer: {causes}."
  no_answer:
    empty: an empty prediction ({n})
    declined: the model declined ({n})
    unlisted: not one of the classes ({n})
    unsure: below the confidence cut-off ({n})
    no_confidence: no confidence given ({n})
    no_prediction: no prediction for the id ({n})

role:
  predictions: Predictions
  truth: Truth
  baseline: Baseline
  matrix: Matrix
  classes: Class names
  spot_check: Spot check

method:
  verdicts: A verdict goes by precision and recall, and is firm when it holds anywhere within their intervals. No answer lowers recall and accuracy, but not precision.
  paired: Changes were tested item by item (McNemar's mid-p test, and a paired z-test for precision), with Holm's correction. F1 is not tested.
  unpaired: Changes were tested with two-proportion z-tests, with Holm's correction. F1 is not tested.
  effective: As the figures are estimates, the tests used the effective number of {items}, which allows for some {items} standing for more than others.
  limits: Intervals allow for chance in which {items} were drawn. They do not allow for errors in the truth, or for future {items} that are unlike these.

glossary:
  precision: "**Precision:** of the {items} that the model puts in a class, the share that really belong there."
  recall: "**Recall:** of the {items} that really belong to a class, the share that the model puts there."
  f1: "**F1:** precision and recall in one figure, which is high only when both are."
  specificity: "**Specificity:** of the {items} that do not belong to a class, the share that the model keeps out of it."
  npv: "**NPV:** of the {items} that the model keeps out of a class, the share that really do not belong."
  averages: "**Macro average:** every class counts the same, however small."
  agreement: "**Kappa and MCC:** agreement with the truth, where 1 is perfect and 0 is no better than chance."
