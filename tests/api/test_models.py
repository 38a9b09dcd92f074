"""Several models from Python."""

import pandas as pd
import pytest

import reportgen
from tests.test_models import NAMES, discordant, pairs_in, synthetic

TABLES = synthetic()
ITEMS = TABLES["ash"].drop(columns="predicted")
ANSWERS = {name: table["predicted"] for name, table in TABLES.items()}
LONG = pd.concat([table.assign(name=name) for name, table in TABLES.items()])


@pytest.mark.parametrize(
    "keywords",
    [
        {
            "actual": ITEMS["actual"].tolist(),
            "models": {name: said.to_numpy() for name, said in ANSWERS.items()},
        },
        {"frame": ITEMS.assign(**ANSWERS), "models": NAMES},
        {"frame": ITEMS, "models": ANSWERS},
        {"frame": LONG, "model_column": "name"},
        {"frame": LONG, "model_column": "name", "models": NAMES},
    ],
)
def test_every_shape_gives_the_same_ranking(keywords):
    result = reportgen.evaluate(**keywords, baseline={"model": "oak"}).to_dict()
    assert pairs_in(result) == {pair: discordant(TABLES, *pair) for pair in pairs_in(result)}
    assert [model["model"] for model in result["ranking"]["models"]] == ["elm", "oak", "ash"]
    assert result["comparison"]["fixed"] == discordant(TABLES, "elm", "oak")[0]


def test_a_model_may_give_scores_and_another_be_the_baseline():
    scores = pd.get_dummies(ANSWERS["elm"]).to_numpy(float)
    models = {"elm": {"columns": {"scores": scores}}, "oak": ANSWERS["oak"]}
    report = reportgen.evaluate(
        actual=ITEMS["actual"], models=models, classes=["Cat", "Dog", "Fox"], baseline="oak"
    )
    assert report.to_dict()["comparison"]["broken"] == discordant(TABLES, "elm", "oak")[1]


@pytest.mark.parametrize(
    ("models", "message"),
    [(TABLES, "Put frames into one"), ({"a": ["Cat"], "b": ["Dog"]}, r"`models\['a'\]` has 1")],
)
def test_what_cannot_be_paired_is_refused(models, message):
    with pytest.raises(reportgen.InputError, match=message):
        reportgen.evaluate(ITEMS, models=models)
