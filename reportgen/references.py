"""Ids that a spreadsheet changes on opening a CSV file, and the `ref` column that restores them."""

import hashlib
import re
from collections.abc import Container

COLUMN = "ref"
REFERENCE = re.compile(r"ref-[0-9a-f]{12}")
PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
FRAGILE = re.compile(
    r"""[-+=@'"\d.,(#$€£¥].*  # a number, a date, a time, an amount or a formula
    | true | false
    | [a-zä-ü]{3,9}[-/ ]?\d{1,2}  # a month and a day, in any language
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ ]?\d[-/, \d]*""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def is_fragile(item: str) -> bool:
    return bool(FRAGILE.fullmatch(item)) and not PLAIN_NUMBER.fullmatch(item)


def reference(item: str) -> str:
    """A stand-in that no spreadsheet takes for anything but text. Filled sheets hold it: never change it."""
    return "ref-" + hashlib.sha256(item.encode()).hexdigest()[:12]


def as_reference(cell: str) -> str:
    """Empty unless it is one of ours, since a sheet may have a `ref` column of its own."""
    text = cell.strip().lower()
    return text if REFERENCE.fullmatch(text) else ""


def may_have_become(item: str, cell: str, others: Container[str]) -> bool:
    """Whether a spreadsheet may have made the cell out of this id. `others` are the sheet's references."""
    return is_fragile(item) and (reference(cell) not in others or same_number(cell, item))


def mismatch(ref: str) -> str:
    """What to say of an id that cannot have come from the one that its reference stands for."""
    return (
        f"does not belong with the ref {ref!r}. If some columns were sorted without the others, undo that; "
        "otherwise restore both as they were first written."
    )


def same_number(one: str, other: str) -> bool:
    """As 7 and 007 are, or two ids of 19 digits once a spreadsheet has kept 15 of them."""
    try:
        return len({f"{float(text.replace(',', '.')):.14e}" for text in (one, other)}) == 1
    except ValueError:
        return False
