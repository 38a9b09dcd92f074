mix:
  heading:
    one: With the mix expected in use, the verdict on {name} changes
    other: With the mix expected in use, {n} verdicts change
  heading_same: The verdicts hold for the mix expected in use
  heading_same_likely: The verdicts provisionally hold for the mix expected in use
  heading_likely:
    one: With the mix expected in use, the verdict on {name} may change
    other: With the mix expected in use, {n} verdicts may change
  changed_likely: "**In use, provisionally treat {name} as “{verdict}”.** That answer will be right {then} of the time, not {now}."
  changed: "**In use, treat {name} as “{verdict}”.** That answer will be right {then} of the time, not {now}."
  shifted: "**In use, expect {name} answers to be right {then} of the time, not {now}.** It will be {share} of the {items}."
  accuracy: Accuracy would be {then}, against {now} here.
  lead: The rarer a class, the more of its answers are false alarms; the share of it that is found stays the same.

costs:
  amount: "{amount} {unit}"
  heading: Mistakes and unanswered {items} cost {cost} per 1,000 {items}
  heading_unknown: The cost is not yet known
  unknown: Some kinds of answer have not been checked, so their mistakes cannot be priced.
  lead: This takes its answers unchecked, at the prices that were given.
  saves: "**It saves {difference} per 1,000 {items}:** it costs {cost}, against {by_hand} for doing them all by hand."
  loses: "**Do it all by hand: that is cheaper.** It costs {by_hand} per 1,000 {items}, against {cost} with the model."
  even: "**Weigh it against doing everything by hand.** It costs {cost} per 1,000 {items}, against {by_hand}: too close to call."
  no_model:
    saves: With no model, calling every {item} {name} would cost {without} per 1,000, against {cost} with it.
    loses: "**Do not use it as it is.** Calling every {item} {name} would cost {without} per 1,000, against {cost}."
    even: "It is too close to call against having no model: calling every {item} {name} would cost {without} per 1,000, against {cost}."
  cheapest:
    lower: "**Lower the threshold for {name} from {now} to {at}.**"
    raise: "**Raise the threshold for {name} from {now} to {at}.**"
    set: "**Have it say {name} at a score of {at} or above.**"
    effect: Mistakes would then cost {cost} per 1,000 {items} instead of {now}.
    confirm: It would find {found} of all {name} instead of {found_now}, and that answer would be right {right} of the time. The threshold is the cheapest on these very {items}, so confirm it on fresh data.
    stay: The cheapest threshold for {name} here is {at}, at {cost} per 1,000 {items}. That is not clearly enough of a saving to change anything.
    useless: "No threshold for {name} does much better than having no model: the cheapest, {at}, costs {cost} per 1,000 {items}."
  range: Its true cost is probably {low} to {high}.
  at_mix: With the mix of classes expected in use, the cost would be {cost} per 1,000 {items}.
  cause: "{actual} taken for {predicted}"
  cause_silent: No answer
  rest: All other mistakes
  finding: "**Guard against {actual} being taken for {predicted}.** This mistake costs most: {share} of the {cost} lost per 1,000 {items}."
  finding_silent: "**Get it to answer more.** Unanswered {items} cost more than any one mistake: {share} of the {cost} lost per 1,000 {items}."
  finding_even: "**Guard against {actual} being taken for {predicted}.** This mistake makes up {share} of the {cost} lost per 1,000 {items}."
  finding_silent_even: "**Get it to answer more.** Unanswered {items} make up {share} of the {cost} lost per 1,000 {items}."
  finding_move:
    lower: "**Have it say {name} more readily.**"
    set: "**Change when it says {name}.**"
    raise: "**Have it say {name} less readily.**"
