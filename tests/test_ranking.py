"""Rankings that need the whole command: by a queue, against a stored baseline, and with rows' content."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from tests.conftest import ROOT
from tests.narrate.reading import read_built
from tests.rankings import TRUTH, wrong_on


def two_models(project, role, x, y, **columns):
    rows = {"id": range(1000), "actual": TRUTH, "x": x, "y": y, "amount": 1 + np.arange(1000) % 7}
    project.write("p.csv", pd.DataFrame(rows).to_csv(index=False))
    return {
        "predictions": {"files": "p.csv", "columns": {"id": "id", "actual": "actual"} | columns},
        "models": [{"model": name, "columns": {role: name}} for name in "xy"],
        "classes": ["a", "b"],
    }


@pytest.mark.parametrize(("by", "figure"), [("score", "recall"), ("amount", "amount_recall")])
def test_the_queue_that_finds_more_wins(project, by, figure):
    noise = np.random.default_rng(0).random(1000)
    config = two_models(project, "scores", noise, (noise + (TRUTH == "a")) / 2, amount="amount")
    config |= {"positive": "a", "rank_by": "review", "review": {"capacity": 300, "by": by}}
    config["predictions"]["threshold"] = 0.5
    page = read_built(project, "ranking", config)
    ranking = page.metrics["ranking"]
    assert (ranking["by"], ranking["choice"]["models"]) == ("review", ["y"])
    assert ranking["models"][0]["value"] == page.metrics["review"][figure]
    page.says("queues are compared through their ranges", "通过各自的区间来比较")


def test_a_queue_of_all_that_is_flagged_is_tested_as_a_recall(project):
    config = two_models(project, "predicted", wrong_on(range(4)), wrong_on(range(30))) | {"positive": "a"}
    by_review = project.build(config | {"rank_by": "review", "review": {}})["ranking"]
    assert by_review["pairs"] == project.build(config | {"rank_by": "a.recall"})["ranking"]["pairs"]


def test_a_stored_baseline_is_compared_by_accuracy(project):
    config = two_models(project, "predicted", wrong_on(range(20)), wrong_on(range(100)))
    project.write("old.json", json.dumps(project.build(config | {"model": "y"})))
    page = read_built(
        project, "summary", config | {"rank_by": "macro_f1", "baseline": {"result": "old.json"}}
    )
    page.says("goes by accuracy", "以准确率为准")
    page.says("x Beats the baseline", "x 优于基线")
    assert [row["against_baseline"] for row in page.metrics["ranking"]["models"]] == ["better", "same"]


@pytest.mark.parametrize(("columns", "shown"), [({}, None), ({"example": "amount"}, "8")])
def test_a_hard_items_id_is_shown_only_with_an_example_column(project, columns, shown):
    config = two_models(project, "predicted", wrong_on([7, 8]), wrong_on([8, 9]), **columns)
    page = read_built(project, "ranking", config)
    assert [item["id"] for item in page.metrics["ranking"]["hard_sample"]] == [shown]
    page.says("There is 1 item that no model gets right", "有1条记录没有任何模型判对")
    (page.says if shown else page.never_says)("| 8 | 2 | a | b", "| 8 | 2 | a | b")


def test_the_terminal_gives_the_examples_decision_and_ranking(project):
    outcome = project.run("build", ROOT / "configs/models.yaml", "--out", "out", "--format", "json")
    text = " ".join(outcome.out.split())
    assert "Choose “transformer”:" in text
    assert "“boosted” finds more of the “Fraud” claims" in text
    assert re.search(r"“boosted” says “Fraud”, it is right (79|80)\.\d% of the time, against 98\.4%", text)
    assert "1 transformer Best" in text
    assert "The classes, with “transformer”" in text
