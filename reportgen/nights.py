"""`reportgen build`: each date's report, who hears of it, and the exit code.

The config is read before anything heavy is imported, so that a mistake in it shows at once.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from reportgen import typesetter
from reportgen.config import Config
from reportgen.config.dates import report_date, report_dates
from reportgen.errors import InputError, SetupError
from reportgen.process import GATE_FAILED, failed, load_config
from reportgen.render import checked_formats

if TYPE_CHECKING:
    from reportgen.deliver.dispatch import Receipt
    from reportgen.pipeline import Written


@dataclass(frozen=True)
class Request:
    path: Path
    overrides: Sequence[str]
    date: str | None
    out: Path | None
    formats: Sequence[str]
    record: bool
    quiet: bool


def build(request: Request) -> int:
    """Build each date in turn, and send nothing."""
    config, days = load_config(request.path, request.overrides), report_dates(request.date)
    formats, codes = checked_formats(request.formats or config.output.formats), []
    with typesetter.second_process("pdf" in formats):
        from reportgen import terminal

        for day in days:
            try:
                result, paths = _written(request, config, day, formats)
                show = terminal.show_written if day == days[-1] else terminal.show_filled_in
                show(result, paths, request.quiet)
                codes.append(0 if result.passed else GATE_FAILED)
            except Exception as error:
                codes.append(failed(error, f"{day}: " * (len(days) > 1)).code)
    if config.deliver and len(days) == 1 and not request.quiet:
        with suppress(OSError):
            terminal.say("Nothing was sent: `deliver` acts only with --send.")
    return max(codes) if max(codes) > GATE_FAILED else codes[-1]


def build_and_send(request: Request) -> int:
    """A failed delivery outranks a failed gate, and the cause of a missing report outranks both."""
    if ".." in (request.date or ""):
        raise InputError(
            "--send cannot be combined with a range of dates: filling in the past would send old news. "
            "Build the range without --send, and then the last date with it."
        )
    config = None
    try:
        config = load_config(request.path, request.overrides)
        day = report_date(request.date)
        if not config.deliver:
            advice = 'Add one, such as `deliver: [{chat: "${CHAT_URL}"}]`, or leave out --send.'
            raise config.origin.error((), f"--send needs a destination, and there is none. {advice}")
        formats = checked_formats(request.formats or config.output.formats)
        with typesetter.second_process("pdf" in formats):
            from reportgen.deliver.earlier import earlier_reports

            is_compared = any(destination.when == "changed" for destination in config.deliver)
            earlier = earlier_reports(config, day, request.out) if is_compared else None
            result, paths = _written(request, config, day, formats)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        code, cause = failed(error)
        _send_no_report(request, config, cause)
        return code
    from reportgen import terminal
    from reportgen.deliver import dispatch, message, news

    terminal.show_written(result, paths, request.quiet)
    said = message.of_report(result, paths, news.news(result, earlier) if earlier else ())
    if not _shown(dispatch.send(config, said), request.quiet):
        gate = "" if result.passed else ", and its gate failed"
        again = f"No later run sends it. To try again, run this command with --date {day}."
        return failed(
            SetupError(f"not every message arrived. The report is in {paths[0].parent}{gate}. {again}")
        ).code
    return 0 if result.passed else GATE_FAILED


def _written(request: Request, config: Config, day: dt.date, formats: Sequence[str]) -> "Written":
    from reportgen import pipeline, terminal

    with terminal.progress(request.quiet) as progress:
        return pipeline.build(config, day, request.out, formats, request.record, progress)


def _send_no_report(request: Request, config: Config | None, cause: str) -> None:
    from reportgen.config.salvage import salvaged

    if not (config := config or salvaged(request.path, request.overrides)).deliver:
        return
    from reportgen.deliver import dispatch, message
    from reportgen.settings import judged_date

    day = dt.date.today()
    with suppress(InputError):  # the date may be the mistake
        day = report_date(request.date)
    said = message.of_no_report(config, judged_date(config, day), cause)
    _shown(dispatch.send(config, said), request.quiet)


def _shown(receipts: Iterable["Receipt"], quiet: bool) -> bool:
    """Say how each delivery went, and return whether all went well."""
    from reportgen.terminal import say

    is_whole = True
    for receipt in receipts:
        is_whole &= not receipt.failed
        if receipt.failed or not quiet:
            with suppress(OSError):  # a log that fails must not stop the next message
                say("error: " * receipt.failed + receipt.text, error=receipt.failed)
    return is_whole
