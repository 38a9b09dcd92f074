"""A chunk's cells to clean columns, where the truth and the answers are sets of labels."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa

from reportgen.errors import quoted
from reportgen.ingest.clean.answers import Coded
from reportgen.ingest.clean.cells import Cleaner
from reportgen.ingest.clean.meanings import EMPTY
from reportgen.ingest.clean.sets import GAP, Listed, as_marks, labels_in, marks_of, set_texts
from reportgen.ingest.formats.table import Chunk, Table
from reportgen.ingest.plan.model import Answer, Mark
from reportgen.tally import Flags


class SetCleaner(Cleaner):
    def clean(self, table: Table, chunk: Chunk) -> dict[str, pa.Array]:
        columns = super().clean(table, chunk)
        if self.side.marks:
            columns["actual"] = self.marked(self.side.marks, "actual", self.side.no_truth)[0]
        return columns

    def field(self, field: str, name: str) -> pa.Array:
        is_truth = field in ("actual", "baseline_actual")
        return self.listed(name, field)[0] if is_truth else super().field(field, name)

    def answer(self, answer: Answer) -> dict[str, pa.Array]:
        scores = self.scores(answer) if answer.scores else None
        if answer.marks:
            sets, why = self.marked(answer.marks, answer.role, answer.abstain)
        elif answer.predicted:
            sets, why = self.listed(answer.predicted, answer.role)
        else:
            assert scores is not None
            lacking = np.isnan(scores[:, 0])
            rows, codes = np.nonzero(scores >= np.array(answer.cut_offs))
            sets, why = set_texts(rows, codes, list(answer.scores), lacking), _empty(lacking)
        columns = {answer.role: sets}
        if answer.role == "predicted":
            columns["why"] = why.array()
            columns |= self.score_columns(answer, scores) if scores is not None else {}
        return columns

    def listed(self, name: str, role: str) -> tuple[pa.Array, Coded]:
        """Each row's set, and why it has none. One label that is no class, such as `?`, voids its cell."""
        answer, labels = self.meanings[role].answer, self.plan.labels
        separator = answer.separator if answer else self.side.separator
        found: Listed = self.numbers(
            name, lambda cells: as_marks(labels_in(cells, separator, labels), labels)
        )
        meanings = self.meanings_of(name, role, found.texts, found.codes, found.rows)
        for n in (n for n, meaning in enumerate(meanings) if GAP in meaning.key):
            message = f"{quoted(found.texts[n])} holds a control character. Set `separator`, or remove it."
            raise self.error(int(found.rows[(found.codes == n).argmax()]), name, message)
        voids = np.array([not meaning.key and meaning is not EMPTY for meaning in meanings], bool)[
            found.codes
        ]
        why = np.zeros(len(self.places), np.int64)
        why[found.rows[voids]] = found.codes[voids] + 1
        lacking = why > 0 if answer else (why > 0) | np.asarray(self.cells[name].is_null())
        sets = set_texts(found.rows, found.codes, [meaning.key for meaning in meanings], lacking)
        return sets, Coded(why, ["", *(meaning.why for meaning in meanings)])

    def marked(self, marks: Sequence[Mark], role: str, unknown: frozenset[str]) -> tuple[pa.Array, Coded]:
        """The same, from a 0/1 column for each class."""
        values = np.array([self.numbers(mark.column, partial(marks_of, unknown=unknown)) for mark in marks])
        gaps = np.isnan(values)
        if (some := gaps.any(0) & ~gaps.all(0)).any():
            row, whole = int(some.argmax()), "no truth" if role == "actual" else "no answer"
            message = f"there is no 0 or 1 here. Give every class one, or none for {whole}."
            raise self.error(row, marks[int(gaps[:, row].argmax())].column, message)
        codes, rows = np.nonzero(values == 1)
        for mark, n in zip(marks, np.bincount(codes, minlength=len(marks)).tolist(), strict=True):
            self.tally.spellings[role, mark.key, mark.spelling] += n
        return set_texts(rows, codes, [mark.key for mark in marks], gaps[0]), _empty(gaps[0])


def _empty(lacking: Flags) -> Coded:
    return Coded(lacking.astype(np.int64), ["", "empty"])
