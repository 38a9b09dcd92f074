# A message is a whole sentence. {item}, {items} and {Items} are the reader's noun, and **this** is bold.
# Where there are plural forms, {n} chooses between them. docs/report.md says how to add a language.
language:
  item: item
  items: items
  measure: ""
  sentence_gap: " "
  locale: en_GB  # for lists, dates and plurals
  date: d MMMM y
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

use:
  both: Label and screen
  label: Label only
  screen: Screen only
  manual: Do by hand
  unknown: Cannot say yet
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
  findings: What to look at first
  details: Details
  see_page: "p. "
  filter: Find a class
  every_verdict: Every verdict
  showing: "{shown} of {total} classes shown"
  mix_ups: The commonest mix-ups
  unlisted: The commonest answers that are not a class
  differing: Where a class earns another verdict
  every_pair: Every class in every group
  config: To apply these cut-offs, add this to the config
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
  date: "{date}"
  period: "{start} to {end}"

answer:
  all:
    every: {one: "**The model's labels can be trusted.**", other: "The model's labels can be trusted for **all {n} classes**."}
    some:
      named: "The model's labels can be trusted for **{n} of {total} classes**: {names}."
      counted: "The model's labels can be trusted for **{n} of {total} classes**."
    none: "**Do not take the model's labels unchecked for any class.**"
    unknown: "**There is too little evidence to say what the model can be used for.**"
  rest:
    every: Its labels can be trusted for all {n} other classes.
    some:
      named: Of the other classes, its labels can be trusted for {names}.
      counted: Its labels can be trusted for {n} of the {total} other classes.
    none: Do not take its labels unchecked for any other class.
    unknown: There is too little evidence to judge the other classes.
  incomplete:
    named: But it misses too many {names} {items} to be relied on to find them all.
    counted: In {n} of those it misses too many {items} to be relied on to find them all.
  screen:
    named: For {names}, use it only to screen, and have a person confirm.
    counted: For {n} classes, use it only to screen, and have a person confirm.
  manual:
    named: Sort {names} by hand.
    counted: Sort {n} classes by hand.
  unbelievable: "**Its answer {name} cannot be believed:** it is right only {right} of the time."
  unknown:
    named: There is too little evidence to judge {names}.
    counted: There is too little evidence to judge {n} classes.
  provisional: {one: "{n} of these verdicts is provisional.", other: "{n} of these verdicts are provisional."}
  sole: "**These {items} are all {name}, so this shows how many it finds, but not whether its labels can be trusted.**"
  despite_gate: That goes by the targets alone, and does not overrule the failed gate.
  provisional_all: All these verdicts are provisional.
  overall: Over all classes, {right} in {base} {items} get the right answer and {wrong} a wrong one.
  overall_silent: Over all classes, {right} in {base} {items} get the right answer, {wrong} a wrong one and {silent} none.

tile:
  rate: "{n} in {base}"
  counted: "{n} of {base}"
  range: "{percent}, probably {low}% to {high}%"
  right: "{items} get the right answer"
  wrong: get a wrong answer
  silent: get no answer
  unchecked: unknown until every kind of answer is checked
  found: "{items} that really are {name} are found"
  missed: "{items} that really are {name} are missed"
  false_alarms: "{items} that it calls {name} are false alarms"
  causes: "in all, {unanswered} unanswered and {misjudged} misjudged"

summary:
  heading: The answer
  uses: What each class can be used for
  uses_of_many: What the classes can be used for
  neediest: These are the {n} of {total} classes that most need attention.
  bars: The dot is what was measured, the band is where the true figure probably lies, and the upright line is the target.
  extremes: The model does best on {best} and worst on {weakest}.
  meanings: "**Label:** take its answer unchecked, as it is right at least {precision} of the time. **Screen:** let it narrow a pile for a person, as it finds at least {recall} of the real ones."
  default_both: These two targets are only defaults; set your own to suit the job.
  default_precision: The first target is only a default.
  default_recall: The second target is only a default.
  own_targets: {one: "{names} has targets of its own.", other: "{names} have targets of their own."}
  provisional: "**Provisional:** more data could change the verdict."
  estimated: These are estimates for all {total} {items}, from the {n} that were checked.
  left_out:
    one: "{n} more row was left out, because it has no true answer or was replaced by a later one."
    other: "{n} more rows were left out, because they have no true answer or were replaced by later ones."
  weighted: Rates are weighted by the sampling weights; counts are not.

action:
  both: "**Trust it when it says {name}, and use it to screen for them.**"
  label: "**Trust it when it says {name}, but do not count on it to find them all.**"
  screen: "**Use it to narrow a pile down to likely {name}, then have a person confirm.**"
  manual: "**Sort {name} by hand:** the model is wrong too often, and misses too many."
  unknown: "**Do not rely on it for {name} yet:** there is too little evidence either way."
  never_occurs: "**Nothing can be said of {name}:** none of these {items} really is one."
  never_seen: "**Nothing can be said of {name} yet:** none of the checked {items} really was one."
  never_predicted: "**Sort {name} by hand:** the model never gives this answer."
  no_better_than_chance: "**Sort {name} by hand:** the model gives this answer about as readily when it is false as when it is true, so it is of little use even for screening."
  label_recall_uncertain: "**Trust it when it says {name}.** Whether it finds enough of them to screen is not yet known."
  screen_precision_uncertain: "**Use it to narrow a pile down to likely {name}, then have a person confirm.** Whether its labels can be trusted is not yet known."
  manual_recall_uncertain: "**Sort {name} by hand:** the model is wrong too often. Whether it finds enough of them to screen is not yet known."
  manual_precision_uncertain: "**Sort {name} by hand:** the model misses too many. Whether its labels can be trusted is not yet known."

card:
  precision:
    one: Of {base} {items} that it calls {name}, about {n} really is{range}.
    other: Of {base} {items} that it calls {name}, about {n} really are{range}.
  precision_all: It was never seen to say {name} wrongly, so it is right 100% of the time{range}.
  precision_none: Of {base} {items} that it calls {name}, none really is{range}.
  precision_counted:
    one: It called {n} {item} {name} and got {right} right, which is {percent}{range}.
    other: It called {n} {items} {name} and got {right} right, which is {percent}{range}.
  precision_unchecked: None of the {items} that it calls {name} has been checked.
  recall: Of {base} that really are {name}, it finds {found}{range}.
  recall_counted:
    one: Of the {n} that really is {name} it finds {found}, which is {percent}{range}.
    other: Of the {n} that really are {name} it finds {found}, which is {percent}{range}.
  recall_unchecked: How many it misses is unknown until every kind of answer has been checked.
  missed_silent: It cannot decide on the other {unanswered}.
  missed_wrong_one: It misjudges the other {misjudged} as {taken}.
  missed_wrong_several: It misjudges the other {misjudged}, most often as {taken}.
  missed_both_one: It cannot decide on {unanswered}, and misjudges {misjudged} as {taken}.
  missed_both_several: It cannot decide on {unanswered} and misjudges {misjudged}, most often as {taken}.
  screening: Screening a pile that is already 90% {name} makes it {purity} pure, and loses {lost} in {base} of the real ones.
  screening_lossless: Screening a pile that is already 90% {name} makes it {purity} pure, and lost no real one here.
  evidence: "Evidence: right on {correct} of {predicted} such answers; found {correct} of {support}."
  evidence_weighted: "Evidence, before weighting: right on {correct} of {predicted} such answers; found {correct} of {support}."
  evidence_missed: "Missed: {unanswered} unanswered, {misjudged} misjudged."
  evidence_checked: "Checked: {checked} of these answers, {correct} right."
  own_targets: "Its own targets: precision {precision}, recall {recall}."

doubt:
  open: This verdict is provisional.
  too_close: "This verdict is provisional: a rate is so near its target that it is too close to call."
  provisional_items:
    one: This verdict is provisional; about {n} more {name} {item} would settle it.
    other: This verdict is provisional; about {n} more {name} {items} would settle it.
  provisional_checks:
    one: This verdict is provisional; about {n} more check would settle it.
    other: This verdict is provisional; about {n} more checks would settle it.
  unknown_items:
    one: A firm verdict needs about {n} more {name} {item}.
    other: A firm verdict needs about {n} more {name} {items}.
  unknown_checks: {one: "A firm verdict needs about {n} more check.", other: "A firm verdict needs about {n} more checks."}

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

gate:
  failed:
    one: "**Gate failed: do not release this model.** Its one check failed."
    other: "**Gate failed: do not release this model.** {failed} of {n} checks failed."
  failed_run:
    one: "**Gate failed: this run needs attention.** Its one check failed."
    other: "**Gate failed: this run needs attention.** {failed} of {n} checks failed."
  passed: {one: "**Gate passed.** Its one check was met.", other: "**Gate passed.** All {n} checks were met."}
  passed_unsure:
    one: "**Gate passed,** but its one check could not be decided."
    other: "**Gate passed,** but {unsure} of {n} checks could not be decided."
  more: {one: "{n} more failed or unsure check is not shown here.", other: "{n} more failed or unsure checks are not shown here."}
  line: "{status}. {check}"
  reach: With this much data, a drop may go unseen if it is under about {overall} in accuracy, or {recall} in a typical class's recall.
  reach_overall: With this much data, a drop may go unseen if it is under about {overall} in accuracy, or is in a single class.

check:
  floor_pass: "{subject}: {value}, which meets the gate's floor of {floor}."
  floor_fail: "{subject}: {value}, below the gate's floor of {floor}."
  unproven: "{subject}: {value}, but it could be as low as {low}, so the floor of {floor} is not proven."
  no_range: "{subject}: {value}, but with no range to prove the floor of {floor}."
  no_drop: "{subject}: no drop."
  drop_pass: "{subject}: down {drop}, within the {limit} allowed."
  drop_fail: "{subject}: down {drop}, more than the {limit} allowed."
  drop_unsure: "{subject}: down {drop}, more than the {limit} allowed, but this could be chance."
  no_items: "{subject}: not checked, as no such {item} is in this run."
  undefined_pass: "{subject}: the baseline has no figure to drop from."
  undefined_unsure: "{subject}: cannot be worked out for this run, so it was not compared."
  undefined_fail: "{subject}: cannot be worked out for this run, which fails its floor."
  no_baseline: There is no earlier passing run to compare with, so drops were not checked.

changes:
  baseline: the baseline
  baseline_model: model {model}
  baseline_run: the run of {date}
  whole: the {items} as a whole
  news:
    same: "**No real change from {baseline}:** the differences are no more than chance gives."
    worse: "**Worse than {baseline}** on {worse}."
    better: "**Better than {baseline}** on {better}, and not clearly worse anywhere."
    mixed: "**Worse than {baseline}** on {worse}; better on {better}."
  heading:
    same: No real change from {baseline}
    worse: Worse than {baseline} on {worse}
    better: Better than {baseline} on {better}
    mixed: Worse than {baseline} on {worse}, better on {better}
  gate_passed: The gate passed
  gate_failed: The gate failed
  checks: The gate's checks
  other_checks: {one: "{n} more check of a drop in a class passed.", other: "{n} more checks of a drop in a class passed."}
  traded:
    one: It fixes {n} {item} that the baseline got wrong, and breaks {broken} that the baseline got right.
    other: It fixes {n} {items} that the baseline got wrong, and breaks {broken} that the baseline got right.
  paired: {one: "Both models were given the same {n} {item}.", other: "Both models were given the same {n} {items}."}
  unpaired: This run's {n} {items} cannot be paired with the {before} of {baseline}, so rates are compared with rates, which is less sensitive.
  noise: A change is called real only when chance is unlikely to explain it, allowing for how many were tested.
  worse: "**Worse.** {subject}: down {points}, from {before} to {after}."
  better: "**Better.** {subject}: up {points}, from {before} to {after}."
  mark_worse: "{points} worse"
  mark_better: "{points} better"
  unchanged: the same
  ranges: Changes are in points, with the probable range beneath. Those not marked better or worse could be chance; F1 is not tested. Each figure is rounded on its own.
  verdicts:
    one: "{n} verdict changed; near a target, chance alone can do that."
    other: "{n} verdicts changed; near a target, chance alone can do that."
  items_only_here:
    one: "{n} {item} is missing from the baseline, and was left out of this comparison only."
    other: "{n} {items} are missing from the baseline, and were left out of this comparison only."
  items_only_in_baseline:
    one: "{n} {item} is only in the baseline, and was left out."
    other: "{n} {items} are only in the baseline, and were left out."
  ids: "The first ids: {ids}."
  paired_only_here: Only this model ever answers {names}.
  paired_only_in_baseline: Only the baseline ever answers {names}, which counts as wrong.
  stored_only_here: The baseline has no figures for {names}.
  stored_only_in_baseline: This run has no figures for {names}, which the baseline had.

trends:
  heading:
    drop: It has got worse
    decline: It is slowly getting worse
    rise: It has got better
    volume: The number of {items} has shifted
    mix: The mix of classes has shifted
    steady: No real change over the last {n} runs
  first: This is the first run in the history.
  no_news: "**No real change since the last run.**"
  lead: The charts show {n} runs since {since}. The band is where the true figure probably lay; wobbles within it are mostly chance.
  failed: {one: "{n} of them failed its gate.", other: "{n} of them failed their gate."}
  model: The model changed to {model} on {date}.
  some_classes: Only the classes that changed or do worst are charted.
  drop: "**A real drop after {since}.** {subject}: down {points}, from {before} to {after}."
  rise: "**A real gain after {since}.** {subject}: up {points}, from {before} to {after}."
  decline: "**A slow decline since {since}.** {subject}: from an average of {before} in the first runs to {after} in the latest."
  fewer: "**Far fewer {items} than usual:** {after}, against about {before}. Check that all the data arrived."
  more: "**Far more {items} than usual:** {after}, against about {before}. Check that none was counted twice."
  mix_support: "**The mix has shifted.** {name} makes up {after} of the {items}, against {before} in the last run."
  mix_predicted: "**The mix has shifted.** It calls {after} of the {items} {name}, against {before} in the last run."
  line_precision: Right when it says so
  line_recall: Real ones found
  alt: "Line chart over {n} runs, with probable ranges: {title}."

audit:
  heading: {one: "{n} of {total} {items} was checked", other: "{n} of {total} {items} were checked"}
  told:
    one: "Of the {size} {items} that it called {name}, {n} was checked, and was {actual}."
    other: "Of the {size} {items} that it called {name}, {n} were checked: {wrong} turned out to be {actual}, and {correct} {name}."
  told_clean:
    one: Of the {size} {items} that it called {name}, {n} was checked, and was right.
    other: Of the {size} {items} that it called {name}, {n} were checked, and all were right.
  told_silent:
    one: Of the {size} {items} that it left unanswered, {n} was checked.
    other: Of the {size} {items} that it left unanswered, {n} were checked.
  told_unchecked: Of the {size} {items} that it called {name}, none was checked, so whatever depends on them is unknown.
  blanks: Unfilled and “cannot tell” rows are left out. If they are the hard cases, the model looks better than it is.
  sizes: How many of each class there really are
  estimates: Figures marked ≈ are estimated from the checks, with the probable range beneath.
  next_heading: Where more checks would help most
  next: Another {n} checks would be best spent on the answers {shares}.
  next_share: "{name} ({n})"
  next_none: No further check is likely to change a verdict.
  rare: How many {names} it misses is only roughly known. A rare class's misses hide among the other answers, and only many checks of those can find them.
  how: "This command draws such a round:"
  finding_unchecked: "**Check some of the answers {names}.** No check covers those {n} {items}, so accuracy and every class's recall are unknown."
  finding_more: "**There are more {name} {items} than it claims:** about {real} (probably {low} to {high}), not {claimed}."
  finding_fewer: "**There are fewer {name} {items} than it claims:** about {real} (probably {low} to {high}), not {claimed}."
  finding_next: "**Check more of the answers {names}.** That would do most to settle the verdicts that are still open."

mistakes:
  heading: The commonest mistake is {actual} taken for {predicted}
  none: It never gave a wrong answer
  none_seen: The checks found no wrong answer
  false_alarms: "**False alarms:** it said {name} for {count} of the {support} {items} that really are {other} ({share})."
  misses: "**Misses:** it said {other} for {count} of the {support} {items} that really are {name} ({share})."
  unanswered: "**No answer:** it missed {count} more {name} {items} by not deciding."
  rest: {one: "There is {n} rarer mix-up.", other: "There are {n} rarer mix-ups."}
  unlisted_note: These count as no answer. If one is another way to write a class, list it among that class's aliases.
  finding:
    one: "**Find out why {actual} is taken for {predicted}.** That happens to {count} {item}, and makes up {share} of all wrong answers."
    other: "**Find out why {actual} is taken for {predicted}.** That happens to {count} {items}, and makes up {share} of all wrong answers."
  finding_mutual: "**Work on telling {actual} from {predicted}.** It takes the first for the second in {count} cases, and the reverse in {back}. Together they are {share} of all wrong answers."
  finding_silent: "**Find out why {share} of {name} {items} get no answer.** Of those that it misses, it leaves {unanswered} undecided and misjudges {misjudged}."
  finding_unlisted:
    one: "**{n} answer is not one of the classes.** It is {answer}."
    other: "**{n} answers are not one of the classes.** The commonest is {answer}."
  finding_commonest: "**Its accuracy of {accuracy} counts for little.** Always answering {name} would score {commonest}."

heatmap:
  row_title: What it really was
  column_title: What the model said
  rows:
    title: Where the real ones end up
    caption: "This is the confusion matrix. Read along a row: darker means a larger share of that row, and the diagonal is the share found (recall)."
    alt: Heatmap of {n} true classes against the model's answers, shaded by the share of each true class.
  columns:
    title: What each answer really is
    caption: "Read down a column: each cell is a share of that answer, and the diagonal is how often it is right (precision)."
    alt: Heatmap of {n} true classes against the model's answers, shaded by the share of each answer.
  change:
    title: Where the answers moved
    caption: Each cell is the change from the baseline, in points of that row's {items}. Small changes are mostly chance.
    alt: Heatmap of the change from the baseline, for {n} true classes against the model's answers.
  legend_answers: {right: Right, wrong: Wrong, silent: No answer}
  legend_change: {right: Better, wrong: Worse, silent: Change in no answer}
  grouped: Only the {n} most confused of {total} classes are shown, and boxes group those that are taken for each other.
  some: Only {n} of the {total} classes are shown.
  estimated: Counts marked ≈ are estimates for all the {items}; those actually checked are in brackets.
  weighted: The shading is weighted, and the counts are not.
  unchecked: The column of {names} is empty because it was not checked, not because it is zero.
  tip_row: "Really {actual}, answer {predicted}: {count}, or {share} of the row"
  tip_column: "Really {actual}, answer {predicted}: {count}, or {share} of the column"
  tip_change: "Really {actual}, answer {predicted}: {points} points"

classes:
  heading:
    every: "Class by class: all {total} meet both targets"
    some: {one: "Class by class: {n} of {total} meets both targets", other: "Class by class: {n} of {total} meet both targets"}
    none: "Class by class: none is shown to meet both targets"
    sole: The class in detail
  cards_left_out: The {n} of {total} classes that most need attention are described below.
  chart:
    title: Each class against the two targets
    caption: The further right a class lies, the more of it is found; the higher, the more its label can be trusted. The lines are the targets, and a mark's shape is its verdict.
    alt: Chart of precision against recall for {n} classes, divided by the targets into the four verdicts.
    undefined: {one: "{n} class lacks one of the rates, and is not drawn.", other: "{n} classes lack one of the rates, and are not drawn."}
    own_targets: A class with targets of its own is judged by those.
  finding_sole: "**Test it on other classes too.** Only one class occurs here, so false alarms were not tested, and its precision means little."
  finding_unknown: "**Collect more {name} {items}.** There are too few to judge by; a firm verdict needs about {n} more."
  finding_many: "**Test it on more {items}.** About {more} more of each class would settle {n} of the open verdicts."
  finding_provisional: "**Collect more {name} {items}.** About {n} more would settle its provisional verdict."

slices:
  heading_weak: It does worse where {group}
  heading_differs: Some verdicts do not hold in every group
  heading_even: No group does clearly worse than the rest
  group: "{column} is “{value}”"
  group_empty: "{column} is empty"
  pair: "{column}: {value}"
  empty: (empty)
  mark: Weak
  weak: "**Look into the {items} where {group}.** It gets only {here} of those {n} right, against {elsewhere} of the rest."
  others: {one: "{n} other group is weak too.", other: "{n} other groups are weak too."}
  lead: A group is called weak only when chance is unlikely to explain the gap, allowing for how many groups were compared.
  bars: The upright line is the accuracy over all groups.
  finding_differs: "**The verdict on {name} does not hold where {group}.** There it is “{verdict}”."

examples:
  heading_confident: Its most confident mistakes may be errors in the truth
  heading_plain: Some of its mistakes, to read for yourself
  lead_confident: Check these by hand first. When a model is this sure and still marked wrong, the recorded truth is often what is wrong.
  lead_plain: These are examples of the commonest mix-ups. Check whether the model or the recorded truth is wrong.

thresholds:
  heading:
    one: A confidence cut-off would make its {name} labels trustworthy
    other: Confidence cut-offs would make its labels trustworthy for {n} more classes
  heading_none: No confidence cut-off makes the weak labels trustworthy
  heading_overall: Leaving unsure {items} to a person avoids some mistakes
  lead: Below a cut-off the model gives no answer, and a person decides. Each is the lowest at which the precision target is met with the doubt allowed for. Confirm it on fresh data.
  cut_off: "**{name}:** at {at} or above it is right {right} times in 100 (now {right_now}), and finds {found} in 100 (now {found_now}). That is {correct} right of {predicted} answers."
  hopeless: No cut-off can be shown to meet the target for {names}. That takes a better model, or more data.
  overall: One cut-off for every class
  overall_lead: If it answered only at a confidence of {at} or above, it would answer {coverage} of the {items} and be right on {right} of those, against {now} now.
  as_now: As now
  finding: "**A cut-off would make its {name} labels trustworthy.** At a confidence of {at} or above, that answer is right {right} times in 100 instead of {right_now}, and it finds {found} in 100 instead of {found_now}."

scores:
  heading:
    ranking: How well its scores sort the {items}
    honest: No sign that its confidence misleads
    over: It is surer than it should be
    under: It is right more often than it claims
    "off": Its scores should not be read as chances
  claim: When it is about {claimed} sure, it is right {right} times in 100{range}.
  claim_class: Of 100 {items} to which it gives about a {claimed} chance of being {name}, {right} really are{range}.
  finding: "**Do not read its confidence as the chance of being right.**"
  ranks: Given one {item} of a class and one of another, it scores the real one higher {times} times in 100, on average (AUC).
  ranks_class: Given one {item} that is {name} and one that is not, it scores the real one higher {times} times in 100 (AUC).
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

mix:
  heading:
    one: With the mix expected in use, the verdict on {name} changes
    other: With the mix expected in use, {n} verdicts change
  heading_same: The verdicts hold for the mix expected in use
  changed: "**In use, the verdict on {name} becomes “{verdict}”.** When it is {share} of the {items}, that answer will be right about {then} of the time, not {now}."
  shifted: "**In use, expect {name} answers to be right about {then} of the time, not {now}.** That class will be {share} of the {items}, not {measured}."
  accuracy: Accuracy would be {then}, against {now} here.
  lead: The rarer a class, the more of its answers are false alarms; the share of it that is found stays the same.

costs:
  amount: "{amount} {unit}"
  heading: Mistakes and unanswered {items} cost {cost} per 1,000 {items}
  heading_unknown: The cost is not yet known
  unknown: Some kinds of answer have not been checked, so their mistakes cannot be priced.
  lead: This takes its answers unchecked, at the prices in the config.
  saves: "**It saves {difference} per 1,000 {items}:** it costs {cost}, against {by_hand} for doing them all by hand."
  loses: "**Doing everything by hand is cheaper:** {by_hand} per 1,000 {items}, against {cost} for taking the model's answers."
  even: "**It costs the same as doing everything by hand:** {cost} per 1,000 {items}."
  at_mix: With the mix of classes expected in use, the cost would be {cost} per 1,000 {items}.
  cause: "{actual} taken for {predicted}"
  cause_silent: No answer
  rest: All other mistakes
  finding: "**Guard against {actual} being taken for {predicted}.** This mistake costs most: {share} of the {cost} lost per 1,000 {items}."
  finding_silent: "**Get it to answer more.** Unanswered {items} cost most: {share} of the {cost} lost per 1,000 {items}."

record:
  heading: For the record
  ranges: Beneath each rate is its {level} confidence interval.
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
    one: "**Check the input.** {text}"
    other: "**Check the input: there are {n} warnings.** {text}"
  finding_unlabelled: "**{share} of the {items} have no known truth, and were left out.** If they differ from the rest, so will the figures."
  finding_blanks: "**{share} of the sheet is unfilled or “cannot tell”.** If those are the hard cases, the model looks better than it is."

rows:
  read: Read
  added: "Added: a truth with no prediction"
  judged: Judged
  unanswered: Of those, with no answer
  items: "{Items} that the judged rows count"
  by_default: Of those, given the default truth
  left_out:
    no_truth: "Left out: no truth"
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
  verdicts: A class may be used to label when its precision is at least {precision}, and to screen when its recall is at least {recall}, unless it has targets of its own. A verdict is firm when it holds anywhere within the intervals. No answer lowers recall and accuracy, but not precision.
  ranges: "“Probably” means a {level} confidence interval: Wilson's for a rate, and one built on Clopper and Pearson's for F1 and the averages."
  spot_check: "Each kind of answer was sampled separately and scaled up to its size. “Probably” means a {level} confidence interval; its construction is reportgen's own, checked by simulation but with no published proof."
  weighted: With sampling weights, intervals use Kish's effective sample size.
  paired: Changes were tested item by item (McNemar's mid-p test, and a paired z-test for precision), with Holm's correction.
  unpaired: Changes were tested with two-proportion z-tests, with Holm's correction.
  limits: Intervals allow for chance in which {items} were drawn. They do not allow for errors in the truth, or for future {items} that are unlike these.

glossary:
  precision: "**Precision:** of the {items} that the model puts in a class, the share that really belong there."
  recall: "**Recall:** of the {items} that really belong to a class, the share that the model puts there."
  f1: "**F1:** precision and recall in one figure, which is high only when both are."
  specificity: "**Specificity:** of the {items} that do not belong to a class, the share that the model keeps out of it."
  npv: "**NPV:** of the {items} that the model keeps out of a class, the share that really do not belong."
  averages: "**Macro average:** every class counts the same, however small."
  agreement: "**Kappa and MCC:** agreement with the truth, where 1 is perfect and 0 is no better than chance."

left_out:
  rows: {one: "{n} more is left out here; metrics.json has it.", other: "{n} more are left out here; metrics.json has them all."}
  classes: Only the {n} of {total} classes that most need attention are listed. The HTML report, the workbook and metrics.json list every class.
  metrics: Only the {n} of {total} classes that most need attention are listed here. The workbook and metrics.json have these figures for every class.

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
  file: File
  role: Role
  checksum: SHA-256 begins
  bytes: Bytes

workbook:
  summary: Summary
  classes: Classes
  matrix: Matrix
  cells: Cells
  changes: Changes
  gate: Gate
  slices: Slices
  corner: Really ↓  The model said →
  estimated: Counts are estimates for all the {items}.

warning:
  case_merged: "{spellings} differ only in case, and were counted as one class. To keep them apart, list each under `classes`."
  null_like_prediction: “{label}” is predicted but is never the truth, so it counts as a wrong answer. If it means no answer, list it under `abstain`.
  case_merged_more:
    one: "{n} more class is written in upper and lower case, and was counted as one."
    other: "{n} more classes are written in upper and lower case, and each was counted as one."
  abstain_in_truth: “{label}” is listed under `abstain`, but is also a true class. The model can never get those {items} right.
  only_in_sheet: The checks name “{label}”, which the model never predicts. If it is a slip of the pen, correct the sheet.
  class_absent: The config names “{label}”, but no {item} here is or is called “{label}”.
  empty_files: {one: "{n} input file has no rows.", other: "{n} input files have no rows."}
  identical_files:
    one: "{n} prediction file is an exact copy of another, and its rows were counted too. Remove it if it is there by mistake."
    other: "{n} prediction files are exact copies of others, and their rows were counted too. Remove any that are there by mistake."
  other_truth:
    one: The baseline's file gives another truth for {n} {item}. Both models were judged by this run's truth.
    other: The baseline's file gives another truth for {n} {items}. Both models were judged by this run's truth.
  no_confidence:
    one: "{n} prediction has no confidence to compare with `min_confidence`, and counts as no answer."
    other: "{n} predictions have no confidence to compare with `min_confidence`, and count as no answer."
  no_score_column: There is no score column for “{label}”, so the scores can never predict it.
  no_draw_record: No draw record (.draw.json) lies beside the sheet. The estimates hold only if its rows were drawn at random within each answer, from these predictions.
  missing_font: No font on this machine has the characters {characters}, so the PDF shows boxes for them. Install {font} and build it again.
  similar_labels: "{spellings} look alike, but were counted as separate classes. If they are one, list it under `classes` with the other spellings as `aliases`."
  similar_values: "In the column “{column}”, {spellings} look alike, but were counted as separate groups. If they are one, write them one way."
  null_like_truth: “{label}” is a true class here, and is never predicted. If it means that the truth is missing, empty those cells.
  matrix_rows: "The matrix is headed “{text}”, but the config says `rows: {rows}`. If that is the wrong way round, precision and recall are swapped."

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
