"""A filled-in spot-check sheet, set against the predictions that it was drawn from."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import pyarrow as pa

from reportgen import references
from reportgen.config import Config
from reportgen.config.origin import Key
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest.clean.labels import Labels, as_ids, folded, spelling
from reportgen.ingest.formats import require_used_keys
from reportgen.ingest.formats.table import Table, loose, naming
from reportgen.ingest.formats.whole_file import whole_rows
from reportgen.ingest.matrix.crosstab import NO_ANSWER_NAMES
from reportgen.ingest.plan.model import locate
from reportgen.ingest.sources.files import File, find_files
from reportgen.ingest.spot_check.choices import Choices
from reportgen.tally import NO_ANSWER, Draw, Input, Tallier, Tally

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


class Finding(NamedTuple):
    """What the sheets say of one item."""

    fate: Literal["unfilled", "cannot_tell", "judged"]
    actual: str  # the class's key, if judged
    stratum: str
    check: Check


def read_checks(
    config: Config, date: dt.date, inputs: list[Input], find_draws: FindDraws
) -> tuple[list[Check], list[Draw]]:
    source = config.spot_check
    assert source
    checks: list[Check] = []
    draws: list[Draw] = []
    files = find_files(source, "spot_check", config.origin, date)
    require_used_keys(source, source.model_fields_set, files, "spot_check", config.origin)
    for file in files:
        rows = _rows(config, file, inputs)
        if config.predictions:
            marks = {row.ref or references.reference(row.id) for row in rows if not row.is_blank}
            own = find_draws(Path(file.location), marks)
            draws += [draw for draw in own if draw not in draws]
            drawn = {references.reference(item): item for item in _drawn_ids(own)}
            rows = [row if row.is_blank else _identified(row, drawn) for row in rows]
        checks += rows
    return checks, draws


def _drawn_ids(draws: Sequence[Draw]) -> Iterator[str]:
    return (item for draw in draws for stratum in draw.strata for item in stratum.ids)


def _rows(config: Config, file: File, inputs: list[Input]) -> list[Check]:
    source = config.spot_check
    assert source
    names = {role: getattr(source.columns, role) or role for role in ("actual", "predicted", "id")}
    roles = ["actual", "id" if config.predictions else "predicted"]
    judge = naming(names[role] for role in roles)

    def choose(table: Table) -> list[int]:
        if "id" not in roles and (source.columns.id or table.find("id") is not None):
            roles.append("id")
        columns: dict[str, Key] = {names[role]: ("spot_check", "columns", role) for role in roles}
        found = locate(table, columns, config.origin)
        if len(set(found)) < len(roles):
            message = f"{' and '.join(roles)} must each have a column of their own. Check the names."
            raise config.origin.error(("spot_check", "columns"), message)
        if (ref := table.find(references.COLUMN)) is not None and ref not in found:
            roles.append("ref")
            found.append(ref)
        return found

    checks = []
    for table, place, row in whole_rows(file, "spot_check", source, judge, choose, inputs):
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
    is_another = references.reference(check.id) in drawn and not references.same_number(check.id, item)
    if is_another or not references.is_fragile(item):
        raise check.error(
            f"the id {quoted(check.id)} does not belong with the ref {quoted(check.ref)}. If some columns "
            "were sorted without the others, undo that; otherwise restore both as they were first written."
        )
    return item


def stated_population(config: Config, labels: Labels, tallier: Tallier) -> dict[str, int]:
    assert config.spot_check and config.spot_check.population
    choices, population = Choices(labels), {}
    for text, size in config.spot_check.population.items():
        place = ("spot_check", "population", text)
        # Everywhere in a config, a label comes before a name.
        keys = [text] if text in choices.in_full else _strata_meant(text, config, choices)
        if len(keys) != 1:
            raise config.origin.error(place, _no_one_class(text, keys, choices))
        if (key := keys[0]) in population:
            raise config.origin.error(place, f"{quoted(text)} is an answer that is here twice. Keep one.")
        population[key] = size
        if key:
            tallier.notes["spelling", "predicted", key, spelling(text)] += 1
    return population


def _strata_meant(text: str, config: Config, choices: Choices) -> list[str]:
    silent = map(folded, config.matrix.abstain if config.matrix else ())
    is_silence = not spelling(text) or loose(text) in NO_ANSWER_NAMES or folded(text) in silent
    return [NO_ANSWER] if is_silence and not choices.labels.lists(text) else choices.meanings(text)


def _no_one_class(text: str, keys: Collection[str], choices: Choices, otherwise: str = "no answer") -> str:
    if keys:
        in_full = listing(choices.in_full[key] for key in keys)
        return f"{quoted(text)} could mean more than one class. Write one of {in_full}."
    hint = suggestion(text, list(choices.offered().values()), "classes")
    return f"{quoted(text)} is not a class. {hint} Write one of them, or `{otherwise}`."


def counted_population(tally: Tally, draws: Sequence[Draw], config: Config) -> dict[str, int]:
    """Stratum sizes from the prediction files, which must be as they were at each draw."""
    now = {
        row["predicted"]: (int(row["items"]), f"{row['hash']:016x}")
        for row in tally.tables["strata"].to_pylist()
    }
    for draw in draws:
        then = {stratum.label or NO_ANSWER: (stratum.size, stratum.hash) for stratum in draw.strata}
        # A stratum may have another label by now, since classes can be listed or renamed after a draw.
        relabelled = any(now.get(label, own) != own for label, own in then.items())
        if relabelled or sorted(now.values()) != sorted(then.values()):
            before, after = (sum(size for size, _ in each.values()) for each in (then, now))
            change = (
                "some ids or answers differ" if before == after else f"{before:,} items then, {after:,} now"
            )
            raise config.origin.error(
                ("predictions", "files"),
                f"the predictions have changed since the sample was drawn on {draw.date} ({change}). "
                "Restore the files and settings that it was drawn from, or draw a new sample.",
            )
    return {key: size for key, (size, _) in now.items()}


def tally_checks(
    config: Config, labels: Labels, checks: Sequence[Check], draws: Sequence[Draw], tallier: Tallier
) -> None:
    """Add the checked items' cells, and what became of the sheet's other rows."""
    choices, notes, homes = Choices(labels), tallier.notes, _homes(tallier.tally())
    findings: dict[str | int, Finding] = {}
    for n, check in enumerate(checks):
        if check.is_blank:
            notes["skipped", "spot_check", "empty"] += 1
            continue
        finding = _finding(check, _stratum(check, homes, config, choices), choices)
        if finding.actual:
            notes["spelling", "actual", finding.actual, spelling(check.actual)] += 1
        if earlier := findings.get(check.id):
            notes["rows", "checked_twice"] += 1
            finding = _reconciled(earlier, finding)
        findings[check.id or n] = finding
    for table in {check.table for check in checks}:
        notes.update({("skipped", "spot_check", cause): n for cause, n in table.skipped.items() if n})

    cells: Counter[tuple[str, str]] = Counter()
    for fate, actual, stratum, _ in findings.values():
        notes["rows", fate] += 1
        if fate == "judged":
            cells[actual, stratum] += 1
            notes["rows", "unanswered"] += stratum == NO_ANSWER
        else:
            notes["blank", fate, stratum] += 1
    for deleted in set(_drawn_ids(draws)) - findings.keys():
        notes.update([("blank", "unfilled", homes.get(deleted) or NO_ANSWER), ("rows", "unfilled")])
        notes["join", "added"] += 1
    sides = {
        name: pa.array([cell[n] for cell in cells], pa.string())
        for n, name in enumerate(("actual", "predicted"))
    }
    sums = dict.fromkeys(("items", "w", "w2"), pa.array(list(cells.values()), pa.float64()))
    tallier.add("cells", pa.table(sides | sums))


def _homes(tally: Tally) -> dict[str, str | None]:
    """The stratum of each id that a sheet names; None if the predictions hold that id more than once."""
    homes: dict[str, str | None] = {}
    for row in tally.tables["found"].to_pylist() if "found" in tally.tables else ():
        homes[row["id"]] = None if row["id"] in homes or row["items"] > 1 else row["predicted"]
    return homes


def _stratum(check: Check, homes: dict[str, str | None], config: Config, choices: Choices) -> str:
    if check.predicted is not None:
        if len(keys := _strata_meant(check.predicted, config, choices)) != 1:
            raise check.error(_no_one_class(check.predicted, keys, choices))
        return keys[0]
    if check.id not in homes:
        raise check.error(
            f"the id {quoted(check.id)} is not in the predictions. "
            "Check that the sheet belongs to these files."
        )
    if (home := homes[check.id]) is None:
        raise check.error(
            f"the id {quoted(check.id)} is in the predictions more than once. Give each item its own id."
        )
    return home


def _finding(check: Check, stratum: str, choices: Choices) -> Finding:
    if not spelling(check.actual):
        return Finding("unfilled", "", stratum, check)
    if choices.is_cannot_tell(check.actual):
        return Finding("cannot_tell", "", stratum, check)
    if len(keys := choices.meanings(check.actual)) != 1:
        raise check.error(_no_one_class(check.actual, keys, choices, "cannot tell"))
    return Finding("judged", keys[0], stratum, check)


def _reconciled(earlier: Finding, later: Finding) -> Finding:
    """Of two rows for one id, the one that says more. They must not contradict each other."""
    first, second = earlier.check, later.check
    if earlier.stratum != later.stratum:
        clash = f"was called {quoted(second.predicted or '')} here, but {quoted(first.predicted or '')}"
    elif earlier.actual and later.actual and earlier.actual != later.actual:
        clash = f"is {quoted(second.actual)} here, but {quoted(first.actual)}"
    else:
        return later if later.actual or earlier.fate == "unfilled" else earlier
    raise second.error(
        f"the id {quoted(second.id)} {clash} in {first.table.name}, {first.table.unit} {first.place}. "
        "Settle which is right."
    )


def require_enough_items(config: Config, tally: Tally, population: dict[str, int]) -> None:
    sampled: Counter[str] = Counter()
    for (_, stratum), n in tally.noted("blank").items():
        sampled[stratum] += n
    for cell in tally.tables["cells"].to_pylist():
        sampled[cell["predicted"]] += int(cell["items"])
    for key, n in sorted(sampled.items()):
        name = quoted(key) if key else "`no answer`"
        if key not in population:
            message = (
                f"{name} is missing, but is the answer on {n:,} of the checks. Add how many items got it."
            )
        elif n > population[key]:
            message = (
                f"there are more checks of {name} ({n:,}) than items ({population[key]:,}). "
                "Mend the population, or remove the repeated checks."
            )
        else:
            continue
        raise config.origin.error(("spot_check", "population"), message)
