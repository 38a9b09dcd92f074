"""The model against a baseline: on the same items where rows pair up, and rate against rate otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pyarrow as pa

from reportgen.compute.compare.changes import Shifts, cell_changes
from reportgen.compute.compare.paired import Pairs
from reportgen.compute.compare.unpaired import same_classes, stored_matrix, unpaired_shifts
from reportgen.compute.core import Core
from reportgen.compute.estimators.weighted import class_rates
from reportgen.compute.matrix import Matrix
from reportgen.compute.verdicts import Aims, Judgement
from reportgen.config import Config
from reportgen.result import Comparison, Result, Use


def comparison(core: Core, config: Config, stored: Result | None) -> Comparison | None:
    source, pairs = config.baseline, core.counted.tally.tables.get("pairs")
    if not source or (stored is None and source.stored):
        return None
    if stored:
        if stored.spot_check or stored.report.weighted:
            message = "that result holds estimates, but the tests of a change need counts. Choose another."
            raise config.origin.error(("baseline",), message)
        found = _against_stored(core, stored, "history" if source.history else "result")
    elif pairs:
        # Ids are a row's content, which stays out of reports unless `example` lets it in.
        found = _against_rows(core, pairs, bool(config.predictions and config.predictions.columns.example))
    else:
        message = "the baseline answers none of the items judged. Check that both files use the same ids."
        raise config.origin.error(("baseline",), message)
    return replace(found, model=source.model or found.model)


def _against_rows(core: Core, table: pa.Table, show_ids: bool) -> Comparison:
    counted, labels = core.counted, core.labels
    table = table.sort_by([(name, "ascending") for name in ("actual", "predicted", "baseline")])
    new, old = Matrix.of(counted, table), Matrix.of(counted, table, "baseline")
    pairs = Pairs(new, old, core.level)
    aims = core.judgement.aims
    before, after = (Judgement(class_rates(side, core.level), aims).use.tolist() for side in (old, new))
    says, said = core.matrix.count.called > 0, old.count.called > 0
    strangers = table["baseline"].filter(old.predicted > old.k).unique().to_pylist()

    def ids(kind: str) -> tuple[str, ...]:
        return tuple(row["id"] for row in counted.tally.oddities(kind)) if show_ids else ()

    return replace(
        _assembled(pairs.shifts(), labels, before, after, "files", new, old),
        fixed=int(pairs.gained.sum()),
        broken=int(pairs.lost.sum()),
        cells=cell_changes(new, old, labels),
        items_only_here=int(core.matrix.count.total - new.count.total),
        items_only_in_baseline=counted.tally.notes["join", "only_baseline"],
        ids_only_here=ids("only_model"),
        ids_only_in_baseline=ids("only_baseline"),
        classes_only_here=tuple(labels[c] for c in np.flatnonzero(says & ~said)),
        classes_only_in_baseline=(
            *(labels[c] for c in np.flatnonzero(said & ~says)),
            *sorted(counted.spelling.get(key, key) for key in strangers),
        ),
    )


def _against_stored(core: Core, stored: Result, source: Literal["result", "history"]) -> Comparison:
    new, theirs = core.matrix, {each.label: c for c, each in enumerate(stored.classes)}
    shared = same_classes(core.labels, theirs)
    in_new = np.flatnonzero([label in shared for label in core.labels])
    in_old = np.array([theirs[label] for label in shared.values()], np.int64)
    old = stored_matrix(stored, theirs, len(theirs))
    # Both sides are judged by tonight's targets, so that a verdict changes only if the model did.
    aims = Aims(np.zeros(old.k), np.zeros(old.k))
    aims.precision[in_old] = core.judgement.aims.precision[in_new]
    aims.recall[in_old] = core.judgement.aims.recall[in_new]
    before = Judgement(class_rates(old, core.level), aims).use[in_old].tolist()
    shifts = unpaired_shifts(new, old, in_new, in_old, core.level)
    places = dict.fromkeys(theirs, new.k + 1) | dict(zip(shared.values(), in_new.tolist(), strict=True))
    return replace(
        _assembled(shifts, list(shared), before, core.judgement.use[in_new].tolist(), source, new, old),
        model=stored.report.model,
        date=stored.report.date,
        cells=cell_changes(new, stored_matrix(stored, places, new.k), core.labels),
        classes_only_here=tuple(label for label in core.labels if label not in shared),
        classes_only_in_baseline=tuple(label for label, place in places.items() if place > new.k),
    )


def _assembled(
    shifts: Shifts, labels: Sequence[str], before: Sequence[Use], after: Sequence[Use],
    source: Literal["files", "result", "history"], new: Matrix, old: Matrix,
) -> Comparison:  # fmt: skip
    accuracy, classes = shifts.tested(labels, before, after)
    detectable_accuracy, detectable_recall = shifts.detectable()
    return Comparison(
        source=source,
        model=None,
        date=None,
        items=int(new.count.total),
        baseline_items=int(old.count.total),
        fixed=None,
        broken=None,
        accuracy=accuracy,
        coverage=shifts.tested_coverage(),
        macro_f1=shifts.macro_f1.changes()[0],
        classes=classes,
        cells=(),
        detectable_accuracy=detectable_accuracy,
        detectable_recall=detectable_recall,
    )
