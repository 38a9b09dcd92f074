answer:
  all:
    every: {one: "**The model's labels can be trusted.**", other: "The model's labels can be trusted for **all {n} classes**."}
    some:
      named: "The model's labels can be trusted for **{n} of {total} classes**: {names}."
      counted: "The model's labels can be trusted for **{n} of {total} classes**."
    none: "**Do not take the model's labels unchecked for any class.**"
    unknown: "**There is too little evidence to say what the model can be used for.**"
    likely:
      named: "The model's labels can **provisionally** be trusted for **{n} of {total} classes**: {names}."
      counted: "The model's labels can **provisionally** be trusted for **{n} of {total} classes**."
  rest:
    every: Its labels can be trusted for all {n} other classes.
    some:
      named: Of the other classes, its labels can be trusted for {names}.
      counted: Its labels can be trusted for {n} of the {total} other classes.
    none: Do not take its labels unchecked for any other class.
    unknown: There is too little evidence to judge the other classes.
    likely:
      named: Of the other classes, its labels can provisionally be trusted for {names}.
      counted: Its labels can provisionally be trusted for {n} of the {total} other classes.
  also:
    named: Provisionally, that also goes for {names}.
    counted: Provisionally, that also goes for {n} more.
  below_chance:
    named: On {names} it does worse than guessing.
    counted: On {n} classes it does worse than guessing.
  incomplete:
    named: But it misses too many {names} {items} to be relied on to find them all.
    counted: In {n} of those it misses too many {items} to be relied on to find them all.
  screen:
    named: For {names}, use it only to screen, and have a person confirm.
    counted: For {n} classes, use it only to screen, and have a person confirm.
  first:
    named: For {names}, have people check its answers first, though it misses too many.
    counted: For {n} rare classes, have people check its answers first, though it misses too many.
  manual:
    named: Sort {names} by hand.
    counted: Sort {n} classes by hand.
  unbelievable: "**Its answer {name} cannot be believed:** it is right only {right} of the time."
  never_right: "**Its answer {name} cannot be believed:** it was never right."
  unknown:
    named: There is too little evidence to judge {names}.
    counted: There is too little evidence to judge {n} classes.
  provisional: {one: "{n} of these verdicts is provisional.", other: "In all, {n} verdicts are provisional."}
  sole: "**These {items} are all {name}, so this shows how many it finds, but not whether its labels can be trusted.**"
  despite_gate: "These verdicts go by the targets alone. They do not overrule the failed gate: look into that first."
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
  extremes: The model does best on {best}, and worst on {weakest}.
  best: The model does best on {best}.
  weakest: The model does worst on {weakest}.
  meanings: "**Label:** take its answer unchecked, as it is right at least {precision} of the time. **Screen:** let it narrow a pile for a person, as it finds at least {recall} of the real ones."
  meaning_first: "**Shows where to look:** it meets neither target, but its answers hold many times their share of a rare class."
  meaning_usual: "**Just the usual answer:** giving this answer every time would meet the targets too."
  targets_raised: A lower precision target was asked for, but an answer that is mostly wrong always needs a check.
  apart_from_queue: "**The figures below differ from the queue's:** they are of what the model flags by itself."
  always: Always answering {name} would be right {share} of the time.
  default_both: These two targets are only defaults; set your own to suit the job.
  default_precision: The first target is only a default.
  default_recall: The second target is only a default.
  own_targets: {one: "{names} has targets of its own.", other: "{names} have targets of their own."}
  provisional: "**Provisional:** more data could change the verdict."
  left_out:
    one: "{n} more row was left out, because it has no true answer or was replaced by a later one."
    other: "{n} more rows were left out, because they have no true answer or were replaced by later ones."
