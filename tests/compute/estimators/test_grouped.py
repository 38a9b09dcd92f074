"""Items that come in groups."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.stats import norm, t
from statsmodels.stats.proportion import proportion_confint

from reportgen import InputError
from reportgen.compute.estimators import grouped
from tests.compute.helpers import evaluated, scored_frame
from tests.ingest.shortcuts import warnings

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

OLD = {"columns": {"predicted": "old"}}


def messages(customers=300, each=40, seed=0):
    """Synthetic: the model does far better for some customers than for others."""
    rng = np.random.default_rng(seed)
    customer = np.repeat(np.arange(customers), each)
    actual = rng.integers(2, size=len(customer))
    right = rng.random(len(customer)) < rng.beta(2, 0.4, customers)[customer]
    return pd.DataFrame(
        {"customer": customer, "actual": actual, "predicted": np.where(right, actual, 1 - actual)}
    )


@pytest.mark.parametrize("weighted", [False, True])
def test_accuracy_has_korn_and_graubards_interval_on_statsmodels_clustered_variance(weighted):
    frame = messages().assign(w=lambda rows: 1 + weighted * (rows.customer % 3))
    metrics = evaluated(frame, group="customer", **{"weight": "w"} if weighted else {})
    right = (frame.actual == frame.predicted).to_numpy(float)
    fit = sm.WLS(right, np.ones(len(frame)), frame.w).fit(
        cov_type="cluster", cov_kwds={"groups": frame.customer}
    )
    p = fit.params[0]
    size = p * (1 - p) / fit.bse[0] ** 2 * (norm.ppf(0.975) / t.ppf(0.975, 299)) ** 2
    assert list(metrics["overall"]["accuracy"].values()) == pytest.approx(
        [p, *proportion_confint(p * size, size, method="beta")], abs=1e-3
    )
    assert (metrics["basis"]["kind"], metrics["basis"]["groups"]) == ("grouped", 300)
    assert metrics["basis"]["effective_items"] == pytest.approx(size, rel=0.02)


def test_the_report_says_what_groups_cost_or_else_that_it_takes_items_as_independent(project):
    project.write("p.csv", messages().to_csv(index=False))
    for columns, said, unsaid in (
        (
            {"group": "customer"},
            "12,000 items in 300 groups count as about 1,100",
            "Items are taken as independent",
        ),
        ({}, "Items are taken as independent", "groups count as"),
    ):
        project.build({"predictions": {"files": "p.csv", "columns": columns}}, formats="html")
        page = (project.folder / "out/report.html").read_text(encoding="utf-8")
        assert said in page and unsaid not in page


def test_copying_each_item_within_its_group_adds_no_certainty():
    frame = scored_frame(np.random.default_rng(0), 400).assign(
        old=lambda rows: rows.predicted.mask(rows.index < 30, "a")
    )
    keys = {"group": "id", "baseline": OLD, "slices": ["region"], "scores": "p_{class}"}
    once, copied = (evaluated(pd.concat([frame] * times), **keys) for times in (1, 25))
    assert copied["basis"]["effective_items"] == pytest.approx(400)
    for figure in (
        lambda m: m["overall"]["macro_f1"],
        lambda m: m["classes"][0]["recall"],
        lambda m: m["classes"][1]["specificity"],
        lambda m: m["slices"][0]["accuracy"],
        lambda m: m["comparison"]["accuracy"],
        lambda m: m["comparison"]["classes"][0]["precision"],
        lambda m: m["scores"]["top_k"]["2"],
    ):
        assert [figure(copied)[end] for end in ("low", "high")] == pytest.approx(
            [figure(once)[end] for end in ("low", "high")], abs=0.012
        )
    assert copied["comparison"]["accuracy"]["p_drop"] == pytest.approx(
        once["comparison"]["accuracy"]["p_drop"]
    )


def test_one_bad_customer_makes_no_weak_slice_and_no_real_drop():
    frame = messages(60, 100).assign(
        predicted=lambda rows: rows.actual.mask(rows.index % 10 == 0, 1 - rows.actual)
    )
    frame = frame.assign(old=frame.predicted, region=frame.customer // 6)
    frame.loc[frame.customer == 0, "predicted"] = 1 - frame.actual

    def findings(**keys):
        metrics = evaluated(frame, baseline=OLD, slices=["region"], **keys)
        return metrics["slices"][0]["weak"], metrics["comparison"]["accuracy"]["direction"]

    assert (findings(), findings(group="customer")) == ((True, "worse"), (False, "same"))
    frame.loc[frame.customer < 6, "predicted"] = frame.actual.mask(frame.index % 2 == 0, 1 - frame.actual)
    assert findings(group="customer")[0]


def test_counts_files_and_blocks_change_nothing(project, monkeypatch):
    frame = messages(50, 20)
    project.write("rows.csv", frame.to_csv(index=False))
    counts = frame.value_counts().reset_index().sample(frac=1, random_state=0)
    for n in range(2):
        project.write(f"part-{n}.csv", counts[n::2].to_csv(index=False))
    first = project.build({"predictions": {"files": "rows.csv", "columns": {"group": "customer"}}})
    monkeypatch.setattr(grouped, "ONE_BLOCK", 0)
    second = project.build(
        {"predictions": {"files": "part-*.csv", "columns": {"group": "customer", "count": "count"}}}
    )
    assert second["basis"] == pytest.approx(first["basis"])
    assert second["classes"][0]["npv"] == pytest.approx(first["classes"][0]["npv"])


def test_the_group_may_be_in_the_truth_file_and_a_row_without_one_stands_alone(project):
    frame = messages(30, 10).astype(str).rename_axis("id")
    frame.loc[:19, "customer"] = ""
    project.write("p.csv", frame.predicted.to_csv())
    project.write("t.csv", frame[["actual", "customer"]].to_csv())
    metrics = project.build(
        {"predictions": {"files": "p.csv", "columns": {"group": "customer"}}, "truth": {"files": "t.csv"}}
    )
    assert (metrics["basis"]["groups"], warnings(metrics)) == (28 + 20, {"no_group": {"n": 20}})


def test_with_under_ten_groups_the_message_asks_whether_slices_was_meant():
    with pytest.raises(InputError, match=r"9 groups.*Did you mean `slices`"):
        evaluated(messages(9), group="customer")
