"""The most confident mistakes behind the commonest mix-ups."""

import math

import numpy as np

from reportgen.compute.evaluation import Evaluation
from reportgen.result.scores import Example

MIX_UPS_SHOWN = 6


def examples(model: Evaluation) -> tuple[Example, ...]:
    if not model.counted.tally.examples:
        return ()
    table = model.counted.tally.examples.table()
    mistakes = model.matrix.take(model.matrix.answered & ~model.matrix.right)
    commonest = mistakes.take(np.argsort(-mistakes.mass.w, kind="stable")[:MIX_UPS_SHOWN])
    actuals, predictions = (model.counted.places(table[name]) for name in ("actual", "predicted"))
    return tuple(
        Example(
            actual=model.labels[actual],
            predicted=model.labels[predicted],
            id=row["id"] or "",
            confidence=0.0 - row["doubt"] if math.isfinite(row["doubt"]) else None,
            text=row["example"] or "",
        )
        for actual, predicted in zip(commonest.actual, commonest.predicted, strict=True)
        for row in table.filter((actuals == actual) & (predictions == predicted)).to_pylist()
    )
