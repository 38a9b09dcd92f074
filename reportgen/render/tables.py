"""tables.xlsx: every class and every cell, as numbers that can be worked with."""

import datetime as dt
import io
import zipfile
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import Any

from reportgen.narrate import gate, timecharts
from reportgen.narrate.digest import digest
from reportgen.narrate.league import League
from reportgen.narrate.sections import order, parents
from reportgen.narrate.sections.record import overall_figures
from reportgen.narrate.sections.review import by_size, per_period
from reportgen.narrate.standings import mark_columns, marks
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, printable, width
from reportgen.render.traffic_tables import figure_rows, period_rows
from reportgen.render.workbooks import new_workbook
from reportgen.result import Result
from reportgen.result.changes import Change
from reportgen.result.values import CLASS_RATES, Estimate

MOST_IN_A_GRID = 200  # more classes than this are listed only cell by cell
MOST_ROWS = 1_048_575
LONGEST_CELL = 32_767

Row = Sequence[object]
Table = Iterator[Row]  # the header and then the rows; one without rows gets no worksheet


class Percentage(float):
    """A rate, to be shown as one."""


def tables_xlsx(result: Result) -> bytes:
    """The workbook, with a worksheet for each table that applies."""
    story, content = Story(result), io.BytesIO()
    with new_workbook(content, result.report.title, dt.date.fromisoformat(result.report.date)) as book:
        bold, percent = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "0.00%"})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        for key, table in _tables(story).items():
            name, rows = story.words(f"workbook.{key}").plain, list(table)
            for part, start in enumerate(range(1, len(rows), MOST_ROWS), 1):
                sheet = book.add_worksheet(f"{name} {part}" if part > 1 else name)
                _write_header(sheet, rows[:51], bold)
                _write_rows(sheet, rows[start : start + MOST_ROWS], percent, day)
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = b"reportgen"
    return content.getvalue()


def _tables(story: Story) -> dict[str, Table]:
    if not (traffic := story.result.traffic):
        return {key: table(story) for key, table in TABLES.items()}
    figures, periods = (rows(story, traffic, Percentage) for rows in (figure_rows, period_rows))
    return {"traffic": figures, "periods": periods, "gate": _gate(story), "timeline": _timeline(story)}


def _write_header(sheet: Any, first_rows: Sequence[Row], bold: Any) -> None:
    for column, cells in enumerate(zip_longest(*first_rows)):
        if cells[0] is not None:
            ems = max(width(str(cell)) for cell in cells if isinstance(cell, str | Sentence | dt.date))
            sheet.set_column(column, column, min(max(2 * ems + 2, 10), 60))
            sheet.write(0, column, printable(str(cells[0])), bold)
    sheet.freeze_panes(1, 1)


def _write_rows(sheet: Any, rows: Sequence[Row], percent: Any, day: Any) -> None:
    for n, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, Percentage):
                sheet.write_number(n, column, value, percent)
            elif isinstance(value, dt.date):
                sheet.write_datetime(n, column, value, day)
            elif value is not None:
                sheet.write(n, column, printable(str(value)) if isinstance(value, str | Sentence) else value)


def _rates(*values: float | None) -> list[Percentage | None]:
    return [None if value is None else Percentage(value) for value in values]


def _ranged(*rates: Estimate | Change) -> list[Percentage | None]:
    return _rates(*(value for rate in rates for value in (rate.value, rate.low, rate.high)))


def _ranged_titles(story: Story, *names: str) -> Iterator[Sentence]:
    for metric in story.columns(*names):
        yield from (metric, *(story.words(key, metric=metric) for key in ("column.low", "column.high")))


def _names(story: Story) -> dict[str | None, str]:
    return {**story.titles, None: story.words("no_answer").plain}  # type: ignore[dict-item]


def _summary(story: Story) -> Table:
    overall, short = story.result.overall, digest(story.result)
    yield [*story.columns("measure"), *_ranged_titles(story, "value")]
    yield [story.subject("items", None), story.result.items]
    rates, coefficients = overall_figures(story)
    yield from ([story.subject(metric, None), *_ranged(getattr(overall, metric))] for metric in rates)
    yield from ([story.subject(metric, None), getattr(overall, metric).value] for metric in coefficients)
    if overall.accuracy_by_parent:
        yield [story.subject("accuracy_by_parent", None), *_ranged(overall.accuracy_by_parent)]
    if ordinal := story.result.ordinal:
        yield from (
            [story.subject(metric, None), *_ranged(getattr(ordinal, metric))] for metric in order.SHARES
        )
        yield from ([story.subject(metric, None), getattr(ordinal, metric).value] for metric in order.MEANS)
    yield []
    estimated = [story.words("workbook.estimated")] * story.result.basis.scaled
    lines = short.title, short.byline, *short.decision, short.basis, *estimated
    yield from ([line] for line in lines)


def _of_ranking(league: League, figure: Estimate) -> Row:
    return [figure.value, figure.low, figure.high] if league.is_cost else _ranged(figure)


def _ranking_titles(story: Story, *names: str) -> list[Sentence]:
    return [story.words(f"ranking.column.{name}") for name in names]


def _ranking(story: Story) -> Table:
    if league := League.of(story):
        limits = (story.words(key, metric=league.subject) for key in ("column.low", "column.high"))
        titles = _ranking_titles(story, "model", "rank", "lacked")
        yield [*titles[:2], *mark_columns(league), league.subject, *limits, titles[2]]
        for row in league.ranking.models:
            said = (mark.text or None for mark in marks(league, row))
            yield [row.model, row.rank, *said, *_of_ranking(league, row.value), row.items_lacked]


def _pairs(story: Story) -> Table:
    if league := League.of(story):
        titles = _ranking_titles(
            story, "higher", "lower", "only_higher", "only_lower", "p", "p_adjusted", "lead"
        )
        yield [*titles, *(story.words(key, metric=titles[-1]) for key in ("column.low", "column.high"))]
        for pair in league.ranking.pairs:
            tested = pair.only_a, pair.only_b, pair.p, pair.p_adjusted
            yield [pair.a, pair.b, *tested, *_of_ranking(league, pair.lead)]


def _model_classes(story: Story) -> Table:
    if ranking := story.result.ranking:
        yield [*_ranking_titles(story, "model"), *story.columns("class", "verdict", "firm", *CLASS_RATES[:3])]
        for model in ranking.models:
            for row in model.classes:
                verdict = story.badge(row.use, row.label).text, row.firm
                name = story.titles.get(row.label, row.label)
                yield [model.model, name, *verdict, *_rates(row.precision, row.recall, row.f1)]


def _review(story: Story) -> Table:
    if not (review := story.result.review):
        return
    words, name = story.words, story.name(review.label)

    def ranged(key: str) -> list[Sentence]:
        metric = words(f"review.column.{key}", name=name)
        return [metric, words("column.low", metric=metric), words("column.high", metric=metric)]

    totals = (words(f"review.total.{key}") for key in ("checked", "found", "money"))
    shares = [*ranged("precision"), *ranged("recall"), *ranged("money"), words("review.column.random")]
    yield [words("review.total.capacity", per=per_period(story, review)), *totals, *shares]
    for queue in by_size(review):
        rates = *_ranged(queue.precision, queue.recall, queue.amount_recall), *_rates(queue.recall_at_random)
        yield [queue.capacity, queue.reviewed, queue.found, queue.amount_found, *rates]


def _classes(story: Story) -> Table:
    titles = "class", "label", "verdict", "firm", "support", "predicted", "correct", "misjudged"
    yield [*story.columns(*titles), story.words("no_answer"), *_ranged_titles(story, *CLASS_RATES)]
    for cls in story.result.classes:
        verdict = story.words(f"use.{story.advice[cls.label]}"), cls.verdict.firm
        counts = cls.support, cls.predicted, cls.correct, cls.missed.misjudged, cls.missed.abstained
        yield [cls.name, cls.label, *verdict, *counts, *_ranged(*attrgetter(*CLASS_RATES)(cls))]


def _parents(story: Story) -> Table:
    titles = "parent", "members", "verdict", "firm", "support", "predicted", "correct"
    yield [*story.columns(*titles), *_ranged_titles(story, *CLASS_RATES)]
    for family in parents.families(story):
        row, members = family.parent, ", ".join(story.titles[member.label] for member in family.members)
        verdict = story.words(f"use.{family.advice}"), row.verdict.firm
        counts = row.support, row.predicted, row.correct
        yield [row.name, members[:LONGEST_CELL], *verdict, *counts, *_ranged(*attrgetter(*CLASS_RATES)(row))]


def _steps(story: Story) -> Table:
    yield [*story.columns("step", "items"), *_ranged_titles(story, "of_all")]
    for step in story.result.ordinal.steps if story.result.ordinal else ():
        yield [step.step, step.items, *_ranged(step.share)]


def _matrix(story: Story) -> Table:
    if len(story.classes) <= MOST_IN_A_GRID and not story.result.multi_label:
        counts = {(cell.actual, cell.predicted): cell.count for cell in story.result.confusion}
        names = _names(story)
        unchecked = {label for label, stratum in story.strata.items() if not stratum.checked}
        yield [story.words("workbook.corner"), *names.values()]
        for actual in story.classes:
            cells = (None if label in unchecked else counts.get((actual, label), 0) for label in names)
            yield [names[actual], *cells]


def _cells(story: Story) -> Table:
    names, counts = _names(story), story.columns("items", *["checked"] * story.result.basis.scaled)
    yield [story.words("heatmap.row_title"), story.words("heatmap.column_title"), *counts]
    for cell in story.mix_ups if story.result.multi_label else story.result.confusion:
        yield [names[cell.actual], names[cell.predicted], cell.count, cell.checked]


def _changes(story: Story) -> Table:
    if comparison := story.result.comparison:
        yield [*story.columns("measure", "before", "now"), *_ranged_titles(story, "change")]
        overall = ((metric, None, comparison) for metric in ("accuracy", "coverage", "macro_f1"))
        by_class = ((metric, cls.label, cls) for cls in comparison.classes for metric in CLASS_RATES[:3])
        for metric, label, changes in (*overall, *by_class):
            change = getattr(changes, metric)
            yield [story.subject(metric, label), *_rates(change.before, change.after), *_ranged(change)]


def _gate(story: Story) -> Table:
    yield story.columns("result", "id", "check")
    for check in gate.ranked(story):
        yield [story.words(f"status.{check.status}"), check.name, gate.worded(story, check)]


def _slices(story: Story) -> Table:
    titles = story.columns("group", "value", "standing", "items")
    yield [*titles, *_ranged_titles(story, "accuracy_plain", "coverage_plain")]
    for group in story.result.slices:
        mark = story.words("slices.mark") if group.weak else None
        yield [group.column, group.value, mark, group.items, *_ranged(group.accuracy, group.coverage)]


def _timeline(story: Story) -> Table:
    if timeline := timecharts.timeline_of(story):
        titles = story.columns("start", "standing", "items", "labelled")
        yield [*titles, *_ranged_titles(story, "accuracy_plain"), *story.columns("usual_low", "usual_high")]
        for period in timeline.periods:
            start, usual = dt.date.fromisoformat(period.start), period.usual or Estimate()
            rates = *_rates(period.labelled_share), *_ranged(period.accuracy), *_rates(usual.low, usual.high)
            yield [start, timecharts.finding(story, timeline, period) or None, period.items, *rates]


TABLES = {
    "summary": _summary, "ranking": _ranking, "pairs": _pairs, "model_classes": _model_classes,
    "review": _review, "classes": _classes, "matrix": _matrix, "cells": _cells,
    "changes": _changes, "gate": _gate, "slices": _slices, "timeline": _timeline,
    "parents": _parents, "steps": _steps,
}  # fmt: skip
