"""Whatever the report, page one has a short headline and few words."""

import re

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen.narrate import front
from reportgen.narrate.front.phrases import length
from reportgen.narrate.words import languages
from tests.narrate.front.glance import in_language, lines

HEADLINE, PAGE = 25, 220


def at_random(seed):
    """A result with any mix of features, and names of up to a dozen words."""
    rng = np.random.default_rng(seed)
    k, items = rng.choice([1, 2, 3, 6, 12, 40]), rng.choice([5, 60, 3000])
    labels = [" ".join(["to be"] * rng.choice([0, 1, 6]) + [f"c{n}"]) for n in range(k)]
    actual = rng.choice(labels, items, p=rng.dirichlet(np.ones(k)))
    frame = pd.DataFrame({"actual": actual, "p": rng.random(items), "shop": rng.choice(["x", "y"], items)})
    for model in ("predicted", "old", "third"):
        right = pd.Series(rng.choice([0.3, 0.9, 0.99], k), labels)[actual].to_numpy()
        frame[model] = np.where(rng.random(items) < right, actual, rng.choice([*labels[:3], ""], items))
    frame["day"] = pd.Timestamp("2026-01-01") + pd.to_timedelta(rng.integers(0, 14, items), "D")
    options = {
        "positive": labels[0],
        "baseline": {"columns": {"predicted": "old"}, "model": "the one that is live"},
        "gate": {
            "min": {"macro_f1": 0.5, "accuracy": 0.6, "items": 10},
            "classes": {labels[-1]: {"recall": 0.5}},
        },
        "costs": {"wrong": 3, "no_answer": 1},
        "slices": ["shop"],
        "item": {"one": "customer support ticket", "many": "customer support tickets"},
    }
    keys = {key: value for key, value in options.items() if rng.random() < 0.5}
    if "baseline" in keys and "gate" in keys:
        keys["gate"]["max_drop"] = 0.01
    if seed % 4 == 0:
        keys["models"] = {f"a model that we call {name}": frame[name] for name in ("predicted", "third")}
        frame = frame.drop(columns="predicted")
    elif seed % 4 == 1:
        keys["time_column"] = "day"
    return reportgen.evaluate(frame, confidence="p", classes=labels, **keys)._result


@pytest.mark.parametrize("seed", range(24))
def test_any_result(seed):
    result = at_random(seed)
    for story in (in_language(result, language) for language in languages()):
        page = front.page(story)
        told = "\n".join(map(str, lines(page)))
        assert length(page.decision.answer.headline) <= HEADLINE
        assert length(told.replace("|", "")) < front.words_on(story, page) <= PAGE
        assert (page.classes.table or page.classes.tally) if page.classes else page.asides
        assert re.findall(r"\bnan\b|\{\w+\}|\*\*|“”|None\b|\.\.|`", told) == []
