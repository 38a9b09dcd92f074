# A message is a whole sentence. {item}, {items} and {Items} are the reader's noun, and **this** is bold.
# Where there are plural forms, {n} chooses between them. docs/report.md says how to add a language.
language:
  item: item
  items: items
  measure: ""
  sentence_gap: " "
  comma: ", "  # in a list
  and: " and "
  date: "{day} {month} {year}"
  months: January February March April May June July August September October November December
  units: k=1e3 m=1e6 bn=1e9 tn=1e12  # for a count that must fit a small cell
  font: ""  # put before the usual fonts

name: “{name}”
no_answer: No answer
points: {one: "{points} point", other: "{points} points"}
list:
  others: {one: "{n} other", other: "{n} others"}
range:
  counts: " (probably {low} to {high})"
  percent: " (probably {low}% to {high}%)"
  between: "{low} to {high}"
  times: " (probably {low} to {high})"

use:
  both: Can be relied on
  label: Right when it says so
  screen: Good for a first pass
  manual: Do by hand
  unknown: Cannot say yet
  first: Shows where to look
  usual: Just the usual answer
  provisional: provisional
  marked: "{verdict} (provisional)"

status:
  pass: Passed
  fail: Failed
  unsure: Unsure

page:
  contents: Contents
  number: Page {page} of {pages}
  logo: Logo
  note: From the author
  details: Details
  see_page: p. {page}
  pdf: Open the PDF
  back: ↑ Back to the table
  filter: Find a class
  every_verdict: Every verdict
  showing: "{shown} of {total} classes shown"
  mix_ups: The commonest mix-ups
  unlisted: The commonest answers that are not a class
  differing: Where a class earns another verdict
  every_pair: Every class in every group
  warnings: Warnings
  class_metrics: Every class
  overall_metrics: Overall
  rows: What became of each row
  inputs: Inputs
  method: Method
  glossary: Glossary
  figures: The figures in this report

byline:
  model: Model {model}
  items: {one: "{n} {item}", other: "{n} {items}"}
  checked: "{n} checked"
  labelled: "{n} labelled"
  date: "{date}"
  period: "{start} to {end}"

subject:
  accuracy: Right answers (accuracy)
  coverage: "{Items} answered (coverage)"
  accuracy_when_answered: Right answers among those given
  precision: "{name} answers that are right (precision)"
  recall: "{name} {items} found (recall)"
  f1: F1 of {name}
  specificity: Specificity of {name}
  npv: NPV of {name}
  support: "{name} {items} judged"
  items: "{Items} judged"
  labelled_share: "{Items} whose truth is known"
  macro_precision: Average precision of a class (macro)
  macro_recall: Average recall of a class (macro)
  macro_f1: Average F1 of a class (macro)
  weighted_precision: Precision, weighted by class size
  weighted_recall: Recall, weighted by class size
  weighted_f1: F1, weighted by class size
  kappa: Agreement beyond chance (kappa)
  mcc: Matthews correlation (MCC)
  commonest: Always answering {name} would score

left_out:
  rows: {one: "{n} more is left out here; metrics.json has it.", other: "{n} more are left out here; metrics.json has them all."}
  unprinted:
    one: "{n} more is not printed."
    other: "{n} more are not printed."

column:
  class: Class
  label: Label
  verdict: Verdict
  firm: Firm
  items: "{Items}"
  precision_plain: When it says so, it is right (precision)
  recall_plain: Of this class, it finds (recall)
  accuracy_plain: Right (accuracy)
  coverage_plain: Answered (coverage)
  precision: Precision
  recall: Recall
  f1: F1
  specificity: Specificity
  npv: NPV
  support: Real
  predicted: Predicted
  misjudged: Misjudged
  measure: Measure
  value: Value
  range: Interval
  low: "{metric}, low"
  high: "{metric}, high"
  before: Before
  now: Now
  change: Change (points)
  verdict_before: Verdict before
  verdict_now: Verdict now
  precision_change: Precision
  recall_change: Recall
  f1_change: F1
  result: Result
  check: Check
  answer: The model's answer
  checked: Checked
  correct: Right
  unfilled: Not filled in
  cannot_tell: Cannot tell
  next_checks: Check next
  claimed: The model claims
  real: There really are
  really: Really
  called: Taken for
  recorded: Recorded as
  of_class: Share of the real ones
  of_mistakes: Share of all wrong answers
  standing: Finding
  group: Group
  verdict_overall: Overall
  verdict_there: In this group
  id: Id
  example: Example
  confidence: Confidence
  cut_off: Answer at or above
  right_when_answered: Right, of those answered
  wrong_answers: Wrong answers
  roc_auc: ROC AUC
  average_precision: Average precision
  verdict_here: Verdict here
  verdict_in_use: Verdict in use
  share_here: Share here
  share_in_use: Share in use
  precision_here: Precision here
  precision_in_use: Precision in use
  cause: Cause
  cost_each: Each
  cost_per_1000: Per 1,000 {items}
  of_cost: Share of the cost
  fate: Fate
  rows: Rows
  file: Source
  role: Role
  advice: What to do

workbook:
  summary: Summary
  classes: Classes
  matrix: Matrix
  cells: Cells
  changes: Changes
  gate: Gate
  slices: Slices
  review: Review queue
  corner: Really ↓  The model said →
  estimated: Counts are estimates for all the {items}.

sheet:
  items: To check
  guide: Instructions
  cannot_tell: cannot tell
  heading: {one: "Please check {n} {item}", other: "Please check {n} {items}"}
  step_look: 1. Look up each {item} by its id, and decide for yourself what it really is.
  step_choose: 2. Choose that class in the yellow column, “{column}”.
  step_doubt: 3. If you cannot decide, choose “{cannot_tell}”. Do not guess, and do not skip the hard ones.
  step_keep: 4. Leave the ids as they are, and add or delete no rows. Then save the file.
  choices: The choices
  prompt: Choose what it really is, or “{cannot_tell}”.
