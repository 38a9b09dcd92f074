"""The {date} placeholder in paths."""

import datetime as dt
import re

PLACEHOLDER = re.compile(r"\{date(?:([+-]\d{1,4})d)?(?::([^{}]+))?\}")


def dated(pattern: str, date: dt.date) -> str:
    def fill(match: re.Match[str]) -> str:
        return (date + dt.timedelta(days=int(match[1] or 0))).strftime(match[2] or "%Y-%m-%d")

    return PLACEHOLDER.sub(fill, pattern)


def is_malformed(pattern: str) -> bool:
    return "{date" in PLACEHOLDER.sub("", pattern)


def period(date: dt.date, days: int) -> list[dt.date]:
    return [date - dt.timedelta(days=back) for back in reversed(range(days))]
