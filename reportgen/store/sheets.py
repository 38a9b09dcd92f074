"""Where a sheet for people to fill in may be written."""

from pathlib import Path

from reportgen.errors import InputError


def require_new_sheet(out: Path, *beside: Path) -> None:
    """Refuse a name that is no sheet's, and one that is taken, before any row is read."""
    if out.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{out}: a sheet is .xlsx or .csv. Change the name's ending.")
    for path in filter(Path.exists, (out, *beside)):
        raise InputError(
            f"{path}: this file exists and may hold someone's work. Choose another name for --out."
        )
