"""Gaps between slices, and `gate.max_gap`. All data is synthetic."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact
from statsmodels.stats.proportion import confint_proportions_2indep

from benchmarks import gaps as simulations
from reportgen.compute.stats.extreme_pair import Candidates
from reportgen.compute.stats.intervals import wilson
from tests.compute.helpers import evaluated
from tests.narrate.reading import read_built


def region(name, found, alarms, frauds=500, others=19_500, old=(None, None)):
    """Its rows. The old model finds as many as `old` says, and raises so many false alarms."""

    def answers(found, alarms):
        return np.where(np.r_[np.arange(frauds) < found, np.arange(others) < alarms], "fraud", "ok")

    before = answers(*(new if was is None else was for was, new in zip(old, (found, alarms), strict=True)))
    actual = ["fraud"] * frauds + ["ok"] * others
    return pd.DataFrame(
        {"region": name, "actual": actual, "predicted": answers(found, alarms), "old": before}
    )


UNEQUAL = pd.concat([region("north", 480, 195, old=(370, 400)), region("south", 260, 605, old=(375, 390))])
EQUAL = pd.concat([region("north", 400, 200), region("south", 405, 190)])
KEYS = {"positive": "fraud", "slices": ["region"]}
LIMITS = {"max_gap": [{"column": "region", "recall": 0.1, "false_alarms": 0.01}]}
BASELINE = {"columns": {"predicted": "old"}, "model": "v1"}


def settings(project, frame, **keys):
    counted = frame.groupby(list(frame.columns)).size().rename("n").reset_index()
    project.write("p.csv", counted.to_csv(index=False))
    return {"predictions": {"files": "p.csv", "columns": {"count": "n"}}} | KEYS | keys


def by_metric(metrics):
    return {gap["metric"]: gap for gap in metrics["gaps"]}


def test_a_group_that_is_treated_worse_fails_the_gate_and_leads_page_one(project):
    page = read_built(project, "summary", settings(project, UNEQUAL, gate=LIMITS, baseline=BASELINE), code=1)
    page.says("## Hold the release: it treats items more unequally by region", "## 暂缓发布：不同region之间")
    page.never_says("Also failed", "另一项")
    page.says("52.0% where region is “south”, against 96.0%…44 points is more than the 10", "相差44个百分点")
    page.says("unequally by region, with a gap that model v1 did not have", "模型v1所没有的差距")
    page.says("“south”. It finds 52.0% of “fraud” there, against 96.0%", "“south”…只找出了52.0%…找出了96.0%")
    checks = {check["name"]: check["status"] for check in page.metrics["gate"]["checks"]}
    assert checks == {"max_gap.region.fraud.recall": "fail", "max_gap.region.fraud.false_alarms": "fail"}


def test_the_evidence_has_each_gap_and_what_it_was_before(project):
    page = read_built(project, "slices", settings(project, UNEQUAL, baseline=BASELINE))
    page.says("It wrongly says “fraud” about three times as often where region is “south”.", "三倍")
    page.says("With model v1 there was no such gap: 75.0% against 74.0%.", "分别为75.0%和74.0%")


def test_no_all_clear_is_given_over_a_gap_that_accuracy_hides(project):
    frame = pd.concat([region("north", 480, 415), region("south", 260, 195)])
    page = read_built(project, "slices", settings(project, frame))
    assert not any(row["weak"] for row in page.metrics["slices"])
    page.never_says("No group does clearly worse", "没有哪个分组明显较差")
    page.says("## It misses “fraud” 12 times as often where region is “south”", "## region为“south”时")
    page.says("It wrongly says “fraud” about twice as often where region is “north”", "误判为“fraud”")


def test_an_all_clear_says_what_was_compared_and_what_could_have_been_missed(project):
    page = read_built(project, "slices", settings(project, EQUAL, gate=LIMITS))
    page.says("## No group does clearly worse", "## 没有哪个分组明显较差")
    page.says("for “fraud”, on misses, false alarms, precision", "“fraud”的漏判、误报")
    most = confint_proportions_2indep(405, 500, 400, 500, method="newcomb")[1]
    page.says(f"up to {100 * most:.1f} points in misses", f"漏判率相差{100 * most:.1f}个百分点")
    page.never_says("fair", "公平")
    assert {check["status"] for check in page.metrics["gate"]["checks"]} == {"pass"}


def test_a_class_that_is_flagged_more_where_it_is_commoner_is_not_called_unequal_treatment(project):
    frame = pd.concat([region("north", 450, 0), region("south", 1800, 0, frauds=2000, others=18_000)])
    page = read_built(project, "summary", settings(project, frame))
    page.says(
        "more “fraud” answers where region is “south”…may only follow", "“south”时…“fraud”的更多…可能只是"
    )
    page.never_says("unequally", "对待")
    page = read_built(project, "slices", settings(project, frame))
    page.says("It says “fraud” about four times as often where region is “south”", "约为另一组的四倍")
    page.says("may only follow how common “fraud” really is…10.0% against 2.5%", "实际占比分别为10.0%和2.5%")


def test_each_figure_and_its_range_are_those_of_statsmodels():
    def counts(rows, metric):
        is_fraud, is_flagged = rows.actual == "fraud", rows.predicted == "fraud"
        hits = {
            "recall": is_flagged[is_fraud], "false_alarms": is_flagged[~is_fraud],
            "precision": is_fraud[is_flagged], "flagged": is_flagged, "accuracy": is_fraud == is_flagged,
        }[metric]  # fmt: skip
        return hits.sum(), len(hits)

    found = by_metric(evaluated(UNEQUAL, **KEYS))
    assert len(found) == 5
    for metric, gap in found.items():
        high, low = (counts(UNEQUAL[UNEQUAL.region == gap[end]], metric) for end in ("highest", "lowest"))
        limits = confint_proportions_2indep(*high, *low, method="newcomb")
        assert list(gap["gap"].values()) == pytest.approx([high[0] / high[1] - low[0] / low[1], *limits])
        assert gap["gap"]["value"] > 0


def test_the_candidates_hold_the_widest_pair_and_the_surest():
    rng = np.random.default_rng(0)
    for _ in range(15):
        sizes = rng.integers(5, 300, 6)
        hits = rng.binomial(sizes, rng.uniform(0.3, 0.9, 6))
        rates, cells = wilson(hits / sizes, sizes, 0.95), np.column_stack([hits, sizes - hits])
        pairs = Candidates.among(rates)
        assert rates.value[pairs.higher[0]] - rates.value[pairs.lower[0]] == np.ptp(rates.value)
        least = min(fisher_exact(cells[[a, b]], "less")[1] for a, b in itertools.permutations(range(6), 2))
        assert min(30 * least, 1) * 0.99 <= pairs.p.min() <= max(1e-4, 60 * least)


def test_a_tiny_slice_does_not_hide_a_real_gap():
    frame = pd.concat([UNEQUAL, region("isle", 0, 0, frauds=1, others=3)])
    gap = by_metric(evaluated(frame, **KEYS))["recall"]
    assert (gap["lowest"], gap["highest"], gap["significant"]) == ("south", "north", True)
    assert (gap["widest"], gap["too_small"]) == (0.96, 1)


@pytest.mark.parametrize(
    ("south", "limit", "outcome"),
    [
        (region("south", 260, 0), 0.1, ("fail", "measured")),
        (region("south", 260, 0), 0.44, ("pass", "measured")),
        (region("south", 470, 0), 0.01, ("unsure", "noise")),
        (region("south", 24, 0, frauds=25), 0.05, ("unsure", "too_few")),
        (region("south", 2, 0, frauds=2), 0.1, ("unsure", "too_few")),
        (region("south", 0, 9, frauds=0), 0.1, ("unsure", "too_few")),
    ],
)
def test_the_gate_fails_only_a_gap_that_is_over_its_limit_and_real(project, south, limit, outcome):
    gate = {"max_gap": {"column": "Region", "class": "fraud", "recall": limit}}
    keys = settings(project, pd.concat([region("north", 480, 0), south]), gate=gate, positive=None)
    (check,) = project.build(keys, formats="junit", code=int(outcome[0] == "fail"))["gate"]["checks"]
    assert (check["status"], check["reason"]) == outcome


def test_a_stored_baseline_gives_the_figures_that_its_rows_would(project):
    frame = pd.concat([UNEQUAL, region("west", 400, 300, old=(450, 100))])
    project.build(settings(project, frame.assign(predicted=frame.old)))
    (project.folder / "out/metrics.json").rename(project.folder / "old.json")
    stored, paired = (
        project.build(settings(project, frame, baseline=baseline))["gaps"]
        for baseline in ({"result": "old.json"}, BASELINE)
    )
    for ours, theirs in zip(stored, paired, strict=True):
        assert ours["before"]["gap"] == pytest.approx(theirs["before"]["gap"])


@pytest.mark.parametrize("keys", [{"group": "customer"}, {"weight": "w"}, {"unlabelled": "estimate"}])
def test_the_gap_and_the_baselines_are_found_on_any_evidence(keys):
    frame = UNEQUAL.assign(customer=np.arange(len(UNEQUAL)) % 997, w=2.5)
    if "unlabelled" in keys:
        frame["actual"] = frame.actual.mask((frame.predicted == "ok") & (frame.customer % 5 > 0), "")
    gap = by_metric(evaluated(frame, baseline=BASELINE, **KEYS, **keys))["recall"]
    assert gap["significant"]
    assert (gap["gap"]["value"], gap["before"]["gap"]["value"]) == pytest.approx((0.44, -0.01), abs=0.03)


@pytest.mark.parametrize(
    ("entry", "keys", "message"),
    [
        ({"column": "regoin", "recall": 0.1}, {}, "max_gap[0].column: 'regoin' is not in `slices`. Did you"),
        ({"column": "region", "recall": 0.1}, {"slices": None}, "Add `slices: ['region']`"),
        ({"column": "region"}, {}, "the entry has no limit"),
        ({"column": "region", "recall": 0.1}, {"positive": None}, "Name it under `class`"),
        ({"column": "region", "class": "fruad", "recall": 0.1}, {}, "Did you mean 'fraud'"),
        ({"column": "region", "recal": 0.1}, {}, "'recall'"),
    ],
)
def test_a_mistake_in_max_gap_is_named(project, entry, keys, message):
    assert message in project.refuses(settings(project, EQUAL, gate={"max_gap": [entry]}, **keys))


@pytest.mark.parametrize(("design", "runs"), [(0, 60), (4, 15), (6, 10)])
def test_equal_slices_seldom_show_a_gap(design, runs):
    assert simulations.claimed(list(simulations.EQUAL.values())[design], runs) <= max(0.06, 1 / runs)


def test_a_large_gap_is_found():
    assert simulations.found(simulations.UNEQUAL["2 slices of 20,000"], 10) >= 0.9
