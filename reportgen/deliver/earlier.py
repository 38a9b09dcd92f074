"""The reports that came before tonight's: from the history, or else from the folders that they went to."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from reportgen import settings
from reportgen.config import Config, dates
from reportgen.errors import InputError, SetupError
from reportgen.result import Result
from reportgen.store.history import History
from reportgen.store.results import load_result

T = TypeVar("T")
REMEMBERED = 28  # reports
DAYS_SEARCHED = 100  # for folders; a monthly job's last one is well within them


@dataclass(frozen=True)
class Earlier:
    replaced: Result | None  # the report of the same date, when that is built again
    reports: Callable[[], Iterator[Result]]  # of earlier dates, the latest first; opened only as needed


def earlier_reports(config: Config, date: dt.date, out: Path | None) -> Earlier:
    """Call this before the build, which may replace one of them."""
    day = settings.judged_date(config, date).isoformat()
    if history := settings.history(config):
        return _recorded(history, day, config.model)

    def folder(run: dt.date) -> Path:
        return Path(str(out).replace(str(date), str(run))) if out else settings.output_folder(config, run)

    own, *others = dict.fromkeys(map(folder, reversed(dates.period(date, DAYS_SEARCHED))))
    there = [found for found in _opened(load_result, [own]) if found.report.name == config.name]

    def reports() -> Iterator[Result]:
        opened = _opened(load_result, others) if others else there
        before = (found for found in opened if found.report.name == config.name and found.report.date < day)
        return islice(before, REMEMBERED)

    return Earlier(next((found for found in there if found.report.date == day), None), reports)


def _recorded(history: History, day: str, model: str | None) -> Earlier:
    """Each date by this model's run, or else by its last."""
    entries = sorted(history.entries(), key=lambda entry: entry.run.model == model)
    by_date = {entry.run.date: entry for entry in entries}
    before = [by_date[date] for date in sorted(by_date, reverse=True) if date < day][:REMEMBERED]
    today = by_date.get(day)
    if today and before and before[0].run.model == model != today.run.model:
        today = None  # the two models run side by side, and neither replaces the other
    replaced = next(_opened(history.result, [today] if today else []), None)
    return Earlier(replaced, lambda: _opened(history.result, before))


def _opened(load: Callable[[T], Result], places: Iterable[T]) -> Iterator[Result]:
    """One that is missing or damaged is passed over."""
    for place in places:
        with suppress(InputError, SetupError):
            yield load(place)
