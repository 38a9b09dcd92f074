"""A ready confusion matrix to the cells of a Tally."""

import datetime as dt
from collections import Counter
from dataclasses import replace

import numpy as np

from reportgen import limits
from reportgen.config.origin import Origin
from reportgen.config.sources import Matrix
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.headers import loose
from reportgen.ingest.clean.labels import Labels, folded, same_booleans, spelling
from reportgen.ingest.formats import require_used_keys
from reportgen.ingest.matrix.crosstab import read_crosstab
from reportgen.ingest.matrix.layouts import NO_ANSWER_NAMES, UNLABELLED, Crosstab, row_axis
from reportgen.ingest.sources.files import find_files
from reportgen.tally import NO_ANSWER, Input, Tally, Warning

BLANKS = {"(blank)", "(空白)"}  # a pivot table's name for empty cells, on either axis


def read_matrix(
    source: Matrix,
    origin: Origin,
    labels: Labels,
    date: dt.date,
    inputs: list[Input],
    warnings: list[Warning],
) -> Tally:
    """The sum of the matrices that `source` names. The files are added to `inputs`."""
    if source.header_row == "none" and source.labels != "none":
        message = "a matrix needs its labels in a header row. For bare counts, set `matrix.labels: none`."
        raise origin.error(("matrix", "header_row"), message)
    files, tally = find_files(source, "matrix", origin, date), Tally()
    require_used_keys(source, source.model_fields_set, files, "matrix", origin)
    warnings += files.warnings
    for file in files:
        sheet = read_crosstab(file, source, labels, inputs, source.labels)
        warnings += sheet.table.warnings
        tally.rows["totals"] += sheet.left_out
        tally.skipped.update(sheet.table.skipped)
        if row_axis(sheet.corner) not in (None, source.rows) and "matrix_rows" not in dict(warnings):
            warnings.append(("matrix_rows", {"text": sheet.corner[:80], "rows": source.rows}))
        _count(origin, source, _without_blank_truth(sheet, source, tally), labels, tally)
    return tally


def _without_blank_truth(sheet: Crosstab, source: Matrix, tally: Tally) -> Crosstab:
    by_row = source.rows == "actual"
    names = sheet.rows if by_row else sheet.columns
    kept = [n for n, name in enumerate(names) if folded(name) not in BLANKS]
    if len(kept) == len(names):
        return sheet
    counts = sheet.counts.take(kept, 0 if by_row else 1)
    tally.items["no_truth"] += int(sheet.counts.sum() - counts.sum())
    if not by_row:
        return replace(sheet, counts=counts, columns=[names[n] for n in kept])
    tally.rows["no_truth"] += len(names) - len(kept)
    return replace(
        sheet, counts=counts, rows=[names[n] for n in kept], places=[sheet.places[n] for n in kept]
    )


def _count(origin: Origin, source: Matrix, sheet: Crosstab, labels: Labels, tally: Tally) -> None:
    by_row = source.rows == "actual"
    actual, predicted = (sheet.rows, sheet.columns) if by_row else (sheet.columns, sheet.rows)
    counts = sheet.counts if by_row else sheet.counts.T
    occurs = counts.sum(axis=1) > 0
    sides = (
        set(map(folded, actual)),
        {folded(text) for text in predicted if loose(text) not in NO_ANSWER_NAMES},
    )
    if not (labels.listed or sides[0] & set(map(folded, predicted)) or same_booleans(*sides)):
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
        role: _keys(sheet, axis, role, labels, silent, tally)
        for role, axis in (("actual", actual), ("predicted", predicted))
    }
    for text, key, is_real in zip(actual, keys["actual"], occurs, strict=True):
        if is_real and key == NO_ANSWER:
            raise origin.error(
                ("matrix", "rows"),
                f"in {sheet.table.name}, {quoted(text)} is on the side of the truth, but only a prediction "
                "can be no answer. The matrix is probably the other way round: change `rows`.",
            )
    cells = Counter[tuple[str, str]]()
    for row, column in zip(*np.nonzero(counts), strict=True):
        cells[keys["actual"][row], keys["predicted"][column]] += int(counts[row, column])
    tally.add_cells(cells)
    unanswered = counts[:, [key == NO_ANSWER for key in keys["predicted"]]]
    tally.rows["judged"] += len(sheet.rows)
    tally.items["judged"] += int(counts.sum())
    tally.no_answers["declined"] += int(unanswered.sum())


def _keys(
    sheet: Crosstab, axis: list[str], role: str, labels: Labels, silent: set[str], tally: Tally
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
            tally.spellings[role, key, spelling(text)] += 1
    return keys
