"""A filled-in spot-check sheet, set against the predictions that it was drawn from."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from reportgen.config import Config
from reportgen.config.origin import Key
from reportgen.errors import InputError, quoted, suggestion
from reportgen.ingest.files import File, find_files
from reportgen.ingest.formats.table import Table, loose, naming
from reportgen.ingest.labels import Labels, folded, spelling
from reportgen.ingest.matrices import NO_ANSWER_NAMES
from reportgen.ingest.sides import locate
from reportgen.ingest.small import whole_rows
from reportgen.tally import NO_ANSWER, Draw, Input, Tallier, Tally

CANNOT_TELL = {"cannottell", "can'ttell", "can’ttell", "无法判断"}
REFERENCE = "ref"

# Given a sheet and its ids, the records of the draws that it came from.
FindDraws = Callable[[Path, set[str]], Sequence[Draw]]


@dataclass(frozen=True)
class Check:
    id: str
    actual: str  # as written
    predicted: str | None
    table: Table
    place: int

    def error(self, message: str) -> InputError:
        return self.table.error(self.place, message)


def reference(item: str) -> str:
    """A stand-in for an id that a spreadsheet would not keep, and that none takes for a number."""
    return "r" + hashlib.sha256(item.encode()).hexdigest()[:12]


def read_checks(
    config: Config, date: dt.date, inputs: list[Input], find_draws: FindDraws
) -> tuple[list[Check], list[Draw]]:
    source = config.spot_check
    assert source
    checks: list[Check] = []
    draws: list[Draw] = []
    for file in find_files(source, "spot_check", config.origin, date):
        rows = _rows(config, file, inputs)
        ids = {text for check, ref in rows for text in (check.id, ref)}
        own = find_draws(Path(file.location), ids) if config.predictions else []
        draws += [draw for draw in own if draw not in draws]
        drawn = {item for draw in own for stratum in draw.strata for item in stratum.ids}
        by_reference = {reference(item): item for item in drawn}
        for check, ref in rows:
            item = (
                by_reference[ref]
                if ref in by_reference and _is_mangled(check.id, by_reference[ref])
                else check.id
            )
            if own and item not in drawn:
                raise check.error(
                    f"the id {quoted(item)} was not drawn. Restore it from the sheet as it was first written."
                )
            checks.append(Check(item, check.actual, check.predicted, check.table, check.place))
    return checks, draws


def _rows(config: Config, file: File, inputs: list[Input]) -> list[tuple[Check, str]]:
    source = config.spot_check
    assert source
    names = {role: getattr(source.columns, role) or role for role in ("actual", "predicted", "id")}
    roles = ["actual", "id" if config.predictions else "predicted"]

    def choose(table: Table) -> list[int]:
        if "id" not in roles and (source.columns.id or table.find("id") is not None):
            roles.append("id")
        columns: dict[str, Key] = {names[role]: ("spot_check", "columns", role) for role in roles}
        found = locate(table, columns, config.origin)
        if (ref := table.find(REFERENCE)) is not None:
            roles.append(REFERENCE)
            found.append(ref)
        return found

    rows = []
    for table, place, row in whole_rows(
        file, "spot_check", source, naming(names[role] for role in roles), choose, inputs
    ):
        cells = dict(zip(roles, row, strict=True))
        check = Check(spelling(cells.get("id", "")), cells["actual"], cells.get("predicted"), table, place)
        rows.append((check, cells.get(REFERENCE, "").strip()))
    return rows


def _is_mangled(written: str, drawn: str) -> bool:
    """Whether a spreadsheet could have made one of the other: 007 to 7, 19 digits to 1.23E+18, 1-2 to a date."""
    if written.removeprefix("'").lower() == drawn.lower():
        return True
    try:
        return abs(float(written.replace(",", ".")) - float(drawn)) <= 1e-2 * abs(float(drawn)) * (
            "e" in written.lower() or 1e-12
        )
    except ValueError:
        return (
            any(mark in drawn for mark in "-/:")
            and drawn[0].isdigit()
            and any(each.isdigit() for each in written)
        )


def stated_population(config: Config, labels: Labels, tallier: Tallier) -> dict[str, int]:
    assert config.spot_check and config.spot_check.population
    population: Counter[str] = Counter()
    for text, size in config.spot_check.population.items():
        key = _stratum(text, config, labels)
        if key is None:
            hint = suggestion(text, [spec.label for spec in labels.listed], "classes")
            raise config.origin.error(
                ("spot_check", "population", text), f"{quoted(text)} is not a class. {hint}"
            )
        population[key] += size
        if key:
            tallier.notes["spelling", "predicted", key, spelling(text)] += 1
    return dict(population)


def _stratum(text: str, config: Config, labels: Labels) -> str | None:
    silent = map(folded, config.matrix.abstain if config.matrix else ())
    if not labels.lists(text) and (
        not text.strip() or loose(text) in NO_ANSWER_NAMES or folded(text) in silent
    ):
        return NO_ANSWER
    return labels.key(text)


def counted_population(tally: Tally, draws: Sequence[Draw], config: Config) -> dict[str, int]:
    """Stratum sizes from the prediction files, which must be as they were at each draw."""
    now = {row["predicted"]: (int(row["items"]), row["hash"]) for row in tally.tables["strata"].to_pylist()}
    for draw in draws:
        # By size and hash alone, so that naming or listing the classes afterwards changes nothing.
        if sorted(now.values()) != sorted((stratum.size, int(stratum.hash, 16)) for stratum in draw.strata):
            before, after = (
                sum(stratum.size for stratum in draw.strata),
                sum(size for size, _ in now.values()),
            )
            change = (
                f"{before:,} items then, {after:,} now" if before != after else "some ids or answers differ"
            )
            raise config.origin.error(
                ("predictions", "files"),
                f"the predictions have changed since the sample was drawn ({change}). Restore the files and "
                "settings that it was drawn from, or draw a new sample.",
            )
    return {key: size for key, (size, _) in now.items()}


def tally_checks(
    config: Config, labels: Labels, checks: Sequence[Check], draws: Sequence[Draw], tallier: Tallier
) -> None:
    """Add the checked items' cells, and what became of the sheet's other rows."""
    found = tallier.tally().tables.get("found")
    strata: dict[str, str | None] = {}
    for row in found.to_pylist() if found else ():
        strata[row["id"]] = None if row["id"] in strata or row["items"] > 1 else row["predicted"]
    names = {folded(spec.name): spec.label for spec in labels.listed if spec.name}
    answers: dict[str, tuple[Check, str, str]] = {}
    for n, check in enumerate(checks):
        stratum = (
            _stratum(check.predicted, config, labels) if check.predicted is not None else strata.get(check.id)
        )
        if stratum is None:
            raise check.error(_unplaced(check, strata))
        fate, actual = _answer(check, labels, names, tallier)
        item = check.id or f"\0{n}"
        earlier = answers.get(item)
        if (
            earlier
            and actual
            and earlier[1] not in ("unfilled", "cannot_tell")
            and earlier[1:] != (f"={actual}", stratum)
        ):
            raise check.error(
                f"the id {quoted(check.id)} is {quoted(check.actual)} here, but {quoted(earlier[0].actual)} in "
                f"{earlier[0].table.name}, {earlier[0].table.unit} {earlier[0].place}. Settle which is right."
            )
        tallier.notes["rows", "checked_twice"] += earlier is not None
        if not earlier or actual or earlier[1] == "unfilled":
            answers[item] = check, f"={actual}" if actual else fate, stratum
    for item in (
        item for draw in draws for stratum in draw.strata for item in stratum.ids if item not in answers
    ):
        tallier.notes["blank", "unfilled", strata.get(item) or NO_ANSWER] += 1
        tallier.notes["join", "added"] += 1
        tallier.notes["rows", "unfilled"] += 1
    cells: Counter[tuple[str, str]] = Counter()
    for _, fate, stratum in answers.values():
        if fate.startswith("="):
            cells[fate[1:], stratum] += 1
            tallier.notes["rows", "unanswered"] += stratum == NO_ANSWER
        else:
            tallier.notes["blank", fate, stratum] += 1
        tallier.notes["rows", "judged" if fate.startswith("=") else fate] += 1
    sums = dict.fromkeys(("items", "w", "w2"), pa.array(list(cells.values()), pa.float64()))
    sides = {
        name: pa.array([cell[n] for cell in cells], pa.string())
        for n, name in enumerate(("actual", "predicted"))
    }
    tallier.add("cells", pa.table(sides | sums))


def _unplaced(check: Check, strata: dict[str, str | None]) -> str:
    if check.predicted is not None:
        return f"{quoted(check.predicted)} is not one of `classes`. Mend it, or list it there."
    if check.id in strata:
        return f"the id {quoted(check.id)} is in the predictions more than once. Give each item its own id."
    return (
        f"the id {quoted(check.id)} is not in the predictions. Check that the sheet belongs to these files."
    )


def _answer(check: Check, labels: Labels, names: dict[str, str], tallier: Tallier) -> tuple[str, str]:
    """What became of the row, and its true class's key if it has one."""
    text = check.actual
    if not spelling(text):
        return "unfilled", ""
    if loose(text) in CANNOT_TELL and not labels.lists(text):
        return "cannot_tell", ""
    key = labels.key(text) or names.get(folded(text))
    if key is None:
        hint = suggestion(text, [spec.label for spec in labels.listed], "classes")
        raise check.error(f"{quoted(text)} is not a class. {hint} Write one of them, or `cannot tell`.")
    tallier.notes["spelling", "actual", key, spelling(text)] += 1
    return "judged", key


def require_enough_items(config: Config, tally: Tally, population: dict[str, int]) -> None:
    checked: Counter[str] = Counter({stratum: 0 for _, stratum in tally.noted("blank")})
    for cell in tally.tables["cells"].to_pylist():
        checked[cell["predicted"]] += int(cell["items"])
    for key, n in checked.items():
        name = quoted(key) if key else "`no answer`"
        if n and key not in population:
            raise config.origin.error(
                ("spot_check", "population"),
                f"{n:,} checked items were called {name}. Add how many there are in all.",
            )
        if n > population.get(key, 0):
            raise config.origin.error(
                ("spot_check", "population"),
                f"{n:,} items called {name} were checked, but there are only {population[key]:,}. "
                "Mend the population, or remove the repeated checks.",
            )
