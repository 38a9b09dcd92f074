"""The record of a spot-check draw, kept beside its sheet: round1.draw.json for round1.xlsx."""

from pathlib import Path

from reportgen.references import reference
from reportgen.store.results import read_bytes, stored_json, typed
from reportgen.tally import Draw

DRAW_VERSION = 1


def record_path(sheet: Path) -> Path:
    """Where that sheet's record goes."""
    return sheet.with_name(f"{sheet.stem}.draw.json")


def load_draw(path: Path) -> Draw:
    with stored_json(read_bytes(path), str(path), DRAW_VERSION) as stored:
        return typed(Draw, stored)


def find_draws(sheet: Path, rows: set[str]) -> list[Draw]:
    """The sheet's own record and, since sheets get renamed, split and pasted together, others with its rows.

    `rows` holds the reference of each row's id.
    """
    beside = record_path(sheet)
    found = [load_draw(beside)] if beside.is_file() else []
    left = rows.difference(*map(_references, found))
    paths = sorted(set(sheet.parent.glob("*.draw.json")) - {beside}) if left else []
    others = [(draw, _references(draw)) for draw in map(load_draw, paths)]
    while left and others:
        draw, drawn = max(others, key=lambda other: (len(other[1] & left), -len(other[1])))
        # An unrelated draw may share a few ids by chance.
        if 2 * len(drawn & left) <= min(len(drawn), len(left)):
            break
        found.append(draw)
        left -= drawn
    return found


def _references(draw: Draw) -> set[str]:
    return {reference(item) for stratum in draw.strata for item in stratum.ids}
