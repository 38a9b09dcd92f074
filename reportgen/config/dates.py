"""The report's date, and the {date} placeholder in paths."""

import datetime as dt
import os
import re

from reportgen.errors import InputError, quoted

PLACEHOLDER = re.compile(r"\{date(?:([+-]\d{1,4})d)?(?::([^{}]+))?\}")


def dated(pattern: str, date: dt.date) -> str:
    """The pattern with its placeholders filled in."""

    def fill(match: re.Match[str]) -> str:
        return _written(date + dt.timedelta(days=int(match[1] or 0)), match[2] or "%Y-%m-%d")

    return PLACEHOLDER.sub(fill, pattern)


def _written(day: dt.date, form: str) -> str:
    """As strftime writes it, where `%-d` has no leading zero on Windows too."""

    def unpadded(code: re.Match[str]) -> str:
        return str(int(day.strftime(f"%{code[1]}"))) if code[1] else "%%"

    return day.strftime(re.sub(r"%-([dmyjUVW])|%%", unpadded, form))


def is_malformed(pattern: str) -> bool:
    """Whether it holds the start of a placeholder that is not one."""
    return "{date" in PLACEHOLDER.sub("", pattern)


def period(date: dt.date, days: int) -> list[dt.date]:
    """That many days, ending on the date."""
    return [date - dt.timedelta(days=back) for back in reversed(range(days))]


def is_date(text: str) -> bool:
    """Whether it is a real day, written as YYYY-MM-DD."""
    try:
        return dt.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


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


def report_dates(text: str | None) -> list[dt.date]:
    """Each date of FIRST..LAST, or else the one report date."""
    if text is None or ".." not in text:
        return [report_date(text)]
    first, last = map(report_date, text.split("..", 1))
    if first > last:
        raise InputError(f"{quoted(text)} ends before it begins. Put the earlier date first.")
    return period(last, (last - first).days + 1)


def period_start(date: dt.date, every: str) -> dt.date:
    """The first day of its day, its week from Monday, or its month."""
    return date - dt.timedelta(days={"day": 0, "week": date.weekday(), "month": date.day - 1}[every])


def later(start: dt.date, periods: int, every: str) -> dt.date:
    """The start of the day, week or month that comes that many after this one."""
    if every != "month":
        return start + dt.timedelta(days=periods * (7 if every == "week" else 1))
    year, month = divmod(start.year * 12 + start.month - 1 + periods, 12)
    return dt.date(year, month + 1, 1)
