gate:
  chance:
    one: In {n} check of a class the drop is over the {limit} allowed, but of a size that chance often gives among so many checks, so it passes.
    other: In {n} checks of a class the drop is over the {limit} allowed, but of a size that chance often gives among so many checks, so they pass.
  line: "{status}. {check}"
  reach: With this much data, a drop may go unseen if it is under about {overall} in accuracy, or {recall} in a typical class's recall.
  reach_overall: With this much data, a drop may go unseen if it is under about {overall} in accuracy, or is in a single class.
  reach_none: With so little data, even a very large drop may go unseen.

check:
  floor_pass: "{subject}: {value}, which meets the gate's floor of {floor}."
  floor_fail: "{subject}: {value}, below the gate's floor of {floor}."
  unproven: "{subject}: {value}, but it could be as low as {low}, so the floor of {floor} is not proven."
  no_range: "{subject}: {value}, but with no range to prove the floor of {floor}."
  no_drop: "{subject}: no drop."
  drop_pass: "{subject}: down {drop}, within the {limit} allowed."
  drop_fail: "{subject}: down {drop}, more than the {limit} allowed."
  drop_unsure: "{subject}: down {drop}, more than the {limit} allowed, but this could be chance."
  drop_chance: "{subject}: down {drop}, more than the {limit} allowed, but chance often gives that among so many checks."
  new_class_counted: "{name} is new since the baseline, and the model misses all {count} of its {items}."
  new_class_fail: "{name} is new since the baseline, and the model misses all of its {items}."
  new_class_unsure: "{name} is new since the baseline, and the model misses all its labelled {items}, but they are too few to be sure."
  not_compared: "{subject}: not compared, as some answers have no labelled {item} to judge them by."
  no_items: "{subject}: not checked, as no such {item} is in this run."
  undefined_pass: "{subject}: the baseline has no figure to drop from."
  undefined_unsure: "{subject}: cannot be worked out for this run, so it was not compared."
  undefined_fail: "{subject}: cannot be worked out for this run, which fails its floor."
  no_baseline: There is no earlier passing run to compare with, so drops were not checked.

changes:
  baseline: the baseline
  baseline_model: model {model}
  baseline_run: the run of {date}
  whole: the {items} as a whole
  answered: the share of {items} that get an answer
  other_measures: other measures
  heading:
    unclear: No clear change from {baseline}
    unknown: This run cannot be compared with {baseline} as a whole
    better_in_part: Better than {baseline} on {better}
    new_class:
      one: The model wholly misses the new class {names}
      other: The model wholly misses the new classes {names}
    same: No real change from {baseline}
    worse: Worse than {baseline} on {worse}
    better: Better than {baseline} on {better}
    mixed: Worse than {baseline} on {worse}, better on {better}
  new_class:
    one: "**The model wholly misses the new class {names}.**"
    other: "**The model wholly misses the new classes {names}.**"
  gate_passed: The gate passed
  gate_failed: The gate failed
  checks: The gate's checks
  traded:
    one: It fixes {fixed} {item} that the baseline got wrong, and breaks {broken} that the baseline got right.
    other: It fixes {fixed} {items} that the baseline got wrong, and breaks {broken} that the baseline got right.
  paired: {one: "Both models were given the same {n} {item}.", other: "Both models were given the same {n} {items}."}
  unpaired: This run's {n} {items} cannot be paired with the {before} of {baseline}, so rates are compared with rates, which is less sensitive.
  unknown: Some answers have no labelled {item}, so the figures that depend on them are unknown. Label a few {items} for every answer.
  guarded: The tests are more sensitive for {names}, which the config singles out.
  mark_worse: "{points} worse"
  mark_better: "{points} better"
  unchanged: the same
  ranges: Beneath each change is its probable range. It is marked better or worse only if chance is unlikely to explain it.
  verdicts: The verdict changed for {names}; near a target, chance alone can do that.
  items_only_here:
    one: "{n} {item} is missing from the baseline, and was left out of this comparison only."
    other: "{n} {items} are missing from the baseline, and were left out of this comparison only."
  items_only_in_baseline:
    one: "{n} {item} is only in the baseline, and was left out."
    other: "{n} {items} are only in the baseline, and were left out."
  ids: "The first ids: {ids}."
  paired_only_here: Only this model ever answers {names}.
  paired_only_in_baseline: Only the baseline ever answers {names}.
  stored_only_here: The baseline has no figures for {names}.
  stored_only_in_baseline: This run has no figures for {names}, which the baseline had.
  checks_passed: In all, it passed {passed} of {total} checks.
