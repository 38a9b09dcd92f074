summary:
  basis:
    spot_check: These are estimates for all {total} {items}, from the {n} that were checked.
    weights: Rates are weighted by the sampling weights; counts are not.
    uneven_labels: "These are **estimates for all {total} {items}**, from the {n} with a known truth: those without one are taken to be like the labelled {items} that got the same answer."
  groups: "{n} {items} in {groups} groups count as about {effective} separate ones, since those in a group are alike. The ranges allow for that."

heatmap:
  basis:
    spot_check: Counts marked ≈ are estimates for all the {items}; those actually checked are in brackets.
    uneven_labels: Counts marked ≈ are estimates for all the {items}; those with a known truth are in brackets.
    weights: The shading is weighted, and the counts are not.

method:
  independent: "{Items} are taken as independent. If many come from one customer or source, the true ranges are wider: name that column as “group” in the config."
  grouped: "{Items} of one group may be alike, so ranges and tests take the group as their unit (Korn and Graubard's method). The groups are taken as independent of each other."
  undecided: Where a checker could not tell, the ranges of the class and overall rates hold whichever it was.
  basis:
    uneven_labels: "Some answers are labelled more often than others, so each was scaled up to its size. This assumes that, within one answer, the labelled {items} are like the rest; if reviewers picked the suspicious ones, the figures are wrong. “Probably” means a {level} confidence interval; its construction is reportgen's own, checked by simulation."
    labels: "“Probably” means a {level} confidence interval: Wilson's for a rate, and one built on Clopper and Pearson's for F1 and the averages."
    weights: "“Probably” means a {level} confidence interval: Wilson's for a rate, and one built on Clopper and Pearson's for F1 and the averages. With sampling weights, intervals use Kish's effective sample size."
    spot_check: "Each kind of answer was sampled separately and scaled up to its size. “Probably” means a {level} confidence interval; its construction is reportgen's own, checked by simulation but with no published proof."

warning:
  uneven_labels: "Some answers are labelled far more often than others ({most_labelled} of {most_items}, against {least_labelled} of {least_items}), so the figures are estimates for all the {items}. Set `unlabelled: estimate` to confirm that, or `leave_out` to judge only the labelled ones."
  unlabelled_answers: No {item} with the answer {labels} has a known truth ({n} in all), so accuracy and every recall are unknown. Label some of them, picked at random.
  unlabelled_silence: None of the {items} with no answer has a known truth ({n} in all), so every recall is unknown. Label some of them, picked at random.
  default_hides_misses: "The truth files hold no {item} that the model calls “{label}”, so `truth.default` counts all of those as right, and no miss could have been seen. Recall is not proven. Label some of them, picked at random, and use `unlabelled: estimate` in the place of `default`."
  no_group:
    one: "{n} row has no value in the `group` column, and was taken as a group of its own."
    other: "{n} rows have no value in the `group` column, and each was taken as a group of its own."
  no_time:
    one: "{n} row has no time, and was left out."
    other: "{n} rows have no time, and were left out."
  undated:
    one: "{n} row has no time. It is in the figures, but not in the timeline."
    other: "{n} rows have no time. They are in the figures, but not in the timeline."
