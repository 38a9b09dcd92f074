"""The sheet that a person fills in during a spot check."""

import csv
import datetime as dt
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.narrate.words import Words
from reportgen.render.workbooks import new_workbook

# What a spreadsheet would turn into another number, a date or a formula on opening a CSV file.
FRAGILE = re.compile(
    r"(?!(0|[1-9][0-9]{0,10})$)[-+=@'\d.,(].*|true|false|[a-z]{3,9}[-/ ]?\d{1,2}", re.I | re.S
)
FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
OWN_COLUMNS = ("id", "actual", "ref", "predicted")


@dataclass(frozen=True)
class SheetRow:
    id: str
    reference: str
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

    def table(self) -> list[list[str]]:
        shown = [f"{name} (shown)" if name.strip().lower() in OWN_COLUMNS else name for name in self.show]
        header = ["id", *shown, *["predicted"] * self.show_answer, "actual"]
        return [header, *([row.id, *row.shown, *[row.predicted] * self.show_answer, ""] for row in self.rows)]


def sheet_bytes(sheet: Sheet, suffix: str, words: Words, date: dt.date) -> bytes:
    return _csv(sheet) if suffix == ".csv" else _workbook(sheet, words, date)


def _csv(sheet: Sheet) -> bytes:
    table = sheet.table()
    if any(FRAGILE.fullmatch(row.id) for row in sheet.rows):
        references = ["ref", *(row.reference for row in sheet.rows)]
        table = [[*row, reference] for row, reference in zip(table, references, strict=True)]
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell for cell in row]
        for row in table
    )
    # Excel needs the byte-order mark to read anything but ASCII rightly.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _workbook(sheet: Sheet, words: Words, date: dt.date) -> bytes:
    table, content = sheet.table(), io.BytesIO()
    last = len(table[0]) - 1
    with new_workbook(content, sheet.title, date) as book:
        items, guide = (book.add_worksheet(words(name).plain) for name in ("sheet.items", "sheet.guide"))
        text = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        answer = book.add_format({"num_format": "@", "valign": "top", "bg_color": "#FFF8DC", "bottom": 4})
        bold = book.add_format({"bold": True, "bottom": 1})
        for column, cells in enumerate(zip(*table, strict=True)):
            width = max(map(len, sheet.classes if column == last and sheet.classes else cells))
            items.set_column(column, column, min(max(width + 3, 16), 70), text)
            items.write(0, column, cells[0], bold)
            for row, cell in enumerate(cells[1:], 1):
                items.write(row, column, cell[:32_000], answer if column == last else text)
        items.freeze_panes(1, 1)

        cannot_tell = words("sheet.cannot_tell").plain
        steps = ("sheet.step_look", "sheet.step_choose", "sheet.step_doubt", "sheet.step_keep")
        lines = [
            words("sheet.heading", n=len(sheet.rows)),
            *(words(step, cannot_tell=cannot_tell) for step in steps),
        ]
        guide.set_column(0, 0, 90, text)
        guide.set_column(2, 2, 30, text)
        for row, line in enumerate(lines):
            guide.write(row, 0, line.plain, text if row else bold)
        guide.write(0, 2, words("sheet.choices").plain, bold)
        choices = [*sheet.classes, cannot_tell]
        for row, choice in enumerate(choices, 1):
            guide.write(row, 2, choice, text)
        items.data_validation(
            1, last, len(sheet.rows), last,
            {
                "validate": "list",
                "source": f"='{guide.name}'!$C$2:$C${len(choices) + 1}",
                "error_type": "stop" if sheet.closed else "warning",
                "input_message": words("sheet.prompt", cannot_tell=cannot_tell).plain[:255],
            },
        )  # fmt: skip
    return content.getvalue()
