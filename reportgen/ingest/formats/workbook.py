"""One sheet of a workbook: xlsx, xlsm, xlsb, xls or ods."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from reportgen.config.sources import Reading
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest.formats.table import HEAD_ROWS, Chunk, Grid, Judge, Row, filled, header_choice
from reportgen.ingest.sources.files import Bytes

Rows = list[tuple[int, Row]]


class Workbook(Grid):
    def __init__(self, stream: Bytes, name: str, reading: Reading, judge: Judge) -> None:
        sheets = _sheets(stream, name, reading.sheet)
        count = HEAD_ROWS + (reading.header_row if isinstance(reading.header_row, int) else 0)
        merits = {
            title: header_choice(rows[:count], reading, judge)[0][0]
            for title, rows in sheets.items()
            if any(filled(row) for _, row in rows[:count])
        }
        best = [title for title, merit in merits.items() if merit == max(merits.values())]
        if len(best) > 1:
            raise InputError(f"{name}: the table could be on {listing(best)}. Choose one with `sheet`.")
        super().__init__(f"{name}, sheet {quoted(best[0])}" if best and len(sheets) > 1 else name)
        rows = sheets[best[0]] if best else []
        self.rows = rows[self.take_header(rows[:count], reading, judge) :]

    def chunks(self, wanted: Sequence[int]) -> Iterator[Chunk]:
        return (self.data_rows(chunk, wanted) for chunk in self.squared(self.rows))


def _sheets(stream: Bytes, name: str, chosen: str | None) -> dict[str, Rows]:
    try:
        book = CalamineWorkbook.from_filelike(stream)
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if chosen is not None:
            titles = [title for title in book.sheet_names if title.strip().lower() == chosen.strip().lower()]
            if not titles:
                hint = suggestion(chosen, book.sheet_names, "sheets")
                raise InputError(f"{name}: there is no sheet {quoted(chosen)}. {hint}")
        return {title: _rows(book.get_sheet_by_name(title)) for title in titles}
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise InputError(
            f"{name}: cannot read it as a workbook ({error}). Save it again without a password, "
            "or set `format` if it is something else."
        ) from None


def _rows(sheet: Any) -> Rows:
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged down a column shows its value on each of those rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return list(enumerate(rows, 1))


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else repr(cell)
    if isinstance(cell, bool):
        return str(cell).lower()
    return cell.isoformat() if isinstance(cell, dt.date | dt.time) else str(cell)
