"""Which stored runs a new one is compared with."""

import datetime as dt
import hashlib
from collections.abc import Sequence

from reportgen.config import Config, dates
from reportgen.errors import InputError, quoted
from reportgen.result import RUNS_SHOWN, InputFile, Past, Result
from reportgen.store.history import Entry, History
from reportgen.store.places import history_of, local_path
from reportgen.store.results import metrics_file, parse_result, read_bytes


def recall(config: Config, date: dt.date) -> tuple[Past, tuple[InputFile, ...]]:
    """The stored baseline and the earlier runs, and the files read for them that belong in the record."""
    baseline, inputs = _stored_result(config, date)
    if not (history := history_of(config)):
        return Past(baseline), inputs
    day, entries = date.isoformat(), history.entries()
    earlier = _before(entries, day, config.model)
    if config.baseline and (wanted := config.baseline.history):
        entry = latest_standard(earlier) if wanted == "previous" else _pinned(config, entries, wanted, day)
        baseline = history.result(entry) if entry else None
    return Past(baseline, tuple(history.past_runs(_one_a_day(earlier, day, config.model)))), inputs


def latest_standard(entries: Sequence[Entry]) -> Entry | None:
    return next((entry for entry in reversed(entries) if entry.is_standard), None)


def accept(history: History, day: str, model: str | None) -> None:
    runs = [each for each in history.entries() if each.run.date == day]
    chosen = [each for each in runs if model in (None, each.run.model or "")]
    failed = [each for each in chosen if each.run.passed is False]
    if not chosen:
        whose = f"model {quoted(model)}" if runs and model is not None else quoted(history.name)
        raise InputError(
            f"{history.path}: there is no run of {whose} on {day}. `reportgen history` lists the runs."
        )
    if len(failed) > 1:
        raise InputError(f"{history.path}: {len(failed)} runs failed on {day}. Choose one with --model.")
    for entry in failed:
        history.accept(entry)


def _stored_result(config: Config, date: dt.date) -> tuple[Result | None, tuple[InputFile, ...]]:
    if not config.baseline or (stated := config.baseline.result) is None:
        return None, ()
    key = ("baseline", "result")
    path = metrics_file(local_path(config, key, stated, date))
    try:
        content = read_bytes(path)
        result = parse_result(content, str(path))
    except InputError as error:
        raise config.origin.error(key, str(error)) from None
    checksum = hashlib.sha256(content).hexdigest()
    return result, (InputFile(dates.dated(stated, date), len(content), result.items, "baseline", checksum),)


def _before(entries: list[Entry], day: str, model: str | None) -> list[Entry]:
    """The runs that came before this one. Running it again does not make it later."""
    entries = [entry for entry in entries if entry.run.date <= day]
    keys = [(entry.run.date, entry.run.model) for entry in entries]
    return entries[: keys.index((day, model))] if (day, model) in keys else entries


def _pinned(config: Config, entries: list[Entry], wanted: str, day: str) -> Entry | None:
    """That day's last run: another than this one if there is a choice, and one that passed."""
    runs = [entry for entry in entries if entry.run.date == wanted]
    if not runs and wanted != day:  # on the pinned day itself, this is the run that later ones are held to
        message = f"there is no run of {quoted(config.name)} on {wanted}. `reportgen history` lists the runs."
        raise config.origin.error(("baseline", "history"), message)
    others = [entry for entry in runs if (entry.run.date, entry.run.model) != (day, config.model)]
    return max(others or runs, key=lambda entry: (entry.is_standard, entry.id), default=None)


def _one_a_day(earlier: list[Entry], day: str, model: str | None) -> list[Entry]:
    """For the trend: this model's run if the day has one, or else the day's last."""
    by_day = {each.run.date: each for each in sorted(earlier, key=lambda each: each.run.model == model)}
    return [by_day[own] for own in sorted(by_day) if own < day][1 - RUNS_SHOWN :]
