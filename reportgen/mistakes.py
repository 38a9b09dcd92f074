"""Listing a model's mistakes: rows → the wrong ones, in order → a sheet that `corrections` reads back."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen import narrate, settings
from reportgen.compute.compare.items import fixed_and_broken
from reportgen.config import Config
from reportgen.errors import InputError
from reportgen.ingest import Job, Progress, ingest
from reportgen.ingest.candidates import ingest_candidates
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.clean.sets import as_cell, keys_of
from reportgen.ingest.plan.planner import truth_separator
from reportgen.ingest.sources.queries import one_run
from reportgen.ingest.spot_check.choices import Choices
from reportgen.narrate.words import Words
from reportgen.render.sheet import WORKSHEET_ROWS, Column, Sheet, sheet_bytes
from reportgen.store.folder import write_new
from reportgen.store.sheets import require_new_sheet
from reportgen.tally import NO_ANSWER, Counted


@dataclass(frozen=True)
class Listed:
    """What the sheet holds, in items. With no rows, none was written."""

    rows: int = 0
    mistakes: int = 0
    fixed: int | None = None  # None without a paired baseline that can be compared
    broken: int | None = None
    classes_changed: bool = False  # since the paired baseline, so that it cannot be
    unanswered: int = 0  # items with no answer that are not on it
    by_confidence: bool = False
    has_ids: bool = False  # one of its own on every row, as corrections need


def write_mistakes(
    config: Config, out: Path, show: Sequence[str], date: dt.date, progress: Progress | None = None
) -> Listed:
    """Write the sheet, unless there is nothing to put on it."""
    with one_run(config):
        return _write(config, out, show, date, progress)


def _write(
    config: Config, out: Path, show: Sequence[str], date: dt.date, progress: Progress | None
) -> Listed:
    require_new_sheet(out)
    narrate.require_language(config.language, config.origin.place(("language",)))
    if not config.predictions:
        message = "counts do not say which items were wrong. Name `predictions`: files with a row per item."
        raise config.origin.error(("matrix",) if config.matrix else ("spot_check",), message)
    if config.unlabelled:
        raise config.origin.error(
            ("truth",), "with no truth, no answer is known to be wrong. Name the labels."
        )
    date, example = settings.judged_date(config, date), config.predictions.columns.example
    show = tuple(dict.fromkeys([example, *show] if example else show))
    counted = _counted(_as_read(config, out), Job(date, progress=progress, mistakes=show))
    kept = counted.tally.mistakes
    if not kept or not len(rows := _marked(pa.concat_tables(kept), counted, config)):
        return Listed(unanswered=_unanswered(counted))
    rows, suffix = _ordered(rows), out.suffix.lower()
    if suffix == ".xlsx" and len(rows) > WORKSHEET_ROWS:
        raise InputError(
            f"{out}: there are {len(rows):,} rows to list, and a worksheet holds {WORKSHEET_ROWS:,}. "
            "Write a .csv file, which holds them all."
        )
    words = Words(config.language, config.item, config.multi_label)
    write_new({out: sheet_bytes(_sheet(config, counted, rows, show, words, date), suffix, words, date)})
    return _listed(rows, counted)


def _counted(config: Config, job: Job) -> Counted:
    """Of several models, the one that `model` names."""
    if not config.has_models:
        return ingest(config, job)
    if not config.model:
        message = (
            "a sheet lists one model's mistakes, and there are several. Name it, as in --set model=NAME."
        )
        raise config.origin.error(("model",), message)
    candidates, _ = ingest_candidates(config, job)
    return candidates.counted[candidates.names.index(config.model)]


def _as_read(config: Config, out: Path) -> Config:
    """Without what shapes only the report, and without this very sheet if `corrections` already names it."""
    if (corrections := config.corrections) and corrections.files:
        files = tuple(
            name for name in corrections.files if (config.origin.folder / name).resolve() != out.resolve()
        )
        corrections = corrections.model_copy(update={"files": files}) if files else None
    unused = {"slices": (), "costs": None, "review": None, "class_mix": None}
    return config.model_copy(update=unused | {"corrections": corrections})


def _marked(rows: pa.Table, counted: Counted, config: Config) -> pa.Table:
    """The rows to list. They have `is_fixed` and `is_broken` only if a baseline can be compared."""
    predicted = rows["predicted"].fill_null(NO_ANSWER)
    marks = {"is_silent": np.asarray(pc.equal(predicted, NO_ANSWER))}
    marks["is_wrong"] = keep = np.asarray(pc.not_equal(predicted, rows["actual"])) & ~marks["is_silent"]
    merge = (config.baseline and config.baseline.merge) or {}
    keep = keep | (marks["is_silent"] & config.multi_label)
    if "baseline" in rows.column_names and (changes := fixed_and_broken(rows, counted, merge, config.origin)):
        marks["is_fixed"], marks["is_broken"] = changes
        keep = keep | changes[0] | changes[1]
    for name, column in marks.items():
        rows = rows.append_column(name, pa.array(column))
    return rows.filter(keep)


def _ordered(rows: pa.Table) -> pa.Table:
    """Wrong answers, then no answers, then fixes; within each the most confident first, then as filed."""
    falling = [(name, "descending") for name in ("is_wrong", "is_silent", "confidence")]
    keys = [*falling, ("order", "ascending"), ("id", "ascending")]
    return rows.sort_by([key for key in keys if key[0] in rows.column_names])


def _sheet(
    config: Config, counted: Counted, rows: pa.Table, show: Sequence[str], words: Words, date: dt.date
) -> Sheet:
    offered = Choices(listed_classes(config.classes, config.origin, date, [])).offered()
    names, separator = counted.spelling | offered, truth_separator(config)
    named = config.corrections.columns if config.corrections else None
    if has_ids := "id" in rows.column_names:
        first = Column((named and named.id) or "id", _texts(rows["id"]))
    else:
        first = Column("place", _texts(rows["place"]))
    shown = [Column(name, _texts(rows[f"show:{n}"]), is_copied=True) for n, name in enumerate(show)]
    return Sheet(
        config.title or config.name,
        [first, *_answers(rows, names, separator, words), *shown],
        ((named and named.actual) or "actual") if has_ids else None,
        [names.get(info.key, info.label) for info in counted.classes],
        closed=bool(offered),
        guide="recheck",
        is_paired="is_fixed" in rows.column_names,
        separator=separator,
    )


def _answers(rows: pa.Table, names: dict[str, str], separator: str | None, words: Words) -> Iterator[Column]:
    """The columns that say what was recorded, and what each model made of it."""

    def joined(keys: Sequence[str]) -> str:
        assert separator
        return as_cell([names.get(key, key) for key in keys], separator)

    def only_in(name: str, other: str) -> list[str]:
        pairs = zip(_texts(rows[f"set:{name}"]), _texts(rows[f"set:{other}"]), strict=True)
        extras = (sorted({*keys_of(here)} - {*keys_of(there)}) for here, there in pairs)
        return [joined(keys) if keys else "" for keys in extras]

    def labels(name: str) -> list[str]:
        if separator:
            return [text and joined(keys_of(text)) for text in _texts(rows[f"set:{name}"])]
        return [names.get(key, key) for key in _texts(rows[name])]

    def numbers(name: str) -> Column:
        values = rows[name].to_pylist()
        return Column(name, ["" if n is None or not math.isfinite(n) else f"{n:.15g}" for n in values], True)

    yield Column("recorded", labels("actual"))
    yield Column("predicted", labels("predicted"))
    if separator:
        yield Column("missed", only_in("actual", "predicted"))
        yield Column("wrongly_given", only_in("predicted", "actual"))
    yield from (numbers(name) for name in ("confidence", "count") if name in rows.column_names)
    if "baseline" in rows.column_names:
        yield Column("baseline", labels("baseline"))
    if "is_fixed" in rows.column_names:
        fixed, broken = words("recheck.fixed").plain, words("recheck.broken").plain
        marks = pc.if_else(rows["is_fixed"], fixed, pc.if_else(rows["is_broken"], broken, ""))
        yield Column("change", marks.to_pylist())


def _texts(column: pa.ChunkedArray) -> list[str]:
    return list(column.fill_null("").to_pylist())


def _unanswered(counted: Counted) -> int:
    """In items; a spot check counts only its rows."""
    return counted.tally.no_answers.total() or counted.tally.rows["unanswered"]


def _listed(rows: pa.Table, counted: Counted) -> Listed:
    def items(mark: str) -> int:
        some = rows.filter(rows[mark])
        return int(some["count"].to_numpy().sum()) if "count" in rows.column_names else len(some)

    names = rows.column_names
    ids_repeat = any(code == "repeated_ids" for code, _ in counted.warnings)
    return Listed(
        rows=len(rows),
        mistakes=items("is_wrong") + (items("is_silent") if counted.multi_label else 0),
        fixed=items("is_fixed") if "is_fixed" in names else None,
        broken=items("is_broken") if "is_broken" in names else None,
        classes_changed="baseline" in names and "is_fixed" not in names,
        unanswered=_unanswered(counted) - items("is_silent"),
        by_confidence="confidence" in names,
        has_ids="id" in names and not ids_repeat and len(set(_texts(rows["id"])) - {""}) == len(rows),
    )
