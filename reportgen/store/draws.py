"""The record of a spot-check draw, kept beside its sheet as <sheet>.draw.json."""

from pathlib import Path

from reportgen.ingest.checks import reference
from reportgen.store.results import from_json, read_bytes
from reportgen.tally import Draw

DRAW_VERSION = 1


def record_path(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}.draw.json")


def find_draws(sheet: Path, ids: set[str]) -> list[Draw]:
    """The sheet's own record; and, since sheets get renamed and pasted together, others that hold its ids."""
    own = record_path(sheet)
    found, unexplained = [], set(ids)
    others = sorted(path for path in sheet.parent.glob("*.draw.json") if path != own)
    for path in [own] * own.is_file() + others:
        draw = from_json(Draw, read_bytes(path), str(path), DRAW_VERSION)
        drawn = [item for stratum in draw.strata for item in stratum.ids]
        present = sum(item in unexplained or reference(item) in unexplained for item in drawn)
        # Another night's draw may share a few ids by chance.
        if path == own or 2 * present > min(len(drawn), len(ids)):
            found.append(draw)
            unexplained -= {text for item in drawn for text in (item, reference(item))}
    return found
