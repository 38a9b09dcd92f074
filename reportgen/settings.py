"""From a config to the little that the store, and the heading of a result, need of it."""

import datetime as dt
import os
import re
import sys
import zlib
from pathlib import Path

from reportgen import narrate
from reportgen.compute.settings import Settings
from reportgen.config import Config, dates
from reportgen.config.origin import Key, Origin
from reportgen.look import read_look
from reportgen.result.record import About
from reportgen.store.history import History
from reportgen.store.past import Lookback
from reportgen.version import __version__

NAME_BYTES = 200  # file systems allow 255


def about(config: Config, date: dt.date) -> About:
    """What a result says of itself, as far as that is known before any row is read."""
    origin, source = config.origin, config.predictions or config.matrix
    narrate.require_language(config.language, origin.place(("language",)))
    first = dates.period(date, source.days if source else 1)[0]
    if config.window and config.states("predictions.columns.time"):
        first = dates.later(dates.period_start(date, config.time.every), 1 - config.window, config.time.every)
    return About(
        name=config.name,
        title=config.title or config.name,
        model=config.model,
        date=date.isoformat(),
        item=config.item,
        targets=Settings.of(config).targets,
        version=__version__,
        language=config.language,
        default_targets=tuple(name for name, target in config.targets if target is None),
        interval_level=config.interval_level,
        positive=None,
        weighted=False,
        nightly=config.nightly,
        period_start=first.isoformat() if first < date else None,
        config=os.fsencode(Path(origin.name).name).decode(errors="replace") if origin.sha256 else None,
        config_sha256=origin.sha256,
        overridden=tuple(".".join(map(str, key)) for key in origin.overridden),
        look=read_look(config.output, origin),
    )


def lookback(config: Config, date: dt.date) -> Lookback:
    """Where that day's run finds its stored baseline and its earlier runs."""
    run, file = config.baseline.history if config.baseline else None, None
    if config.baseline and (stated := config.baseline.result) is not None:
        file = _local_path(config.origin, ("baseline", "result"), stated, date), dates.dated(stated, date)
    return Lookback(str(date), config.model, is_exact(config), history(config), run, file, config.origin)


def judged_date(config: Config, date: dt.date) -> dt.date:
    """The last day of the period that a run of that date reports on. It reads that day's files."""
    lag, every = config.time.lag, config.time.every
    return (
        dates.later(dates.period_start(date, every), 1 - lag, every) - dt.timedelta(days=1) if lag else date
    )


def is_exact(config: Config) -> bool:
    """What `basis.exact` will be. A baseline is chosen before any row is read."""
    columns = config.predictions.columns if config.predictions else None
    return not (config.spot_check or (columns and (columns.weight or columns.group)))


def history(config: Config) -> History | None:
    """The config's history, if it keeps one."""
    if not config.history:
        return None
    return History(_local_path(config.origin, ("history", "path"), config.history.path, None), config.name)


def output_folder(config: Config, date: dt.date) -> Path:
    """Where the report of a run on that date goes without `--out`."""
    stated, origin, date = config.output.dir, config.origin, judged_date(config, date)
    base = _local_path(origin, ("output", "dir"), stated, date) if stated else default_folder(config.name)
    return base / date.isoformat() if config.nightly and "{date" not in (stated or "") else base


def index_folder(config: Config, date: dt.date) -> Path | None:
    """The folder that holds the dated ones, if the reports have those."""
    before, is_dated, _ = (config.output.dir or "").partition("{date")
    if is_dated:
        return _local_path(config.origin, ("output", "dir"), f"{before}any", date).parent
    return output_folder(config, date).parent if config.nightly else None


def default_folder(name: str) -> Path:
    """output/<name>/, where a name is text, not a path."""
    safe = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name).strip(". ") or "report"
    if sys.platform == "win32" and re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", safe):
        safe = f"_{safe}"  # those name devices
    if len(encoded := os.fsencode(safe)) > NAME_BYTES:
        safe = f"{safe[: NAME_BYTES // 4]}-{zlib.crc32(encoded):08x}"
    return Path("output") / safe


def _local_path(origin: Origin, key: Key, stated: str, date: dt.date | None) -> Path:
    """A path of the config's on this machine. Without a date, it must be the same every night."""
    if re.match(r"\w\w+://", stated) or "\0" in stated or not stated.strip():
        raise origin.error(key, "this must be a path on this machine. Copy to or from there yourself.")
    if date is None and "{date" in stated:
        raise origin.error(key, "one file holds every night, so it takes no {date}. Remove that.")
    if dates.is_malformed(stated):
        raise origin.error(key, "write the date as {date}, {date-30d} or {date:%Y/%m/%d}.")
    path = dates.dated(stated, date) if date else stated
    return origin.folder / os.path.expanduser(path)  # noqa: PTH111 - Path's raises for "~name"
