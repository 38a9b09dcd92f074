thresholds:
  heading:
    one: A confidence cut-off would make its {name} labels trustworthy
    other: Confidence cut-offs would make its labels trustworthy for {n} more classes
  heading_none: No confidence cut-off is shown to make the weak labels trustworthy
  heading_ruinous: A cut-off strict enough for its {name} labels would give up most of them
  in_use: "The threshold in use is {at}: the model says {name} at that score or above."
  implied: "Its answers amount to a threshold of {at}: the model says {name} at that score or above."
  ruinous: "**{name}:** not advised. The target is met only at {at} or above, where it finds just {found} in 100 (now {found_now}) and is right {right} times in 100 (now {right_now})."
  gives_up: "**From {at} up, a cut-off gives up most of the {names} {items} that it finds now.**"
  heading_overall: Leaving unsure {items} to a person avoids some mistakes
  lead: Below a cut-off the model gives no answer, and a person decides. Each is the lowest at which the precision target is met with the doubt allowed for. Confirm it on fresh data.
  cut_off: "**{name}:** at {at} or above it is right {right} times in 100 (now {right_now}), and finds {found} in 100 (now {found_now}). That is {correct} right of {predicted} answers."
  hopeless: No cut-off can be shown to meet the target for {names}. That takes a better model, or more data.
  overall: One cut-off for every class
  overall_lead: If it answered only at a confidence of {at} or above, it would answer {coverage} of the {items} and be right on {right} of those, against {now} now.
  as_now: As now
  finding: "**Accept {name} only from a confidence of {at}.** It is then right {right}% of the time, and finds {found}% instead of {found_now}%."

scores:
  heading:
    ranking: How well its scores sort the {items}
    honest: No sign that its confidence misleads
    over: It is surer than it should be
    under: It is right more often than it claims
    mixed: Its confidence is too high in places and too low in others
    unclear: It is not yet clear whether its confidence can be believed
    "off": Its scores should not be read as chances
  claim: When it is about {claimed} sure, it is right {right} times in 100{range}.
  claim_class: Of 100 {items} to which it gives about a {claimed} chance of being {name}, {right} really are{range}.
  finding: "**Do not take its confidence at face value.** When it is about {claimed} sure, it is right {right} times in 100."
  ranks: Given one {item} of a class and one of another, it scores the real one higher {times} times in 100{range}, on average. That is the AUC.
  ranks_class: Given one {item} that is {name} and one that is not, it scores the real one higher {times} times in 100{range}. That is the AUC.
  reversed: "**Its scores run the wrong way:** guessing would manage 50."
  threshold: Threshold in use, {at}
  as_used: As used now
  top_k: The right class is among {tops}.
  top: its top {k} for {share}
  some: The {n} classes that matter most or rank worst are drawn.
  areas: Each is the area under a class's curve; 1 is perfect. The weakest come first.
  axis_found: Real ones found (recall)
  axis_right: Right when it says so (precision)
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
