"""With `multi_label`: what shows only once every set is counted."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from statistics import NormalDist

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, quoted
from reportgen.ingest.checks.lists import combinations, separator_in
from reportgen.ingest.classes.census import SHOWN, Census
from reportgen.ingest.plan.model import Plan
from reportgen.tally import Tally, Warning
from reportgen.tally.multilabel import NO_LABEL

ALPHA = 0.001  # shared among the classes
UNEVEN = 1.1  # a labelled share this many times another moves a recall by up to 2.4 points


def label_cells(tally: Tally) -> pa.Table:
    """The counts by class in the form of cells: each side holds the class, or nothing."""
    table = tally.set_classes.table()
    for n, side in enumerate(table.column_names):
        if side in ("actual", "predicted", "baseline"):
            table = table.set_column(n, side, pc.if_else(table[side], table["label"], ""))
    return table.drop_columns(["label", "answered"])


def require_even_labels(plan: Plan, tally: Tally) -> None:
    """Where mostly the items given some label were checked, its recall would come out far too high."""
    items, labelled = Counter[str](), Counter[str]()
    for row in tally.given.rows():
        items[row["label"]] += int(row["items"])
        labelled[row["label"]] += int(row["items"]) * row["labelled"]
    total, known = items.pop(NO_LABEL, 0), labelled[NO_LABEL]
    clearly = -NormalDist().inv_cdf(ALPHA / 2 / max(1, len(items)))
    for label, n in sorted(items.items()):
        if n == total:
            continue
        here, elsewhere = labelled[label] / n, (known - labelled[label]) / (total - n)
        spread = math.sqrt(known * (total - known) / (total * n * (total - n)))
        is_clear = abs(here - elsewhere) - (1 / n + 1 / (total - n)) / 2 > clearly * spread
        if is_clear and max(here, elsewhere) > UNEVEN * min(here, elsewhere):
            raise plan.origin.error(
                ("predictions", "unlabelled"),
                f"{here:.0%} of the items that were given {quoted(label)} have a truth, and {elsewhere:.0%} "
                "of the others, which would distort its recall. Label a random sample; or set "
                "`unlabelled: leave_out` to judge the labelled items as they are.",
            )


def require_split(census: Census, file: str) -> None:
    """Refuse a run with no class, and one whose cells were split at the wrong mark."""
    if not census.keys:
        raise InputError(f"{file}: no item has a label, true or predicted. Check the columns named.")
    if not (census.actual or census.labels.listed or census.config.unlabelled):
        raise InputError(
            f"{file}: no item has a true label. Check the column; if that is so, list `classes`."
        )
    labels = [census.spelling.get(key, key) for key in census.keys]
    if not census.labels.listed and (found := combinations(labels)):
        mark = separator_in([labels[n] for n in found])
        raise InputError(
            f"{file}: {len(found):,} labels are lists of others, such as {quoted(labels[found[0]])}. Set "
            f'`separator: "{mark}"` beside `files`; or, if they '
            "are classes, list them in `classes`."
        )


def never_several(plan: Plan, census: Census, tally: Tally) -> Iterator[Warning]:
    """No cell was split, though some labels hold a mark that often parts them."""
    items = tally.set_items.table()
    most = max(pc.max(pc.add(items["hits"], items[rest])).as_py() for rest in ("false", "missed"))
    if most < 2 and not census.labels.listed and any(side.label_sets for side in plan.sides.values()):
        for key in [key for key in census.keys if re.search(r"[\s,;|/+、，；]", key)][:1]:
            yield "never_several", {"label": census.spelling.get(key, key)}


def lacking_columns(plan: Plan, census: Census) -> Iterator[Warning]:
    """The classes that a side with a column for each class has none for, and so never names."""
    answer, truth = plan.sides["predictions"].answers[0], plan.sides.get("truth", plan.sides["predictions"])
    given = [mark.key for mark in answer.marks] or ([] if answer.predicted else list(answer.scores))
    for case, keys in (("actual", [mark.key for mark in truth.marks]), ("predicted", given)):
        named = census.actual | census.predicted
        for key in sorted(named - set(keys))[:SHOWN] if keys else ():
            yield "no_class_column", {"case": case, "label": census.spelling.get(key, key)}
