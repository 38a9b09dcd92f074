thresholds:
  heading:
    one: A confidence cut-off would make its {name} answers trustworthy
    other: Confidence cut-offs would make its answers trustworthy for {n} more classes
  heading_none: No confidence cut-off is shown to make the weak answers trustworthy
  heading_ruinous: A cut-off strict enough for its {name} answers would give up most of them
  in_use: "The threshold in use is {at}: the model says {name} at that score or above."
  implied: "Its answers amount to a threshold of {at}: the model says {name} at that score or above."
  ruinous: "**{name}:** not advised. The target is met only at {at} or above, where it finds just {found} in 100 (now {found_now}) and is right {right} times in 100 (now {right_now})."
  gives_up: "**From {at} up, a cut-off gives up most of the {names} {items} that it finds now.**"
  heading_overall: Leaving unsure {items} to a person avoids some mistakes
  lead: Below a cut-off the model gives no answer, and a person decides. Each is the lowest that surely meets the target for being right. Confirm it on fresh data.
  hopeless: No cut-off can be shown to meet the target for {names}. That takes a better model, or more data.
  overall_lead: With one cut-off of {at} for every class, it would answer {coverage} of the {items} and be right on {right} of those, against {now} now.
  as_now: As now
  finding: "**Have people check its less confident {name} answers.** The rest are {right}% right, and find {found}% of them instead of {found_now}%."
  counts: "{correct} of {predicted}"
  column:
    right_now: Right as it is
    right_then: Right with it
    found_now: Found as it is
    found_then: Found with it
    counts: Right answers with it
  how: "To apply the cut-offs, add this to the config:"
  how_in_html: The config lines that apply the cut-offs are in this section of the HTML report.

scores:
  heading:
    ranking: How well its scores sort the {items}
    honest: No sign that its confidence misleads
    over: It is surer than it should be
    under: It is right more often than it claims
    mixed: Its confidence is too high in places and too low in others
    unclear: It is not yet clear whether its confidence can be believed
    "off": Its scores should not be read as chances
    sorting: Its scores sort the {items} better than guessing would
    unsorted: Its scores are not shown to beat guessing
  claim: When it is about {claimed} sure, it is right {right} times in 100{range}.
  claim_class: Of 100 {items} to which it gives about a {claimed} chance of being {name}, {right} really are{range}.
  finding: "**Do not read its confidence as a probability.** When it is about {claimed} sure, it is right {right} times in 100."
  ranks: Given one {item} of a class and one of another, it scores the real one higher {times} times in 100{range}, on average. That is the AUC.
  ranks_class: Given one {item} that is {name} and one that is not, it scores the real one higher {times} times in 100{range}. That is the AUC.
  reversed: "**Its scores run the wrong way:** guessing would manage 50."
  threshold: Threshold in use, {at}
  as_used: As used now
  top_k: The right class is among {tops}.
  top: its top {k} for {share}
  some: The {n} classes that matter most or rank worst are drawn.
  areas: Each is the area under a class's curve; 1 is perfect. The weakest come first.
  axis_found: Found (recall)
  axis_right: Right (precision)
  axis_alarms: Others wrongly flagged
  axis_claimed: How sure it was
  axis_outcome: How often it was right
  axis_outcome_class: How many really were
  pr:
    title: Finding more costs precision
    caption: Each curve follows a class as its cut-off is lowered. The top right is best.
    alt: Precision-recall curves for {names}.
  roc:
    title: Finding more costs false alarms
    caption: These are ROC curves. The top left is best, and the dashed line is guessing.
    alt: ROC curves for {names}.
  calibration:
    title: Does “90% sure” mean 90 in 100?
    caption: On the dashed line it does (calibration). Below the line, the scores claim too much.
    alt: Chart of how often the model is right against how sure it was.
