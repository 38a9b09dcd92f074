byline:
  models: "{total} models"
subject:
  cost: Cost per 1,000 {items}
  review: "{name} {items} that the review finds"
  review_amount: Share of the {name} amount that the review finds
workbook:
  ranking: Ranking
  pairs: Pairs of models
  model_classes: Classes by model

ranking:
  why:
    overtaken:
      one: "{model} leads on all the {items}, but on the {shared} that every model has, {models} does as well or better."
      other: "{model} leads on all the {items}, but on the {shared} that every model has, {models} do as well or better."
    narrowed: "{model} leads on all the {items}, but on the {shared} that every model has, its lead may be chance."
    none_shared: There is no {item} that every model has.
  cost_difference: "{amount} per 1,000 {items}"
  higher_but_fails: {one: "{models} ranks higher, but fails the gate.", other: "{models} rank higher, but fail the gate."}
  baseline: the baseline
  baseline_model: the baseline “{model}”
  baseline_by_accuracy: The comparison with the baseline goes by accuracy.
  lack:
    one: "{models} lacks some {items}, which count as unanswered."
    other: "{models} lack some {items}, which count as unanswered."
  upset:
    recall: "{model} finds more of the {name} {items} than {leader} does: {theirs} against {ours}."
    precision: "When it says {name}, {model} is right more often than {leader}: {theirs} against {ours}."
    price_in_precision: But when {model} says {name}, it is right {theirs} of the time, against {ours}.
    price_in_recall: But {model} finds {theirs} of the {name} {items}, against {ours}.
    slice: "Where {group}, {model} does better than {leader}: {theirs} against {ours}."
  paired: Bands may overlap and a lead still be real, as the models are compared on the same {items}.
  standing:
    clear: Best
    best_passing: Best to pass
    tied: Tied
    lacking: Unsettled
  direction:
    better: Better
    same: Unclear
    worse: Worse
  finding:
    chance: May be chance
    better: Clearly better
    worse: Clearly worse
  right: "{answer} (right)"

  heading:
    all:
      one: "{model} is clearly ahead of the other model"
      other: "{model} is clearly ahead of all {n} other models"
    some: "{model} is clearly ahead of {beaten} of the {n} other models"
    none: "{model} is not clearly ahead of any other model"
    plain: How the other models compare with {model}
  method:
    paired: Two models are compared on the same {items}, so only those that they answer differently can part them. A difference is called clear only after allowing for the number of pairs.
    unpaired: Two review queues are compared through their ranges, which can miss a small real lead. A difference is called clear only after allowing for the number of pairs.
    assumes: This assumes that no model was trained or tuned on these {items}.
  one_pair: Each range is for that pair alone. Among many pairs, one that leaves out zero may still be chance.
  grid:
    upset: "{model} is not the best on every class"
    no_upset: No model is clearly better than {model} on any class
    note: The shape is the model's verdict on the class. The first number is how often in 100 it is right when it names the class, and the second is how many in 100 of the class it finds.
    marked: A star marks a number that clearly beats that of {model}.
    provisional: Where the numbers are underlined, more data could change the verdict.
    by_rank: The columns are the models, by rank.
  shared:
    same: The order is the same on the {items} that every model has
    differs: The order differs on the {items} that every model has
    none: The order cannot be checked on the {items} that every model has
    lead: The ranking counts each {item} that a model lacks as unanswered. Otherwise a model could win by leaving out its mistakes.
  slices:
    none: No model is clearly better than {model} in any group.
    some: In some groups, another model beats {model}
    lead: Only a lead that chance does not explain, among so many groups and models, counts.
  disagree:
    none: "{model} and {next} give the same answer to every {item}."
    some: Where {model} and {next} disagree
    lead: These are their commonest disagreements.
  hard:
    none: Every {item} gets the right answer from at least one model.
    some: {one: "There is {n} {item} that no model gets right", other: "There are {n} {items} that no model gets right"}
    lead: Look here first for errors in the truth, above all where the models agree on another answer.
    votes: "{votes} of {total}"
    first: These are the ones on which most models agree.
    how: To see the ids and content of the {items} that no model gets right, name an “example” column in the config.

  column:
    rank: Rank
    model: Model
    standing: Standing
    gate: Gate
    baseline: Against baseline
    finding: Against no. {rank}
    points: Difference (points)
    cost: Difference in cost
    only_leader: Only no. {rank} is right
    only_it: Only this one is right
    lacked: "{Items} lacked"
    on_all: On all {items}
    on_shared: On the {shared} shared
    better: Better model
    its_figure: Its figure
    says: "{model} says"
    commonest: Commonest answer
    votes: Models that give it
    higher: Higher in rank
    lower: Lower in rank
    only_higher: Only the higher is right
    only_lower: Only the lower is right
    lead: Lead
    p: p
    p_adjusted: p, adjusted by Holm's method
