"""Labels that do not mean the same on the two sides, or that mean nothing."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from reportgen.ingest.checks.pairs import Pairs
from reportgen.ingest.classes.census import NULLS, SHOWN
from reportgen.ingest.clean.labels import folded
from reportgen.tally import Warning

CLEARLY = 3  # standard errors
FEW = 5  # items, below which a standard error says little
NOT_LABELLED = re.compile(
    r"\?+|-+|-100|-?9{3,}|-99|un(labell?ed|known|annotated)|not[ _]labell?ed|no[ _]label|missing|tbd|todo"
    r"|<unk>|未标注|未知|待定"
)


def doubts(pairs: Pairs, is_listed: bool, by_threshold: bool = False) -> Iterator[Warning]:
    """`codings_differ` and `looks_swapped`. Classes that a config lists are taken to be distinct."""
    if not pairs.total:
        return
    swapped = _swapped(pairs)
    aliases = {} if is_listed else _aliases(pairs)
    if swapped and not is_listed and _is_shifted(pairs, swapped) and swapped.keys() - aliases.keys():
        yield "codings_differ", _evidence(pairs, swapped) | {"case": "shifted"}
    elif aliases:
        by_label = {pairs.labels[true]: pairs.labels[said] for said, true in aliases.items()}
        others = sorted({*pairs.labels, *pairs.unanswered} - {*by_label, *by_label.values()})
        classes = [{"label": label, "aliases": [alias]} for label, alias in by_label.items()]
        mend = {"classes": [*classes, *others]}
        yield "codings_differ", _evidence(pairs, aliases) | {"case": "aliases", "mend": mend}
    if swapped:
        case = "threshold" if by_threshold else "labels"
        yield (
            "looks_swapped",
            _evidence(pairs, swapped) | {"case": case, "chance": pairs.chance * pairs.answered},
        )


def _evidence(pairs: Pairs, meant: Mapping[int, int]) -> dict[str, Any]:
    """Each of `answers` seems to mean the label at its place in `labels`; the commonest comes first."""
    order = sorted(meant, key=lambda said: (-pairs.answers[said], said))
    return {
        "answers": [pairs.labels[said] for said in order],
        "labels": [pairs.labels[meant[said]] for said in order],
        "answer": pairs.labels[order[0]],
        "label": pairs.labels[meant[order[0]]],
        "accuracy": round(pairs.right * pairs.answered, 12),
        "mended_accuracy": round(pairs.relabelled(meant).right * pairs.answered, 12),
    }


def _swapped(pairs: Pairs) -> dict[int, int]:
    """The relabelling that lifts a model from clearly below chance to clearly above, if one does.

    Among many classes, shuffled labels score about as chance does. So it also counts if a relabelling
    makes a good model of a useless one, and there are items enough that this cannot be luck.
    """
    is_below = pairs.z <= -CLEARLY and (pairs.chance - pairs.right) * pairs.total >= FEW
    may_be_good = pairs.total >= 2 * FEW * len(pairs.labels) and pairs.ceiling >= max(0.5, 3 * pairs.right)
    if not (is_below or may_be_good):
        return {}
    mended = pairs.relabelled(meant := pairs.best_relabelling())
    is_good = mended.right >= max(3 * pairs.right, (1 + mended.chance) / 2) and mended.z >= 2 * CLEARLY
    return meant if is_good or (is_below and mended.z >= CLEARLY and mended.right > pairs.chance) else {}


def _is_shifted(pairs: Pairs, meant: Mapping[int, int]) -> bool:
    """As when one side counts from 0 and the other from 1."""
    return any(not pairs.truths[said] for said in meant) and any(not pairs.answers[n] for n in meant.values())


def _aliases(pairs: Pairs) -> dict[int, int]:
    """Answers that are never true, each to the class that it goes with and that is never an answer."""
    truths, answers = pairs.truths[pairs.actual], pairs.answers[pairs.predicted]
    apart = (pairs.answers[pairs.actual] == 0) & (pairs.truths[pairs.predicted] == 0)
    together = apart & (pairs.items > 0) & (3 * pairs.items >= np.minimum(truths, answers))
    # A poor model may skip one class and use an absent one. Then the two meet no more than by chance.
    expected = truths * answers / pairs.total
    variance = expected * (1 - truths / pairs.total) * (1 - answers / pairs.total)
    is_clear = (pairs.items >= FEW) & (pairs.items - expected > CLEARLY * np.sqrt(variance.clip(0)))
    is_binary = np.count_nonzero(pairs.truths) == np.count_nonzero(pairs.answers) == 2
    is_main = (3 * pairs.items >= truths) & (is_clear | (is_binary & (pairs.items >= 3)))
    if not (together & is_main).any():
        return {}
    meant: dict[int, int] = {}
    taken: set[int] = set()
    for n in sorted(np.flatnonzero(together), key=lambda n: -pairs.items[n]):
        said, true = int(pairs.predicted[n]), int(pairs.actual[n])
        if said not in meant and true not in taken:
            meant[said] = true
            taken.add(true)
    return meant


def null_like_truth(
    pairs: Pairs, explained: Collection[str], key: str | None, already: Sequence[str]
) -> Iterator[Warning]:
    """True classes that are never an answer, and that tools or people write for "not labelled".

    `key` is where the config can list them, beside those `already` there.
    """
    answers = {label for label, n in zip(pairs.labels, pairs.answers, strict=True) if n}
    never = sorted({*pairs.labels, *pairs.unanswered} - answers - set(explained))
    found = [label for label in never if _means_no_truth(label, answers)][:SHOWN]
    for label in found:
        mend = {"case": "key", "mend": {key: [*already, *found]}} if key else {"case": "cells"}
        yield "null_like_truth", {"label": label, **mend}


def _means_no_truth(label: str, answers: Collection[str]) -> bool:
    if label in ("-1", "99", "255", "999"):  # also ordinary classes, so they must stand apart from the rest
        numbers = [int(text) for text in answers if re.fullmatch(r"-?[0-9]{1,9}", text)]
        return len(answers) > 1 and all(n >= 0 if label == "-1" else n < int(label) / 2 for n in numbers)
    return label == "None" or folded(label) in NULLS or bool(NOT_LABELLED.fullmatch(folded(label)))
