"""Config → Tally → Result → sentences → files."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen import narrate, render, settings
from reportgen.compute import compute
from reportgen.compute.estimators.uneven import is_uneven
from reportgen.compute.ranking import ranked
from reportgen.compute.settings import Settings
from reportgen.config import Config
from reportgen.errors import InputError
from reportgen.ingest import Job, Progress, ingest
from reportgen.ingest.candidates import ingest_candidates
from reportgen.ingest.sources.queries import one_run
from reportgen.result import Past, Result
from reportgen.result.record import About, Notice
from reportgen.result.values import as_json
from reportgen.store import folder
from reportgen.store.draws import find_draws
from reportgen.store.history import History
from reportgen.store.past import labels_in, recall, require_labels
from reportgen.store.results import METRICS, load_result
from reportgen.typesetter import NoPango

Written = tuple[Result, list[Path]]  # the result as it was stored, and its files


def evaluate(
    config: Config, date: dt.date, frame: Any = None, progress: Progress | None = None, baseline: Any = None
) -> Result:
    """Recall the past, count the rows and judge them. Nothing is written.

    `frame` takes the place of prediction files, and `baseline` that of a stored result or of its files.
    """
    date, is_stored = settings.judged_date(config, date), isinstance(baseline, Result)
    about, lookback = settings.about(config, date), settings.lookback(config, date)
    past = (
        replace(recall(replace(lookback, baseline_file=None)), baseline=require_labels(baseline, "baseline"))
        if is_stored
        else recall(lookback)
    )
    job = Job(date, frame, labels_in(past), find_draws, progress=progress, is_uneven=is_uneven)
    job = job if is_stored else replace(job, baseline_frame=baseline)
    with one_run(config) as sent:
        if config.has_models:
            result = _ranked(config, job, about, past)
        else:
            result = compute(ingest(config, job), Settings.of(config), about, past)
    queries = {query.name: query.text for query in sent.values()}
    inputs = tuple(replace(file, query=queries.get(file.path)) for file in result.inputs)
    result = replace(result, inputs=inputs + past.inputs, warnings=past.warnings + result.warnings)
    return narrate.with_warning_texts(result)


def _ranked(config: Config, job: Job, about: About, past: Past) -> Result:
    """The result of the model that is described, with the ranking, and the others' files and warnings."""
    candidates, singles = ingest_candidates(config, job)
    own = [replace(Settings.of(single), baseline=single.baseline or config.baseline) for single in singles]
    results = [
        compute(counted, their, replace(about, model=name), past)
        for name, counted, their in zip(candidates.names, candidates.counted, own, strict=True)
    ]
    result = ranked(candidates, results, own[0], config.rank_by, config.model)
    doubts = [
        Notice(code, params | {"of_model": name})
        for name, counted in zip(candidates.names, candidates.counted, strict=True)
        for code, params in counted.warnings
        if Notice(code, params) not in result.warnings and name != result.report.model
    ]
    inputs = dict.fromkeys(file for other in (result, *results) for file in other.inputs)
    return replace(result, inputs=tuple(inputs), warnings=(*result.warnings, *doubts))


def write(
    result: Result, out: Path, formats: Sequence[str], history: History | None = None, add: bool = True
) -> Written:
    """Draw every format, and only then record the run and replace the files.

    The HTML links to the PDF beside it, so it is drawn again when that is added.
    """
    kept = _formats_kept(result, out) if add else []
    relinked = ["html"] if "html" in kept and "pdf" in formats and "pdf" not in kept else []
    result, files = render.render(result, [*formats, *relinked], has_pdf="pdf" in kept)
    files[METRICS] = as_json(result)
    paths = folder.publish(out, files, add, lambda: history.record(result) if history else None)
    return result, [path for path in paths if path.name in (METRICS, *render.file_names(formats))]


def _formats_kept(result: Result, out: Path) -> list[str]:
    """Those in which the folder already has this result."""
    names = [name for name, file in render.FILES.items() if folder.is_ours(out / file)]
    return names if names and folder.holds(out, as_json(result)) else []


def build(
    config: Config,
    date: dt.date,
    out: Path | None,
    formats: Sequence[str],
    record: bool,
    progress: Progress | None = None,
) -> Written:
    """Evaluate and write."""
    root = None if out else settings.index_folder(config, date)
    out = out or settings.output_folder(config, date)
    folder.require_free(out, [METRICS, *render.file_names(formats)])
    result, history = evaluate(config, date, progress=progress), settings.history(config) if record else None
    try:
        written = write(result, out, formats, history, add=False)
    except NoPango:
        if result.passed:
            raise
        result, formats = render.without_pdf(result, formats)  # a failed gate matters more
        written = write(result, out, formats, history, add=False)
    return _indexed(written, root, out) if root else written


def _indexed(written: Written, root: Path, out: Path) -> Written:
    """A warning about the index is about the folder, so it is said and not stored."""
    from reportgen.deliver import index

    result, paths = written
    if warning := index.update(root, out, result):
        result = narrate.with_warning_texts(replace(result, warnings=(*result.warnings, warning)))
    return result, paths


def check(config: Config, date: dt.date, progress: Progress | None = None) -> Result:
    """Meet every mistake that a build would, and write nothing."""
    settings.output_folder(config, date)  # for the mistakes that `output.dir` may hold
    result = evaluate(config, date, progress=progress)
    if result.report.look.templates:
        render.render(result, ["html"])  # a template's mistakes show only when it runs
    return result


def redraw(metrics: Path, out: Path | None, formats: Sequence[str], language: str | None) -> Written:
    """Write a stored result again."""
    result = load_result(metrics)
    about = replace(result.report, language=language or result.report.language)
    narrate.require_language(about.language, "--language" if language else f"{metrics}: report.language")
    out = out or settings.default_folder(about.name) / (about.date if about.nightly else "")
    try:
        written = write(narrate.with_warning_texts(replace(result, report=about)), out, formats)
    except (LookupError, ArithmeticError, TypeError, ValueError) as error:
        # Loading cannot know every way in which an edit may set two fields at odds.
        raise InputError(
            f"{metrics}: its fields do not fit together ({type(error).__name__}: {error}). If it was edited, "
            "restore it or build it again; if not, this is a bug in reportgen."
        ) from error
    is_listed = about.nightly and folder.is_ours(out.parent / folder.INDEX)
    return _indexed(written, out.parent, out) if is_listed else written
