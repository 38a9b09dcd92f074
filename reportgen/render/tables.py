"""tables.xlsx: every class and every cell, as numbers that can be worked with."""

import datetime as dt
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reportgen.narrate import gate
from reportgen.narrate.digest import digest
from reportgen.narrate.sections.record import RATES
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, printable, width
from reportgen.render.workbooks import new_workbook
from reportgen.result import CLASS_RATES, Change, Estimate, Result

MOST_IN_A_GRID = 200  # more classes than this are listed only cell by cell
MOST_ROWS = 1_048_575


class Rate(float):
    """A number to be shown as a percentage."""


@dataclass(frozen=True)
class Worksheet:
    name: str
    header: Sequence[Sentence | str]
    rows: Iterable[Sequence[object]]


def tables_xlsx(result: Result) -> bytes:
    story, content = Story(result), io.BytesIO()
    with new_workbook(content, result.report.title, dt.date.fromisoformat(result.report.date)) as book:
        bold, rate = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "0.00%"})
        for table in _worksheets(story):
            rows = list(table.rows)
            for start in range(0, max(1, len(rows)), MOST_ROWS):
                more = f" {start // MOST_ROWS + 1}" if start else ""
                sheet = book.add_worksheet(story.words(f"workbook.{table.name}").plain + more)
                for column, title in enumerate(table.header):
                    texts = [title, *(row[column] for row in rows[:50] if column < len(row))]
                    ems = max(width(str(text)) for text in texts if isinstance(text, str | Sentence))
                    sheet.set_column(column, column, min(max(2 * ems + 2, 10), 60))
                    sheet.write(0, column, printable(str(title)), bold)
                for n, row in enumerate(rows[start : start + MOST_ROWS], 1):
                    for column, value in enumerate(row):
                        if isinstance(value, Rate):
                            sheet.write_number(n, column, value, rate)
                        elif value is not None:
                            sheet.write(
                                n,
                                column,
                                printable(str(value)) if isinstance(value, str | Sentence) else value,
                            )
                sheet.freeze_panes(1, 1)
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = b"reportgen"
    return content.getvalue()


def _rates(*values: float | None) -> list[Rate | None]:
    return [None if value is None else Rate(value) for value in values]


def _ranged(rate: Estimate | Change) -> list[Rate | None]:
    return _rates(rate.value, rate.low, rate.high)


def _worksheets(story: Story) -> Iterator[Worksheet]:
    words, result, columns = story.words, story.result, story.columns

    def ranged(*names: str) -> list[Sentence]:
        return [
            title
            for metric in columns(*names)
            for title in (metric, words("column.low", metric=metric), words("column.high", metric=metric))
        ]

    yield Worksheet("summary", [*columns("measure"), *ranged("value")], _summary(story))
    yield Worksheet(
        "classes",
        [
            *columns("class", "label", "verdict", "firm", "support", "predicted", "correct", "misjudged"),
            words("no_answer"),
            *ranged(*CLASS_RATES),
        ],
        (
            [
                own.name,
                own.label,
                words(f"use.{own.verdict.use}"),
                own.verdict.firm,
                own.support,
                own.predicted,
                own.correct,
                own.missed.misjudged,
                own.missed.abstained,
                *(value for metric in CLASS_RATES for value in _ranged(getattr(own, metric))),
            ]
            for own in result.classes
        ),
    )
    names: dict[str | None, str] = {**story.titles, None: words("no_answer").plain}  # type: ignore[dict-item]
    if len(result.classes) <= MOST_IN_A_GRID:
        counts = {(cell.actual, cell.predicted): cell.count for cell in result.confusion}
        unchecked = {label for label, own in story.strata.items() if not own.checked}
        yield Worksheet(
            "matrix",
            [words("workbook.corner"), *names.values()],
            (
                [
                    names[actual],
                    *(None if label in unchecked else counts.get((actual, label), 0) for label in names),
                ]
                for actual in story.classes
            ),
        )
    yield Worksheet(
        "cells",
        [
            words("heatmap.row_title"),
            words("heatmap.column_title"),
            *columns("items", *["checked"] * story.estimated),
        ],
        ([names[cell.actual], names[cell.predicted], cell.count, cell.checked] for cell in result.confusion),
    )
    if result.comparison:
        yield Worksheet(
            "changes",
            [*columns("measure", "before", "now"), *ranged("change")],
            (
                [story.subject(metric, label), *_rates(change.before, change.after), *_ranged(change)]
                for metric, label, change in [
                    *(
                        (name, None, getattr(result.comparison, name))
                        for name in ("accuracy", "coverage", "macro_f1")
                    ),
                    *(
                        (name, own.label, getattr(own, name))
                        for own in result.comparison.classes
                        for name in CLASS_RATES[:3]
                    ),
                ]
            ),
        )
    if result.gate:
        checks = (
            [words(f"status.{own.status}"), own.name, gate.worded(story, own)] for own in gate.ranked(story)
        )
        yield Worksheet("gate", columns("result", "id", "check"), checks)
    if result.slices:
        yield Worksheet(
            "slices",
            [*columns("group", "value", "standing", "items"), *ranged("accuracy_plain", "coverage_plain")],
            (
                [
                    own.column,
                    own.value,
                    words("slices.mark") if own.weak else None,
                    own.items,
                    *_ranged(own.accuracy),
                    *_ranged(own.coverage),
                ]
                for own in result.slices
            ),
        )


def _summary(story: Story) -> Iterator[Sequence[object]]:
    overall, short = story.result.overall, digest(story.result)
    yield [story.subject("items", None), story.result.items]
    yield from ([story.subject(metric, None), *_ranged(getattr(overall, metric))] for metric in RATES)
    yield from ([story.subject(metric, None), getattr(overall, metric).value] for metric in ("kappa", "mcc"))
    yield []
    estimated = [story.words("workbook.estimated")] * story.estimated
    yield from ([line] for line in (short.title, short.byline, *short.gate[:1], *short.answer, *estimated))
