audit:
  heading: {one: "{n} of {total} {items} was checked", other: "{n} of {total} {items} were checked"}
  told:
    one: "Of the {size} {items} that it called {name}, {n} was checked: {parts}."
    other: "Of the {size} {items} that it called {name}, {n} were checked: {parts}."
  told_clean:
    one: Of the {size} {items} that it called {name}, {n} was checked, and was right.
    other: Of the {size} {items} that it called {name}, {n} were checked, and all were right.
  told_silent:
    one: Of the {size} {items} that it left unanswered, {n} was checked.
    other: Of the {size} {items} that it left unanswered, {n} were checked.
  told_unchecked: Of the {size} {items} that it called {name}, none was checked, so whatever depends on them is unknown.
  blanks: Unfilled and “cannot tell” rows are left out. If they are the hard cases, the model looks better than it is.
  estimates: Figures marked ≈ are estimated from the checks, with the probable range beneath.
  next_none: No further check is likely to change a verdict.
  rare: How many {names} it misses is only roughly known. A rare class's misses hide among the other answers, and only many checks of those can find them.
  how: "To draw the next round of checks:"
  finding_unchecked:
    one: "**Check the answer {names}.** No check covers that {item}, so what it misses is unknown."
    other: "**Check some of the answers {names}.** No check covers those {n} {items}, so what it misses is unknown."
  finding_unchecked_silent: "**Check some of the {items} that got no answer.** Until then, how many of each class it misses is unknown."
  finding_size: "**Expect about {actual} {name} {items}, not the {claimed} that it claims.** The true number is probably {low} to {high}."
  finding_size_known: "**Expect {actual} {name} {items}, not the {claimed} that it claims.** The checks leave no doubt."
  next_settles:
    one: "**Check {n} more {item}.** That would probably give a firm verdict on {names}."
    other: "**Check {n} more {items}.** That would probably give a firm verdict on {names}."
  next_narrows:
    one: "**Check {n} more {item}.** That would narrow the ranges, though it may settle no verdict."
    other: "**Check {n} more {items}.** That would narrow the ranges, though it may settle no verdict."
  part:
    right:
      one: "{n} was right"
      other: "{n} were right"
    class:
      one: "{n} was {name}"
      other: "{n} were {name}"
    rest: "{n} were of other classes"
    then: "{first}, {then}"
  heading_more: There are more {name} {items} than it claims
  heading_fewer: There are fewer {name} {items} than it claims
