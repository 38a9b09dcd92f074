"""What every workbook that we write has in common."""

import datetime as dt
from typing import IO, Any


def new_workbook(content: IO[bytes], title: str, date: dt.date) -> Any:
    """Text stays text, and the same content gives the same bytes."""
    import xlsxwriter

    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    book = xlsxwriter.Workbook(content, options)
    created = dt.datetime.combine(date, dt.time())
    book.set_properties({"title": "".join(filter(str.isprintable, title)), "created": created})
    add_worksheet = book.add_worksheet

    def with_plain_text(name: str) -> Any:
        sheet = add_worksheet(name)
        sheet.add_write_handler(str, _write_text)
        return sheet

    book.add_worksheet = with_plain_text
    return book


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> Any:
    """XlsxWriter would take {=…} for a formula and <r>…</r> for its own markup, whatever its options."""
    if text.startswith("<r>") and text.endswith("</r>"):
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    return (
        sheet.write_string(row, column, text, style) if text else sheet.write_blank(row, column, None, style)
    )
