review:
  per: {day: " a day", week: " a week", month: " a month"}
  unlabelled:
    queue: The labelled {items} in the queue cannot stand for all of it, as part has none or they go by score. Label all of the queue, or a random sample of it.
    rest: The labelled {items} outside the queue cannot show what it misses, as part has none or they go by score. Label a random sample of the rest.
  heading:
    finds: The review queue finds {recall} of all {name}; random checks would find {random}
    no_better: The review queue is not shown to beat random checks
    plain: The review queue
  order:
    score: People check the {items} with the highest scores for {name} first.
    amount: People check first the {items} whose score for {name}, times their amount, is highest.
    flagged: People check every {item} that the model calls {name}.
  span:
    all: In all
    day: {one: "Over {n} day", other: "Over {n} days"}
    week: {one: "Over {n} week", other: "Over {n} weeks"}
    month: {one: "Over {n} month", other: "Over {n} months"}
  checked: "{span}, that is {reviewed} of the {total} {items}."
  found: They find {found} of the {support} that really are {name}.
  worth: Those are worth {found}, out of {amount}.
  assumes: This assumes that a check always gives the true answer, and that what is not checked in its turn is never checked.
  estimated: Some {items} have no true answer, so what is found is estimated from the labelled ones, inside the queue and outside it.
  no_score:
    one: "{n} {item} has no score, and comes last."
    other: "{n} {items} have no score, and come last."
  no_amount:
    one: "{n} {item} has an empty or negative amount, and counts as worth nothing."
    other: "{n} {items} have an empty or negative amount, and count as worth nothing."
  size: {half: Half, now: As now, twice: Twice}
  column:
    queue: Queue
    checked: Checked{per}
    found: Found{per}
    precision: Checks that find one
    recall: Share of all {name}
    money: Share of the money
    random: Found at random
  total: {capacity: "Capacity{per}", checked: Checked in all, found: Found in all, money: Money found in all}
  chart:
    title: What half and twice the checks would find
    alt: Chart of the share of {name} that is found against the number of checks, with the model and at random.
    caption: The flatter a line, the less another check adds. The band is where the true share of {name} probably lies.
    axis: "{Items} checked{per}"
    found: Share found
    class: "{name} {items}"
    money: The money in them
    random: Checking at random
  finding_more: "**Consider twice the checks.** Checking {checks} {items}{per} would find {recall} of all {name}, instead of {now}."
  finding_enough: "**Do not add checks.** Twice as many would find {recall} of all {name}, against {now} now."
