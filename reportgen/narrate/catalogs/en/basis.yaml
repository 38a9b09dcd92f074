summary:
  basis:
    spot_check: These are estimates for all {total} {items}, from the {n} that were checked.
    weights: Rates are weighted by the sampling weights; counts are not.

heatmap:
  basis:
    spot_check: Counts marked ≈ are estimates for all the {items}; those actually checked are in brackets.
    weights: The shading is weighted, and the counts are not.

method:
  basis:
    labels: "“Probably” means a {level} confidence interval: Wilson's for a rate, and one built on Clopper and Pearson's for F1 and the averages."
    weights: "“Probably” means a {level} confidence interval: Wilson's for a rate, and one built on Clopper and Pearson's for F1 and the averages. With sampling weights, intervals use Kish's effective sample size."
    spot_check: "Each kind of answer was sampled separately and scaled up to its size. “Probably” means a {level} confidence interval; its construction is reportgen's own, checked by simulation but with no published proof."
