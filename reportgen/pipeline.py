"""YAML → Config → Tally → Result → sentences → files."""

import datetime as dt
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from reportgen import narrate, render
from reportgen.compute import Past, compute
from reportgen.compute.core import targets_of
from reportgen.compute.trends import RUNS_SHOWN
from reportgen.config import Config, dates
from reportgen.config.model import OutputFormat
from reportgen.errors import InputError, SetupError, quoted, suggestion
from reportgen.ingest import Job, Progress, ingest
from reportgen.render.look import read_look
from reportgen.result import About, Result
from reportgen.store import folder
from reportgen.store.draws import find_draws
from reportgen.store.history import Entry, History
from reportgen.store.results import as_json, load_result
from reportgen.version import __version__


@dataclass(frozen=True)
class Written:
    result: Result
    paths: list[Path]
    shortfall: SetupError | None  # why a format that was asked for is not among them


def build(
    config: Config, date: dt.date, out: Path | None, formats: Sequence[str] | None, record: bool,
    progress: Progress | None = None,
) -> Written:  # fmt: skip
    formats = checked_formats(formats or config.output.formats)
    out = out or output_folder(config, date)
    folder.require_free(out, [folder.METRICS, *render.file_names(formats)])
    with render.warming_up(formats):
        result = evaluate(config, date, progress=progress)
    return write(result, out, formats, history_of(config) if record else None, add=False)


def check(config: Config, date: dt.date, progress: Progress | None = None) -> Result:
    result = evaluate(config, date, progress=progress)
    if result.report.look.templates:
        render.render(result, ["html"])  # a template's mistakes show only when it runs
    return result


def redraw(metrics: Path, out: Path | None, formats: Sequence[str] | None, language: str | None) -> Written:
    result = load_result(metrics)
    about = replace(result.report, language=language or result.report.language)
    narrate.require_language(about.language, "--language" if language else f"{metrics}: report.language")
    out = out or default_folder(about.name) / (about.date if about.nightly else "")
    return write(narrate.with_warning_texts(replace(result, report=about)), out, formats or ("html", "pdf"))


def stored_runs(config: Config, accept: str | None, model: str | None) -> list[Entry]:
    if not (history := history_of(config)):
        raise config.origin.error(
            ("history",), "this config keeps no history. Add `history: {path: history.sqlite}`."
        )
    if accept:
        day = report_date(accept).isoformat()
        runs = [
            each for each in history.entries() if each.run.date == day and model in (None, each.run.model)
        ]
        failed = [each for each in runs if each.run.passed is False] or runs
        if len(failed) != 1:
            advice = "Choose one with --model." if runs else "Run `reportgen history` to list them."
            raise InputError(
                f"{history.path}: there are {len(failed)} such runs of {quoted(config.name)} on {day}. {advice}"
            )
        history.accept(failed[0])
    elif model:
        raise InputError("--model says which run to accept. Add --accept DATE.")
    return history.entries()


def evaluate(config: Config, date: dt.date, frame: Any = None, progress: Progress | None = None) -> Result:
    about, past = _about(config, date), _past(config, date)
    known = [each.label for each in past.baseline.classes] if past.baseline else []
    known += [label for run in past.runs or () for label in run.classes]
    counted = ingest(config, Job(date, frame, set(known), find_draws, progress=progress))
    return narrate.with_warning_texts(compute(counted, config, about, past))


def write(
    result: Result, out: Path, formats: Sequence[str], history: History | None = None, add: bool = True
) -> Written:
    rendered = render.render(result, checked_formats(formats))
    files = rendered.files | {folder.METRICS: as_json(rendered.result)}
    paths = folder.publish(out, files, add, lambda: history.record(rendered.result) if history else None)
    return Written(rendered.result, paths, rendered.shortfall)


def checked_formats(formats: Sequence[str]) -> list[str]:
    names = [
        name.strip().lower()
        for each in ([formats] if isinstance(formats, str) else formats)
        for name in each.split(",")
    ]
    for name in set(names) - set(get_args(OutputFormat)):
        raise InputError(
            f"{quoted(name)} is not a format. {suggestion(name, get_args(OutputFormat), 'formats')}"
        )
    return list(dict.fromkeys(names))


def report_date(text: str | None) -> dt.date:
    try:
        if text is not None:
            return dt.date.fromisoformat(text if re.fullmatch(r"[12]\d{3}-\d\d-\d\d", text) else "")
        epoch = os.environ.get("SOURCE_DATE_EPOCH")
        return dt.datetime.fromtimestamp(int(epoch), dt.UTC).date() if epoch else dt.date.today()
    except (ValueError, OverflowError, OSError):
        if text is None:
            raise InputError("SOURCE_DATE_EPOCH is not a time. Set it to whole seconds since 1970.") from None
        raise InputError(f"{quoted(text)} is not a date. Write it as YYYY-MM-DD.") from None


def output_folder(config: Config, date: dt.date) -> Path:
    stated = config.output.dir
    base = config.origin.folder / dates.dated(stated, date) if stated else default_folder(config.name)
    return base / date.isoformat() if config.nightly and "{date" not in (stated or "") else base


def default_folder(name: str) -> Path:
    """A name is text, not a path."""
    return Path("output") / (re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name)[:60].strip(". ") or "report")


def history_of(config: Config) -> History | None:
    return History(config.origin.folder / config.history.path, config.name) if config.history else None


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


def _past(config: Config, date: dt.date) -> Past:
    history, source, baseline = history_of(config), config.baseline, None
    earlier = history.before(date.isoformat(), config.model) if history else []
    if source and source.result:
        baseline = load_result(config.origin.folder / dates.dated(source.result, date))
    elif history and source and source.history == "previous":
        baseline = next((history.result(entry) for entry in reversed(earlier) if entry.is_standard), None)
    elif history and source and source.history:
        pinned = [entry for entry in history.entries() if entry.run.date == source.history]
        others = [
            entry for entry in pinned if (entry.run.date, entry.run.model) != (date.isoformat(), config.model)
        ]
        if not pinned:
            message = f"there is no run of {quoted(config.name)} on {source.history}. `reportgen history` lists them."
            raise config.origin.error(("baseline", "history"), message)
        baseline = history.result(max(others or pinned, key=lambda entry: (entry.is_standard, entry.id)))
    if not history:
        return Past(baseline)
    # One point a day: this model's run if it has one, or else the last.
    by_date = {
        entry.run.date: entry for entry in sorted(earlier, key=lambda entry: entry.run.model == config.model)
    }
    days = sorted(day for day in by_date if day < date.isoformat())[1 - RUNS_SHOWN :]
    return Past(baseline, [history.past_run(by_date[day]) for day in days])
