"""Each row's period, and whether the main figures cover it."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config import dates
from reportgen.errors import InputError
from reportgen.ingest.clean.times import NO_TIME, Clock
from reportgen.result.periods import Every
from reportgen.tally import PERIOD, Fate, Flags, Ints, Tally

EPOCH = dt.date(1970, 1, 1)
FIRST_MONDAY = 4  # in days since then


def period_starts(days: Ints, every: Every) -> Ints:
    """The first day of each day's period. All are in days since 1970."""
    if every == "month":
        return days.astype("datetime64[D]").astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    return days - (days - FIRST_MONDAY) % 7 if every == "week" else days


@dataclass(frozen=True)
class Placed:
    """A chunk's rows in time."""

    period: pa.DictionaryArray  # its first day as YYYY-MM-DD; empty for a row that is in none
    in_period: Flags
    covered: Flags  # by the main figures
    fates: dict[Fate, Flags]


@dataclass(frozen=True)
class Calendar:
    clock: Clock
    every: Every
    last: dt.date  # no later row counts
    first: dt.date | None  # of the days that the main figures cover; None for all

    def place(self, column: pa.ChunkedArray) -> Placed:
        """A row with no time is in no period. The main figures keep it, unless they are of a window."""
        days = column.fill_null(NO_TIME).to_numpy().astype(np.int64)
        timeless, late = days == NO_TIME, days > (self.last - EPOCH).days
        in_period = ~timeless & ~late
        if self.first:
            early = in_period & (days < (self.first - EPOCH).days)
            fates: dict[Fate, Flags] = {"no_time": timeless, "after_date": late, "before_window": early}
        else:
            fates = {"undated": timeless, "after_date": late}
        coded = pa.array(np.where(in_period, days, NO_TIME)).dictionary_encode()
        distinct = coded.dictionary.to_numpy()
        names = period_starts(distinct.clip(0), self.every).astype("datetime64[D]").astype(str)
        period = pa.array(np.where(distinct == NO_TIME, "", names)).dictionary_encode().take(coded.indices)
        return Placed(period, in_period, in_period & ~early if self.first else ~late, fates)

    def require_rows(self, tally: Tally, file: str) -> None:
        """A missing night must not pass as the one before it."""
        table = tally.cells.table()
        starts = sorted(table.filter(pc.field("slice") == PERIOD)["value"].unique().to_pylist())
        judged = dates.period_start(self.last, self.every).isoformat()
        if starts and (starts[-1] == judged or not self.first):
            return
        if starts:
            cause = f"no row is in the {self.every} of {judged}; the latest is {starts[-1]}"
        else:
            cause = f"every row is after {self.last}" if tally.rows["after_date"] else "no row has a time"
        raise InputError(
            f"{file}: {cause}. Check the job that writes it, or choose another `--date` or `time.lag`."
        )
