"""Which models a config names or leads to, and one plan that reads each of their tables once."""

import datetime as dt
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reportgen import limits
from reportgen.config import Config, dates
from reportgen.config.candidates import baseline_model, on_same_rows, rows_of, unknown_names
from reportgen.config.fields import tidy
from reportgen.config.load import refuse
from reportgen.config.origin import Key
from reportgen.config.sources import MODEL, Candidate, Predictions
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest.clean.labels import distinct
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.plan.model import Models, Plan, Side, locate
from reportgen.ingest.sources.files import Files, Frame, find_files, natural
from reportgen.ingest.sources.folders import EVERYTHING

COLUMN_KEY = ("predictions", "columns", "model")
WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}


def find_models(config: Config, date: dt.date, frame: Any) -> Sequence[Candidate]:
    """Those that are listed; or else those that the long table or the files' names give, by name."""
    source, origin = config.predictions, config.origin
    assert source
    if config.models and not source.columns.model:
        return config.models
    key: Key = COLUMN_KEY if source.columns.model else ("predictions", "files")
    found = (
        _in_column(config, source, date, frame) if source.columns.model else _in_names(config, source, date)
    )
    names = sorted(set(found), key=natural)
    for n, entry in enumerate(config.models or ()):
        if entry.model not in names:
            hint = suggestion(entry.model, names, "models found")
            raise origin.error(("models", n), f"no row is of the model {quoted(entry.model)}. {hint}")
    if config.models:
        return config.models
    if not 2 <= len(names) <= limits.MODELS:
        advice = "List those to rank under `models`." if names[1:] else "Add the others, or name it outright."
        gives = f"{len(names):,} models ({listing(names)})" if names[1:] else listing(names) or "no model"
        raise origin.error(
            key, f"a ranking takes 2 to {limits.MODELS} models, and this gives {gives}. {advice}"
        )
    refuse(unknown_names(config, names), origin)
    return [Candidate(model=name) for name in names]


def _in_column(config: Config, source: Predictions, date: dt.date, frame: Any) -> Iterator[str]:
    column = source.columns.model or ""
    named = [
        column,
        "id",
        "actual",
        "predicted",
        *(name for _, name in source.columns if isinstance(name, str)),
    ]
    for file in find_files(source, "predictions", config.origin, date) if frame is None else [Frame(frame)]:
        with open_table(Part(file), source, naming(named), None) as (table, _):
            for chunk in table.chunks(locate(table, {column: COLUMN_KEY}, config.origin)):
                codes, names = distinct(chunk.columns[0])
                for n, name in enumerate(map(tidy, names)):
                    if not 0 < len(name) <= limits.LABEL_LENGTH:
                        place = int(chunk.places[(codes.to_numpy() == n).argmax()])
                        cause = (
                            "is too long. Shorten it" if name else "is empty. Fill it in, or remove the row"
                        )
                        raise table.error(place, f"column {quoted(column)}: the model's name {cause}.")
                    yield name


def _in_names(config: Config, source: Predictions, date: dt.date) -> Iterator[str]:
    """A file that the config names for another purpose, such as the truth, is no model's."""

    def matching(pattern: str) -> Files:
        reading = source.model_copy(update={"files": (pattern.replace(MODEL, "*"),), "days": 1})
        return find_files(reading, "predictions", config.origin, date)

    others = {
        file.location
        for section, reading in config.sources.items()
        if section in ("truth", "classes", "corrections")
        for file in find_files(reading, section, config.origin, date)
    }
    for written in source.files:
        if MODEL not in written:
            message = f"{quoted(written, 200)} would be read for every model. Put {MODEL} in each path."
            raise config.origin.error(("predictions", "files"), message)
        for day in dates.period(date, source.days):
            pattern = dates.dated(written, day)
            try:
                files = matching(pattern)
            except InputError as error:  # unless each model has a folder of parts
                try:
                    files = matching(pattern := f"{pattern.rstrip('/')}/{EVERYTHING}")
                except InputError:
                    raise error from None
            for file in files:
                if file.location not in others and (match := _naming(pattern).search(file.name)):
                    yield match["model"]


def _naming(pattern: str) -> re.Pattern[str]:
    """Finds the model in a path that the pattern matched. A host or a home may be spelt otherwise there."""
    tail = re.sub(r"^(.*://[^/{]*/|.*://|~[^/]*/|/)", "", pattern.replace(os.sep, "/"))
    pieces = re.split(r"(\*\*/|\*|\?|\[[^]]+\]|\{model\})", tail)
    text = "".join(
        (MODEL if piece == MODEL else WILDCARDS.get(piece, "[^/]")) if n % 2 else re.escape(piece)
        for n, piece in enumerate(pieces)
    )
    text = text.replace(MODEL, "(?P<model>[^/]+)", 1).replace(MODEL, "(?P=model)")
    return re.compile(f"(?:^|/){text}$")


def joint_plan(
    config: Config, names: Sequence[str], singles: Sequence[Config], plans: Sequence[Plan]
) -> Plan:
    """`singles` and `plans` are each model's own."""
    assert config.predictions
    first, named = plans[0], config.predictions.columns
    sharing: dict[object, list[int]] = {}
    for n, (single, plan) in enumerate(zip(singles, plans, strict=True)):
        assert single.predictions
        sharing.setdefault(rows_of(single.predictions), []).append(n)
        _require_same_items(first, plan)
    tables = [_table(plans, models, named.model) for models in sharing.values()]
    baseline = names.index(name) if (name := baseline_model(config)) else None
    if on_same_rows(config):
        return replace(
            first,
            sides=first.sides | {"predictions": tables[0]},
            models=Models(names, plans, baseline=baseline),
        )
    is_joined_by_id = any(
        side.by_id for plan in plans for role, side in plan.sides.items() if role != "predictions"
    )
    in_runs = bool(named.group) and not is_joined_by_id and all(side.repeated == "error" for side in tables)
    aligned = replace(tables[0], by_id=False)  # by then no id repeats
    return replace(
        first,
        sides=first.sides | {"predictions": aligned},
        models=Models(names, plans, tables, named.model, in_runs, baseline),
    )


def _table(plans: Sequence[Plan], models: Sequence[int], column: str | None) -> Side:
    """One side for the models that have the same rows."""
    sides = [plans[n].sides["predictions"] for n in models]
    columns = {
        name: plans[n].origin.written(key)
        for n, side in zip(models, sides, strict=True)
        for name, key in side.columns.items()
    }
    answers = [answer for side in sides for answer in side.answers]
    return replace(
        sides[0], columns=columns | ({column: COLUMN_KEY} if column else {}), answers=answers, models=models
    )


def _require_same_items(first: Plan, other: Plan) -> None:
    """A slice or a weight comes from every model's rows, or from none's."""
    if first.truth:
        for field in sorted(first.sides["truth"].fields.keys() ^ other.sides["truth"].fields.keys()):
            lacking = first if field in first.sides["truth"].fields else other
            column, file = (
                lacking.sides["truth"].fields[field],
                lacking.sides["predictions"].parts[0].file.name,
            )
            message = (
                f"{file} has no column {quoted(column)}, which another model has. Give it to all or none."
            )
            raise first.origin.error(lacking.sides["truth"].columns[column], message)
