"""What the sheets say of each item, set against the answers that the items were drawn from."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from reportgen.config.origin import Origin
from reportgen.errors import quoted
from reportgen.headers import loose
from reportgen.ingest.clean.labels import Labels, folded, spelling
from reportgen.ingest.matrix.crosstab import NO_ANSWER_NAMES
from reportgen.ingest.spot_check.choices import Choices
from reportgen.ingest.spot_check.sheets import Check, drawn_ids
from reportgen.tally import NO_ANSWER, NO_TRUTH, UNDECIDED, Draw, Fate, Tally


class Finding(NamedTuple):
    fate: Fate
    actual: str  # the class's key, if judged
    stratum: str | None  # None where the prediction files say
    check: Check

    @property
    def truth(self) -> str:
        """Its `actual` in the tally."""
        return UNDECIDED if self.fate == "cannot_tell" else self.actual


class Findings:
    """One for each item that the sheets name. `abstain` are a matrix's own words for no answer."""

    def __init__(
        self, checks: Sequence[Check], labels: Labels, abstain: Sequence[str], origin: Origin
    ) -> None:
        self.choices, self.abstain, self.origin = Choices(labels), set(map(folded, abstain)), origin
        self.tally = Tally()
        self.by_id: dict[str | int, Finding] = {}
        for n, check in enumerate(checks):
            if check.is_blank:
                self.tally.skipped["empty"] += 1
                continue
            finding = self._finding(check)
            if finding.actual:
                self.tally.spellings["actual", finding.actual, spelling(check.actual)] += 1
            if earlier := self.by_id.get(check.id):
                self.tally.rows["checked_twice"] += 1
                finding = _reconciled(earlier, finding)
            self.by_id[check.id or n] = finding
        for table in {check.table for check in checks}:
            self.tally.skipped.update(table.skipped)

    def truths(self, draws: Sequence[Draw]) -> dict[str, str]:
        """Each id that was drawn or is on a sheet, to its class's key or no truth."""
        checked = {found.check.id: found.truth for found in self.by_id.values()}
        return dict.fromkeys(drawn_ids(draws), NO_TRUTH) | checked

    def against_predictions(self, counted: Tally, draws: Sequence[Draw]) -> dict[str, int]:
        """Account for the sheets' rows, which were counted with the predictions. Gives the strata's sizes."""
        population = _counted_population(counted, draws, self.origin)
        strata: dict[str, str | None] = {}  # None if the predictions hold that id more than once
        for row in counted.found.rows():
            strata[row["id"]] = None if row["id"] in strata or row["items"] > 1 else row["predicted"]
        for found in self.by_id.values():
            self._account(found.fate, _stratum(found.check, strata))
        for deleted in set(drawn_ids(draws)) - self.by_id.keys():
            self._account("unfilled", strata.get(deleted) or NO_ANSWER)
            self.tally.pairings["added"] += 1
        return population

    def against_population(self, stated: dict[str, int], matrix: Tally) -> dict[str, int]:
        """Count the sheets' cells, and the items that were not checked. Gives the strata's sizes."""
        population, cells = self._stated_population(stated), Counter[tuple[str, str]]()
        for found in self.by_id.values():
            self._account(found.fate, found.stratum or NO_ANSWER)
            cells[found.truth, found.stratum or NO_ANSWER] += 1
        sampled = Counter(found.stratum or NO_ANSWER for found in self.by_id.values())
        for cell in matrix.cells.rows():
            sampled[cell["predicted"]] += int(cell["items"])
        _require_enough_items(sampled, population, self.origin)
        cells.update({(NO_TRUTH, key): size - sampled[key] for key, size in population.items()})
        self.tally.add_cells(+cells)
        return population

    def _account(self, fate: Fate, stratum: str) -> None:
        self.tally.rows[fate] += 1
        if fate != "judged":
            self.tally.blanks[fate, stratum] += 1
        elif stratum == NO_ANSWER:
            self.tally.rows["unanswered"] += 1

    def _finding(self, check: Check) -> Finding:
        stratum = None
        if check.predicted is not None:
            if len(keys := self._strata_meant(check.predicted)) != 1:
                raise check.error(self.choices.no_one_class(check.predicted, keys))
            stratum = keys[0]
        if not spelling(check.actual):
            return Finding("unfilled", NO_TRUTH, stratum, check)
        if self.choices.is_cannot_tell(check.actual):
            return Finding("cannot_tell", NO_TRUTH, stratum, check)
        if len(keys := self.choices.meanings(check.actual)) != 1:
            raise check.error(self.choices.no_one_class(check.actual, keys, "cannot tell"))
        return Finding("judged", keys[0], stratum, check)

    def _stated_population(self, stated: dict[str, int]) -> dict[str, int]:
        population: dict[str, int] = {}
        for text, size in stated.items():
            place = ("spot_check", "population", text)
            # Everywhere in a config, a label comes before a name.
            keys = [text] if text in self.choices.in_full else self._strata_meant(text)
            if len(keys) != 1:
                raise self.origin.error(place, self.choices.no_one_class(text, keys))
            if (key := keys[0]) in population:
                raise self.origin.error(place, f"{quoted(text)} is an answer that is here twice. Keep one.")
            population[key] = size
            if key:
                self.tally.spellings["predicted", key, spelling(text)] += 1
        return population

    def _strata_meant(self, text: str) -> list[str]:
        is_silence = not spelling(text) or loose(text) in NO_ANSWER_NAMES or folded(text) in self.abstain
        return (
            [NO_ANSWER] if is_silence and not self.choices.labels.lists(text) else self.choices.meanings(text)
        )


def _stratum(check: Check, strata: dict[str, str | None]) -> str:
    if check.id not in strata:
        cause = "is not in the predictions. Check that the sheet belongs to these files"
    elif (stratum := strata[check.id]) is None:
        cause = "is in the predictions more than once. Give each item its own id"
    else:
        return stratum
    raise check.error(f"the id {quoted(check.id)} {cause}.")


def _counted_population(tally: Tally, draws: Sequence[Draw], origin: Origin) -> dict[str, int]:
    """Stratum sizes from the prediction files, which must be as they were at each draw."""
    now = {row["predicted"]: (int(row["items"]), f"{row['hash']:016x}") for row in tally.strata.rows()}
    for draw in draws:
        then = {stratum.label or NO_ANSWER: (stratum.size, stratum.hash) for stratum in draw.strata}
        # A stratum may have another label by now, since classes can be listed or renamed after a draw.
        relabelled = any(now.get(label, own) != own for label, own in then.items())
        if relabelled or sorted(now.values()) != sorted(then.values()):
            before, after = (sum(size for size, _ in side.values()) for side in (then, now))
            change = (
                "some ids or answers differ" if before == after else f"{before:,} items then, {after:,} now"
            )
            raise origin.error(
                ("predictions", "files"),
                f"the predictions have changed since the sample was drawn on {draw.date} ({change}). "
                "Restore the files and settings that it was drawn from, or draw a new sample.",
            )
    return {key: size for key, (size, _) in now.items()}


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


def _require_enough_items(sampled: Counter[str], population: dict[str, int], origin: Origin) -> None:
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
        raise origin.error(("spot_check", "population"), message)
