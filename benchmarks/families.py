"""How often the intervals for parents and order hold the truth, and a lean is claimed where there is none.

The data is synthetic: six grades under three parents, with mistakes as likely to be high as low.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen import build, evaluate

GRADES, ITEMS, GROUP = 6, 600, 10
CLASSES = [{"label": str(n), "parent": f"p{n // 2}"} for n in range(GRADES)]
STEPS, CHANCES = [-2, -1, 0, 1, 2], [0.03, 0.12, 0.7, 0.12, 0.03]
LABELLED = np.array([0.9, 0.9, 0.5, 0.5, 0.2, 0.2])  # by answer
DESIGNS = ("plain", "weights", "groups", "uneven labels", "spot check")
FIGURES = ("accuracy_by_parent", "parent precision", "parent recall", "within_one", "too_high")


def truths() -> list[float]:
    actual = np.arange(GRADES)[:, None]
    predicted, chance = (actual + STEPS).clip(0, GRADES - 1), np.tile(CHANCES, (GRADES, 1)) / GRADES
    real, said = np.broadcast_to(actual // 2 == 1, chance.shape), predicted // 2 == 1
    hits = chance[real & said].sum()
    shares = actual // 2 == predicted // 2, abs(predicted - actual) <= 1, predicted > actual
    by_parent, near, high = (chance[cells].sum() for cells in shares)
    return [by_parent, hits / chance[said].sum(), hits / chance[real].sum(), near, high]


def spot_check(random: np.random.Generator) -> dict:
    """Of six million items, with more checks for the low answers than for the high."""
    actual, joint = np.arange(GRADES)[:, None], np.zeros((GRADES, GRADES))
    np.add.at(joint, ((actual + STEPS).clip(0, GRADES - 1), actual), CHANCES)
    checks = [
        random.multinomial(round(100 * share), row / row.sum())
        for share, row in zip(LABELLED, joint, strict=True)
    ]
    config = {
        "matrix": {"files": "checks.csv", "rows": "predicted"},
        "spot_check": {"population": {str(n): round(1e6 * row.sum()) for n, row in enumerate(joint)}},
        "classes": CLASSES,
        "ordered": True,
    }
    with tempfile.TemporaryDirectory() as folder:
        pd.DataFrame(checks).to_csv(Path(folder, "checks.csv"))
        (path := Path(folder, "report.yaml")).write_text(json.dumps(config))
        return build(path, out=Path(folder, "out"), formats=["json"]).to_dict()


def run(design: str, random: np.random.Generator) -> dict:
    if design == "spot check":
        return spot_check(random)
    actual, steps, keys = random.integers(0, GRADES, ITEMS), random.choice(STEPS, ITEMS, p=CHANCES), {}
    if design == "groups":  # most items share their group's step, and all its parent
        steps = np.where(random.random(ITEMS) < 0.8, steps[::GROUP].repeat(GROUP), steps)
        actual = actual[::GROUP].repeat(GROUP) // 2 * 2 + actual % 2
        keys = {"group": np.arange(ITEMS) // GROUP}
    predicted = (actual + steps).clip(0, GRADES - 1)
    frame = pd.DataFrame({"actual": actual.astype(str), "predicted": predicted.astype(str)})
    if design == "weights":
        keys = {"weight": random.lognormal(0, 1, ITEMS)}
    if design == "uneven labels":
        frame.loc[random.random(ITEMS) > LABELLED[predicted], "actual"] = ""
        keys = {"unlabelled": "estimate"}
    return evaluate(frame, classes=CLASSES, ordered=True, **keys).to_dict()


def main(runs: int) -> None:
    print("design", *FIGURES, "false lean", sep=" | ")
    for design in DESIGNS:
        random, rows = np.random.default_rng(0), []
        for _ in range(runs):
            result = run(design, random)
            middle, order = result["parents"][1], result["ordinal"]
            rates = result["overall"]["accuracy_by_parent"], middle["precision"], middle["recall"]
            pairs = zip((*rates, order["within_one"], order["too_high"]), truths(), strict=True)
            rows.append(
                [*(rate["low"] <= truth <= rate["high"] for rate, truth in pairs), bool(order["lean"])]
            )
        print(design, *(f"{share:.1%}" for share in np.mean(rows, axis=0)), sep=" | ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
