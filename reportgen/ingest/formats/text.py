"""Decoded text, a block or a line at a time."""

import io
from collections.abc import Callable

import numpy as np

from reportgen import limits
from reportgen.errors import InputError
from reportgen.ingest.sources.streams import Bytes

BLOCK = 4_000_000


def line_ends(text: str) -> int:
    """Several times faster than str.count, on megabytes."""
    return int(np.count_nonzero(np.frombuffer(text.encode(), np.uint8) == ord("\n")))


class Text:
    """Any line ends read as \\n, and a byte-order mark is dropped."""

    def __init__(self, stream: Bytes, name: str, encoding: str) -> None:
        self.stream = io.TextIOWrapper(stream, encoding=encoding)
        self.name, self.lines, self.mark = name, 0, "\ufeff"

    def block(self) -> str:
        """A few megabytes of whole lines."""
        block = self.read(BLOCK)
        return block + self.line(len(block) - block.rfind("\n") - 1)

    def line(self, begun: int = 0) -> str:
        """The next line, or the rest of one of which `begun` characters have been read."""
        line = self._checked(self.stream.readline, limits.ROW_CHARACTERS + 1)
        if begun + len(line.removesuffix("\n")) > limits.ROW_CHARACTERS:
            number = self.lines + (not line.endswith("\n"))
            raise InputError(
                f"{self.name}, line {number}: the line is over {limits.ROW_CHARACTERS:,} characters "
                "long. Check that this is the right file, and its `format`."
            )
        return line

    def read(self, size: int) -> str:
        text, self.mark = self._checked(self.stream.read, size).removeprefix(self.mark), ""
        return text

    def _checked(self, read: Callable[[int], str], size: int) -> str:
        try:
            text = read(size)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            line = self.lines + before.count(b"\n") + 1
            raise InputError(
                f"{self.name}, near line {line}: this is not {self.stream.encoding} text. Save the "
                "file as UTF-8, or name its encoding beside `files`, such as `encoding: cp1252`, "
                "`encoding: gb18030` or `encoding: utf-16`. If it is not text at all, set `format`."
            ) from None
        if "\0" in text:
            line = self.lines + text.count("\n", 0, text.index("\0")) + 1
            raise InputError(
                f"{self.name}, line {line}: there is a NUL character, which text does not hold. Remove it. "
                "If the whole file is something else, set `encoding: utf-16-le` or `format` beside `files`."
            )
        self.lines += line_ends(text)
        return text
