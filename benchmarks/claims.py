"""How often each comparative or predictive sentence is printed, and how often it is then true.

    python -m benchmarks.claims [--runs 200]

Every sample is synthetic and seeded, and goes through the product's compute and narrate stages. It is drawn
from a known population, by which the sentence is then judged. Exits with 1 if a sentence is true in under
80% of the runs that print it, or an AUC's interval covers in under 93%.
"""

import argparse
import sys
from collections import defaultdict
from functools import partial

import numpy as np
from scipy.special import expit, logit, ndtri

from benchmarks.simulated import cells, computed, config, table
from reportgen.compute.scores.ladder import Ladder
from reportgen.compute.scores.ranking import roc_area
from reportgen.compute.stats.intervals import Mass
from reportgen.narrate import cards, figures
from reportgen.narrate.front import uses
from reportgen.narrate.sections import audit, classes, costs, mistakes, mix, scores
from reportgen.narrate.story import Story
from reportgen.narrate.words import Words, catalog

LEAST_TRUE, LEAST_COVERED = 0.8, 0.93
FEWEST_JUDGED = 20  # a sentence printed less often than this is listed, but its share decides nothing
PLAIN = config()
SCORED = config(predictions={"files": "none.csv", "columns": {"confidence": "confidence"}})
BINS = np.arange(0.3, 1, 0.01).round(2)


class Said(dict):
    """Asking after a message that no longer exists is an error, or its trial would end unnoticed."""

    def get(self, key):
        assert key in catalog("en"), key
        return super().get(key)

    def __contains__(self, key):
        return self.get(key) is not None


class Overheard(Words):
    """Keeps what each message was last filled in with."""

    def __init__(self):
        super().__init__("en", None)
        self.said = Said()

    def __call__(self, key, /, **params):
        self.said[key] = params
        return super().__call__(key, **params)


def said(result, *tellers):
    """The keys of the messages that these functions of a story use, with their parameters."""
    story = Story(result)
    story.words = Overheard()
    for teller in tellers:
        if hasattr(told := teller(story), "__next__"):
            list(told)
    return story.words.said


def named(names):
    return [int(part.split("”")[0]) for part in names.plain.split("“")[1:]]


def evaluated(counts, keys=PLAIN):
    return computed(len(counts), {"cells": cells(counts)}, keys)


def drawn(rng, shares, items):
    return rng.multinomial(items, shares.ravel() / shares.sum()).reshape(shares.shape)


def binary(precision, recall, share=0.2):
    alarms = share * recall * (1 - precision) / precision
    return np.array([[share * recall, share * (1 - recall)], [alarms, 1 - share - alarms]])


def rates_of(rng, rates):
    """Fixed (precision, recall), or else drawn from a spread around the targets."""
    return rates or (rng.uniform(0.75, 0.99), rng.uniform(0.6, 0.98))


def population(rng, k):
    """Classes of uneven size and quality, from nearly alike to far apart, with uneven mix-ups."""
    recalls = expit(rng.uniform(1, 3) + rng.choice([0.1, 0.5, 1.2]) * rng.normal(size=k))
    wrong = rng.gamma(rng.choice([0.5, 5]), size=(k, k)) * (1 - np.eye(k))
    chances = np.diag(recalls) + wrong / wrong.sum(1, keepdims=True) * (1 - recalls)[:, None]
    return chances * rng.dirichlet(np.full(k, 8))[:, None]


def more_items(rng, rates):
    shares = binary(*rates_of(rng, rates))
    counts = drawn(rng, shares, 5 * rng.choice([15, 40, 100, 300, 1000]))
    if more := evaluated(counts).classes[0].verdict.more_items:
        counts += drawn(rng, shares, 5 * figures.roughly(more))
        yield f"N more items would settle it: {rates or 'spread'}", evaluated(counts).classes[0].verdict.firm


def more_items_near_chance(rng):
    """A model that is 1.25 times as ready with its answer for a real item is on the limit of being useful."""
    found, alarms = 0.92, 0.92 / rng.choice([1.15, 1.4, 1.7])
    shares = np.array([[found, 1 - found], [alarms, 1 - alarms]]) / 2
    counts = drawn(rng, shares, rng.choice([100, 400, 2000]))
    if more := evaluated(counts).classes[0].verdict.more_items:
        counts += drawn(rng, shares, 2 * figures.roughly(more))
        yield "N more items would settle it: near chance", evaluated(counts).classes[0].verdict.firm


def more_checks(rng, rates):
    """The further checks are drawn where the report says."""
    pile = drawn(rng, binary(*rates_of(rng, rates), share=0.4), rng.choice([1500, 6000, 100_000]))

    def checked(found, checks):
        left = (pile - found).T
        found = found + np.array(list(map(rng.multivariate_hypergeometric, left, checks))).T
        tally = cells(np.vstack([found, (pile - found).sum(0)]), k=2)
        return found, computed(2, {"cells": tally}, PLAIN, sampling="spot_check")

    found, first = checked(0 * pile, np.minimum(rng.choice([50, 150, 400]), pile.sum(0)))
    if first.classes[0].verdict.more_items:
        _, second = checked(found, [stratum.next_checks for stratum in first.spot_check.strata])
        yield f"N more checks would settle it: {rates or 'spread'}", second.classes[0].verdict.firm
    told = said(first, lambda story: audit._heading(story, first.spot_check))
    for key, sign in (("more", 1), ("fewer", -1)):
        if params := told.get(f"audit.heading_{key}"):
            (c,) = named(params["name"])
            yield "There are more (fewer) than it claims", sign * (pile[c].sum() - pile[:, c].sum()) > 0
            break  # of two classes, the other's is the same claim


def many_classes(rng):
    shares = population(rng, k := rng.choice([4, 10]))
    result = evaluated(counts := drawn(rng, shares, k * rng.choice([30, 100, 1000])))
    told = said(result, classes._extremes, uses.answer, classes.findings, mistakes._heading)
    hits, wrong = np.diag(shares), shares * (1 - np.eye(k))
    f1, trusted = 2 * hits / (shares.sum(0) + shares.sum(1)), hits / shares.sum(0) >= 0.9
    ends = told.get("classes.extremes") or told.get("classes.best") or told.get("classes.weakest") or {}
    for end, names in ends.items():
        group, order = named(names), np.argsort(-f1 if end == "best" else f1)
        yield f"The {end} {'class' if len(group) == 1 else 'classes'}", {*group} == {*order[: len(group)]}
    if params := told.get("front.named.firm") or told.get("front.named.both"):
        yield "Trust its labels for these classes (all of them)", trusted[named(params["firm"])].all()
    if params := told.get("classes.finding_many"):
        each = np.array([rng.multinomial(params["more"], row / row.sum()) for row in shares])
        after = evaluated(counts + each).classes
        settled = sum(
            new.verdict.firm > old.verdict.firm for new, old in zip(after, result.classes, strict=True)
        )
        yield "N more of each class would settle at least M", settled >= params["n"]
    for key, size in (("heading", 1), ("heading_mutual", 2)):
        if params := told.get(f"mistakes.{key}"):
            (a,), (b,) = named(params["actual"]), named(params["predicted"])
            least = min([wrong[a, b], wrong[b, a]][:size])
            yield "The commonest mistake is", least >= np.sort(wrong.ravel())[-size]
    if params := said(result, lambda story: cards.recall(story, result.classes[0])).get(
        "card.missed_wrong.lead"
    ):
        yield "Most often as X", named(params["taken"]) == [wrong[0].argmax()]


def prices(rng):
    """One mistake is dear, and doing it by hand costs about as much as the model."""
    shares, price = population(rng, 3), 1 - np.eye(3)
    price[0, 1] = rng.choice([2, 10, 100])
    cost = float((shares * price).sum())
    by_hand = cost * rng.lognormal(0, 0.4)
    dear = {"actual": "0", "predicted": "1", "cost": price[0, 1]}
    keys = config(costs={"wrong": 1, "by_hand": by_hand, "mistakes": [dear]})
    result = evaluated(drawn(rng, shares, rng.choice([100, 500, 5000])), keys)
    told, span = said(result, costs.section, costs.findings), result.costs.per_1000_range
    yield "Its true cost is probably A to B", span.low <= 1000 * cost <= span.high
    if "costs.saves" in told:
        yield "It saves", cost < by_hand
    if "costs.loses" in told:
        yield "By hand is cheaper", cost > by_hand
    if params := told.get("costs.finding"):
        (a,), (b,) = named(params["actual"]), named(params["predicted"])
        yield "This mistake costs most", (shares * price).argmax() == 3 * a + b


def poor_model(rng):
    share, found, alarms = rng.uniform(0.05, 0.5), rng.uniform(0.05, 0.7), rng.uniform(0.02, 0.6)
    shares = np.array([[found, 1 - found], [alarms, 1 - alarms]]) * [[share], [1 - share]]
    result = evaluated(drawn(rng, shares, rng.choice([60, 200, 2000])))
    told = said(result, lambda story: uses._of_one(story, result.classes[0]), mistakes.findings)
    if "front.one.below_chance" in told:
        yield "It does worse than guessing", found < alarms
    if "front.one.no_better_than_chance" in told:
        yield "It gives this answer hardly more readily when true", found < 1.25 * alarms
    if "mistakes.finding_commonest" in told:
        yield "Its accuracy is nothing to go by", np.trace(shares) <= 1 - share


def other_mix(rng):
    shares, share = binary(*rates_of(rng, None), share=0.4), rng.uniform(0.15, 0.6)
    keys = config(class_mix={"0": share})
    told = said(evaluated(drawn(rng, shares, rng.choice([300, 3000, 20_000])), keys), mix.section)
    truth = evaluated((shares * 1e9).round(), keys)
    changed = sum(
        a.verdict.use != b.verdict.use for a, b in zip(truth.classes, truth.class_mix.classes, strict=True)
    )
    if "mix.heading_same" in told:
        yield "The verdicts hold for the mix in use", not changed
    if params := told.get("mix.heading"):
        yield "With the mix in use, N verdicts change", changed == params["n"]


def confidence(rng):
    """Confidences from 0.3 to 0.99, of which the chance of being right is a shifted and tilted function."""
    shift, tilt = (0, 1) if rng.random() < 0.3 else (rng.normal(0, 0.7), rng.uniform(0.3, 1.5))
    right, spread = expit(shift + tilt * logit(BINS)), BINS**2 / (BINS**2).sum()
    chances = np.outer([0.5, 0.5], np.append(spread * right, spread * (1 - right))).reshape(2, 2, -1)
    counts = drawn(rng, chances, rng.choice([60, 400, 5000]))
    label, wrong, step = at = np.nonzero(counts)
    keys = {"predicted": label, "label": label, "bin": BINS[step], "right": wrong == 0}
    (aa, ba), (bb, ab) = counts.sum(2)
    tables = {"cells": cells([[aa, ab], [ba, bb]]), "confidence": table(2, counts[at], **keys)}
    result = computed(2, tables, SCORED)
    told, gap = said(result, scores.section), BINS - right
    truths = {
        "over": ("It is surer than it should be", spread @ gap > 0),
        "under": ("It is right more often than it claims", spread @ gap < 0),
        "mixed": ("Its confidence is too high in places and too low in others", gap.min() < 0 < gap.max()),
        "honest": ("No sign that its confidence misleads (within 5 points)", spread @ abs(gap) < 0.05),
    }
    yield from (truth for key, truth in truths.items() if f"scores.heading.{key}" in told)
    for cut in result.thresholds.cut_offs:
        if cut.at is not None:
            kept = spread * (cut.at <= BINS)
            yield "A cut-off would make its answers trustworthy", kept @ right / kept.sum() >= 0.9


def auc_covered(rng, area, real, others, kind):
    """Normal scores; or real items that stand clear but for some lost among the others; or with weights."""
    right = np.arange(real + others) < real
    lift = 50 * (rng.random(len(right)) > 2 * (1 - area)) if kind == "lost" else np.sqrt(2) * ndtri(area)
    w = rng.lognormal(0, 0.8 * (kind == "weighted"), len(right))
    ladder = Ladder.of(rng.normal(size=len(right)) + lift * right, right, Mass.of(np.ones(len(w)), w, w**2))
    found = roc_area(ladder, 0.95)
    return found.low <= area <= found.high


FIXED = [(0.99, 0.77), (0.99, 0.83), (0.99, 0.85), (0.87, 0.97), (0.93, 0.97), (0.87, 0.83), (0.95, 0.75)]
TRIALS = [
    *(partial(more_items, rates=rates) for rates in (None, *FIXED)),
    *(partial(more_checks, rates=rates) for rates in (None, (0.87, 0.97), (0.93, 0.83), (0.99, 0.77))),
    *[many_classes, confidence] * 3,
    prices,
    poor_model,
    other_mix,
    more_items_near_chance,
]


def tried(trials, runs):
    """For each sentence, whether it was true each time that it was printed, and in how many runs."""
    outcomes, chances = defaultdict(list), defaultdict(int)
    for seed, trial in enumerate(trials):
        rng = np.random.default_rng(seed)
        found = [outcome for _ in range(runs) for outcome in trial(rng)]
        for sentence, is_true in found:
            outcomes[sentence].append(bool(is_true))
        for sentence in dict(found):
            chances[sentence] += runs
    return {sentence: (truths, chances[sentence]) for sentence, truths in outcomes.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=200)
    runs, holds = parser.parse_args().runs, True
    print("| Sentence | Runs | Printed | True |\n|---|---|---|---|")
    for sentence, (truths, chances) in sorted(tried(TRIALS, runs).items()):
        print(f"| {sentence} | {chances} | {len(truths)} | {np.mean(truths):.0%} |")
        holds &= len(truths) < FEWEST_JUDGED or np.mean(truths) >= LEAST_TRUE
    areas, rng = (0.6, 0.8, 0.95, 0.99), np.random.default_rng(0)
    print("\n| AUC covered |", " | ".join(map(str, areas)), "|\n|---|---|---|---|---|")
    for kind in ("normal", "lost", "weighted"):
        for sizes in ((5, 200), (30, 30), (30, 1000), (500, 500)):
            covered = [np.mean([auc_covered(rng, a, *sizes, kind) for _ in range(5 * runs)]) for a in areas]
            print(f"| {kind}, {sizes[0]} and {sizes[1]} |", " | ".join(f"{c:.1%}" for c in covered), "|")
            holds &= min(covered) >= LEAST_COVERED
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
