audit:
  heading: {one: "{n} of {total} {items} was checked", other: "{n} of {total} {items} were checked"}
  told:
    one: "Of the {size} {items} that it called {name}, {n} was checked, and was {actual}."
    other: "Of the {size} {items} that it called {name}, {n} were checked: {wrong} turned out to be {actual}, and {correct} {name}."
  told_clean:
    one: Of the {size} {items} that it called {name}, {n} was checked, and was right.
    other: Of the {size} {items} that it called {name}, {n} were checked, and all were right.
  told_silent:
    one: Of the {size} {items} that it left unanswered, {n} was checked.
    other: Of the {size} {items} that it left unanswered, {n} were checked.
  told_unchecked: Of the {size} {items} that it called {name}, none was checked, so whatever depends on them is unknown.
  blanks: Unfilled and “cannot tell” rows are left out. If they are the hard cases, the model looks better than it is.
  sizes: How many of each class there really are
  estimates: Figures marked ≈ are estimated from the checks, with the probable range beneath.
  next_heading: Where more checks would help most
  next: Another {n} checks would be best spent on the answers {shares}.
  next_share: "{name} ({n})"
  next_none: No further check is likely to change a verdict.
  rare: How many {names} it misses is only roughly known. A rare class's misses hide among the other answers, and only many checks of those can find them.
  how: "This command draws such a round:"
  finding_unchecked: "**Check some of the answers {names}.** No check covers those {n} {items}, so accuracy and every class's recall are unknown."
  finding_more: "**There are more {name} {items} than it claims:** about {actual} (probably {low} to {high}), not {claimed}."
  finding_fewer: "**There are fewer {name} {items} than it claims:** about {actual} (probably {low} to {high}), not {claimed}."
  finding_next: "**Check more of the answers {names}.** That would do most to settle the verdicts that are still open."
