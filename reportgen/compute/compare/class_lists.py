"""Whether the baseline has another list of classes than the truth, and which `merge` would join the two."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.compute.compare.merge import Merged, baseline_answers, names_of
from reportgen.compute.estimates import Estimates
from reportgen.result.changes import Comparison
from reportgen.result.merge import CLASSES_CHANGED, ClassesChanged
from reportgen.result.record import Notice
from reportgen.tally import NO_ANSWER, WHOLE, Counted, labelled_in

LEAST_ITEMS = 10
# An answer is given often at this share of all the items; or at the smaller, if much of one class gets it.
OFTEN, OFTEN_IN_ONE_CLASS, MUCH_OF_A_CLASS = 0.05, 0.01, 0.2
STILL_GIVEN = 0.25  # a model that gives an answer so often, beside the baseline, still has that class
SIZEABLE = 0.02  # of the items; with many classes, half the average class
MOST_GUESSED = 12  # of more classes than this, only the largest are tried in every combination
BY_ALIASES, SWAPPED = ("codings_differ", "baseline"), ("looks_swapped", "baseline")

Link = tuple[str, str]  # a class that only the baseline has, and one of the truth's


def in_answers(counted: Counted, merged: Merged, named: Sequence[str]) -> ClassesChanged | None:
    """For a paired baseline. A class that the config has `named` is current, whether or not it occurs."""
    if counted.multi_label:  # each class is compared on its own, whichever others there are
        return None
    labels = {info.key: info.label for info in counted.classes} | baseline_answers(counted)
    names = dict(zip(labels, names_of(list(labels.values()), merged), strict=True))
    cells = labelled_in(counted.cells).filter((pc.field("slice") == WHOLE) & pc.field("baseline").is_valid())

    def totals(column: str, cells: pa.Table = cells) -> Counter[str]:
        found: Counter[str] = Counter()
        for row in cells.group_by(column).aggregate([("items", "sum")]).to_pylist():
            found[names.get(row[column], "")] += row["items_sum"]
        return found

    truth, old, new = map(totals, ("actual", "baseline", "predicted"))
    strangers = {name for name, n in old.items() if name and not truth[name] and n >= LEAST_ITEMS}
    silent = totals("actual", cells.filter(pc.field("baseline") == NO_ANSWER))
    links = [] if merged else _in_unlisted(counted, silent, truth, old)
    given: dict[str, Counter[str]] = defaultdict(Counter)  # to the items of which classes
    keys = [key for key, name in names.items() if name in strangers]
    for row in cells.filter(pc.field("baseline").isin(pa.array(keys, pa.string()))).to_pylist():
        given[names[row["baseline"]]][names[row["actual"]]] += row["items"]
    for stranger, classes in sorted(given.items()):
        heirs = _heirs(classes, sum(given.values(), Counter()), truth, old)
        is_gone = stranger not in named and new[stranger] < STILL_GIVEN * old[stranger]
        if not heirs and is_gone and _is_often(classes, truth):
            heirs = [max(sorted(classes), key=classes.__getitem__)]
        links += [(stranger, heir) for heir in heirs]
    return _suggested(links, merged)


def _in_unlisted(
    counted: Counted, silent: Counter[str], truth: Counter[str], old: Counter[str]
) -> list[Link]:
    """`unlisted: abstain` makes no answer of an old class, so its heirs are among the `silent` items."""
    heirs = {name: silent[name] for name in _heirs(silent, silent, truth, old)}
    tally, least = counted.tally, MUCH_OF_A_CLASS * sum(heirs.values())
    items_a_row = tally.items["judged"] / max(tally.rows["judged"], 1)
    commonest = tally.baseline_unlisted.most_common(len(heirs))
    gone = {text: rows * items_a_row for text, rows in commonest if rows * items_a_row >= least}
    return list(_by_size(gone, heirs))


def _heirs(classes: Counter[str], strange: Counter[str], truth: Counter[str], old: Counter[str]) -> list[str]:
    """The classes that the baseline never gives, and for which it mostly gives this answer or its like."""
    shares = {
        name: strange[name] / truth[name]
        for name, n in sorted(classes.items())
        if not old[name] and n >= min(MUCH_OF_A_CLASS * truth[name], classes.total() / 2)
    }
    least = max(0.5, 0.7 * max(shares.values(), default=0))
    heirs = [name for name, share in shares.items() if share > least]
    return heirs if sum(classes[name] for name in heirs) >= LEAST_ITEMS else []


def _is_often(classes: Counter[str], truth: Counter[str]) -> bool:
    is_much = any(n >= max(MUCH_OF_A_CLASS * truth[name], LEAST_ITEMS) for name, n in classes.items())
    return classes.total() >= (OFTEN_IN_ONE_CLASS if is_much else OFTEN) * truth.total()


def in_sizes(
    ours: Sequence[str], new: Estimates, theirs: Sequence[str], old: Estimates, merged: Merged
) -> ClassesChanged | None:
    """For a stored baseline, which shows only that sizeable classes went while others came."""
    if new.matrix.by_class.total or old.matrix.by_class.total:  # as for a paired one with several labels
        return None
    vanished, appeared = _only_in(theirs, old, ours, new, merged), _only_in(ours, new, theirs, old, merged)
    least = min(SIZEABLE, 0.5 / len(theirs))
    seen = min(float(side.matrix.quadrants.total.seen) for side in (new, old))
    vanished, appeared = (
        {name: share for name, share in side.items() if share * seen >= LEAST_ITEMS / 2}
        for side in (vanished, appeared)
    )
    sizeable = [share for share in vanished.values() if share >= least and share * seen >= LEAST_ITEMS]
    if not sizeable or sum(appeared.values()) < min(sizeable) / 2:
        return None
    # Beside the classes that both have, which a wholly new class leaves as they were.
    scale = (1 - sum(vanished.values())) / max(1 - sum(appeared.values()), 1e-9)
    appeared = {name: share * (scale if 0.1 < scale < 10 else 1) for name, share in appeared.items()}
    if len(vanished) <= len(appeared):
        return _suggested(list(_by_size(vanished, appeared)), merged)
    return _suggested([(gone, heir) for heir, gone in _by_size(appeared, vanished)], merged)


def _only_in(
    labels: Sequence[str], side: Estimates, other_labels: Sequence[str], other: Estimates, merged: Merged
) -> dict[str, float]:
    """The share of each class that the other side has neither as a truth nor as an answer."""
    uses = other.matrix.quadrants.actual.w + other.classes.predicted
    known = {name.lower() for name, n in zip(names_of(other_labels, merged), uses, strict=True) if n}
    counts, shares = side.matrix.quadrants, defaultdict[str, float](float)
    for name, w in zip(names_of(labels, merged), counts.actual.w.tolist(), strict=True):
        if w and name.lower() not in known:
            shares[name] += w / float(counts.total.w)
    return shares


def _by_size(wholes: Mapping[str, float], pieces: Mapping[str, float]) -> Iterator[tuple[str, str]]:
    """Each whole, the largest first, with the pieces that come nearest to adding up to it."""
    left = sorted(pieces, key=lambda name: -pieces[name])
    for n, whole in enumerate(sorted(wholes, key=lambda name: -wholes[name]), 1):
        tried, most = left[:MOST_GUESSED], min(MOST_GUESSED, len(left) - (len(wholes) - n))
        choices = (choice for size in range(1, most + 1) for choice in combinations(tried, size))
        best = min(choices, key=lambda choice: abs(sum(map(pieces.__getitem__, choice)) - wholes[whole]))
        left = [name for name in left if name not in best]
        yield from ((whole, piece) for piece in sorted(best))


def _suggested(links: Sequence[Link], merged: Merged) -> ClassesChanged | None:
    """The merge in force, with these links added. An entry is named after its one class on either side."""
    strangers = dict.fromkeys(stranger for stranger, _ in links)
    entries = [list(dict.fromkeys([name, *labels])) for name, labels in merged.items()]
    for link in links:
        joined = [label for entry in entries if set(entry) & set(link) for label in entry]
        entries = [entry for entry in entries if not set(entry) & set(link)]
        entries.append(list(dict.fromkeys([*joined, *link])))
    merge = {}
    for entry in entries:
        current = [label for label in entry if label not in strangers]
        name = current[0] if len(current) == 1 and len(entry) > 2 else entry[0]
        merge[name] = tuple(label for label in entry if label != name)
    return ClassesChanged(tuple(strangers), merge) if links else None


def starts_anew(comparison: Comparison | None) -> bool:
    """Whether earlier runs say nothing of what is usual, as they had other classes."""
    return bool(comparison and comparison.classes_changed and comparison.source == "history")


def class_warnings(comparison: Comparison | None, warnings: Sequence[Notice]) -> tuple[Notice, ...]:
    """These, with `classes_changed` if they have, and without advice to read a merged class as another."""
    changed = comparison.classes_changed if comparison else None
    if (comparison and comparison.merged) or (changed and any(row[1:] for row in changed.merge.values())):
        warnings = [row for row in warnings if (row.code, row.params.get("side")) != BY_ALIASES]
    merged = {label for labels in comparison.merged.values() for label in labels} if comparison else set()
    warnings = [
        row
        for row in warnings
        if (row.code, row.params.get("side")) != SWAPPED or not merged.issuperset(row.params["answers"])
    ]
    if not (comparison and changed):
        return tuple(warnings)
    case = "usual" if comparison.periods else "paired" if comparison.source == "files" else "stored"
    merge = {name: list(labels) for name, labels in changed.merge.items()}
    params = {"case": case, "labels": list(changed.labels), "mend": {"baseline.merge": merge}}
    return Notice(CLASSES_CHANGED, params), *warnings
