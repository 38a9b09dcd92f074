"""The sheet that a person fills in during a spot check."""

import csv
import datetime as dt
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reportgen import references
from reportgen.headers import loose
from reportgen.narrate.text import width
from reportgen.narrate.words import Words
from reportgen.render.workbooks import new_workbook

FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")
CELL_CHARACTERS = 32_000  # about what a worksheet's cell holds
STEPS = ("sheet.step_look", "sheet.step_choose", "sheet.step_doubt", "sheet.step_keep")


@dataclass(frozen=True)
class SheetRow:
    id: str
    predicted: str
    shown: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Sequence[SheetRow]
    show: Sequence[str]
    show_answer: bool
    classes: Sequence[str]
    closed: bool  # no other class can be the truth
    id_column: str = "id"
    actual_column: str = "actual"

    def table(self) -> list[list[str]]:
        answer = ["predicted"] * self.show_answer
        taken = set(map(loose, (self.id_column, self.actual_column, references.COLUMN, *answer)))
        shown = [f"{name} (shown)" if loose(name) in taken else name for name in self.show]
        header = [self.id_column, *shown, *answer, self.actual_column]
        return [header, *([row.id, *row.shown, *[row.predicted] * self.show_answer, ""] for row in self.rows)]


def sheet_bytes(sheet: Sheet, suffix: str, words: Words, date: dt.date) -> bytes:
    """As a CSV file, or as a workbook with a guide and a list to choose from."""
    if suffix == ".csv":
        return _csv(sheet)
    content = io.BytesIO()
    with new_workbook(content, sheet.title, date) as book:
        items, guide = (book.add_worksheet(words(name).plain) for name in ("sheet.items", "sheet.guide"))
        choices = [*sheet.classes, words("sheet.cannot_tell").plain]
        _write_guide(book, guide, sheet, choices, words)
        _write_items(book, items, sheet, choices)
        last = len(sheet.table()[0]) - 1
        drop_down = {
            "validate": "list",
            "source": f"='{guide.name}'!$C$2:$C${len(choices) + 1}",
            "error_type": "stop" if sheet.closed else "warning",
            "input_message": words("sheet.prompt", cannot_tell=choices[-1]).plain[:255],
        }
        items.data_validation(1, last, len(sheet.rows), last, drop_down)
    return content.getvalue()


def _csv(sheet: Sheet) -> bytes:
    table = sheet.table()
    if any(references.is_fragile(row.id) for row in sheet.rows):
        column = [references.COLUMN, *(references.reference(row.id) for row in sheet.rows)]
        table = [[*row, cell] for row, cell in zip(table, column, strict=True)]
    file = io.StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in table)
    text = file.getvalue()
    # Excel needs the byte-order mark to read anything but ASCII rightly, and to save what is typed so.
    return text.encode("ascii" if "".join([text, *sheet.classes]).isascii() else "utf-8-sig")


def _inert(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) and not NEGATIVE.fullmatch(cell) else cell


def _write_items(book: Any, items: Any, sheet: Sheet, choices: Sequence[str]) -> None:
    text = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
    answer = book.add_format({"num_format": "@", "valign": "top", "bg_color": "#FFF8DC", "bottom": 4})
    bold = book.add_format({"bold": True, "bottom": 1})
    table = sheet.table()
    last = len(table[0]) - 1
    for column, (name, *cells) in enumerate(zip(*table, strict=True)):
        ems = max(width(cell[:100]) for cell in (name, *(choices if column == last else cells)))
        items.set_column(column, column, min(max(1.8 * ems + 3, 16), 70), text)
        items.write(0, column, name, bold)
        for row, cell in enumerate(cells, 1):
            items.write(row, column, cell[:CELL_CHARACTERS], answer if column == last else text)
    items.freeze_panes(1, 1)
    items.autofilter(0, 0, len(sheet.rows), last)  # its buttons sort whole rows
    # Excel would flag 007 and offer to make it a number.
    items.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _write_guide(book: Any, guide: Any, sheet: Sheet, choices: Sequence[str], words: Words) -> None:
    text = book.add_format({"num_format": "@", "valign": "top"})
    bold = book.add_format({"bold": True, "bottom": 1})
    steps = [words(step, cannot_tell=choices[-1], column=sheet.actual_column).plain for step in STEPS]
    columns = {
        0: [words("sheet.heading", n=len(sheet.rows)).plain, *steps],
        2: [words("sheet.choices").plain, *choices],
    }
    for column, cells in columns.items():
        guide.set_column(column, column, min(max(1.8 * max(map(width, cells)), 16), 120), text)
        for row, cell in enumerate(cells):
            guide.write(row, column, cell, text if row else bold)
