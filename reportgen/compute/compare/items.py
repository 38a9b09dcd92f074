"""Which single items a model fixed or broke, by the same classes as its comparison with a paired baseline."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.compare.class_lists import in_answers
from reportgen.compute.compare.merge import baseline_answers, names_of, never_given, resolved
from reportgen.compute.matrix import Matrix
from reportgen.config.origin import Origin
from reportgen.tally import Counted, Flags
from reportgen.tally.multilabel import RIGHT


def fixed_and_broken(
    rows: pa.Table, counted: Counted, merge: Mapping[str, Sequence[str]], origin: Origin
) -> tuple[Flags, Flags] | None:
    """For rows of `actual`, `predicted` and `baseline`. None if the classes changed, and nothing says how."""
    if counted.multi_label:  # the columns say only whether each is wholly right
        is_right, was = (
            np.asarray(pc.equal(rows[side], RIGHT).fill_null(False)) for side in ("predicted", "baseline")
        )
        return is_right & ~was & np.asarray(rows["baseline"].is_valid()), was & ~is_right
    ours, theirs = {info.key: info.label for info in counted.classes}, baseline_answers(counted)
    labels, given = list(ours.values()), list(theirs.values())
    merged = resolved(merge, labels, given, origin, False)
    if in_answers(counted, merged, names_of([labels[c] for c in counted.named.values()], merged)):
        return None
    apart = never_given(labels, Matrix.whole(counted).quadrants.actual.w, given, merged) if merged else set()
    every = theirs | ours
    keys, names = pa.array(list(every)), np.array([*names_of(list(every.values()), merged), ""], object)
    actual, predicted, baseline = (
        names[pc.index_in(rows[side], keys).fill_null(len(keys)).to_numpy()]
        for side in ("actual", "predicted", "baseline")
    )
    compared = np.asarray(rows["baseline"].is_valid()) & ~np.isin(actual, list(apart))
    right, was_right = predicted == actual, baseline == actual
    return compared & right & ~was_right, compared & was_right & ~right
