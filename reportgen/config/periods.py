"""The keys about earlier runs and time."""

from typing import Annotated

from pydantic import AfterValidator, Field

from reportgen.config.dates import is_date
from reportgen.config.fields import Section, Text


def _date(text: str) -> str:
    if not is_date(text):
        raise ValueError(f"{text!r} is not a date; write it as YYYY-MM-DD")
    return text


class History(Section):
    path: Text
    required: bool = False
    """Fail the gate if there is no earlier run to compare with, as after a lost cache."""


class Time(Section):
    lag: Annotated[int, Field(ge=0, le=3650)] = 0
    """Labels take this many periods to arrive: judge the period that far before the report's date."""
    since: Annotated[Text, AfterValidator(_date)] | None = None
    """Nothing earlier counts as usual."""
