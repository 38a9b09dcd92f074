"""The entries of `slices`: a column's name, or a numeric column with the edges of its bands."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field

from reportgen import limits
from reportgen.config.fields import Number, PlainOrMapping, Scalar, Section, Text, listed

Ends = tuple[float | None, float | None]  # a band holds the first, and not the second; None is open


def edge_text(edge: float, column: str) -> str:
    """An edge as people write it: in full, and with thousands separators unless it is a year."""
    is_year = 1000 <= edge < 3000 and re.search("year|年", column, re.IGNORECASE)
    return format(Decimal(repr(edge + 0.0)).normalize(), "f" if is_year else ",f")


class Banded(str):
    """The name of a numeric column, which carries the edges that cut it into bands."""

    edges: tuple[float, ...]

    @property
    def bands(self) -> dict[str, Ends]:
        """Each band's ends by its name, from low to high."""

        def name(*ends: float | None) -> str:
            low, high = (None if end is None else edge_text(end, self) for end in ends)
            return f"{low} to under {high}" if low and high else f"{low} or more" if low else f"under {high}"

        return {name(*ends): ends for ends in pairwise([None, *self.edges, None])}


def _rising(edges: Sequence[float]) -> Sequence[float]:
    for low, high in pairwise(edges):
        if high <= low:
            raise ValueError(
                f"{high:g} comes after {low:g}. List each edge once, from low to high, with no commas "
                "inside a number"
            )
    return edges


class Bands(Section):
    column: Text
    edges: Annotated[
        tuple[Number, ...],
        Field(min_length=1, max_length=limits.SLICE_VALUES - 2),
        listed(float),
        AfterValidator(_rising),
    ]
    """From low to high. A band includes its lower edge."""


def _column(entry: Any) -> str:
    if not isinstance(entry, Bands):
        return entry
    column = Banded(entry.column)
    column.edges = entry.edges
    return column


if TYPE_CHECKING:  # every entry is text once it is validated
    Slices = tuple[str, ...]
else:
    Entry = Annotated[PlainOrMapping[Text, Bands], AfterValidator(_column)]
    Slices = Annotated[tuple[Entry, ...], listed(Scalar | Bands)]
