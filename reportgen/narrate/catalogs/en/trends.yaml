trends:
  period: {day: day, week: week, month: month}
  periods: {day: days, week: weeks, month: months}
  heading:
    ordinary: An ordinary {period}
    early: The first {periods} on record
    pending: This {period}'s labels are still arriving
    unusual_drop: An unusually bad {period}
    unusual_rise: An unusually good {period}
    continued_drop: Worse than usual since {since}
    continued_rise: Better than usual since {since}
    lasting_drop: A lasting fall since {since}
    lasting_rise: A lasting gain since {since}
    decline: A slow decline since about {since}
    volume: The number of {items} is unusual
    mix: The mix of classes is unusual
  opening:
    unusual_drop: "**An unusually bad {period}.**"
    unusual_rise: "**An unusually good {period}.**"
    continued_drop: "**Worse than usual since {since}.**"
    continued_rise: "**Better than usual since {since}.**"
    lasting_drop: "**A lasting fall since {since}.**"
    lasting_rise: "**A lasting gain since {since}.**"
    decline: "**A slow decline since about {since}.**"
  figures:
    now: "{subject}: {after}, against a usual {before}{cost}."
    level: "{subject}: from {before} before to {after} now{cost}."
    early: "{subject}: {after}, against {before} earlier{cost}."
  cost:
    more_missed: ", or about {n} more missed in this run"
    more_wrong: ", or about {n} more wrong in this run"
    fewer_missed: ", or about {n} fewer missed in this run"
    fewer_wrong: ", or about {n} fewer wrong in this run"
  cause:
    model: The mix of classes explains little or none of that.
    harder: "The mix of classes explains all or nearly all of that: more of the {items} are of the hard ones."
    easier: "The mix of classes explains all or nearly all of that: more of the {items} are of the easy ones."
    both_harder: At the usual mix of classes the fall would be {model}; a harder mix accounts for the other {mix}.
    both_easier: At the usual mix of classes the gain would be {model}; an easier mix accounts for the other {mix}.
  restated: "{subject}, at the usual mix of classes"
  find_out: "**Find out what changed for {name} around {since}:** the model, its inputs or the way of labelling."
  not_ready: There are too few good {periods} so far to know what is usual. The usual range will be ready on {ready} at the earliest.
  pending: "**Labels are still arriving:** {share} of the {items} have one, against a usual {usual}. Until they are in, this {period} is not held to the usual range."
  fewer: "**Far fewer {items} than usual:** {after}, against about {before}. Check that all the data arrived."
  more: "**Far more {items} than usual:** {after}, against about {before}. Check that none was counted twice."
  early_volume: "{Items}: {after}, against about {before} earlier."
  mix: "**An unusual mix of classes.**"
  mix_support: "{name} makes up {after} of the {items}, against {before} before."
  mix_predicted: It calls {after} of the {items} {name}, against {before} before.
  reference: The usual range is that of {n} good {periods} from {first} to {last}. It allows both for chance and for how much one {period} differs from another.
  none_low: Since {since}, accuracy has never been found under its usual range.
  some_low:
    one: Since {since}, accuracy was under its usual range on {n} of {total} {periods}, on {latest}.
    other: Since {since}, accuracy was under its usual range on {n} of {total} {periods}, most recently on {latest}.
  failed: {one: "The gate failed on {n} {period}.", other: "The gate failed on {n} {periods}."}
  model: The model changed to {model} on {date}.
  shifts: Lasting shifts on record
  shift:
    down: "**{since}.** {subject}: down from {before} to {after}."
    up: "**{since}.** {subject}: up from {before} to {after}."
    slow_down: "**From about {since}.** {subject}: slowly down from {before} to {after}."
    slow_up: "**From about {since}.** {subject}: slowly up from {before} to {after}."
  every_period: Every {period}'s figures
  chart: Right answers, {period} by {period}
  usual: Usual range
  mark:
    low: Unusually low
    high: Unusually high
    pending: Labels still arriving
    failed: Gate failed
    shift: A shift begins
  accepted: Accepted
  tip: {one: "{date}: {accuracy} right, of {n} {item}.", other: "{date}: {accuracy} right, of {n} {items}."}
  tip_usual: "Usual range: {range}."
  class_charts: These charts cover the last {n} {periods}; a band shows where the true figure probably lay.
  some_classes: Only classes that changed or do worst are charted.
  line_precision: Its answer is right
  line_recall: Real ones found
  alt: "Line chart over {n} {periods}: {title}."
  finding:
    fewer: "**Check that all the data arrived.** There are {after} {items}, against about {before} before."
    more: "**Check that nothing was counted twice.** There are {after} {items}, against about {before} before."
    mix: "**Find out why the mix of classes changed.**"
    decline: "**Look into the slow decline in right answers.** It began about {since}."
    decline_in_class: "**Look into the slow decline on {name}.** It began about {since}."

column:
  start: Date
  labelled: With a label
  usual_low: Usual range, low
  usual_high: Usual range, high

workbook:
  timeline: Timeline

check:
  history_pass: The history holds an earlier run to go by.
  history_fail: The history holds no earlier run that passed or was accepted, and `history.required` is set. If it was lost, restore it; if this is the first run, accept it.
  floor_pending: "{subject}: under the gate's floor, which does not count while labels are still arriving."
  drops_unchecked: Whether it got worse was not checked.

changes:
  baseline_usual: the usual range
  against_usual: This run's {n} {items} are compared with the {before} behind the usual range. Both sides are restated at the usual mix of classes, so the figures here may differ from those elsewhere.

warning:
  empty_history: The history file {file} was there but empty, as when a copy is cut off, so this run had no earlier one to go by. If there should be some, restore the file and build again.
