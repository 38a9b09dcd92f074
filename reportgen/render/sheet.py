"""A sheet of items on which a person fills in the truth: for a spot check, or to recheck mistakes."""

import csv
import datetime as dt
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from reportgen import references
from reportgen.headers import loose
from reportgen.narrate.text import width
from reportgen.narrate.words import Words
from reportgen.render.workbooks import new_workbook

FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")
CELL_CHARACTERS = 32_000  # about what a worksheet's cell holds
WORKSHEET_ROWS = 2**20 - 1  # below the header
ROWS_MEASURED = 1_000  # for a column's width
STEPS = ("look", "choose", "doubt", "keep")


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[str]
    is_number: bool = False
    is_copied: bool = False  # from the user's files, so its name may be anything


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[Column]  # the first tells which item it is
    answer: str | None  # the name of the empty column; None if the items have no id to be read back by
    classes: Sequence[str]
    closed: bool  # no other class can be the truth
    guide: Literal["sheet", "recheck"] = "sheet"  # the messages that say what to do
    is_paired: bool = False
    separator: str | None = None  # between an item's labels, if it may have several

    def table(self) -> list[Column]:
        """Every column, each under a name of its own."""
        empty = [Column(self.answer, [""] * len(self.columns[0].cells))] if self.answer else []
        table = [*self.columns, *empty]
        taken = {loose(column.name) for column in table if not column.is_copied} | {references.COLUMN}
        for at, column in enumerate(table):
            while column.is_copied and loose(table[at].name) in taken:
                table[at] = replace(column, name=f"{table[at].name} (shown)")
            taken.add(loose(table[at].name))
        return table


def sheet_bytes(sheet: Sheet, suffix: str, words: Words, date: dt.date) -> bytes:
    """As a CSV file, or as a workbook with a guide and a list to choose from."""
    if suffix == ".csv":
        return _csv(sheet)
    content, table = io.BytesIO(), sheet.table()
    choices = [*sheet.classes, words("sheet.cannot_tell").plain]
    with new_workbook(content, sheet.title, date) as book:
        items = book.add_worksheet(words(f"{sheet.guide}.items").plain)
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
            if sheet.separator:  # a drop-down takes only one class
                prompt = words("recheck.prompt_labels", separator=sheet.separator).plain[:255]
                drop_down = {"validate": "any", "input_message": prompt}
            items.data_validation(1, len(table) - 1, len(table[0].cells), len(table) - 1, drop_down)
    return content.getvalue()


def _csv(sheet: Sheet) -> bytes:
    table, ids = sheet.table(), sheet.columns[0].cells
    if sheet.answer and any(map(references.is_fragile, ids)):
        table.append(Column(references.COLUMN, list(map(references.reference, ids))))
    file = io.StringIO()
    csv.writer(file).writerows(zip(*map(_inert, table), strict=True))
    text = file.getvalue()
    # Excel needs the byte-order mark to read anything but ASCII rightly, and to save what is typed so.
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
        ems = max(width(cell[:100]) for cell in measured)
        items.set_column(at, at, min(max(1.8 * ems + 4, 14), 70), number if column.is_number else text)
        items.write(0, at, column.name, bold)
        for row, cell in enumerate(column.cells, 1):
            if column.is_number and cell:
                items.write_number(row, at, float(cell), number)
            else:
                items.write(row, at, cell[:CELL_CHARACTERS], answer if is_answer else text)
    items.freeze_panes(1, 1)
    items.autofilter(0, 0, len(table[0].cells), len(table) - 1)  # its buttons sort whole rows
    # Excel would flag 007 and offer to make it a number.
    items.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _write_guide(book: Any, guide: Any, sheet: Sheet, choices: Sequence[str], words: Words) -> None:
    text = book.add_format({"num_format": "@", "valign": "top"})
    bold = book.add_format({"bold": True, "bottom": 1})
    params = {"n": len(sheet.columns[0].cells), "column": sheet.answer, "cannot_tell": choices[-1]}
    keys = [f"{sheet.guide}.heading", *(f"{sheet.guide}.step_{step}" for step in STEPS)]
    steps = [words(key, **params).plain for key in keys]
    steps += [words("recheck.prompt_labels", separator=sheet.separator).plain] * bool(sheet.separator)
    steps += [words("recheck.paired").plain] * sheet.is_paired
    for at, cells in ((0, steps), (2, [words("sheet.choices").plain, *choices])):
        guide.set_column(at, at, min(max(1.8 * max(map(width, cells)), 16), 120), text)
        for row, cell in enumerate(cells):
            guide.write(row, at, cell, text if row else bold)
