"""YAML → Config → Tally → Result → sentences → files."""

import datetime as dt
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from reportgen import narrate, render
from reportgen.compute import compute
from reportgen.compute.core import targets_of
from reportgen.config import Config, dates
from reportgen.config.model import OutputFormat
from reportgen.errors import InputError, SetupError, quoted, suggestion
from reportgen.ingest import Job, Progress, ingest
from reportgen.render.look import read_look
from reportgen.result import About, Result
from reportgen.store import folder, past
from reportgen.store.draws import find_draws
from reportgen.store.history import Entry, History
from reportgen.store.places import default_folder, history_of, output_folder
from reportgen.store.results import METRICS, as_json, load_result
from reportgen.store.soundness import is_date
from reportgen.version import __version__

FORMATS = get_args(OutputFormat)


@dataclass(frozen=True)
class Written:
    result: Result
    paths: list[Path]
    shortfall: SetupError | None  # why a format that was asked for is not among them


def build(
    config: Config,
    date: dt.date,
    out: Path | None,
    formats: Sequence[str] | None,
    record: bool,
    progress: Progress | None = None,
) -> Written:
    formats = checked_formats(config.output.formats if formats is None else formats)
    out = out or output_folder(config, date)
    folder.require_free(out, [METRICS, *render.file_names(formats)])
    with render.warming_up(formats):
        result = evaluate(config, date, progress=progress)
    return write(result, out, formats, history_of(config) if record else None, add=False)


def check(config: Config, date: dt.date, progress: Progress | None = None) -> Result:
    output_folder(config, date)  # for the mistakes that `output.dir` may hold
    result = evaluate(config, date, progress=progress)
    if result.report.look.templates:
        render.render(result, ["html"])  # a template's mistakes show only when it runs
    return result


def redraw(metrics: Path, out: Path | None, formats: Sequence[str] | None, language: str | None) -> Written:
    result = load_result(metrics)
    about = replace(result.report, language=language or result.report.language)
    narrate.require_language(about.language, "--language" if language else f"{metrics}: report.language")
    out = out or default_folder(about.name) / (about.date if about.nightly else "")
    try:
        result = narrate.with_warning_texts(replace(result, report=about))
        return write(result, out, formats or ("html", "pdf"))
    except (LookupError, ArithmeticError, TypeError, ValueError) as error:
        # Loading cannot know every way in which an edit may set two fields at odds.
        raise InputError(
            f"{metrics}: its fields do not fit together ({type(error).__name__}: {error}). If it was edited, "
            "restore it or build it again; if not, this is a bug in reportgen."
        ) from error


def stored_runs(config: Config, accept: str | None, model: str | None) -> list[Entry]:
    if not (history := history_of(config)):
        raise config.origin.error(
            ("history",), "this config keeps no history. Add `history: {path: history.sqlite}`."
        )
    if accept is not None:
        past.accept(history, report_date(accept).isoformat(), model)
    elif model is not None:
        raise InputError("--model says which run to accept. Add --accept DATE.")
    return history.entries()


def evaluate(config: Config, date: dt.date, frame: Any = None, progress: Progress | None = None) -> Result:
    about = _about(config, date)
    earlier, stored_inputs = past.recall(config, date)
    known = {each.label for each in earlier.baseline.classes} if earlier.baseline else set()
    known |= {label for run in earlier.runs or () for label in run.classes}
    counted = ingest(config, Job(date, frame, known, find_draws, progress=progress))
    result = compute(counted, config, about, earlier)
    return narrate.with_warning_texts(replace(result, inputs=result.inputs + stored_inputs))


def write(
    result: Result, out: Path, formats: Sequence[str], history: History | None = None, add: bool = True
) -> Written:
    rendered = render.render(result, checked_formats(formats))
    files = rendered.files | {METRICS: as_json(rendered.result)}
    paths = folder.publish(out, files, add, lambda: history.record(rendered.result) if history else None)
    return Written(rendered.result, paths, rendered.shortfall)


def checked_formats(formats: Sequence[str]) -> list[str]:
    lists = [formats] if isinstance(formats, str) else formats
    names = list(dict.fromkeys(name.strip().lower() for each in lists for name in each.split(",")))
    for name in names:
        if name not in FORMATS:
            raise InputError(f"{quoted(name)} is not a format. {suggestion(name, FORMATS, 'formats')}")
    return names


def report_date(text: str | None) -> dt.date:
    """The date that was asked for; or else the day of SOURCE_DATE_EPOCH in UTC; or else today, here."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if epoch and not re.fullmatch(r"[0-9]{1,10}", epoch):
        raise InputError("SOURCE_DATE_EPOCH is not a time. Set it to whole seconds since 1970.")
    if text is None:
        return dt.datetime.fromtimestamp(int(epoch), dt.UTC).date() if epoch else dt.date.today()
    if not (is_date(text) and text[0] in "12"):
        raise InputError(f"{quoted(text)} is not a date. Write it as YYYY-MM-DD.")
    return dt.date.fromisoformat(text)


def _about(config: Config, date: dt.date) -> About:
    origin, source = config.origin, config.predictions or config.matrix
    narrate.require_language(config.language, origin.place(("language",)))
    return About(
        name=config.name,
        title=config.title or config.name,
        model=config.model,
        date=date.isoformat(),
        item=config.item,
        targets=targets_of(config),
        version=__version__,
        language=config.language,
        default_targets=tuple(name for name, target in config.targets if target is None),
        interval_level=config.interval_level,
        positive=None,
        weighted=False,
        nightly=config.nightly,
        period_start=dates.period(date, source.days)[0].isoformat() if source and source.days > 1 else None,
        config=os.fsencode(Path(origin.name).name).decode(errors="replace") if origin.sha256 else None,
        config_sha256=origin.sha256,
        overridden=tuple(".".join(map(str, key)) for key in origin.overridden),
        look=read_look(config),
    )
