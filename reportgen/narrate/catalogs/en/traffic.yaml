traffic:
  no_labels: "**There are no labels, so there is no verdict and no accuracy.**"
  awaited: "**This {period}'s labels have not arrived, so there is no verdict and no accuracy.**"
  why: Nothing here says whether the answers are right. A model can answer as it always does, with its usual confidence, and be wrong.
  last_labelled: The latest figures with labels are those of {date}.
  last_failed: "**The latest figures with labels, those of {date}, failed the gate,** and this report does not clear that."
  no_range: "**There is no usual range yet.**"
  needs_past: To see whether a run is ordinary, keep a `history`, or name a time column in `predictions.columns.time`.
  ready_on: There are too few earlier {periods} to go by. It will be ready on {ready} at the earliest.
  ordinary: "**The {period}'s traffic is ordinary.**"
  all_within: "Nothing is outside its usual range in {checked}."
  unusual: "**The {period}'s traffic is unusual.**"
  unusual_since: "**The traffic has been unusual since {since}.**"
  high:
    items: "There are **more {items} than usual:** {value}, against {range}."
    no_answer: "**More {items} than usual get no answer:** {value}, against {range}."
    confidence: "The model is **more confident than usual:** {value} on average, against {range}."
    answer: "It answers **{name} more often than usual:** for {value} of the {items}, against {range}."
  low:
    items: "There are **fewer {items} than usual:** {value}, against {range}."
    no_answer: "**Fewer {items} than usual get no answer:** {value}, against {range}."
    confidence: "The model is **less confident than usual:** {value} on average, against {range}."
    answer: "It answers **{name} less often than usual:** for {value} of the {items}, against {range}."
  more: {one: "{n} more figure is unusual.", other: "{n} more figures are unusual."}
  checked:
    items: the number of {items}
    no_answer: the share with no answer
    confidence: the model's confidence
    answer: the mix of answers
  kind: {items: volume, no_answer: no-answers, confidence: confidence, answer: answers}
  subject:
    items: "{Items}"
    no_answer: No answer
    confidence: Average confidence
    answer: Answered {name}
  standing: {high: Unusually high, low: Unusually low, usual: Ordinary, unknown: No usual range}
  count: Count
  usually: Usually
  unusual_in: Unusual in
  figures: How the model answered
  figures_of:
    day: How the model answered on {date}
    week: How the model answered in the week from {date}
    month: How the model answered in the month from {date}
  some_answers: Only {n} of the {total} answers are listed, any unusual ones first and then the commonest. The workbook and metrics.json have them all.
  partial: Some days of this {period} may not be in, so its number of {items} is not held to the usual range.
  steps: What to do
  step:
    volume: "**Check the job that writes the predictions:** that all the data arrived, and none of it twice."
    answers: "**Find out whether the {items} changed, or the model.** Only labels can show whether it got worse."
    labels: "**For a verdict, add labels:** put them in the place of `truth: none`. If they come late, `time.lag` reports on an earlier {period}."
    spot_check: "**Or have a few hundred {items} checked by hand:** take out `truth: none`, and `reportgen sample` draws the sheet for a spot check."
    wait: "**For a verdict, build this date again once its labels are in.** If they always come late, set `time.lag` to judge an earlier {period}."
  over_time: The traffic, {period} by {period}
  answers: The model's answers
  reference: The usual range is that of {n} {periods} from {first} to {last}. It allows both for chance and for how much one {period} differs from another.
  recap: Since {since}, the traffic was unusual on {n} of {total} {periods}.
  never: Since {since}, the traffic has been ordinary on all {total} {periods}.
  chart: "{subject}, {period} by {period}"
  mark: Unusual
  tip: "{date}: {value}."
  method: "Each figure's usual range comes from up to 28 earlier periods, with weekends apart where they differ. The ranges are wide enough that chance alone makes at most about 1 period in 100 unusual, over all the figures together. {Items} are taken as independent. Accuracy is never estimated from confidence: when the {items} change, such estimates can be far too high."
  gate_open: "**The gate did not judge the model.** No check failed, and that is no approval."
  gate_failed:
    one: "**The gate failed on {n} check.** The model itself was not judged."
    other: "**The gate failed on {n} checks.** The model itself was not judged."
  not_judged: There are no labels, so the model was not judged.
  not_checked: "{subject}: not checked, as there are no labels."
  byline: no labels

rows:
  unlabelled: "No label: counted, not judged"

workbook:
  traffic: Traffic
  periods: Periods

warning:
  labelled_run_kept: The history already holds a run of this date that has labels. That one is kept, and this one is not recorded.
