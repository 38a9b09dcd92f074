"""Which periods a time column is cut into, and which of them the main figures cover."""

import datetime as dt

from reportgen.config import dates
from reportgen.config.origin import Origin
from reportgen.config.periods import Time
from reportgen.ingest.clean.times import Clock, Order, orders_shown
from reportgen.ingest.count.periods import Calendar
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.plan.model import Side, locate


def plan_calendar(time: Time, window: int | None, date: dt.date, side: Side, origin: Origin) -> Calendar:
    """`side` has the time column. `date` is the last day that counts."""
    first = dates.later(dates.period_start(date, time.every), 1 - window, time.every) if window else None
    return Calendar(Clock(time.zone, time.order or _order(side, origin)), time.every, date, first)


def _order(side: Side, origin: Origin) -> Order | None:
    """Reads on only while the dates are such as 03/04/2027, and none has shown which part is the day."""
    column, is_open = side.fields["time"], False
    for part in side.parts:
        with open_table(part, side.reading, naming(side.columns)) as (table, _):
            for chunk in table.chunks(locate(table, {column: side.columns[column]}, origin)):
                head = chunk.columns[0][:1000]
                if not is_open and orders_shown(head) is None and any(head.to_pylist()):
                    return None
                if shown := orders_shown(chunk.columns[0]):
                    return min(
                        shown
                    )  # if both are shown, the rows that differ are refused when they are read
                is_open |= shown is not None
    return None
