changes:
  heading:
    classes_changed: The list of classes has changed since {baseline}
  not_compared: The two do not have the same classes, so nothing was compared.

check:
  classes_changed: Drops could not be checked.

merge:
  merged: In this comparison only, {names} are taken as one class, called {name}.
  apart:
    one: "**Shown apart:** the baseline never gives {name}, so its {count} {item} is not compared, and is no fix. The model finds {found}."
    other: "**Shown apart:** the baseline never gives {name}, so its {count} {items} are not compared, and are not fixes. The model finds {found} of them."
  taken:
    one: The model wrongly says {name} of {count} {item} that is compared.
    other: The model wrongly says {name} of {count} {items} that are compared.

warning:
  classes_changed:
    paired: "The baseline often answers {labels}, which the truth never has, so nothing was compared. If that means no answer, list it under `baseline.abstain`. If the classes have changed, add this under `baseline`: `{mend}`"
    stored: "The baseline had {labels}, which this run does not, and other classes have appeared, so nothing was compared. Check this guess from the classes' sizes, and add it under `baseline`: `{mend}`"
    usual: "The usual range has {labels}, which this run does not, and other classes have appeared, so nothing was compared. Set `time.since` to the day of the change."
