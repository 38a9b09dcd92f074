slices:
  heading_weak: It does worse where {group}
  heading_differs: Some verdicts do not hold in every group
  heading_even: No group does clearly worse than the rest
  group: "{column} is “{value}”"
  group_empty: "{column} is empty"
  group_band: "{column} is {band}"
  band: {below: "under {high}", between: "{low} to under {high}", above: "{low} or more"}
  pair: "{column}: {value}"
  empty: (empty)
  mark: Weak
  weak: "**Look into the {items} where {group}.** It gets only {here} of those {n} right, against {elsewhere} of the rest."
  bars: The upright line is the accuracy over all groups.
  finding_differs: "**Where {group}, treat {name} as “{verdict}”.** The overall verdict does not hold there."
  method: A group is called weak only when chance is unlikely to explain the gap, allowing for how many groups were compared.
