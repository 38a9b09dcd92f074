"""Sheets of mended labels: what they say of each item, and whether that fits the rows that were counted."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from reportgen import references
from reportgen.config import corrections
from reportgen.config.origin import Origin
from reportgen.errors import listing, quoted, suggestion
from reportgen.ingest.clean.ids import joinable
from reportgen.ingest.clean.labels import Labels, folded, spelling
from reportgen.ingest.clean.numbers import BadNumber
from reportgen.ingest.clean.sets import labels_of, set_text
from reportgen.ingest.plan.model import Mended
from reportgen.ingest.spot_check.choices import Choices
from reportgen.ingest.spot_check.sheets import Check, sheet_files, sheet_rows
from reportgen.tally import NO_TRUTH, UNDECIDED, Input, Tally


class Correction(NamedTuple):
    row: Check
    id: str | None  # None if a spreadsheet changed it, so that only the row's ref tells the item
    truth: str  # a class's key or the text of a set, NO_TRUTH or UNDECIDED


class Corrections:
    """One for each item that has a filled cell. `no_truth` are the folded values that mean no truth.

    With a `separator`, a cell holds the item's whole set of labels.
    """

    def __init__(
        self,
        source: corrections.Corrections,
        labels: Labels,
        no_truth: Collection[str],
        separator: str | None,
    ) -> None:
        self.source, self.choices, self.no_truth = source, Choices(labels), no_truth
        self.separator = separator
        self.by_item: dict[str, Correction] = {}
        self.refs: set[str] = set()  # of every row, filled or not

    def read(self, origin: Origin, date: dt.date, inputs: list[Input]) -> Mended:
        """Read every sheet, for the plan. The files are added to `inputs`."""
        for file in sheet_files(self.source, "corrections", origin, date):
            rows = sheet_rows(self.source, "corrections", origin, file, ["actual", "id"], inputs)
            self.refs.update(row.ref for row in rows)
            filled = [row for row in rows if spelling(row.actual)]
            ids = joinable(pa.array([row.id for row in filled], pa.string())).to_pylist()
            for row, item in zip(filled, ids, strict=True):
                self._add(row, item)
        every = self.by_item.values()
        return Mended(
            pa.array([correction.id for correction in every], pa.string()),
            pa.array([None if correction.id else correction.row.ref for correction in every], pa.string()),
            pa.array([correction.truth for correction in every], pa.string()),
        )

    def _add(self, row: Check, item: str) -> None:
        is_changed = bool(row.ref) and row.ref != references.reference(row.id)
        if not (item or is_changed):
            raise row.error("this row has a label but no id. Restore the id, or remove the row.")
        later = Correction(row, None if is_changed else item, self._truth(row))
        mark = row.ref if is_changed else references.reference(item)
        earlier = self.by_item.setdefault(mark, later)
        if earlier.truth == UNDECIDED:
            self.by_item[mark] = later
        elif later.truth not in (earlier.truth, UNDECIDED):
            first = earlier.row
            raise row.error(
                f"the id {quoted(row.id)} is corrected to {quoted(row.actual)} here, but to "
                f"{quoted(first.actual)} in {first.table.name}, {first.table.unit} {first.place}. "
                "Settle which is right, and empty the other cell."
            )

    def _truth(self, row: Check) -> str:
        texts = self._labels(row)
        if any(folded(text) in self.no_truth and not self.choices.labels.lists(text) for text in texts):
            return NO_TRUTH
        if self.choices.is_cannot_tell(row.actual):
            return UNDECIDED
        keys = [self._key(row, text) for text in texts]
        return set_text(keys) if self.separator else keys[0]

    def _labels(self, row: Check) -> list[str]:
        try:
            return (
                labels_of(row.actual, self.separator, self.choices.labels) if self.separator else [row.actual]
            )
        except BadNumber as error:
            raise row.error(f"{error}.") from None

    def _key(self, row: Check, text: str) -> str:
        if len(keys := self.choices.meanings(text)) != 1:
            raise row.error(self.choices.no_one_class(text, keys, "cannot tell") + self._how_to_write())
        return keys[0]

    def _how_to_write(self) -> str:
        return (
            f" Put `{self.separator}` between labels, and write `[]` for no label." if self.separator else ""
        )

    def require_fit(self, tally: Tally, planned: Collection[str], is_spot_check: bool) -> None:
        """Refuse a correction that found no one item, or names no class. `planned` have scores or so."""
        every = list(self.by_item.values())
        found = [row for piece in tally.corrected for row in piece.to_pylist()]
        times = Counter(item["correction"] for item in found)
        self._require_classes(tally, planned, [every[n] for n in sorted(times)])
        for item in sorted(found, key=lambda item: item["correction"]):
            correction = every[item["correction"]]
            for fault in self._faults(correction, item, times[item["correction"]], is_spot_check):
                raise correction.row.error(f"the id {quoted(correction.row.id)} {fault}")
        missing = [correction.row for n, correction in enumerate(every) if n not in times]
        if missing and self.source.unmatched == "error":
            raise missing[0].error(_unknown(missing))
        tally.pairings["unknown_correction"] += len(missing)

    def _require_classes(self, tally: Tally, planned: Collection[str], used: Sequence[Correction]) -> None:
        """Where `classes` is not listed, a slip of the pen would otherwise become a class."""
        if self.choices.labels.listed:
            return
        known = {key: key for key in planned} | {key: text for _, key, text in sorted(tally.spellings)}
        for row, _, truth in used:
            for text in self._labels(row) if truth not in (NO_TRUTH, UNDECIDED) else ():
                if self._key(row, text) not in known:
                    hint = suggestion(text, sorted(known.values()), "classes")
                    raise row.error(
                        f"{quoted(text)} is not a class. {hint} Write one of them, or `cannot tell`; "
                        f"if it is a new class, list all of `classes`.{self._how_to_write()}"
                    )

    def _faults(
        self, correction: Correction, item: dict[str, object], times: int, is_spot_check: bool
    ) -> Iterator[str]:
        row, is_class = correction.row, correction.truth not in (NO_TRUTH, UNDECIDED)
        if correction.id is None and not references.may_have_become(str(item["id"]), row.id, self.refs):
            yield references.mismatch(row.ref)
        if times > 1:
            yield "is in the predictions more than once. Give each item its own id."
        if is_spot_check and (item["recorded"] in (NO_TRUTH, UNDECIDED) or correction.truth == NO_TRUTH):
            yield (
                "would join or leave the checked items, and items picked by hand would bias the estimates. "
                "Empty this cell; if the item was drawn, change it on the spot-check sheet."
            )
        if is_class and not item["has_weight"]:
            yield "has no weight, since the truth files lack it. Add it there, with its weight."


def _unknown(rows: Sequence[Check]) -> str:
    others = f", nor {'are' if rows[2:] else 'is'} {listing((row.id for row in rows[1:]), 3)}" * (
        len(rows) > 1
    )
    is_number = references.same_number(rows[0].id, rows[0].id)
    hint = " A spreadsheet may have dropped its leading zeros or its last digits." * is_number
    return (
        f"the id {quoted(rows[0].id)} is not in the predictions{others}.{hint} Check that the sheet "
        "belongs to these files; if it also serves others, set `unmatched: ignore` under `corrections`."
    )
