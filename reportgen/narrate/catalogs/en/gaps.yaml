subject:
  false_alarms: Other {items} taken for {name} (false alarms)
  flagged: "{Items} called {name} (flagged)"

column:
  slice_column: Groups of
  lowest: Lowest
  highest: Highest
  gap: Gap (points)
  gap_before: Gap before

changes:
  heading:
    better_overall: Better than {baseline} on {better}, but with a new gap between groups
    unclear_overall: No clear change from {baseline} overall, but a new gap between groups

gaps:
  often:
    more: more often
    two: about twice as often
    three: about three times as often
    four: about four times as often
    five: about five times as often
    times: "{times} times as often"
  heading:
    recall: It misses {name} {often} where {group}
    false_alarms: It wrongly says {name} {often} where {group}
    precision: Its {name} answers are wrong {often} where {group}
    flagged: It says {name} {often} where {group}
    accuracy: It fails to give the right answer {often} where {group}
  figures:
    recall: It finds {here} of the real ones there, against {there} where {other}.
    false_alarms: It does so for {here} of the {items} there that are not {name}, against {there} where {other}.
    precision: There {here} of them are right, against {there} where {other}.
    flagged: It does so for {here} of the {items} there, against {there} where {other}.
    accuracy: It gets {here} right there, against {there} where {other}.
  before: With {baseline} it was {here} against {there}.
  before_none: "With {baseline} there was no such gap: {here} against {there}."
  follows_share: This may only follow how common {name} really is in each group.
  shares: Its real share is {here} against {there}.
  news: "**It treats {items} unequally by {columns}.**"
  news_new: "**It treats {items} unequally by {columns},** with a gap that {baseline} did not have."
  compared: The groups were compared on accuracy and, for {names}, on misses, false alarms, precision and how often that is the answer.
  compared_accuracy: Only accuracy was compared, which can hide a gap in one class's misses or false alarms.
  measure:
    recall: misses
    false_alarms: false alarms
    precision: precision
    flagged: how often the answer is given
    accuracy: accuracy
  bound: "{size} in {measure}"
  missable: Where no gap was found, one of up to {bounds} could have been missed.
  unbounded: There are too few {items} to rule out even a large gap in {measures}.
  too_small: That leaves out the groups with too few {items} to judge.
  table: Gaps between groups
  mark: Clear gap
  table_note: Beneath each gap is its probable range; one that is not marked could be chance. Precision, accuracy and how often a class is flagged may only follow its real share in each group.
  check:
    over: "{subject}: {here} where {group}, against {there} where {other}. The gap of {size} is more than the {limit} allowed."
    noise: "{subject}: the groups of {column} are up to {size} apart, more than the {limit} allowed, but this could be chance."
    within: "{subject}: the groups of {column} are up to {size} apart, within the {limit} allowed. A gap of up to {most} could have been missed."
    too_few: "{subject}: the groups of {column} are within the {limit} allowed, but with so few {items} they could be {most} apart."
    unknown: "{subject}: no gap could be judged, as fewer than two groups of {column} have enough {items} for this figure."
  headline: "**{heading}.**"
  how: To compare groups on one class's misses and false alarms, name that class as “positive”.
  method: A gap is between the two groups furthest apart, or the furthest that chance does not explain, allowing for how many were compared.
  finding:
    recall: "**Look into the {items} where {group}.** It finds {here} of {name} there, against {there} where {other}."
    false_alarms: "**Look into the {items} where {group}.** It wrongly says {name} of {here} there, against {there} where {other}."
    precision: "**Expect more wrong {name} answers where {group}.** {here} are right, against {there}, which may only follow its real share."
    flagged: "**Expect more {name} answers where {group}.** They are {here}, against {there}, which may only follow its real share."
    accuracy: "**Look into the {items} where {group}.** It gets {here} right there, against {there} where {other}."
