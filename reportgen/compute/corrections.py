"""What mended labels changed, and the accuracy without them."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from reportgen.compute.estimators import choose
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.matrix import Matrix
from reportgen.result.corrections import Corrections
from reportgen.tally import NO_TRUTH, UNDECIDED, ClassInfo, Flags, Tally, labelled_in


def corrections(model: Evaluation) -> Corrections | None:
    """None unless the config names corrections."""
    tally = model.counted.tally
    if not tally.uncorrected:
        return None
    columns = pa.concat_tables(tally.corrected).to_pydict() if tally.corrected else {}
    recorded, said, predicted = (
        np.array(columns.get(name, ()), object) for name in ("recorded", "said", "predicted")
    )

    def items(which: Flags) -> int:
        return int(np.array(columns.get("items", ()))[which].sum())

    undecided = np.array([text == UNDECIDED for text in said], bool)  # numpy would drop its NUL
    had_truth, is_class = recorded != NO_TRUTH, (said != NO_TRUTH) & ~undecided
    rechecked, mistakes = items(had_truth), items(had_truth & (predicted != recorded))
    return Corrections(
        rechecked=rechecked,
        mistakes_rechecked=mistakes,
        only_mistakes=0 < mistakes == rechecked,
        changed=items(had_truth & is_class & (said != recorded)),
        removed=items(had_truth & (said == NO_TRUTH)),
        confirmed=items(had_truth & (said == recorded)),
        undecided=items(had_truth & undecided),
        gained=items(~had_truth & is_class),
        unmatched=tally.pairings["unknown_correction"],
        accuracy_before=_accuracy_before(model),
        accuracy_after=model.estimates.accuracy.estimate().value,
    )


def _accuracy_before(model: Evaluation) -> float | None:
    """By the recorded truth, and estimated in the same way as the accuracy after."""
    counted, cells = model.counted, model.counted.tally.uncorrected.table()
    if not (labelled := labelled_in(cells)) or not labelled["w"].to_numpy().any():
        return None
    cells = cells if counted.sampling else labelled
    keys = {key for name in ("actual", "predicted") for key in cells[name].unique().to_pylist()}
    gone = sorted(keys - {NO_TRUTH, UNDECIDED, *(info.key for info in counted.classes)})
    classes = [*counted.classes, *(ClassInfo(key, key, key) for key in gone)]
    before = replace(counted, tally=Tally(), classes=classes, presumed=None)  # the rest shapes only ranges
    matrix = Matrix.of(before, cells.sort_by([("actual", "ascending"), ("predicted", "ascending")]))
    return choose(before, matrix, model.weighted, model.level).estimate(matrix).accuracy.estimate().value
