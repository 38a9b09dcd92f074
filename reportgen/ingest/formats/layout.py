"""Where the rows of a CSV block start, when its quoted cells hold line breaks."""

from dataclasses import dataclass

import numpy as np

from reportgen.tally import Ints

QUOTE, LINE_END, SPACE = b'"\n '


@dataclass(frozen=True)
class Layout:
    """Of a block's whole rows. Lines are numbered from 0."""

    offsets: Ints  # of each line, in bytes, and then of what follows the last
    starts: Ints  # the first line of each row
    delimiters: Ints  # in each line, quoted or not

    @property
    def lines(self) -> int:
        return len(self.delimiters)

    @property
    def longest_row(self) -> int:
        """In bytes."""
        return int(np.diff(self.offsets[self.starts], append=self.offsets[-1]).max())

    def inner_lines(self, cells: int) -> list[slice]:
        """Those that begin inside quotes and that the delimiter would cut into so many cells."""
        fits = self.delimiters == cells - 1
        fits[self.starts] = False
        return list(map(slice, self.offsets[:-1][fits].tolist(), self.offsets[1:][fits].tolist()))


def layout_of(block: bytes, delimiter: str) -> Layout | None:
    """The block starts with a row and ends with a line. None unless it is written so plainly that all
    parsers agree: quotes stand round whole cells or are doubled inside them, and no cell follows a space.
    """
    text, mark = np.frombuffer(block, np.uint8), ord(delimiter)
    quotes, ends, marks = (np.flatnonzero(text == sign) for sign in (QUOTE, LINE_END, mark))
    # Quotes open and close in turn; a doubled one closes and opens again. At -1 is the last line end.
    beside = np.concatenate([text[quotes[::2] - 1], text[quotes[1::2] + 1]])
    if not ((beside == mark) | (beside == LINE_END) | (beside == QUOTE)).all():
        return None
    cells = np.concatenate([[0], marks + 1, ends[:-1] + 1])
    if (np.searchsorted(quotes, cells[text[cells] == SPACE]) % 2 == 0).any():
        return None
    lasts = np.flatnonzero(np.searchsorted(quotes, ends) % 2 == 0)  # the last line of each row
    if not len(lasts):
        return None
    offsets = np.append(0, ends[: lasts[-1] + 1] + 1)
    return Layout(offsets, np.append(0, lasts[:-1] + 1), np.diff(np.searchsorted(marks, offsets)))
