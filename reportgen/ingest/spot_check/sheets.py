"""The rows of filled-in sheets, and a spot check's ids as they were drawn."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from reportgen import references
from reportgen.config.corrections import Corrections
from reportgen.config.origin import Key, Origin
from reportgen.config.sources import SpotCheck
from reportgen.errors import InputError, listing, quoted
from reportgen.ingest.clean.labels import as_ids, spelling
from reportgen.ingest.formats import require_used_keys
from reportgen.ingest.formats.table import Table, naming
from reportgen.ingest.formats.whole_file import whole_rows
from reportgen.ingest.plan.model import locate
from reportgen.ingest.sources.files import File, find_files
from reportgen.tally import Draw, Input

# Given a sheet and each row's reference (see `references`), the records of the draws that it came from.
FindDraws = Callable[[Path, set[str]], Sequence[Draw]]


@dataclass(frozen=True)
class Check:
    """One row of a sheet, as written."""

    id: str
    ref: str
    actual: str
    predicted: str | None  # None where the prediction files say
    table: Table
    place: int
    drawn: bool = False  # a draw record vouches for it

    @property
    def is_blank(self) -> bool:
        return not any(map(spelling, (self.id, self.ref, self.actual, self.predicted or "")))

    def error(self, message: str) -> InputError:
        return self.table.error(self.place, message)


def read_checks(
    source: SpotCheck, origin: Origin, date: dt.date, inputs: list[Input], find_draws: FindDraws | None
) -> tuple[list[Check], list[Draw]]:
    """Every sheet's rows, and the draws behind them. Without `find_draws`, rows hold their answers."""
    checks: list[Check] = []
    draws: list[Draw] = []
    for file in sheet_files(source, "spot_check", origin, date):
        roles = ["actual", "id" if find_draws else "predicted"]
        rows = sheet_rows(source, "spot_check", origin, file, roles, inputs)
        if find_draws:
            marks = {row.ref or references.reference(row.id) for row in rows if not row.is_blank}
            found = find_draws(Path(file.location), marks)
            draws += [draw for draw in found if draw not in draws]
            drawn = {references.reference(item): item for item in drawn_ids(found)}
            rows = [row if row.is_blank else _identified(row, drawn) for row in rows]
        checks += rows
    return checks, draws


def drawn_ids(draws: Sequence[Draw]) -> list[str]:
    """Of all these rounds."""
    return [item for draw in draws for stratum in draw.strata for item in stratum.ids]


def sheet_files(
    source: SpotCheck | Corrections, section: str, origin: Origin, date: dt.date
) -> Sequence[File]:
    """The files that this section of the config names, once its reading keys are known to suit them."""
    files = find_files(source, section, origin, date)
    require_used_keys(source, source.model_fields_set, files, section, origin)
    return files


def sheet_rows(
    source: SpotCheck | Corrections, section: str, origin: Origin, file: File, roles: list[str],
    inputs: list[Input],
) -> list[Check]:  # fmt: skip
    """One sheet's rows, with these roles and any id and ref. The file is added to `inputs`."""
    names = {role: getattr(source.columns, role, None) or role for role in ("actual", "predicted", "id")}
    judge = naming(names[role] for role in roles)

    def choose(table: Table) -> list[int]:
        if "id" not in roles and (source.columns.id or table.find("id") is not None):
            roles.append("id")
        columns: dict[str, Key] = {names[role]: (section, "columns", role) for role in roles}
        found = locate(table, columns, origin)
        if len(set(found)) < len(roles):
            message = f"{' and '.join(roles)} must each have a column of their own. Check the names."
            raise origin.error((section, "columns"), message)
        if (ref := table.find(references.COLUMN)) is not None and ref not in found:
            roles.append("ref")
            found.append(ref)
        return found

    checks = []
    for table, place, row in whole_rows(file, section, source, judge, choose, inputs):
        cells = dict(zip(roles, row, strict=True))
        ref = references.as_reference(cells.get("ref", ""))
        checks.append(Check(cells.get("id", ""), ref, cells["actual"], cells.get("predicted"), table, place))
    ids = as_ids(pa.array([check.id for check in checks], pa.string())).to_pylist()
    return [replace(check, id=item) for check, item in zip(checks, ids, strict=True)]


def _identified(check: Check, drawn: dict[str, str]) -> Check:
    """The row with its id as it was drawn. `drawn` is by reference, and empty without a draw record."""
    own = references.reference(check.id)
    if check.ref and check.ref != own:
        return replace(check, id=_restored(check, drawn), drawn=True)
    if not check.id:
        raise check.error("this row has an answer but no id. Restore the id, or remove the row.")
    if drawn and own not in drawn:
        like = [
            item
            for item in drawn.values()
            if item.lower() == check.id.lower() or references.same_number(item, check.id)
        ]
        hint = f" A spreadsheet may have made it out of {listing(like, 3)}." if like else ""
        raise check.error(
            f"the id {quoted(check.id)} was not drawn.{hint} Restore the id as it was first written. "
            "Remove a row that was added: items picked by hand would bias the estimates."
        )
    return replace(check, drawn=bool(drawn))


def _restored(check: Check, drawn: dict[str, str]) -> str:
    if not drawn:
        raise check.error(
            f"the id {quoted(check.id)} is not as it was drawn; a spreadsheet may have changed it. "
            "Put the sheet's .draw.json beside it, which restores the ids."
        )
    item = drawn.get(check.ref, "")
    if not references.may_have_become(item, check.id, drawn):
        raise check.error(f"the id {quoted(check.id)} {references.mismatch(check.ref)}")
    return item
