"""One sheet of a workbook: xlsx, xlsm, xlsb, xls or ods."""

import datetime as dt
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from reportgen.config.sources import Reading
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.headers import loose
from reportgen.ingest.formats.markup import Cell, Markup, read_markup
from reportgen.ingest.formats.table import HEAD_ROWS, Chunk, Grid, Judge, Row, filled, header_choice
from reportgen.ingest.sources.streams import Bytes

Sheet = tuple[list[tuple[int, Row]], Markup]


class Workbook(Grid):
    def __init__(self, stream: Bytes, name: str, reading: Reading, judge: Judge) -> None:
        sheets, hidden = _sheets(stream.read(), name, reading.sheet)
        count = HEAD_ROWS + (reading.header_row if isinstance(reading.header_row, int) else 0)
        merits, hidden_merits = (_merits(group, count, reading, judge) for group in (sheets, hidden))
        most = max(merits.values(), default=0)
        best = [title for title, merit in merits.items() if merit == most]
        better = [title for title, merit in hidden_merits.items() if merit > most]
        hint = f" (the hidden sheet {quoted(better[0])} fits better: name it with `sheet`)" if better else ""
        if len(best) > 1:
            raise InputError(f"{name}{hint}: the table could be on {listing(best)}. Choose one with `sheet`.")
        super().__init__((f"{name}, sheet {quoted(best[0])}" if best and len(sheets) > 1 else name) + hint)
        self.file = name
        rows, self.markup = sheets[best[0]] if best else ([], Markup())
        self.rows = rows[self.take_header(rows[:count], reading, judge) :]

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        optional = {n for n in wanted if self.header[n] in self.optional}
        for row, column in self._among_data(self.markup.uncalculated(), optional) if optional else ():
            self.rows[row + 1 - self.rows[0][0]][1][column] = ""
        self._require_calculated(set(wanted) - optional)
        self._show_errors(set(wanted) - optional)
        return (self.within_limit(self.data_rows(chunk, wanted)) for chunk in self.squared(self.rows))

    def _among_data(self, cells: Iterable[Cell], wanted: set[int]) -> list[Cell]:
        first, last = (self.rows[0][0], self.rows[-1][0]) if self.rows else (0, 0)
        return sorted((row, column) for row, column in cells if column in wanted and first <= row + 1 <= last)

    def _require_calculated(self, wanted: set[int]) -> None:
        for row, column in self._among_data(self.markup.uncalculated(), wanted)[:1]:
            raise self.error(
                row + 1,
                f"column {quoted(self.header[column])}: the formula was never calculated. "
                "Open the workbook in Excel or LibreOffice, recalculate it and save it first.",
            )

    def _show_errors(self, wanted: set[int]) -> None:
        """Among numbers an error reads as in the sheet's CSV export. Elsewhere it is empty, and no class."""
        emptied = []
        for row, column in self._among_data(self.markup.errors, wanted):
            if loose(self.header[column]) in self.numeric:
                self.rows[row + 1 - self.rows[0][0]][1][column] = self.markup.errors[row, column]
            else:
                emptied.append(self.markup.errors[row, column])
        if emptied:
            self.warnings.append(
                ("error_cells", {"n": len(emptied), "file": self.file, "text": emptied[0][:20]})
            )


def _merits(sheets: dict[str, Sheet], count: int, reading: Reading, judge: Judge) -> dict[str, float]:
    return {
        title: header_choice(rows[:count], reading, judge)[0][0]
        for title, (rows, _) in sheets.items()
        if any(filled(row) for _, row in rows[:count])
    }


def _sheets(content: bytes, name: str, chosen: str | None) -> tuple[dict[str, Sheet], dict[str, Sheet]]:
    """The sheets to choose from, and the first rows of the hidden ones."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        hidden = [title for title in book.sheet_names if title not in titles and chosen is None]
        if chosen is not None:
            titles = [title for title in book.sheet_names if title.strip().lower() == chosen.strip().lower()]
            if not titles:
                hint = suggestion(chosen, book.sheet_names, "sheets")
                raise InputError(f"{name}: there is no sheet {quoted(chosen)}. {hint}")
        markup = read_markup(content, titles)
        sheets = {title: _sheet(book.get_sheet_by_name(title), markup[title]) for title in titles}
        heads = {}
        for title in hidden:
            with suppress(CalamineError):  # it is wanted only for a hint
                heads[title] = _sheet(book.get_sheet_by_name(title), Markup(), HEAD_ROWS)
        return sheets, heads
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise InputError(
            f"{name}: cannot read it as a workbook ({error}). Save it again without a password, "
            "or set `format` if it is something else."
        ) from None


def _sheet(sheet: Any, markup: Markup, most: int | None = None) -> Sheet:
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False, nrows=most)]
    merged = list(markup.merged)
    with suppress(CalamineError):  # it knows none of an .ods file's, which the markup gives
        merged += sheet.merged_cell_ranges or ()
    if rows and markup.valueless:  # calamine stops at the last value
        rows += [[""] * len(rows[0]) for _ in range(len(rows), max(markup.valueless)[0] + 1)]
    # A cell merged down a column shows its value on each of those rows.
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return list(enumerate(rows, 1)), markup


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else repr(cell)
    if isinstance(cell, bool):
        return str(cell).lower()
    return cell.isoformat() if isinstance(cell, dt.date | dt.time) else str(cell)
