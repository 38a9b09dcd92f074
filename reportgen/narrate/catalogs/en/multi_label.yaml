swaps:
  heading:
    none: No label was missed or given wrongly in this test
    counts: It missed {missed} labels, and gave {wrong} that do not belong
    few: "Labels missed: {missed}; given wrongly: {wrong}"
  per_item: It gives {given} labels per {item} on average, where {real} belong.
  bare:
    one: It gave no label at all to {n} {item}; {real} really have none.
    other: It gave no label at all to {n} {items}; {real} really have none.
  commonest: The commonest mix-up is {predicted} given where {actual} is missed.
  missed: Label missed
  given: Wrong label given
  no_wrong_label: None
  of_misses: Share of that label's misses
  tip: "Missed {actual}, wrongly given {predicted}: {count}, or {share} of the row's misses"
  tip_bare: "Missed {actual}, with no wrong label: {count}, or {share} of the row's misses"
  chart:
    title: What it gives when it misses a label
    caption: "Read along a row: of the {items} that lack that label, how many got each wrong one. Darker means a larger share. One {item} can count in several cells."
    some: Only the {rows} labels missed most are shown, with the {columns} wrong labels that they get most.
    alt: Heatmap of {n} missed labels against the wrong labels given to the same {items}.
    swapped: Got this wrong label
    left_off: Got no wrong label
  finding:
    bare: "**Find out why {given} of the {items} get no label at all.** Only {real} really have none."
    missed:
      one: "**Find out why it misses {name}.** That is {n} {item}, or {share} of all missed labels."
      other: "**Find out why it misses {name}.** That is {n} {items}, or {share} of all missed labels."
    wrong:
      one: "**Find out why it wrongly gives {name}.** That is {n} {item}, or {share} of all wrong labels."
      other: "**Find out why it wrongly gives {name}.** That is {n} {items}, or {share} of all wrong labels."
    swap:
      one: "**Work on telling {actual} from {predicted}.** It misses the first and wrongly gives the second on {n} {item}."
      other: "**Work on telling {actual} from {predicted}.** It misses the first and wrongly gives the second on {n} {items}."
    bare_wrongly: "**Find out why {given} of the {items} get no label at all.** Each of them should have had one."

card:
  left_off: It misses the other {missed}.
  given_wrongly:
    alone:
      one: The other {n} gets it wrongly.
      other: The other {n} get it wrongly.
    lead:
      one: The other {n} gets it wrongly; the label that it most often replaces is {names}.
      other: The other {n} get it wrongly; the label that it most often replaces is {names}.
    some:
      one: The other {n} gets it wrongly, at times in the place of {names}.
      other: The other {n} get it wrongly, at times in the place of {names}.
  instead:
    lead: The wrong label that those most often get is {taken}.
    some: Some of those wrongly get {taken}.
subject:
  micro_precision: Labels given that are right (micro precision)
  micro_recall: Labels found (micro recall)
  micro_f1: F1 over all labels (micro)
  samples_f1: Average F1 per {item} (samples)
  hamming_loss: Wrong yes-or-no decisions (Hamming loss)
glossary:
  micro: "**Micro average:** every label counts the same, so common classes count for more."
  samples: "**Samples F1:** each {item}'s own F1, averaged. Giving no label where none belongs scores 100%."
  hamming: "**Hamming loss:** of all pairs of one {item} and one class, the share decided wrongly. Lower is better."

# With several labels on an item, each of these takes the place of the message with the rest of its key.
multi_label:
  subject:
    accuracy: "{Items} wholly right (accuracy)"
    accuracy_when_answered: Wholly right, of those answered
  column:
    accuracy_plain: Wholly right (accuracy)
    misjudged: Missed
  card:
    evidence_missed: "Missed: {unanswered} unanswered, {misjudged} left off."
  record:
    undefined:
      specificity: Specificity is undefined (–) for {names}, which every {item} has.
      npv: NPV is undefined (–) for {names}, which every {item} is given.
  method:
    verdicts: Each class is its own yes-or-no question. A verdict goes by precision and recall, and is firm when it holds anywhere within their intervals. One {item} is wholly right when it gets all its labels and no other. The intervals of the averages take the {item} as their unit, as its labels may go wrong together.
  slices:
    weak: "**Look into the {items} where {group}.** It gets only {here} of those {n} wholly right, against {elsewhere} of the rest."
    bars: The upright line is the share wholly right over all groups. A group whose {items} have more labels is harder to get wholly right.
  gaps:
    heading:
      accuracy: It fails to get all the labels right {often} where {group}
    figures:
      accuracy: It gets {here} wholly right there, against {there} where {other}.
    finding:
      accuracy: "**Look into the {items} where {group}.** It gets {here} wholly right there, against {there} where {other}."
  changes:
    traded:
      one: It gets {fixed} {item} wholly right that the baseline did not, and the reverse holds for {broken}.
      other: It gets {fixed} {items} wholly right that the baseline did not, and the reverse holds for {broken}.
    against_usual: This run's {n} {items} are compared with the {before} behind the usual range. The figures are as measured, so a change in how common the labels are can move them too.
  trends:
    restated: "{subject}"
    chart: "{Items} wholly right, {period} by {period}"
    mix_support: "{name} belongs to {after} of the {items}, against {before} before."
    tip: {one: "{date}: {accuracy} wholly right, of {n} {item}.", other: "{date}: {accuracy} wholly right, of {n} {items}."}
  ranking:
    hard:
      none: At least one model gets each {item} wholly right.
      some: {one: "No model gets {n} {item} wholly right", other: "There are {n} {items} that no model gets wholly right"}
      lead: Look among these first for labels that are wrong or missing in the truth.
    column:
      only_leader: Only no. {rank} is wholly right
      only_it: Only this one is wholly right
  scores:
    ranks: Given one {item} that has a label and one that does not, it scores the first higher {times} times in 100{range}, on average. That is the AUC.
  thresholds:
    heading:
      one: Another threshold would make its {name} labels trustworthy
      other: Other thresholds would make its labels trustworthy for {n} more classes
    heading_none: No threshold is shown to make the weak labels trustworthy
    heading_ruinous: A threshold strict enough for its {name} labels would give up most of them
    in_use: "The threshold in use is {at}: the model gives a label at that score or above."
    implied: "Its {name} answers amount to a threshold of {at}."
    lead: Below a class's threshold the model leaves that label off. Each is the lowest that surely meets the target for being right. Confirm it on fresh data.
    hopeless: No threshold can be shown to meet the target for {names}. That takes a better model, or more data.
    finding: "**Give {name} only when it is surer.** It is then right {right}% of the time, and finds {found}% instead of {found_now}%."
    how: "To apply the thresholds, put this in the config:"
  heatmap:
    row_title: Label missed
    column_title: Wrong label given
  workbook:
    cells: Mix-ups
  traffic:
    checked:
      answer: how often each label is given
    subject:
      answer: Given {name}
    step:
      spot_check: "**Or have a few hundred {items} labelled by hand:** pick them at random, and name that file as `truth`."
