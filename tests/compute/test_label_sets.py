"""Items with any number of labels, against scikit-learn and against each class judged alone."""

import datetime as dt
from dataclasses import astuple, replace

import numpy as np
import pytest
from sklearn import metrics

from benchmarks.simulated import config
from reportgen.compute import Past, compute
from reportgen.compute.settings import Settings
from reportgen.result.record import About, Look
from reportgen.result.values import as_json
from reportgen.store.history import History
from reportgen.store.results import parse_result
from tests.compute.helpers import evaluated
from tests.label_sets import counted_sets

LABELS = list("abcde")


def judged(counted, past=None, date="2027-03-01", **keys):
    settings = Settings.of(config(multi_label=True, **keys))
    about = About(
        name="sets", title="Sets", model=None, date=date, item=None, targets=settings.targets, version="",
        language="en", default_targets=(), interval_level=0.95, positive=None, weighted=False, nightly=False,
        period_start=None, config=None, config_sha256=None, overridden=(), look=Look(),
    )  # fmt: skip
    return compute(counted, settings, about, past or Past())


def columns(**named):
    return {"predictions": {"files": "none.csv", "columns": named}}


def drawn(rng, items, slips=0.15):
    """d is given but never belongs, and e is on neither side."""
    actual = rng.random((items, 5)) < [0.5, 0.3, 0.2, 0, 0]
    return actual, actual ^ (rng.random((items, 5)) < slips * np.array([1, 1, 1, 0.3, 0]))


def counted(actual, predicted, baseline=None, **more):
    sides = [
        None if side is None else [{LABELS[c] for c in np.flatnonzero(row)} for row in side]
        for side in (actual, predicted, baseline)
    ]
    return counted_sets(*sides[:2], baseline=sides[2], classes=LABELS, **more)


@pytest.mark.parametrize("seed", range(8))
def test_every_figure_is_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    actual, given = drawn(rng, [6, 80][seed % 2], 0.25)
    actual[0] = given[0] = actual[1] = given[2] = False
    weights = rng.integers(1, 9, len(actual)) / 4 if seed > 3 else None
    result = judged(counted(actual, given, weights=weights), **columns(weight="w") if seed > 3 else {})
    sides, weighed = (actual, given), {"sample_weight": weights}

    def rates(average):
        found = metrics.precision_recall_fscore_support(
            *sides, average=average, zero_division=np.nan, **weighed
        )
        return dict(zip(("precision", "recall", "f1"), found, strict=False))

    expected = {
        f"{kind}_{name}": rate
        for kind in ("micro", "macro", "weighted")
        for name, rate in rates(kind).items()
    }
    expected["samples_f1"] = metrics.f1_score(*sides, average="samples", zero_division=1, **weighed)
    expected["hamming_loss"] = metrics.hamming_loss(*sides, **weighed)
    expected["accuracy"] = metrics.accuracy_score(*sides, **weighed)
    for name, value in expected.items():
        found = getattr(result.overall, name)
        assert found.value == pytest.approx(value), name
        assert 0 <= found.low <= found.value <= found.high <= 1
    for name, values in rates(None).items():
        assert np.array([getattr(row, name).value for row in result.classes], float) == pytest.approx(
            values, nan_ok=True
        )
    swaps = (actual & ~given).T.astype(int) @ (given & ~actual) + np.diag((actual & given).sum(0))
    assert {(cell.actual, cell.predicted): cell.count for cell in result.confusion} == {
        (LABELS[a], LABELS[b]): swaps[a, b] for a, b in np.argwhere(swaps)
    }
    assert result.classes[4].verdict.reason == "never_occurs"
    assert (
        parse_result(as_json(result).replace(b'"weighted": false', b'"weighted": true'), "x").overall
        == result.overall
    )


@pytest.mark.parametrize("grouped", [False, True])
def test_a_class_is_the_same_as_its_own_yes_or_no_report(grouped):
    rng = np.random.default_rng(1)
    actual, old = drawn(rng, 240, 0.05)
    given, region = old ^ (rng.random(old.shape) < [0.3, 0, 0, 0, 0]), rng.choice(["n", "s"], 240).tolist()
    sets = counted(actual, given, old, slices=[region], groups=np.arange(240) // 4 if grouped else None)
    keys = {"slices": ["region"], "gate": {"max_drop": 0.02, "classes": {"a": {"recall": 0.1}}}}
    result = judged(sets, baseline={"columns": {"predicted": "old"}}, **keys)
    sides = {"actual": actual, "predicted": given, "old": old}
    frame = {name: np.where(side[:, 0], "a", "z") for name, side in sides.items()}
    frame |= {"region": region, "who": np.arange(240) // 4}
    alone = evaluated(frame, baseline="old", **keys, **{"group": "who"} if grouped else {})
    near = {"abs": 0.02 if grouped else 1e-9}  # the usual correlation in a group is that of whole items
    for name in ("precision", "recall", "f1", "specificity", "npv"):
        assert astuple(getattr(result.classes[0], name)) == pytest.approx(
            tuple(alone["classes"][0][name].values()), **near
        )
    for name in ("precision", "recall"):
        change, expected = (
            getattr(result.comparison.classes[0], name),
            alone["comparison"]["classes"][0][name],
        )
        assert (change.low, change.high) == pytest.approx((expected["low"], expected["high"]), **near)
        assert change.direction == "worse"
    assert result.slices[0].classes[0].recall.value == alone["slices"][0]["classes"][0]["recall"]["value"]
    gaps = {gap.metric: gap.gap.value for gap in result.gaps if gap.label}
    assert gaps == pytest.approx(
        {gap["metric"]: gap["gap"]["value"] for gap in alone["gaps"] if gap["label"]}
    )
    is_right, was_right = (given == actual).all(1), (old == actual).all(1)
    assert (result.comparison.fixed, result.comparison.broken) == (
        sum(is_right & ~was_right),
        sum(was_right & ~is_right),
    )
    assert not result.passed


def test_labels_that_always_go_together_count_once():
    actual, given = (side[:, [0]] for side in drawn(np.random.default_rng(2), 400))
    once, five_times = (judged(counted(actual.repeat(n, 1), given.repeat(n, 1))).overall for n in (1, 5))
    for name in ("micro_precision", "micro_recall", "micro_f1", "samples_f1"):
        assert astuple(getattr(five_times, name)) == pytest.approx(astuple(getattr(once, name)))
    assert five_times.macro_f1.low == pytest.approx(once.macro_f1.low, abs=0.005)


def test_no_answer_is_never_wholly_right_and_a_lacking_baseline_is_left_out():
    sets = counted_sets([set(), set(), {"a"}], [None, set(), {"a"}], baseline=[set(), None, set()])
    result = judged(sets, baseline={"columns": {"predicted": "old"}})
    overall, comparison = result.overall, result.comparison
    assert (
        overall.accuracy.value == overall.samples_f1.value == overall.coverage.value == pytest.approx(2 / 3)
    )
    assert (comparison.items, comparison.items_only_here, comparison.fixed, comparison.broken) == (2, 1, 1, 1)


def test_a_stored_result_and_a_history_show_a_class_that_slipped(tmp_path):
    rng, history = np.random.default_rng(3), History(tmp_path / "history.db", "sets")
    days = [str(dt.date(2027, 3, 1) + dt.timedelta(n)) for n in range(18)]
    nights = [drawn(rng, 120, 0.03) for _ in days]
    nights[-1][1][:, 0] &= rng.random(120) < 0.4
    for day, night in zip(days[:-1], nights, strict=False):
        history.record(judged(counted(*night), date=day))
    entries, tonight = history.entries(), counted(*nights[-1])
    keys = {"date": days[-1], "gate": {"max_drop": 0.05}, "history": {"path": "history.db"}}
    past = Past(None, history.periods(entries))
    column = counted(*map(np.vstack, zip(*nights, strict=True)), periods=np.repeat(days, 120).tolist())
    results = [
        judged(
            tonight,
            replace(past, baseline=history.result(entries[-1])),
            baseline={"history": "previous"},
            **keys,
        ),
        judged(tonight, past, baseline={"history": "usual"}, **keys),
        judged(column, Past(None, ()), baseline={"history": "usual"}, **keys, **columns(time="day")),
    ]
    for result in results:
        failed = {check.name for check in result.gate.checks if check.status == "fail"}
        assert failed == {"max_drop.accuracy", "max_drop.a.recall"}
        assert result.comparison.accuracy.after == metrics.accuracy_score(*nights[-1])
        assert {signal.by_mix for signal in result.timeline.signals} == {None}
    assert results[1].comparison.accuracy == results[2].comparison.accuracy
