"""What a night has to say, whichever way it goes: page one's digest, or why there is no report."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reportgen.config import Config
from reportgen.errors import masked
from reportgen.narrate.digest import Grid, digest
from reportgen.narrate.text import Sentence, printable, shortened
from reportgen.narrate.words import Words, languages
from reportgen.result import Result

TITLE_EMS, NAME_CHARACTERS, CAUSE_CHARACTERS = 40, 60, 2000


class Undelivered(Exception):
    """A message did not reach all its readers. The text says why."""


@dataclass(frozen=True)
class Message:
    words: Words
    language: str
    title: str
    date: dt.date
    alarm: Sentence | None  # a word for a failed gate or a missing report
    headline: Sentence
    why: Sentence | None = None
    byline: str = ""
    news: Sequence[Sentence] = ()
    failures: Sequence[Sentence] = ()  # beyond the one in the headline
    findings: Sequence[Sentence] = ()
    basis: Sentence | None = None
    checks: Sentence | None = None
    classes: Grid | None = None  # a phone has room for its first two columns
    cause: Sequence[str] = ()  # the lines of the error, on a night with no report
    attachment: Path | None = None
    link: str = field(default="", repr=False)

    @property
    def heading(self) -> str:
        """Any alarm comes first, where a phone does not cut it off."""
        title, date = shortened(self.title, TITLE_EMS), self.words.date(self.date.isoformat())
        heading = self.words("deliver.heading", title=title, date=date)
        return (
            self.words("deliver.alarmed", alarm=self.alarm, heading=heading) if self.alarm else heading
        ).plain

    @property
    def subject(self) -> str:
        return self.words("deliver.subject", heading=self.heading, headline=self.headline).plain

    @property
    def file_stem(self) -> str:
        """Only letters and digits of the title, in any script."""
        return "-".join([*re.findall(r"[^\W_]+", self.title[:NAME_CHARACTERS]), self.date.isoformat()])


def of_report(result: Result, paths: Sequence[Path], news: Sequence[Sentence]) -> Message:
    """With the PDF, or for want of one the HTML."""
    about, short = result.report, digest(result)
    words = Words(about.language, about.item)
    files = (path for suffix in (".pdf", ".html") for path in paths if path.suffix == suffix)
    return Message(
        words, about.language, printable(short.title), dt.date.fromisoformat(about.date),
        None if result.passed else words("deliver.alarm.failed"), short.headline, short.why,
        printable(short.byline), news, short.further, short.findings, short.basis, short.checks,
        short.grids[-1], attachment=next(files, None),
    )  # fmt: skip


def of_no_report(config: Config, date: dt.date, cause: str) -> Message:
    language = config.language if config.language in languages() else "en"
    words = Words(language, None)
    cause = masked(cause)[:CAUSE_CHARACTERS] + "…" * (len(cause) > CAUSE_CHARACTERS)
    return Message(
        words, language, printable(config.title or config.name), date, words("deliver.alarm.no_report"),
        words("deliver.no_report.headline"), words("deliver.no_report.why"), words.date(date.isoformat()),
        cause=[*map(printable, cause.split("\n"))],
    )  # fmt: skip
