"""Dates and timestamps as people export them, to the day on which each falls in the user's zone."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import quoted
from reportgen.ingest.clean.numbers import MISSING, BadNumber
from reportgen.tally import Flags, Ints

Order = Literal["day_first", "month_first"]

NO_TIME = np.iinfo(np.int32).min  # in the place of a day
DAY, QUARTER = 86_400, 900  # in seconds; every zone's offset is whole quarters of an hour
FIRST_DAY, LAST_DAY = (
    dt.date(year, 1, 1).toordinal() - dt.date(1970, 1, 1).toordinal() for year in (1971, 2200)
)
MONTHS = pa.array(["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"])
NUMBER = r"^[0-9]+([.,][0-9]+)?(e\+?[0-9]+)?$"
WRITTEN = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<a>\d{1,4}|[a-z]{3,9})(?P<mark>[-/.年 ]) ?(?P<b>\d{1,2}|[a-z]{3,9})月?"
    r"(?:,?[-/. ]? ?(?P<c>\d{1,4})日?)?"
    r"(?:(?:t|,? +)(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)? ?(?P<half>am|pm)?)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?(?: ?(?:utc|\[[a-z_/]+\]))?$"
)
ADVICE = "Write it as 2027-03-04 or 2027-03-04T17:30:00+01:00, or as seconds since 1970"


@dataclass(frozen=True)
class Clock:
    """How a column of times is read."""

    zone: str = "UTC"
    order: Order | None = None  # of a date such as 03/04/2027

    def days(self, column: pa.Array) -> Ints:
        """Days since 1970, and NO_TIME for an empty cell. A time with no offset is taken as written."""
        if not pa.types.is_string(column.type):
            return self._of_numbers(column)
        for zone in (None, "UTC"):  # nearly every export is ISO 8601 of one kind, which Arrow reads fastest
            try:
                column[:1].cast(kind := pa.timestamp("us", zone))
                seconds = column.cast(kind).cast(pa.int64()).fill_null(0).to_numpy() // 10**6
            except pa.ArrowInvalid:
                continue
            return _known(self._local(seconds) if zone else seconds // DAY, column)
        text, days = _tidy(column), np.full(len(column), NO_TIME, np.int64)
        is_number = np.asarray(pc.match_substring_regex(text, NUMBER).fill_null(False))
        for rows, read in (
            (is_number, self._of_numbers),
            (~is_number & np.asarray(text.is_valid()), self._of_text),
        ):
            try:
                days[rows] = read(text.filter(rows)) if rows.any() else 0
            except BadNumber as error:
                raise BadNumber(int(np.flatnonzero(rows)[error.row]), str(error)) from None
        return days

    def _local(self, seconds: Ints) -> Ints:
        if self.zone == "UTC":
            return seconds // DAY
        quarters = pa.array((seconds // QUARTER).clip(0, LAST_DAY * DAY // QUARTER)).dictionary_encode()
        zone = ZoneInfo(self.zone)
        moments = (dt.datetime.fromtimestamp(n * QUARTER, zone) for n in quarters.dictionary.to_pylist())
        offsets = np.array(
            [(moment.utcoffset() or dt.timedelta()).total_seconds() for moment in moments], np.int64
        )
        return (seconds + offsets[quarters.indices.to_numpy()]) // DAY

    def _of_numbers(self, column: pa.Array) -> Ints:
        """20270304; or seconds since 1970, or thousandths of them and so on, which their size tells apart."""
        digits = pc.replace_substring(column, ",", ".") if pa.types.is_string(column.type) else column
        values = digits.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
        empty = np.isnan(values)
        values = np.where(empty, 1e9, values).clip(0, 1e19)
        is_date = (values > 1971e4) & (values < 2200e4) & (values % 1 == 0)
        thousands = np.searchsorted([1e10, 1e13, 1e16], values, side="right")
        days = self._local((values / 1000.0**thousands).astype(np.int64))
        if is_date.any():
            whole = values[is_date].astype(np.int64)
            days[is_date] = _date(whole // 10_000, whole // 100 % 100, whole % 100)
        serial = "is not a date, but may be a spreadsheet's number for one. Format the column as dates there"
        _refuse((values > 25_569) & (values < 73_051), column, serial)  # its numbers for 1970 and 2100
        _refuse(~is_date & (values < 1e8) | (days < FIRST_DAY) | (days >= LAST_DAY), column)
        return np.where(empty, NO_TIME, days)

    def _of_text(self, text: pa.Array) -> Ints:
        parts = _Parts(text)
        _refuse(~parts.fits, text)
        if self.order is None:
            unclear = (
                parts.either_way & (parts.a != parts.b) & ~parts.has("mark", ".")
            )  # dots: the day is first
            cause = "may have the day or the month first, and no other date in the column shows which"
            _refuse(
                unclear, text, f"{cause}. Set `time: {{order: day_first}}` or `time: {{order: month_first}}`"
            )
        days = parts.days(self.order == "month_first")
        first = "month" if self.order == "month_first" else "day"
        order = f"is not a date with the {first} first, as the column's others are"
        _refuse(
            parts.either_way & (days == NO_TIME),
            text,
            f"{order}. Write them all one way, or set `time.order`",
        )
        hour = np.where(parts.has("half"), parts["hour"] % 12 + 12 * parts.has("half", "pm"), parts["hour"])
        _refuse((days == NO_TIME) | (hour > 24) | (parts["minute"] > 59), text)
        offset = (parts["hours"] * 3600 + parts["minutes"] * 60) * np.where(parts.has("sign", "-"), -1, 1)
        seconds = days * DAY + hour * 3600 + parts["minute"] * 60
        is_absolute = parts.has("hour") & (parts.has("sign") | parts.has("utc"))
        return _known(np.where(is_absolute, self._local(seconds - offset), seconds // DAY), text)


class _Parts:
    """Written dates taken apart. The date's three parts are a, b and c, in the order of writing."""

    def __init__(self, text: pa.Array) -> None:
        self.found = pc.extract_regex(text, WRITTEN)
        self.a, self.b, self.c = self["a"], self["b"], self["c"]
        self.year_first, year_last = (self._test(name, r"^\d{4}$") for name in "ac")
        self.named_a, named_b = (self._test(name, "^[a-z]") for name in "ab")
        is_plain = ~self.named_a & ~named_b & ~self.year_first
        self.fits = (
            self.year_first
            | year_last
            | (~self.year_first & self._test("c", r"^\d\d$") & ~self.has("mark", "-"))
        )
        self.fits |= named_b & self._test("c", r"^\d\d$")
        self.either_way = self.fits & is_plain

    def __getitem__(self, name: str) -> Ints:
        """As a number; a month's name as the month's; 0 if it is absent or unknown."""
        text = pc.struct_field(self.found, name).fill_null("")
        month = pc.add(pc.index_in(pc.utf8_slice_codeunits(text, 0, 3), MONTHS), 1).fill_null(0)
        return np.asarray(pc.if_else(pc.ascii_is_decimal(text), text, "0").cast(pa.int64())) + np.asarray(
            month
        )

    def _test(self, name: str, pattern: str) -> Flags:
        return np.asarray(
            pc.match_substring_regex(pc.struct_field(self.found, name), pattern).fill_null(False)
        )

    def has(self, name: str, value: str | None = None) -> Flags:
        text = pc.struct_field(self.found, name).fill_null("")
        return np.asarray(pc.not_equal(text, "") if value is None else pc.equal(text, value))

    def days(self, month_first: bool) -> Ints:
        turned = self.named_a | (self.either_way & month_first)
        year = np.where(self.year_first, self.a, np.where(self.c < 100, self.c + 2000, self.c))
        month = np.where(turned, self.a, self.b)
        day = np.where(self.year_first, np.where(self.has("c"), self.c, 1), np.where(turned, self.b, self.a))
        return _date(year, month, day)


def orders_shown(column: pa.Array) -> set[Order] | None:
    """The orders that this column's dates prove; None if it has no date whose order could be in doubt."""
    if not pa.types.is_string(column.type):
        return None
    text = _tidy(column)
    parts = _Parts(text.filter(pc.match_substring_regex(text, r"^(\w+,? )?\d\d?[-/ ]")))
    if not parts.either_way.any():
        return None
    proofs: dict[Order, Ints] = {"day_first": parts.a, "month_first": parts.b}
    return {order for order, days in proofs.items() if (days[parts.either_way] > 12).any()}


def looks_like_times(column: pa.Array) -> bool:
    """Whether every filled cell reads as a time, in one order or the other. Plain numbers may be ids."""
    for order in ("day_first", "month_first"):
        try:
            return bool((Clock(order=order).days(column) != NO_TIME).any())
        except BadNumber:
            continue
    return False


def _tidy(column: pa.Array) -> pa.Array:
    text = pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(column, "NFKC")))
    return pc.if_else(pc.is_in(text, pa.concat_arrays([MISSING, pa.array(["nat"])])), None, text)


def _date(year: Ints, month: Ints, day: Ints) -> Ints:
    """NO_TIME where there is no such date."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    exists = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
    return np.where(exists, days.astype(np.int64), NO_TIME)


def _known(days: Ints, column: pa.Array) -> Ints:
    """What systems write for a missing time, such as 1970-01-01 or 9999-12-31, is none."""
    is_none = (days < FIRST_DAY) | (days >= LAST_DAY)
    return np.where(is_none | np.asarray(column.is_null()), NO_TIME, days)


def _refuse(bad: Flags, column: pa.Array, why: str = f"is not a date or a time. {ADVICE}") -> None:
    if bad.any():
        raise BadNumber(row := int(bad.argmax()), f"{quoted(str(column[row].as_py()))} {why}")
