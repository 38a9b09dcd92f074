"""Checked text: in blocks of whole lines, which stay UTF-8 bytes since Arrow parses those; or as a string."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen import limits
from reportgen.errors import InputError
from reportgen.ingest.sources.streams import Bytes

BLOCK = 4_000_000
FEW_LINES = 1_000  # A table so wide that a block has fewer costs more by its columns than by its bytes.
MARKS = re.compile(rb"^(\xef\xbb\xbf)*")  # of byte order; saving a file again may add another
LINE_END = re.compile(rb"\r?\n|\r(?=[^\n])")


def line_ends(data: bytes) -> int:
    """Several times faster than bytes.count, on megabytes."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def is_utf8(encoding: str) -> bool:
    return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")


@dataclass(frozen=True)
class Excerpt:
    """Some blocks of a UTF-8 file, which can be read without those before them."""

    block: int = 0  # how many blocks, bytes and lines come before it
    offset: int = 0
    lines: int = 0
    stop: int | None = None  # the first block after it; None if it runs to the end


class Text:
    """Any line ends read as \\n, and a byte-order mark is dropped. Use either `blocks` or `read`."""

    def __init__(self, stream: Bytes, name: str, encoding: str) -> None:
        self.stream, self.name, self.encoding = stream, name, encoding
        self.decoder = None if is_utf8(encoding) else codecs.getincrementaldecoder(encoding)()
        self.blocks_read = self.offset = self.lines = 0
        self.stop: int | None = None
        self.size = BLOCK
        self.spare = b""  # read, but part of the next block

    def keep_to(self, excerpt: Excerpt) -> None:
        self.stop = excerpt.stop
        if excerpt.block:
            self.stream.seek(excerpt.offset)
            self.blocks_read, self.offset, self.lines = excerpt.block, excerpt.offset, excerpt.lines
            self.spare = b""

    def block(self) -> str:
        """The next of `blocks`, or nothing at the end."""
        return next(self.blocks(), b"").decode()

    def blocks(self) -> Iterator[bytes]:
        """Each has `size` bytes, and the rest of the line that those end in."""
        while self.blocks_read != self.stop and (raw := self._whole_lines()):
            data = _with_one_line_end(raw if self.offset else MARKS.sub(b"", raw, count=1))
            self._check(data)
            self.blocks_read, self.offset = self.blocks_read + 1, self.offset + len(raw)
            self.lines += line_ends(data)
            if self.blocks_read == 1:
                self.size *= min(4, 1 + FEW_LINES // max(1, self.lines))
            yield data

    def read(self, size: int) -> str:
        """So many characters, wherever that leaves off."""
        try:
            text = self._decoded.read(size)
        except UnicodeError as error:
            raise self._undecodable(error) from None
        text, self.offset = text if self.offset else text.removeprefix("\ufeff"), self.offset + len(text)
        self._refuse_nul(data := text.encode())
        self.lines += line_ends(data)
        return text

    @cached_property
    def _decoded(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self.stream, encoding=self.encoding)

    def _whole_lines(self) -> bytes:
        start, tail = self.spare[: self.size], self.spare[self.size :]
        middle = self._utf8(self.size - len(start), start)
        while not (end := LINE_END.search(tail)) and len(tail) <= 4 * limits.ROW_CHARACTERS:
            if not (more := self._utf8(max(4096, len(tail)), start, middle, tail)):
                break
            tail += more
        cut = end.end() if end else len(tail)
        self.spare = tail[cut:]
        return b"".join([start, middle, tail[:cut]])

    def _utf8(self, size: int, *unchecked: bytes) -> bytes:
        """The next so many bytes of the file, as UTF-8. `unchecked` came between the last block and them."""
        data = self.stream.read(size)
        if not (self.decoder and size):
            return data
        try:
            while not (text := self.decoder.decode(data, final=not data)) and data:
                data = self.stream.read(size)  # it held only a part of a character
            return text.encode()
        except UnicodeError as error:
            raise self._undecodable(error, sum(map(line_ends, unchecked))) from None

    def _check(self, data: bytes) -> None:
        last_line = data[data.rfind(b"\n", 0, -1) + 1 :].removesuffix(b"\n")  # only this can be too long
        is_cut_off = len(last_line) > 4 * limits.ROW_CHARACTERS
        try:
            if not data.isascii():
                codecs.utf_8_decode(data, "strict", not is_cut_off)
        except UnicodeError as error:
            raise self._undecodable(error) from None
        self._refuse_nul(data)
        if is_cut_off or len(last_line.decode()) > limits.ROW_CHARACTERS:
            line = self.lines + line_ends(data[:-1]) + 1
            raise InputError(
                f"{self.name}, line {line}: the line is over {limits.ROW_CHARACTERS:,} characters "
                "long. Check that this is the right file, and its `format`."
            )

    def _undecodable(self, error: UnicodeError, unchecked_lines: int = 0) -> InputError:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = self.lines + unchecked_lines + line_ends(before) + 1
        return InputError(
            f"{self.name}, near line {line}: this is not {self.encoding} text. Save the "
            "file as UTF-8, or name its encoding beside `files`, such as `encoding: cp1252`, "
            "`encoding: gb18030` or `encoding: utf-16`. If it is not text at all, set `format`."
        )

    def _refuse_nul(self, data: bytes) -> None:
        if b"\0" in data:
            line = self.lines + line_ends(data.partition(b"\0")[0]) + 1
            raise InputError(
                f"{self.name}, line {line}: there is a NUL character, which text does not hold. Remove it. "
                "If the whole file is something else, set `encoding: utf-16-le` or `format` beside `files`."
            )


def _with_one_line_end(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    codes = np.frombuffer(data, np.uint8)
    if (codes.take(np.flatnonzero(codes == ord("\r")) + 1, mode="clip") == ord("\n")).all():
        return data.replace(b"\r", b"")  # as Windows writes them; a single byte is found far faster
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
