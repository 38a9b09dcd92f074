"""Several models' counts straight from arrays, for tests of what is computed from them."""

from collections import Counter
from itertools import combinations

import numpy as np
import pyarrow as pa

from reportgen.ingest.count.groups import count_groups
from reportgen.ingest.count.sums import Sums, coded
from reportgen.tally import WHOLE, ClassInfo, Counted, Tally
from reportgen.tally.candidates import HARD_ITEMS_KEPT, Candidates, HardItem


def candidates_of(actual, answers, weight=None, group=None, slices=(), baseline=None):
    """`answers` maps each model to its labels, where "" is no answer and None an item that it lacks."""

    def texts(values):
        return np.array(["" if value is None else str(value) for value in values])

    truth, said = texts(actual), [texts(values) for values in answers.values()]
    has = np.array([[value is not None for value in values] for values in answers.values()])
    keys = sorted({*np.unique([truth, *said]).tolist()} - {""})
    items = {"actual": truth} | {f"slice:{n}": texts(values) for n, values in enumerate(slices)}
    items |= {} if weight is None else {"weight": np.asarray(weight, float)}
    items |= {} if group is None else {"group": texts(group)}

    def counted(predicted, other, keep=None):
        rows = pa.table(items | {"predicted": predicted} | ({} if other is None else {"baseline": other}))
        rows, tally = rows if keep is None else rows.filter(keep), Tally()
        cell = {
            name: coded(rows[name]) for name in ("actual", "predicted", "baseline")[: 3 - (other is None)]
        }
        for n in range(WHOLE, len(slices)):
            value = pa.repeat("", len(rows)) if n == WHOLE else rows[f"slice:{n}"]
            table = Sums(rows).by({"value": coded(value)} | cell)
            tally.cells.add(table.add_column(0, "slice", pa.repeat(n, len(table))))
        if group is not None:
            count_groups(rows, tally)
        tally.rows["judged"] = tally.items["judged"] = len(rows)
        classes = [ClassInfo(key, key, key) for key in keys]
        return Counted(tally, tally.cells.table(), classes, (), {key: n for n, key in enumerate(keys)})

    old, in_all, hard = None if baseline is None else texts(baseline), has.all(0), []
    for row in np.flatnonzero((np.array(said) != truth).all(0)):
        votes = Counter(str(labels[row]) for labels in said if labels[row]) or Counter({"": len(said)})
        hard.append(HardItem(str(row), str(truth[row]), *votes.most_common(1)[0]))
    return Candidates(
        list(answers),
        [counted(labels, old) for labels in said],
        {(a, b): counted(said[a], said[b]) for a, b in combinations(range(len(said)), 2)},
        (~has).sum(1).tolist(),
        [counted(labels, old, in_all) for labels in said] if in_all.any() and not in_all.all() else (),
        len(hard),
        sorted(hard, key=lambda item: -item.models)[:HARD_ITEMS_KEPT],
    )
