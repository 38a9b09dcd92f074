import datetime as dt

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from reportgen.ingest.clean.numbers import BadNumber
from reportgen.ingest.clean.times import NO_TIME, Clock, looks_like_times, orders_shown

NEW_YORK = Clock("America/New_York")


def dates(values, clock=NEW_YORK):
    days = clock.days(pa.array(values))
    return [None if day == NO_TIME else str(dt.date(1970, 1, 1) + dt.timedelta(int(day))) for day in days]


@pytest.mark.parametrize(
    "written",
    [
        "2027-03-04", "2027-03-04 23:59:59", "2027-03-04T00:00:00.123456789", "2027-03-05T04:59:59Z",
        "2027-03-05 05:30:00+01:00", "2027-03-04 20:00:00-08", "2027-03-05T10:29+0530",
        "2027-03-05 02:00:00 UTC", "2027-03-05 02:00:00 +0000 UTC", "2027-03-05T03:00:00+01:00[Europe/Paris]",
        "2027/3/4", "2027年3月4日", "04.03.2027", "4.3.27 17:30", "4 March 2027", "04-Mar-2027", "04-MAR-27",
        "Mar 4, 2027 11:30 PM", "Fri, 05 Mar 2027 01:00:00 GMT", " 2027-03-04 ", "20270304", "1804204800",
        "1804204800.25", "1804204800000", "1.8042048E+12",
        20270304, 1804204800, 1804204800.0, 1804204800000, 1804204800 * 10**9,
    ],
)  # fmt: skip
def test_every_way_to_write_one_day_in_new_york(written):
    empty = "" if isinstance(written, str) else None
    assert dates([written]) == ["2027-03-04"]
    assert dates([empty, written]) == [None, "2027-03-04"]


@pytest.mark.parametrize("zone", ["UTC", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe"])
def test_days_end_where_pandas_says_through_a_year_of_clock_changes(zone):
    seconds = np.random.default_rng(0).integers(1_798_761_600, 1_830_297_600, 3000)
    moments = pd.to_datetime(seconds, unit="s", utc=True)
    expected, abroad = (
        list(moments.tz_convert(zone).strftime("%Y-%m-%d")),
        moments.tz_convert("Europe/Berlin"),
    )
    for column in (
        seconds,
        seconds * 1000,
        list(map(str, abroad)),
        list(abroad.strftime("%d %b %Y %I:%M:%S %p %z")),
    ):
        assert dates(column, Clock(zone)) == expected


def test_kinds_may_be_mixed_and_what_stands_for_no_time_is_none():
    column = [
        "2027-03-05T01:00Z",
        "2027-03-05 01:00",
        "NaT",
        "NULL",
        None,
        "1970-01-01",
        "9999-12-31",
        "2027-03",
    ]
    assert dates(column) == ["2027-03-04", "2027-03-05", None, None, None, None, None, "2027-03-01"]


def test_the_order_of_day_and_month_is_never_guessed():
    with pytest.raises(
        BadNumber, match=r"'03/04/2027' may have the day or the month first.*order: day_first"
    ) as error:
        dates(["03/03/2027", "", "03/04/2027"])
    assert error.value.row == 2
    assert dates(["03/04/2027 9:05 PM"], Clock(order="day_first")) == ["2027-04-03"]
    assert dates(["3/4/27", "03-04-2027"], Clock(order="month_first")) == ["2027-03-04"] * 2
    with pytest.raises(BadNumber, match="not a date with the month first"):
        dates(["13/04/2027"], Clock(order="month_first"))


def test_a_day_over_twelve_settles_the_order():
    shown = (
        orders_shown(pa.array(column)) for column in (["2027-03-04"], ["3/4/2027"], ["3/4/2027", "3/14/2027"])
    )
    assert list(shown) == [None, set(), {"month_first"}]


@pytest.mark.parametrize(
    "written", ["yesterday", "2027-02-30", "2027-13-01", "46450", 46450, 7, "27-03-04", "3 Foo 2027"]
)
def test_anything_else_is_refused(written):
    with pytest.raises(BadNumber, match="is not a date"):
        dates([written])
    assert not looks_like_times(pa.array([written]))


def test_a_spreadsheets_number_for_a_date_is_named_as_that():
    with pytest.raises(BadNumber, match="a spreadsheet's number"):
        dates(["46082.76"])
