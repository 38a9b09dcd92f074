"""Which stored runs a new one is compared with."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from reportgen.config.origin import Origin
from reportgen.errors import InputError, quoted
from reportgen.result import Past, Result
from reportgen.result.record import InputFile, Notice
from reportgen.result.values import RUNS_SHOWN
from reportgen.store.history import NO_RUN, Entry, History
from reportgen.store.results import metrics_file, parse_result, read_bytes

NO_LABELS = "that run had no labels, so there is nothing to compare with. Choose one that had."


@dataclass(frozen=True)
class Lookback:
    """A new run, and where its past is."""

    day: str
    model: str | None
    exact: bool  # its figures will be counted, not estimated
    history: History | None
    baseline_run: str | None  # `usual`, `previous`, or a date
    baseline_file: tuple[Path, str] | None  # where it is, and what the record calls it
    origin: Origin


def recall(new: Lookback) -> Past:
    """The stored baseline and the earlier runs."""
    baseline, inputs = _stored_result(*new.baseline_file, new.origin) if new.baseline_file else (None, ())
    if not (history := new.history):
        return Past(baseline, None, inputs)
    entries = history.entries()
    earlier = _before(new, entries)
    if new.baseline_run not in (None, "usual"):
        is_pinned = new.baseline_run != "previous"
        entry = _pinned(new, entries, history.name) if is_pinned else previous(earlier, new.exact)
        baseline = history.result(entry) if entry else None
    periods, has_standard = history.periods(_one_a_day(new, earlier)), any(run.is_standard for run in earlier)
    warnings = (Notice("empty_history", {"file": history.path.name}),) if history.is_cut_off else ()
    was_labelled = any(entry.labelled and _is_rerun(new, entry) for entry in entries)
    return Past(baseline, periods, inputs, has_standard, warnings, was_labelled)


def require_labels(baseline: Result, name: str) -> Result:
    """Refuse a baseline that judged nothing, against which no drop could ever show."""
    if baseline.traffic:
        raise InputError(f"{name}: {NO_LABELS}")
    return baseline


def previous(entries: Sequence[Entry], exact: bool) -> Entry | None:
    """The latest standard; for a counted run, the latest counted one if there is any."""
    standards = (entry for entry in reversed(entries) if entry.is_standard)
    return max(standards, key=lambda entry: exact and not entry.estimated, default=None)


def labels_in(past: Past) -> set[str]:
    """The classes that the stored runs had."""
    labels = {cls.label for cls in past.baseline.classes} if past.baseline else set()
    return labels.union(*(period.labels for period in (past.periods or ())[-RUNS_SHOWN:]))


def _stored_result(path: Path, stated: str, origin: Origin) -> tuple[Result, tuple[InputFile, ...]]:
    path = metrics_file(path)
    try:
        content = read_bytes(path)
        result = require_labels(parse_result(content, str(path)), str(path))
    except InputError as error:
        raise origin.error(("baseline", "result"), str(error)) from None
    checksum = hashlib.sha256(content).hexdigest()
    return result, (InputFile(stated, len(content), result.items, "baseline", checksum),)


def _before(new: Lookback, entries: list[Entry]) -> list[Entry]:
    """The runs that came before this one. Running it again does not make it later."""
    return list(takewhile(lambda entry: entry.run.date <= new.day and not _is_rerun(new, entry), entries))


def _is_rerun(new: Lookback, entry: Entry) -> bool:
    return (entry.run.date, entry.run.model) == (new.day, new.model)


def _pinned(new: Lookback, entries: list[Entry], name: str) -> Entry | None:
    """That day's last run. Given a choice: not this one, a counted one for a counted run, one that passed."""
    runs = [entry for entry in entries if entry.run.date == new.baseline_run]
    if not runs and new.baseline_run != new.day:  # on that day, this is the run that later ones are held to
        raise new.origin.error(("baseline", "history"), NO_RUN.format(quoted(name), new.baseline_run))
    labelled = [entry for entry in runs if entry.labelled]
    if runs and not labelled and new.baseline_run != new.day:
        raise new.origin.error(("baseline", "history"), NO_LABELS)

    def rank(entry: Entry) -> tuple[int, ...]:
        return not _is_rerun(new, entry), new.exact and not entry.estimated, entry.is_standard, entry.id

    return max(labelled, key=rank, default=None)


def _one_a_day(new: Lookback, earlier: list[Entry]) -> list[Entry]:
    """For the timeline: of a day's runs with labels if any, an accepted one, this model's, or the last."""
    chosen_last = sorted(
        earlier, key=lambda entry: (entry.labelled, entry.accepted, entry.run.model == new.model)
    )
    by_day = {entry.run.date: entry for entry in chosen_last}
    return [by_day[day] for day in sorted(by_day) if day < new.day]
