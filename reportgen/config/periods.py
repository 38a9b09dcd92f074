"""The keys about earlier runs and time."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field

from reportgen.config.dates import is_date
from reportgen.config.fields import Section, Text
from reportgen.errors import nearest


def _date(text: str) -> str:
    if not is_date(text):
        raise ValueError(f"{text!r} is not a date; write it as YYYY-MM-DD")
    return text


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        close = nearest(name, sorted(available_timezones()))
        hint = f"did you mean {close}?" if close else "write one such as UTC or America/New_York"
        raise ValueError(f"{name!r} is not a time zone; {hint}") from None


class History(Section):
    path: Text
    required: bool = False
    """Fail the gate if there is no earlier run to compare with, as after a lost cache."""


class Time(Section):
    zone: Annotated[Text, AfterValidator(_zone)] = "UTC"
    """Where a day ends. A time with no offset is taken as written."""
    every: Literal["day", "week", "month"] = "day"
    order: Literal["day_first", "month_first"] | None = None
    """Of dates such as 03/04/2027, if the column itself does not settle it."""
    window: Annotated[int, Field(ge=1, le=3650)] | None = None
    """The periods that the main figures cover: all by default, and 1 with `baseline.history`."""
    lag: Annotated[int, Field(ge=0, le=3650)] = 0
    """Labels take this many periods to arrive: judge the period that far before the report's date."""
    since: Annotated[Text, AfterValidator(_date)] | None = None
    """Nothing earlier counts as usual."""
