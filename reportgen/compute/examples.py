"""The most confident mistakes behind the commonest mix-ups."""

import math

import numpy as np

from reportgen.compute.core import Core
from reportgen.result import Example

MIX_UPS_SHOWN = 6


def examples(core: Core) -> tuple[Example, ...]:
    if not (table := core.counted.tally.tables.get("examples")):
        return ()
    mistakes = core.matrix.take(core.matrix.answered & ~core.matrix.right)
    commonest = mistakes.take(np.argsort(-mistakes.w, kind="stable")[:MIX_UPS_SHOWN])
    actuals, predictions = (core.counted.places(table[name]) for name in ("actual", "predicted"))
    return tuple(
        Example(
            actual=core.labels[actual],
            predicted=core.labels[predicted],
            id=row["id"] or "",
            confidence=0.0 - row["doubt"] if math.isfinite(row["doubt"]) else None,
            text=row["example"] or "",
        )
        for actual, predicted in zip(commonest.actual, commonest.predicted, strict=True)
        for row in table.filter((actuals == actual) & (predictions == predicted)).to_pylist()
    )
