"""The sheet of a model's mistakes, on which a person mends the labels that were wrong."""

import csv
import datetime as dt
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reportgen import references
from reportgen.headers import loose
from reportgen.narrate.text import width
from reportgen.narrate.words import Words
from reportgen.render.sheet import CELL_CHARACTERS, FORMULA, NEGATIVE
from reportgen.render.workbooks import new_workbook

WORKSHEET_ROWS = 2**20 - 1  # below the header
ROWS_MEASURED = 1_000  # for a column's width


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[str]
    is_number: bool = False


@dataclass(frozen=True)
class MistakeSheet:
    title: str
    columns: Sequence[Column]  # the first tells which item it is
    shown: Sequence[Column]  # copied from the user's files, so their names may be anything
    answer: str | None  # the name of the empty column; None if the items have no id to be corrected by
    classes: Sequence[str]
    closed: bool  # no other class can be the truth
    is_paired: bool

    def table(self) -> list[Column]:
        """Every column, each under a name of its own."""
        empty = [Column(self.answer, [""] * len(self.columns[0].cells))] if self.answer else []
        table = list(self.columns)
        taken = {loose(column.name) for column in (*table, *empty)} | {references.COLUMN}
        for column in self.shown:
            name = column.name
            while loose(name) in taken:
                name += " (shown)"
            taken.add(loose(name))
            table.append(Column(name, column.cells))
        return table + empty


def mistake_sheet_bytes(sheet: MistakeSheet, suffix: str, words: Words, date: dt.date) -> bytes:
    """As a CSV file, or as a workbook with a guide and a list to choose from."""
    if suffix == ".csv":
        return _csv(sheet)
    content, table = io.BytesIO(), sheet.table()
    choices = [*sheet.classes, words("sheet.cannot_tell").plain]
    with new_workbook(content, sheet.title, date) as book:
        items = book.add_worksheet(words("recheck.items").plain)
        _write_items(book, items, table, choices if sheet.answer else ())
        if sheet.answer:
            guide = book.add_worksheet(words("sheet.guide").plain)
            _write_guide(book, guide, sheet, choices, words)
            drop_down = {
                "validate": "list",
                "source": f"='{guide.name}'!$C$2:$C${len(choices) + 1}",
                "error_type": "stop" if sheet.closed else "warning",
                "input_message": words("sheet.prompt", cannot_tell=choices[-1]).plain[:255],
            }
            items.data_validation(1, len(table) - 1, len(table[0].cells), len(table) - 1, drop_down)
    return content.getvalue()


def _csv(sheet: MistakeSheet) -> bytes:
    table, ids = sheet.table(), sheet.columns[0].cells
    if sheet.answer and any(map(references.is_fragile, ids)):
        table.append(Column(references.COLUMN, list(map(references.reference, ids))))
    file = io.StringIO()
    csv.writer(file).writerows(zip(*map(_inert, table), strict=True))
    text = file.getvalue()
    return text.encode("ascii" if text.isascii() and "".join(sheet.classes).isascii() else "utf-8-sig")


def _inert(column: Column) -> list[str]:
    """With its name first, and with a quote before whatever a spreadsheet would run."""
    if column.is_number:
        return [column.name, *column.cells]
    cells = (column.name, *column.cells)
    return [f"'{cell}" if FORMULA.match(cell) and not NEGATIVE.fullmatch(cell) else cell for cell in cells]


def _write_items(book: Any, items: Any, table: Sequence[Column], choices: Sequence[str]) -> None:
    text = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
    number = book.add_format({"valign": "top", "align": "left"})
    answer = book.add_format({"num_format": "@", "valign": "top", "bg_color": "#FFF8DC", "bottom": 4})
    bold = book.add_format({"bold": True, "bottom": 1})
    for at, column in enumerate(table):
        is_answer = bool(choices) and column is table[-1]
        measured = (column.name, *(choices if is_answer else column.cells)[:ROWS_MEASURED])
        items.set_column(at, at, min(max(1.8 * max(width(cell[:100]) for cell in measured) + 4, 12), 70))
        items.write(0, at, column.name, bold)
        for row, cell in enumerate(column.cells, 1):
            if column.is_number and cell:
                items.write_number(row, at, float(cell), number)
            else:
                items.write(row, at, cell[:CELL_CHARACTERS], answer if is_answer else text)
    items.freeze_panes(1, 1)
    items.autofilter(0, 0, len(table[0].cells), len(table) - 1)
    items.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _write_guide(book: Any, guide: Any, sheet: MistakeSheet, choices: Sequence[str], words: Words) -> None:
    steps = [
        words("recheck.heading"),
        words("recheck.step_look"),
        words("recheck.step_choose", column=sheet.answer),
        words("recheck.step_doubt", cannot_tell=choices[-1]),
        words("recheck.step_keep"),
        *[words("recheck.paired")] * sheet.is_paired,
    ]
    text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True, "bottom": 1})
    for at, cells in ((0, [step.plain for step in steps]), (2, [words("sheet.choices").plain, *choices])):
        guide.set_column(at, at, min(max(1.8 * max(map(width, cells)), 16), 120))
        for row, cell in enumerate(cells):
            guide.write(row, at, cell, text if row else bold)
