"""A ready confusion matrix to the cells of a Tally."""

import datetime as dt
from dataclasses import replace

import numpy as np
import pyarrow as pa

from reportgen import limits
from reportgen.config import Config
from reportgen.config.sources import Matrix
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest.clean.labels import Labels, folded, spelling
from reportgen.ingest.formats import require_used_keys
from reportgen.ingest.formats.table import loose
from reportgen.ingest.matrix.crosstab import AXES, NO_ANSWER_NAMES, UNLABELLED, Crosstab, read_crosstab
from reportgen.ingest.sources.files import find_files
from reportgen.tally import NO_ANSWER, Input, Tallier, Tally

BLANKS = {"(blank)", "(空白)"}  # a pivot table's name for empty cells, on either axis


def read_matrix(config: Config, labels: Labels, date: dt.date, inputs: list[Input]) -> Tally:
    source = config.matrix
    assert source
    if source.header_row == "none":
        message = "a matrix needs its labels in a header row. Add them."
        raise config.origin.error(("matrix", "header_row"), message)
    files = find_files(source, "matrix", config.origin, date)
    require_used_keys(source, source.model_fields_set, files, "matrix", config.origin)
    tallier = Tallier()
    for file in files:
        sheet = read_crosstab(file, source, labels, inputs)
        notes = tallier.notes
        notes["file", "matrix", file.name] += inputs[-1].rows
        notes["rows", "totals"] += sheet.left_out
        notes.update({("skipped", "matrix", cause): n for cause, n in sheet.table.skipped.items() if n})
        if _row_axis(sheet.corner) not in (None, source.rows):
            notes["other_way_round", sheet.corner[:80], source.rows] += 1
        _count(config, source, _without_blank_truth(sheet, source, tallier), labels, tallier)
    return tallier.tally()


def _row_axis(corner: str) -> str | None:
    """What the corner says that the rows are. In `actual \\ predicted`, the rows come first."""
    named = [axis for axis, word in AXES.items() if word.search(corner.partition("\\")[0])]
    return named[0] if len(named) == 1 else None


def _without_blank_truth(sheet: Crosstab, source: Matrix, tallier: Tallier) -> Crosstab:
    by_row = source.rows == "actual"
    names = sheet.rows if by_row else sheet.columns
    kept = [n for n, name in enumerate(names) if folded(name) not in BLANKS]
    if len(kept) == len(names):
        return sheet
    counts = sheet.counts.take(kept, 0 if by_row else 1)
    tallier.notes["items", "no_truth"] += int(sheet.counts.sum() - counts.sum())
    if not by_row:
        return replace(sheet, counts=counts, columns=[names[n] for n in kept])
    tallier.notes["rows", "no_truth"] += len(names) - len(kept)
    return replace(
        sheet, counts=counts, rows=[names[n] for n in kept], places=[sheet.places[n] for n in kept]
    )


def _count(config: Config, source: Matrix, sheet: Crosstab, labels: Labels, tallier: Tallier) -> None:
    by_row = source.rows == "actual"
    actual, predicted = (sheet.rows, sheet.columns) if by_row else (sheet.columns, sheet.rows)
    counts = sheet.counts if by_row else sheet.counts.T
    occurs = counts.sum(axis=1) > 0
    if not labels.listed and not set(map(folded, actual)) & set(map(folded, predicted)):
        raise InputError(
            f"{sheet.table.name}: the rows ({listing(sheet.rows, 5)}) and the columns "
            f"({listing(sheet.columns, 5)}) share no label. {UNLABELLED} If the two are only spelt "
            "differently, list `classes` with `aliases`."
        )
    # A class that really occurs may be called "abstain", as in a table of votes.
    truths = {folded(text) for text, is_real in zip(actual, occurs, strict=True) if is_real}
    silent = {folded(text) for text in (*actual, *predicted) if loose(text) in NO_ANSWER_NAMES}
    silent -= truths & set(map(folded, predicted))
    silent |= BLANKS | set(map(folded, source.abstain))
    keys = {
        role: _keys(sheet, axis, role, labels, silent, tallier)
        for role, axis in (("actual", actual), ("predicted", predicted))
    }
    for text, key, is_real in zip(actual, keys["actual"], occurs, strict=True):
        if is_real and key == NO_ANSWER:
            raise config.origin.error(
                ("matrix", "rows"),
                f"in {sheet.table.name}, {quoted(text)} is on the side of the truth, but only a prediction "
                "can be no answer. The matrix is probably the other way round: change `rows`.",
            )
    at = np.nonzero(counts)
    sides = {role: pa.array(keys[role], pa.string()).take(at[n]) for n, role in enumerate(keys)}
    tallier.add("cells", pa.table(sides | dict.fromkeys(("items", "w", "w2"), counts[at])))
    unanswered = counts[:, [key == NO_ANSWER for key in keys["predicted"]]]
    tallier.notes["rows", "judged"] += len(sheet.rows)
    tallier.notes["items", "judged"] += int(counts.sum())
    tallier.notes["unanswered", "declined"] += int(unanswered.sum())


def _keys(
    sheet: Crosstab, axis: list[str], role: str, labels: Labels, silent: set[str], tallier: Tallier
) -> list[str]:
    keys, seen = [], set()
    for n, text in enumerate(axis):
        key = NO_ANSWER if folded(text) in silent and not labels.lists(text) else labels.key(text)
        problem = None
        if not text:
            problem = "there are counts without a label. Name their class, or write `no answer`."
        elif len(text) > limits.LABEL_LENGTH:
            problem = f"a label may have {limits.LABEL_LENGTH:,} characters at most. Shorten it."
        elif text in seen:
            problem = f"{quoted(text)} is there twice. Merge the two."
        elif key is None:
            hint = suggestion(text, [spec.label for spec in labels.listed], "classes")
            problem = f"{quoted(text)} is not one of `classes`. {hint} Add it there, or to `abstain`."
        if problem or key is None:
            if axis is sheet.rows:
                raise sheet.table.error(sheet.places[n], str(problem))
            raise InputError(f"{sheet.table.name}, in the header: {problem}")
        seen.add(text)
        keys.append(key)
        if key:
            tallier.notes["spelling", role, key, spelling(text)] += 1
    return keys
