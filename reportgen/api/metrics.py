"""A result's figures as the flat mapping that experiment trackers take."""

import math
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from reportgen.result import Result
from reportgen.result.values import Estimate

# MLflow also allows a slash, and a colon except on Windows, but it may use a key as a file's path.
REFUSED = re.compile(r"[^\w.\- ]|^\.(?=\.|$)")
LABEL_BYTES = 200  # a key may have 250 characters, and a file's name 255 bytes


def flat_metrics(result: Result) -> dict[str, float]:
    """Only a class's keys hold a dot, so no label can take the key of an overall figure."""
    figures = dict(_overall(result))
    judged = *result.classes, *result.parents  # no parent has a class's label
    for prefix, cls in zip(_prefixes([cls.label for cls in judged]), judged, strict=True):
        figures |= {f"{prefix}.{name}": value for name, value in (*_estimates(cls), ("support", cls.support))}
    return {key: float(value) for key, value in figures.items() if value is not None and math.isfinite(value)}


def _estimates(part: Any) -> Iterator[tuple[str, float | None]]:
    for field in fields(part) if part else ():
        if isinstance(estimate := getattr(part, field.name), Estimate) and not field.name.endswith("_range"):
            yield field.name, estimate.value


def _overall(result: Result) -> Iterator[tuple[str, float | None]]:
    yield from _estimates(result.overall)
    yield from _estimates(result.ordinal)
    yield from (("items", result.items), ("labelled_share", result.rows.labelled_share))
    if scores := result.scores:
        yield from _estimates(scores)
        yield from ((f"top_{k}_accuracy", estimate.value) for k, estimate in scores.top_k.items())
    for name in ("accuracy", "coverage", "macro_f1") if result.comparison else ():
        yield f"{name}_change", getattr(result.comparison, name).value
    for name, value in _estimates(result.review):
        yield f"review_{name}", value
    if result.traffic and result.traffic.confidence:
        yield "mean_confidence", result.traffic.confidence.mean
    if result.costs:
        yield "cost_per_1000", result.costs.per_1000


def _prefixes(labels: Sequence[str]) -> Iterator[str]:
    """A label that must be changed ends in a hash of it, so that its key is the same in every run."""
    taken = set(labels)
    for label in labels:
        prefix = REFUSED.sub("_", label).encode()[:LABEL_BYTES].decode(errors="ignore")
        if prefix != label:
            prefix += f"_{zlib.crc32(label.encode()) >> 8:06x}"
            while prefix in taken:
                prefix += "_"
            taken.add(prefix)
        yield prefix
