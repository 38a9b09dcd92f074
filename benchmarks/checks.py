"""How often the checks on the tally warn about an honest model, and how often they catch a real slip."""

import datetime as dt
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from reportgen.config import config_from
from reportgen.config.origin import Origin
from reportgen.errors import InputError
from reportgen.ingest import Job, ingest

CODES = {
    "codings_differ", "looks_swapped", "null_like_truth", "scores_reversed", "repeated_ids", "looks_counted",
    "extract_would_read", "true_is_one",
}  # fmt: skip
SIZES = [8, 20, 50, 200, 1000, 5000]
Case = tuple[pd.DataFrame, dict[str, Any]]


def honest(random: np.random.Generator, items: int, skill: float | None = None, gaps: bool = True) -> Case:
    """From no better than chance to nearly perfect, with uneven classes and a bias of its own.

    With `gaps`, half of the models never predict some classes, and some classes never occur.
    """
    size = int(random.choice([2, 2, 3, 5, 10, 50] if gaps else [2, 3, 5]))
    shares = random.dirichlet(np.full(size, random.choice([0.3, 1, 10]) if gaps else 10))
    actual = random.choice(size, items, p=shares)
    skill = random.choice([0, 0, 0.3, 1, 2, 4]) if skill is None else skill
    logits = random.normal(size=(items, size)) + skill * np.eye(size)[actual]
    if gaps:
        logits += random.normal(size=size) * random.choice([0, 1])
        logits[:, random.permutation(size)[: random.integers(size) * random.integers(2)]] -= 20
    scores = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    frame = pd.DataFrame(
        {"id": random.permutation(items), "actual": actual, "predicted": scores.argmax(axis=1)}
        | {"age": random.integers(18, 90, items), "n": random.integers(1, 30, items)}
        | {"confidence": scores.max(axis=1), "weight": random.lognormal(size=items)}
        | {f"p_{n}": scores[:, n] for n in range(size)}
    )
    choices = [{}, {"scores": "p_{class}"}, {"confidence": "confidence"}, {"weight": "weight"}]
    return frame.drop(columns=["id"] * random.integers(2)), choices[random.integers(4)]


def raised(frame: pd.DataFrame, columns: dict[str, Any]) -> set[str] | None:
    """None if the input is refused, as a few items that share no label with their answers are."""
    config = config_from({"name": "simulated", "predictions": {"columns": columns}}, Origin("simulated"))
    try:
        return {code for code, _ in ingest(config, Job(dt.date(2026, 1, 1), frame)).warnings} & CODES
    except InputError:
        return None


def false_warnings(items: int, models: int) -> tuple[int, int, Counter[str]]:
    """The models that were judged, those with any warning, and those with each."""
    random = np.random.default_rng(items)
    found = [codes for _ in range(models) if (codes := raised(*honest(random, items))) is not None]
    return len(found), sum(map(bool, found)), Counter(code for codes in found for code in codes)


def _rotated(frame: pd.DataFrame) -> Case:
    return frame.assign(predicted=(frame.predicted + 1) % (frame.predicted.max() + 1)), {}


SLIPS: dict[str, Callable[[pd.DataFrame], Case]] = {
    "codings_differ": lambda frame: (frame.assign(actual=frame.actual.replace(0, -1)), {}),
    "looks_swapped": _rotated,
    "scores_reversed": lambda frame: (
        frame.rename(columns={"p_0": "p_1", "p_1": "p_0"}),
        {"scores": "p_{class}"},
    ),
}


def caught(code: str, items: int, models: int) -> float:
    """The share of fair models with this slip in their file that get its warning."""
    random = np.random.default_rng(items)
    frames = (honest(random, items, skill=2, gaps=False)[0] for _ in range(models))
    return sum(code in (raised(*SLIPS[code](frame)) or ()) for frame in frames) / models


def main(models: int) -> int:
    print(
        "| items | honest models | with a warning | which | "
        + " | ".join(f"{code} caught" for code in SLIPS)
        + " |"
    )
    print("|---" * (4 + len(SLIPS)) + "|")
    worst = 0.0
    for items in SIZES:
        judged, warned, codes = false_warnings(items, models)
        worst = max(worst, warned / judged)
        which = ", ".join(f"{code} {n}" for code, n in codes.most_common())
        power = " | ".join(f"{caught(code, items, models // 10):.0%}" for code in SLIPS)
        print(f"| {items:,} | {judged:,} | {warned / judged:.1%} | {which} | {power} |", flush=True)
    return int(worst > 0.01)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
