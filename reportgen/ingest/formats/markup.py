"""What a workbook's XML says and calamine does not: errors, formulas without a value, merges in .ods."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from xml.parsers import expat

Cell = tuple[int, int]  # its row and column, from 0
# A sheet with none of these need not be parsed.
XLSX_SIGNS = (b"</f>", b":f>", b't="e"', b"t='e'")
ODS_SIGNS = (b"number-rows-spanned", b":formula=", b'value-type="error"')
MOST_REPEATS = 100_000


@dataclass
class Markup:
    errors: dict[Cell, str] = field(default_factory=dict)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)
    valueless: list[Cell] = field(default_factory=list)  # formulas saved without a value
    # In a workbook that asks to be calculated on opening: the formulas, and whether each was saved as 0.
    provisional: dict[Cell, bool] = field(default_factory=dict)

    def uncalculated(self) -> list[Cell]:
        """XlsxWriter saves 0 for any formula, so a column where they are all 0 was never calculated."""
        given = {column for (_, column), is_zero in self.provisional.items() if not is_zero}
        return self.valueless + [cell for cell in self.provisional if cell[1] not in given]


def read_markup(content: bytes, titles: Sequence[str]) -> dict[str, Markup]:
    """By sheet. The binary formats, .xls and .xlsb, give none."""
    sheets: dict[str, Markup] = defaultdict(Markup)
    # calamine reads some XML that is not well formed, and such a workbook is read without these checks.
    with suppress(zipfile.BadZipFile, expat.ExpatError):
        _read_archive(zipfile.ZipFile(io.BytesIO(content)), titles, sheets)
    return sheets


def _read_archive(archive: zipfile.ZipFile, titles: Sequence[str], sheets: dict[str, Markup]) -> None:
    paths = {path.replace("\\", "/").lower(): path for path in archive.namelist()}
    xml = archive.read(paths["content.xml"]) if "content.xml" in paths else b""
    if any(sign in xml for sign in ODS_SIGNS):
        _read_ods(xml, sheets)
    if {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= paths.keys():
        book = list(_events(archive.read(paths["xl/workbook.xml"])))
        links = _events(archive.read(paths["xl/_rels/workbook.xml.rels"]))
        targets = {link["Id"]: link["Target"].lower() for tag, link, _ in links if tag == "Relationship"}
        is_provisional = any(keys.get("fullCalcOnLoad") in ("1", "true") for _, keys, _ in book)
        for sheet in (keys for tag, keys, _ in book if tag == "sheet" and keys["name"] in titles):
            target = targets[next(value for key, value in sheet.items() if key.endswith(":id"))]
            path = paths.get(target[1:] if target.startswith("/") else f"xl/{target}")
            xml = archive.read(path) if path else b""
            if any(sign in xml for sign in XLSX_SIGNS):
                _read_xlsx(xml, sheets[sheet["name"]], is_provisional)


def _events(xml: bytes) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each opening as its tag and attributes, and each closing as /tag and the text before it."""
    events: list[tuple[str, dict[str, str], str]] = []
    text: list[str] = []

    def opened(tag: str, attributes: dict[str, str]) -> None:
        events.append((tag.rpartition(":")[2], attributes, ""))
        text.clear()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = opened, text.append
    parser.EndElementHandler = lambda tag: events.append(("/" + tag.rpartition(":")[2], {}, "".join(text)))
    for start in range(0, len(xml), 1 << 16):
        parser.Parse(xml[start : start + (1 << 16)])
        yield from events
        events.clear()


def _read_xlsx(xml: bytes, markup: Markup, is_provisional: bool) -> None:
    row = column = -1
    kind, value, has_formula = "", None, False
    for tag, keys, text in _events(xml):
        if tag == "row":
            row, column = int(keys.get("r", row + 2)) - 1, -1
        elif tag == "c":
            column = _column(keys["r"]) if "r" in keys else column + 1
            kind, value, has_formula = keys.get("t", ""), None, False
        elif tag == "f":
            has_formula = True
        elif tag in ("/v", "/t"):
            value = text
        elif tag == "/c":
            if kind == "e" and value:
                markup.errors[row, column] = value
            if has_formula and (value is None or (not value and kind != "str")):
                markup.valueless.append((row, column))
            elif has_formula and is_provisional:
                markup.provisional[row, column] = value == "0"


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _read_ods(xml: bytes, sheets: dict[str, Markup]) -> None:
    markup, cell = Markup(), {}
    row = column = height = 0
    shown = None
    for tag, keys, text in _events(xml):
        if tag == "table":
            markup, row = sheets[keys.get("table:name", "")], 0
        elif tag == "table-row":
            height, column = int(keys.get("table:number-rows-repeated", 1)), 0
        elif tag == "/table-row":
            row += height
        elif tag in ("table-cell", "covered-table-cell"):
            cell, shown = keys, None
        elif tag == "/p":
            shown = text
        elif tag in ("/table-cell", "/covered-table-cell"):
            width = int(cell.get("table:number-columns-repeated", 1))
            if cell.keys() & {"table:formula", "table:number-rows-spanned", "calcext:value-type"}:
                for n in range(min(height * width, MOST_REPEATS)):
                    _note_ods_cell(markup, (row + n // width, column + n % width), cell, shown)
            column += width


def _note_ods_cell(markup: Markup, at: Cell, cell: dict[str, str], shown: str | None) -> None:
    if (rows := int(cell.get("table:number-rows-spanned", 1))) > 1:
        markup.merged.append((at, (at[0] + rows - 1, at[1])))
    if cell.get("calcext:value-type") == "error":
        markup.errors[at] = shown or "#VALUE!"
    elif "table:formula" in cell and "office:value-type" not in cell and shown is None:
        markup.valueless.append(at)
