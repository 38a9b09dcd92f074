traffic:
  last_labelled: The latest figures with labels are those of {date}.
  last_failed: "**The latest figures with labels, those of {date}, failed the gate,** and this report does not clear that."
  all_within: "Nothing is outside its usual range in {checked}."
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
  step:
    volume: "**Check the job that writes the predictions:** that all the data arrived, and none of it twice."
    answers: "**Find out whether the {items} changed, or the model.** Only labels can show whether it got worse."
    labels: "**For a verdict, add labels.** If they come late, report on an earlier date."
    spot_check: "**Or have a few hundred {items} checked by hand,** drawn at random."
    wait: "**For a verdict, build this report again once its labels are in.**"
  over_time: The traffic, {period} by {period}
  answers: The model's answers
  reference: The usual range is that of {n} {periods} from {first} to {last}. It allows both for chance and for how much one {period} differs from another.
  recap: Since {since}, the traffic was unusual on {n} of {total} {periods}.
  never: Since {since}, the traffic has been ordinary on all {total} {periods}.
  chart: "{subject}, {period} by {period}"
  mark: Unusual
  tip: "{date}: {value}."
  method: "Each figure's usual range comes from up to 28 earlier periods, with weekends apart where they differ. The ranges are wide enough that chance alone makes at most about 1 period in 100 unusual, over all the figures together. {Items} are taken as independent. Accuracy is never estimated from confidence: when the {items} change, such estimates can be far too high."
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
