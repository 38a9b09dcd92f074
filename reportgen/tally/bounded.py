"""The parts of a tally that would grow with the rows, and so keep only some of what they see."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]
TEXTS_KEPT = 10_000
IDS_KEPT = 10_000


class Commonest(Counter[str]):
    """Free text has no bound, so rare texts are let go and the rest count as "at least"."""

    def update(self, texts: Any = None, /) -> None:  # type: ignore[override]
        super().update(texts)
        for text, _ in self.most_common()[TEXTS_KEPT:] if len(self) > 5 * TEXTS_KEPT else ():
            del self[text]


class Extracted(Counter[tuple[str, str]]):
    """As Commonest, by class and text. Each class keeps its share, so a rare one is not crowded out."""

    def update(self, texts: Any = None, /) -> None:  # type: ignore[override]
        super().update(texts)
        if len(self) > 5 * TEXTS_KEPT:
            room, seen = max(1, TEXTS_KEPT // len({key for key, _ in self})), Counter[str]()
            for (key, text), _ in self.most_common():
                seen[key] += 1
                if seen[key] > room:
                    del self[key, text]


class IdSample:
    """The ids with the lowest codes, each with its rows. It is the same however the rows are split up."""

    def __init__(self) -> None:
        self.codes: Codes = np.zeros(0, np.uint64)
        self.rows: NDArray[np.int64] = np.zeros(0, np.int64)

    @property
    def scale(self) -> float:
        """How many ids each one here stands for (Bar-Yossef and others 2002)."""
        return 1 if len(self.codes) < IDS_KEPT else 2**64 / int(self.codes[-1])

    def add(self, codes: Codes) -> None:
        """A code for each row."""
        if len(self.codes) == IDS_KEPT:
            codes = codes[codes <= self.codes[-1]]
        self._merge(*np.unique(codes, return_counts=True))

    def update(self, other: "IdSample") -> None:
        self._merge(other.codes, other.rows)

    def _merge(self, codes: Codes, rows: NDArray[np.int64]) -> None:
        if len(codes):
            codes, rows = np.r_[self.codes, codes[:IDS_KEPT]], np.r_[self.rows, rows[:IDS_KEPT]]
            order = np.argsort(codes, kind="stable")  # quick on two sorted runs
            codes = codes[order]
            starts = np.flatnonzero(np.r_[True, codes[1:] != codes[:-1]])
            self.codes, self.rows = codes[starts[:IDS_KEPT]], np.add.reduceat(rows[order], starts)[:IDS_KEPT]
