# Page one. A message that starts in lower case is a clause, which `sentence` or `opened` makes a sentence of.
summary:
  heading: The answer
  left_out:
    one: "{n} more row was left out, because it has no true answer or was replaced by a later one."
    other: "{n} more rows were left out, because they have no true answer or were replaced by later ones."

front:
  sentence: "{clause}."
  opened: "**{opening}:** {clause}."
  alone: "**{opening}.**"
  bold: "**{clause}**"
  clauses: "{first}; {second}"
  provisionally: provisionally, {clause}
  steps: What to do
  more: And {n} more.

  open:
    hold: Hold the release
    look: Look into this run
    release: It can be released
    passed: The gate passed
    passed_look: The gate passed, but take a look
    carry_on: Carry on
    switch: Prefer this model
    lean: This model looks the better choice
    either: Choose on other grounds
    stay: Do not switch yet
    weigh: Weigh it up before you switch
    wait: Do not decide by this yet
    inputs: Look at the inputs first
    fewer: Check that all the data arrived
    more: Check that nothing was counted twice
    wait_for_labels: Wait for the labels
    get_labels: Get labels before you judge it
    queue_unproven: Do not count on the review queue yet
    output: Mend the model's output first

  every:
    firm: {one: "**trust its labels**", other: "**trust its labels for all {n} classes**"}
    likely: {one: "**provisionally, trust its labels**", other: "**provisionally, trust its labels for all {n} classes**"}
  named:
    firm: "**trust its labels for {firm}**"
    likely: "**provisionally, trust its labels for {likely}**"
    both: "**trust its labels for {firm},** provisionally for {likely}"
  counted:
    firm: "**trust its labels for {n} of {total} classes**"
    likely: "**provisionally, trust its labels for {n} of {total} classes**"
    both: "**trust its labels for {n} of {total} classes,** provisionally for {more} more"
  all:
    screen: have people confirm {names}
    first: have people check its {names} answers first
    manual: sort {names} by hand
    unknown: do not trust {names} yet
    incomplete: expect it to miss many {names} {items}
    disbelieve: "**do not believe it when it says {names}**"
    most: "**have people check most classes**"
    rest: have people check the rest
    rest_unknown: do not trust the rest yet
    unchecked: "**take none of its labels unchecked**"
    none: "**do not take its labels unchecked for any class**"
    none_but_usual: "**have people check every answer but the usual one**"
    too_few: "**do not rely on it yet;** there is too little evidence to judge any class"
  one:
    both: "**rely on it for {name},** both to be right and to find them"
    label: "**trust it when it says {name},** but do not count on it to find them all"
    label_so_far: "**trust it when it says {name};** whether it finds enough of them is not yet known"
    screen: "**use it as a first pass for {name},** and have people confirm what it flags"
    first: "**have people check what it calls {name} first,** but do not count on it to find them all"
    first_so_far: "**have people check what it calls {name} first;** whether it finds enough of them is not yet known"
    usual: "**judge it by the other classes;** nearly all the {items} are {name} anyway"
    unknown: "**do not rely on it for {name} yet;** there is too little evidence either way"
    manual: "**sort {name} by hand,** as it is wrong too often and misses too many"
    recall_uncertain: "**sort {name} by hand,** as it is wrong too often"
    precision_uncertain: "**sort {name} by hand,** as it misses too many"
    never_predicted: "**sort {name} by hand,** as it never gives this answer"
    no_better_than_chance: "**sort {name} by hand,** as it does little better than guessing, if at all"
    below_chance: "**sort {name} by hand,** as it does worse than guessing"
    sole: "**test it on other classes too;** these {items} are all {name}, so its labels are untested"

  rate:
    scaled:
      items: it gets {n} in {base} {items} right{range}
      recall: it finds {n} in {base} real {name} {items}{range}
      precision: {one: "its answer {name} is right {n} time in {base}{range}", other: "its answer {name} is right {n} times in {base}{range}"}
      labels_due: it finds {n} in {base} true labels{range}
      labels_given: "{n} in {base} of its own are right{range}"
    counted:
      items: it gets {n} of {base} {items} right{range}
      recall: it finds {n} of {base} real {name} {items}{range}
      precision: it is right on {n} of {base} {name} answers{range}
      labels_due: it finds {n} of {base} true labels{range}
      labels_given: "{n} of its own {base} are right{range}"
    few:
      items: it gets {share} of the {items} right{range}
      recall: it finds {share} of the real {name} {items}{range}
      precision: "{share} of its {name} answers are right{range}"
      labels_due: it finds {share} of the true labels{range}
      labels_given: "{share} of its own are right{range}"
  few:
    range: " (from only {n} seen; probably {low}% to {high}%)"
    sure: " (from only {n} seen)"
    title: "{title}, going by only {n} seen"

  why:
    both: "{first}, and {second}"
    trusted: "The trusted labels were right {least} of the time or more; overall, {gets}."
    incomplete: "{gets}, but finds only {share} of the {name} {items}"
    usual: "{gets}, but always answering {name} would get {share}"
    unknown: How often it is right overall is unknown until every kind of answer has been checked.
    hollow: That says little of the other classes, as {share} of the {items} are {name}.
    allowed: "{moved}; the gate allows {limit}"
    short: The true figure is probably {low}% to {high}%, so chance does not explain it.
    nearly: The true figure is probably {low}% to {high}%, so more data could yet clear it.
    classes_changed: The two sets of figures are about different classes, so no drop could be checked.
    undefined: The data lacks the labels or the answers that this figure is worked out from.
    little_data: With so little to go by, the other figures may not stand for the whole.
    history: Without one to go by, a fall could pass unseen.
    pending: Until they are in, this {period} is not held to the usual range, and its figures may change.
    own_answers: The figures below are of what the model flags by itself.
    input: "Until then, any figure here may be wrong. As the input stands: {decision}"
    never_answers: There were {causes}, so the figures say nothing of how well it tells the classes apart.
  never_answers: it gave no usable answer at all
  mostly_unanswered: "**It loses more by not answering than by answering wrongly:** when it does answer, {right} are right."
  lost_in_use: "**In use, do not take {names} unchecked:** the classes will come in another mix than here."
  flattered: "**The corrections flatter it:** mostly or only its mistakes were rechecked."

  gate:
    clean: {one: "**Gate passed** on its one check.", other: "**Gate passed** on all {n} required checks."}
    passed: {one: "**Gate passed.** {n} required check: {counts}.", other: "**Gate passed.** {n} required checks: {counts}."}
    failed: {one: "**Gate failed.** {n} required check: {counts}.", other: "**Gate failed.** {n} required checks: {counts}."}
    open:
      one: "**The gate did not judge the model,** which is no approval. {n} required check: {counts}."
      other: "**The gate did not judge the model,** which is no approval. {n} required checks: {counts}."
    no_baseline: "**Whether it got worse was not checked:** there is nothing to compare with yet."
    undecided: The gate could not decide on {what}.
    gap: the gap by {column}
  checks: {fail: "{n} failed", unsure: "{n} unsure", pass: "{n} passed"}
  failed: "**Failed:** {clause}."
  model_failed: "**{model} fails the gate:** {clause}."
  also_failed: "**Also failed:** {clause}."
  more_failures: {one: "There is {n} more cause.", other: "There are {n} more causes."}
  fall:
    recall: it now misses {size} more {name} {items} in 100
    precision: "{size} more in 100 of its {name} answers are now wrong"
    accuracy: it now gets {size} fewer {items} in 100 right
  leak:
    taken:
      all: "{clause}, and takes them for {name}"
      most: "{clause}, and takes most of those for {name}"
    unanswered:
      all: "{clause}, and leaves them unanswered"
      most: "{clause}, and leaves most of those unanswered"
  cause:
    floor: "{figure}, and the gate requires {floor}"
    unproven: "{figure}, but the gate's {floor} is not proven"
    undefined: "{subject} cannot be worked out, and the gate requires it"
    gap: it treats {items} more unequally by {column} than the gate allows
    new_class: it misses every {item} of the new class {name}
    classes_changed: the list of classes has changed, so it cannot be compared with {baseline}
    history: the history holds no earlier run that passed or was accepted
  measure:
    accuracy: it gets {value} of the {items} right
    coverage: it answers {value} of the {items}
    precision: "{value} of its {name} answers are right"
    recall: it finds {value} of the {name} {items}
    items: the number of {items} is {value}
    support: the number of {name} {items} is {value}
    labelled_share: "{value} of the {items} have a label"
    any: "{subject} is {value}"
  moved:
    down: "{figure}, against {before}: a drop of {size}{range}"
    up: "{figure}, against {before}: a gain of {size}{range}"
    level: "{figure}, against {before}"
    before: "{was}% for {baseline}"
    usual: a usual {was}%
    range: " (probably {low} to {high})"
    chance: "{moved}; the true change is probably {low} to {high}"
    borderline: "{moved}, which could still be chance"
  step:
    leak: "**Find out why more {name} {items} are now taken for {taken}.**"
    class: "**Find out what changed for {name}.**"
    whole: "**Find out what changed:** the model, its inputs or the labelling."
    input: "**Read the warning on the input.** It says what was seen, and what to change."
    no_answers: "**Find out why no {item} got an answer.** Look at what the model wrote, and at how it is read."
    tied: "**Of those that are tied, take the cheapest or the simplest to run.** Or test them on more {items}."
    history: "**If the history was lost, restore it.** If it is new, or all its runs failed, accept a run that you trust."
    classes_changed: "**Have the engineer match the old classes to the new ones,** and compare again."
    rival:
      recall: "**If finding {name} {items} matters most, consider {model}.**"
      precision: "**If being right about {name} matters most, consider {model}.**"
    by_hand: "**Send its answers for {names} to people.** Those are {share} of its answers, and {caught} of the wrong ones."
    manual: the {n} “Do by hand” classes
    mend: "**Mend what failed, and run the checks again.**"
    recheck: "**Check it again on new {items} from time to time.** These figures hold only for {items} like these."
    explains: That one cause explains {n} failed checks.

  compared:
    better: it is better than {baseline} on {better}, and not clearly worse anywhere
    better_in_part: it is better than {baseline} on {better}, though not every drop can be ruled out
    same: there is no real change from {baseline}
    unclear: there is no clear change from {baseline}, though this much data cannot rule one out
    worse: it is worse than {baseline} on {worse}
    mixed: it is worse than {baseline} on {worse}, and better on {better}
    new_class: it wholly misses {names}, which {baseline} did not have
    better_overall: it is better than {baseline} on {better}, but has a new gap between groups
    unclear_overall: there is no clear change from {baseline} overall, but a new gap between groups
    unknown: it cannot be compared with {baseline} as a whole
    classes_changed: the list of classes has changed, so it cannot be compared with {baseline}
  some_classes: {one: "{n} class", other: "{n} classes"}
  gains: It did get better on {where}.

  night:
    ordinary: An ordinary {period}
    as_usual: It did as it usually does
    better: Better than usual
    better_on: Better than usual on {name}
    vague: Hard to tell if this {period} is ordinary
    unusual_drop: An unusually bad {period}
    continued_drop: Worse than usual since {since}
    lasting_drop: A lasting fall since {since}
    decline: A slow decline since about {since}
    dated: this {period} {clause}
    within: "{figure}, within the usual range of {range}"
    outside: "{figure}, outside the usual range of {range}"
    against: "{figure}, against a usual {was}%"
    harder: accuracy fell, but a harder mix of classes explains all or nearly all of that
    volume: this {period}'s number of {items} is {after}, against about {before} as a rule
    pending: "{share} of the {items} have one so far, against a usual {usual}"
    early: "**Worse than earlier:** {figure}, against {was}%."
    not_ready: There is no usual range yet; it will be ready on {ready} at the earliest.

  queue:
    top: {one: "Check the top {item}{per}", other: "Check the top {checks} {items}{per}"}
    flagged: {one: "Check what it flags, {checks} {item}{per}", other: "Check what it flags, {checks} {items}{per}"}
    finds: that catches {recall} of all {name}
    finds_money: that catches {recall} of all {name}, and {money} of the money in it
    no_better: it is not shown to catch more {name} than random checks would
    empty: it is empty, as the model puts nothing forward as {name}
    absent: it had nothing to find, as none of these {items} is known to be {name}
    unknown: how much of all {name} it catches is not known
    random: as many random checks would catch {random}
    against_random: the true share is probably {low}% to {high}%, against {random} for as many random checks
    unlabelled:
      queue: The labelled {items} in the queue cannot stand for all of it; label it all, or a random sample.
      rest: The labelled {items} outside the queue cannot show what it misses; label a random sample of the rest.

  rank:
    gate: {one: "**{n} of {total} models** passes the gate.", other: "**{n} of {total} models** pass the gate."}
    all: the models
    passing: the models that pass the gate
    first: the first {n}
    clear:
      do: Choose {model}
      because: it comes first among {scope}, by more than chance explains
    only:
      do: Choose {model}
      because: it is the only model that passes the gate
    tied:
      do: Choose on other grounds
      because: "{models} cannot be told apart"
    lacking:
      do: Name no winner yet
      because: the models were not all run on the same {items}
    unknown:
      do: Name no winner yet
      because: too few of the models have the figure that ranks them
    none_passes:
      do: Release none of these models
      because: every one fails the gate
    same:
      do: There is no reason yet to leave {baseline}
      because: none of {scope} is clearly better
    worse:
      do: Keep {baseline}
      because: "{scope} are all clearly worse"
    no_figure: {one: "{models} has no such figure.", other: "{models} have no such figure."}
    lead: "{model} scores {ours}{range}, against {theirs} for {next}"
    range: " (probably {range})"
    level: "{lead}; the leaders could differ by up to {difference}"
    mark: {fails: Fails the gate, better: Beats the baseline, worse: Below the baseline}
    more: {one: "{n} more model is not drawn.", other: "{n} more models are not drawn."}

  blind:
    ordinary: the {period}'s traffic is ordinary, but nothing here says whether the answers are right
    also: Also, {clause}.
    unjudged: nothing here says whether its answers are right
    unusual: "{clause}, and there are no labels to judge it by"
    high:
      items: there are more {items} than usual
      no_answer: more {items} than usual get no answer
      confidence: the model is more confident than usual
      answer: it answers {name} more often than usual
    low:
      items: there are fewer {items} than usual
      no_answer: fewer {items} than usual get no answer
      confidence: the model is less confident than usual
      answer: it answers {name} less often than usual
    against: The figure is {value}, against a usual range of {range}.
    against_since: The figure is {value}, against a usual range of {range}; the traffic has been unusual since {since}.
    no_past: There are no earlier runs either, to show whether it answers as it usually does.

  of:
    items: Of {base} {items}
    recall: Of {base} {items} that really are {name}
    precision: Of {base} {items} that it calls {name}
    labels_due: Of {base} true labels
    labels_given: Of {base} labels that it gives
  of_all:
    items: {one: "Of the {n} {item}", other: "Of the {n} {items}"}
    recall: {one: "Of the {n} {item} that really is {name}", other: "Of the {n} {items} that really are {name}"}
    precision: {one: "Of the {n} {item} that it calls {name}", other: "Of the {n} {items} that it calls {name}"}
    labels_due: {one: "Of the {n} true label", other: "Of the {n} true labels"}
    labels_given: {one: "Of the {n} label that it gives", other: "Of the {n} labels that it gives"}
  before: "{of}, with {baseline}"
  now: Now
  now_model: Now, with model {model}
  part:
    right: right
    wrong: wrong
    not_right: not right
    silent: no answer
    answered: answered
    found: found
    missed: missed
    misjudged: misjudged
    false_alarms: {one: false alarm, other: false alarms}
    near_grade: one grade off
    far_grade: further off
    near_family: right family only
    far_family: wrong family
  bars:
    precisions: How often each answer is right
    measured: Measured
    required: The gate requires
    caught: Share of all {name} that is caught
    known: What is known of the queue
    yield: Checks that find {name}
    queue: By the queue
    money: Counted in money
    random: By random checks
  chart: "{name} {items} found, {period} by {period}"
  latest: now {rate}
  was: was {rate}%
  changed: {same: "{rate}", worse: "{rate} (worse)", better: "{rate} (better)"}
  usually: usually {rate}%

  classes:
    all: The classes
    unqueued: "Without the queue: what the model flags by itself"
    marked: Only changes beyond chance are marked.
    held: The classes, only once the gate passes
    of_model: The classes, with {model}
    of_failed: The classes, with {model}, which fails the gate
    neediest: These are the {n} of {total} classes that most need attention.
    more_held: {one: "{n} more class did not fail.", other: "{n} more classes did not fail."}
    more_failed: {one: "Of {n} more class, {failed} failed.", other: "Of {n} more classes, {failed} failed."}
  column:
    gate: Required checks
    precision: Its answer is right
    recall: It finds
    classes: Classes
    neediest: Needs most attention
    share: Share
    precision_before: Right before
    precision_after: Right after
    recall_before: Found before
    recall_after: Found after
  fared: {fail: Failed, merged: "Failed as {name}", effect: "Failed because of {name}", slipped: May have slipped, unsure: Could not be decided, pass: Passed, steady: "Passed: no clear drop", unchecked: Not checked}
  tally:
    counted: {one: "**{n} class**", other: "**{n} classes**"}
    some_open: "**{n} classes,** {open} of them provisional"
    all_open: {one: "**{n} class,** provisional", other: "**{n} classes,** all provisional"}
    firm: "**{firm}**"
    likely: provisionally **{likely}**
    both: "**{firm};** provisionally **{likely}**"

  basis:
    spot_check:
      one: "**Estimated from the {n} {item} that was checked.**"
      other: "**Estimated from the {n} {items} that were checked.**"
    uneven_labels:
      one: "**Estimated from the {n} {item} with a label.**"
      other: "**Estimated from the {n} {items} with a label.**"
    blanks: {one: "{n} more was left blank or undecided.", other: "{n} more were left blank or undecided."}
    weights: Rates are weighted.
    groups: Ranges allow for {items} coming in {n} groups.
    left_out: {one: "{n} row was left out.", other: "{n} rows were left out."}
    corrected:
      one: "{n} corrected label took accuracy from {was} to {now}."
      other: "{n} corrected labels took accuracy from {was} to {now}."
    disputed: {one: "Labellers disagreed on {n} {item}.", other: "Labellers disagreed on {n} {items}."}
    scope: Class figures go back to {first}.
    merged: The comparison takes {names} as one class.
    merged_several: The comparison merges some classes, such as {names}.
    new: {one: "{names} is an answer that the baseline never gave.", other: "{names} are answers that the baseline never gave."}
    paired: Both models were given the same {items}.
    apart: Compared like for like, without {names}.
    chance:
      one: "{n} drop over the limit passes, as chance often gives that among so many checks."
      other: "{n} drops over the limit pass, as chance often gives that among so many checks."
    restated: Figures that are compared assume the usual mix of classes.
    reach: A drop in accuracy of under {size} could go unseen.
    targets: "Targets: {precision} right, {recall} found."
    default_targets: "Default targets: {precision} right, {recall} found."
    raised: A lower target for right answers was raised to that.
    own_targets: {one: "{n} class has its own.", other: "{n} classes have their own."}
    bars: Bands show probable ranges, and lines the targets.
    provisional: More data could change a provisional verdict.
    unlabelled: There are no labels, so there is no verdict. A model can answer as it always does, and be wrong.

multi_label:
  front:
    rate:
      scaled:
        items: it gets {n} in {base} {items} wholly right{range}
      counted:
        items: it gets {n} of {base} {items} wholly right{range}
      few:
        items: it gets {share} of the {items} wholly right{range}
    fall:
      accuracy: it now gets {size} fewer {items} in 100 wholly right
    measure:
      accuracy: it gets {value} of the {items} wholly right
    blind:
      high:
        answer: it gives {name} more often than usual
      low:
        answer: it gives {name} less often than usual
