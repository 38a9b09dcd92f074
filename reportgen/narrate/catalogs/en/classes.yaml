card:
  precision:
    one: Of {base} {items} that it calls {name}, about {n} really is{range}.
    other: Of {base} {items} that it calls {name}, about {n} really are{range}.
  precision_all: It was never seen to say {name} wrongly, so it is right 100% of the time{range}.
  precision_all_seen: It was never seen to say {name} wrongly.
  precision_none: Of {base} {items} that it calls {name}, none really is{range}.
  precision_counted:
    one: It called {n} {item} {name} and got {right} right, which is {percent}{range}.
    other: It called {n} {items} {name} and got {right} right, which is {percent}{range}.
  precision_unchecked: None of the {items} that it calls {name} has been checked.
  recall: Of {base} that really are {name}, it finds {right}{range}.
  recall_counted:
    one: Of the {n} that really is {name} it finds {right}, which is {percent}{range}.
    other: Of the {n} that really are {name} it finds {right}, which is {percent}{range}.
  recall_unchecked: How many it misses is unknown until every kind of answer has been checked.
  missed_silent: It cannot decide on the other {unanswered}.
  evidence: "Evidence: right on {correct} of {predicted} such answers; found {correct} of {support}."
  evidence_weighted: "Evidence, before weighting: right on {correct} of {predicted} such answers; found {correct} of {support}."
  evidence_missed: "Missed: {unanswered} unanswered, {misjudged} misjudged."
  evidence_checked: "Checked: {checked} of these answers, {correct} right."
  own_targets: Its own targets are to be right {precision} of the time, and to find {recall}.
  wrong:
    all:
      one: What remains is {names}.
      other: The other {n} are {names}.
    lead:
      one: What remains is most often {names}.
      other: The other {n} are most often {names}.
    some:
      one: What remains is of various classes, such as {names}.
      other: The other {n} are of various classes, such as {names}.
  missed_wrong:
    all: It takes the other {misjudged} for {taken}.
    lead: It misjudges the other {misjudged}, most often as {taken}.
    some: It takes the other {misjudged} for various classes, such as {taken}.
  missed_both:
    all: It cannot decide on {unanswered}, and takes {misjudged} for {taken}.
    lead: It cannot decide on {unanswered} and misjudges {misjudged}, most often as {taken}.
    some: It cannot decide on {unanswered}, and takes {misjudged} for various classes, such as {taken}.
  workload: In {base} {items} there are about {real} {name}, and it flags {flagged} for a person to check.
  sole: "**No other class occurs here,** so this shows how many it finds, but not whether its answer can be trusted."
  usual: "**{share} of the {items} are {name} anyway.** It also gives that answer to {slipped} of the {items} that are not."
  queued: "**Use the review queue:** it finds {recall} of them, against {random} for as many random checks."
  below_chance: "**It does worse than guessing:** it gives this answer more readily when it is false than when it is true."
  always_wrong: "**It does worse than guessing:** it is always wrong when it gives this answer."
  reason:
    never_occurs: None of these {items} really is one, so nothing can be said.
    never_seen: None of the checked {items} really was one, so nothing can be said yet.
    never_predicted: "**It never gives this answer.**"
    no_better_than_chance: "**It does little or no better than guessing:** it gives this answer hardly more readily when it is true than when it is false, if at all."
    precision_uncertain: Whether this answer is right often enough is not yet known.
    recall_uncertain: Whether it finds enough of them is not yet known.
  more_items:
    one: About {n} more {name} {item} would probably give a firm verdict.
    other: About {n} more {name} {items} would probably give a firm verdict.
  may_guess: The verdict is provisional because it is not yet sure that the model beats guessing on this class.

classes:
  heading:
    every: "Class by class: all {total} meet both targets"
    some: {one: "Class by class: {n} of {total} meets both targets", other: "Class by class: {n} of {total} meet both targets"}
    some_and_likely:
      one: "Class by class: {n} of {total} meets both targets, and {more} more provisionally"
      other: "Class by class: {n} of {total} meet both targets, and {more} more provisionally"
    likely:
      one: "Class by class: {n} of {total} provisionally meets both targets"
      other: "Class by class: {n} of {total} provisionally meet both targets"
    none: "Class by class: none is shown to meet both targets"
    sole: The class in detail
    usual: "Class by class: only the commonest meets both targets"
  cards_left_out: The {n} of {total} classes that most need attention are described below.
  chart:
    title: Each class against the two targets
    caption: The further right a class lies, the more of it is found; the higher, the more often that answer is right. The lines are the targets, and a mark's shape is its verdict.
    alt: Chart of precision against recall for {n} classes, divided by the targets into the four verdicts.
    undefined: {one: "{n} class lacks one of the rates, and is not drawn.", other: "{n} classes lack one of the rates, and are not drawn."}
    neither: Meets neither target
    own_targets: A class with targets of its own is judged by those.
  finding_sole: "**Test it on other classes too.** Only one class occurs here, so false alarms were not tested."
  finding_unknown: "**Collect more {name} {items}.** About {n} more would probably give a firm verdict."
  finding_few: "**Test it on more {items}.** There are too few to judge {names} by."
  finding_many: "**Test it on more {items}.** About {more} more of each class would probably settle at least {n} of the verdicts."
  finding_provisional: "**Collect more {name} {items}.** About {n} more would probably settle its provisional verdict."
  targets: The targets are to be right at least {precision} of the time when it names a class, and to find at least {recall} of the real ones.
  targets_raised: A lower first target was asked for, but an answer that is mostly wrong always needs a check.
  default:
    both: Both are only defaults; choose your own to suit the job.
    precision: The first is only a default.
    recall: The second is only a default.
  own_targets:
    one: "{names} has targets of its own."
    other: "{names} have targets of their own."
  apart_from_queue: These figures are of the model's own answers, and so differ from the queue's.
  extremes: It does best on {best}, and worst on {weakest}.
  best: It does best on {best}.
  weakest: It does worst on {weakest}.
  advice:
    both: "**Take its answer unchecked, and count on it to find them.**"
    label: "**Take its answer unchecked,** but do not count on it to find them all."
    screen: "**Let it narrow the pile,** and have a person confirm what it flags."
    manual: "**Leave these to people.** It is not shown to be good enough to use."
    unknown: "**Do not rely on it yet.** There is too little evidence either way."
    first: "**Have people check what it flags first.** It meets neither target, but is far better than picking at random."
    usual: "**Give it no credit here.** Always giving this answer would meet the targets too."
  provisional: Provisional means that more data could change the verdict, as it could for {names}.
  too_close: For {names}, a figure is so near its target that it is too close to call.
