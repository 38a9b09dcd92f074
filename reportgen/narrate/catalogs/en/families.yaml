parents:
  heading: Its answers can be trusted for {n} of the {total} families
  heading_likely: Its answers can provisionally be trusted for {n} of the {total} families
  heading_none: Naming only the family does not make its answers reliable
  heading_none_yet: No family's answers are yet shown to be reliable
  gain:
    one: "**Trust it to name the family {names},** though not every class within it."
    other: "**Trust it to name the families {names},** though not every class within them."
  gain_likely:
    one: Provisionally, it can be trusted to name the family {names}, though not every class within it.
    other: Provisionally, it can be trusted to name the families {names}, though not every class within them.
  gain_alone:
    one: "**Trust it to name the family {names},** but not the class within it."
    other: "**Trust it to name the families {names},** but not the class within them."
  gain_likely_alone:
    one: Provisionally, it can be trusted to name the family {names}, but not the class within it.
    other: Provisionally, it can be trusted to name the families {names}, but not the class within them.
  accuracy: It gets the family right for {family} of {items}{range}, and the exact class for {exact}.
  unknown: How often it gets the family right is unknown until every kind of answer has been checked.
  within: Of its wrong answers, {share} stay within the right family.
  members: "{trusted} of {total}"
  note: Here an answer is right if it is any class of the right family. A family is held to the strictest targets of its classes. Beneath each rate is where it probably lies.

order:
  heading:
    one_high: When wrong, it is usually one grade too high
    one_low: When wrong, it is usually one grade too low
    near_high: When wrong, it is usually one grade off, and more often too high than too low
    near_low: When wrong, it is usually one grade off, and more often too low than too high
    near: When wrong, it is usually one grade off
    far_high: When wrong, it is usually two or more grades off, and more often too high than too low
    far_low: When wrong, it is usually two or more grades off, and more often too low than too high
    far: When wrong, it is usually two or more grades off
    high: When wrong, it is more often too high than too low
    low: When wrong, it is more often too low than too high
    unclear: Its mistakes show no clear size or direction
    none: None of its answers was seen to be too high or too low
    unknown: How far off it is cannot be said yet
  scale: The {total} grades run from {lowest}, the lowest, to {highest}, the highest.
  near: Of {base} {items}, about {near} get the right grade or the one next to it, and {far} a grade further off.
  near_all: None of its answers was seen to be more than one grade off.
  near_silent: Of {base} {items}, about {near} get the right grade or the one next to it, {far} a grade further off, and {silent} no answer.
  unknown: The size of its mistakes is unknown until every kind of answer has been checked.
  direction: Of its wrong answers, {share} are too high{range} and the rest too low.
  lean:
    high: "**It leans high,** by more than chance would explain."
    low: "**It leans low,** by more than chance would explain."
    unclear: That does not show a lean either way.
  step:
    right: Right
    high: {one: "{n} grade too high", other: "{n} grades too high"}
    low: {one: "{n} grade too low", other: "{n} grades too low"}
  or_more:
    high: "{n} or more grades too high"
    low: "{n} or more grades too low"
  weighted: The shares are weighted, and the counts are not.
  note: The shares of answers that are off are of all {items}; the average and the weighted kappas leave out any with no answer. Neighbouring grades count as equally far apart.

subject:
  accuracy_by_parent: Answers in the right family
  within_one: Answers that are right or one grade off
  far_off: Answers two or more grades off
  too_high: Answers that are too high
  too_low: Answers that are too low
  mean_steps: Grades off, on average
  kappa_linear: Agreement beyond chance (linear kappa)
  kappa_quadratic: Agreement beyond chance (quadratic kappa)

column:
  parent: Family
  members: Classes
  members_trusted: Classes trusted
  precision_family: Right (precision)
  recall_family: Found (recall)
  step: Grades above the truth
  of_all: Share of all {items}

heatmap:
  parents: Each box holds classes of one family.
  bands: Each row and column is one class, and the names are those of the families. Mistakes inside a box stay within the family.

workbook:
  parents: Families
  steps: Grades off
