"""The columns that describe an item, as opposed to a model's answer: its id, truth, slices and so on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportgen.config import sql
from reportgen.config.origin import Key, Origin
from reportgen.config.sources import Columns, Predictions, TruthColumns
from reportgen.errors import quoted
from reportgen.headers import loose
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import Table, naming
from reportgen.ingest.plan.model import Side, Strata, locate
from reportgen.ingest.sources.queries import Query

ITEM_ROLES = ("count", "weight", "group", "time", "amount", "example")


def need(side: Side, column: str, key: Key, field: str | None = None) -> None:
    """Have the side read this column, which the config names at `key`, and pass it on as `field`."""
    side.columns.setdefault(column, key)
    if field:
        side.fields[field] = column


def need_roles(side: Side, named: TruthColumns, *roles: str) -> None:
    """Have the side read these roles, and the id if it is joined by id."""
    for role in (*roles, "id") if side.by_id else roles:
        need(side, getattr(named, role) or role, (side.role, "columns", role), role)


def need_id(side: Side, named: Columns, table: Table, origin: Origin, required: bool, shown: bool) -> None:
    """Ids are read only if something uses them, but a column that is named must exist."""
    if side.by_id or required or ((shown or named.example) and (named.id or table.find("id") is not None)):
        need_roles(side, named, "id")
    elif named.id:
        locate(table, {named.id: (side.role, "columns", "id")}, origin)


def need_count_of_groups(side: Side, table: Table) -> None:
    """In a query that groups, a column called `count` that has no other role can mean only one thing."""
    file = side.parts[0].file
    if isinstance(file, Query) and sql.is_grouped(file.text) and "count" not in side.fields:
        free = [name for name in unused_columns(side, table) if loose(name) in ("count", "count(*)")]
        if len(free) == 1:
            need(side, free[0], (side.role, "columns", "count"), "count")


def require_id_to_correct(named: Columns, table: Table, origin: Origin) -> None:
    """A row's place would not do: it names another item once the file is sorted or made again."""
    if not named.id and table.find("id") is None:
        message = f"a correction names its item by id, and {table.name} has no column 'id'."
        raise origin.error(("corrections",), f"{message} Add one, or name it in `predictions.columns.id`.")


def id_column(named: Columns, table: Table) -> str | None:
    """The column of ids that the config names, or else the one that is called so."""
    return named.id or ("id" if [*map(loose, table.header)].count("id") == 1 else None)


def unused_columns(side: Side, table: Table) -> list[str]:
    """Those with a name that the side does not read."""
    used = {"", *map(loose, side.columns)}
    return [name for name in table.header if loose(name) not in used]


def item_columns(
    named: Columns, slices: Sequence[str], strata: Strata | None, show: Sequence[str]
) -> list[tuple[str, str, Key]]:
    """The field, column and config key of whatever may be in either the predictions or the truth."""
    if strata and strata.draw:
        return _shown(strata.show)
    roles = [(role, getattr(named, role), ("predictions", "columns", role)) for role in ITEM_ROLES]
    sliced = [(f"slice:{n}", column, ("slices", n)) for n, column in enumerate(slices)]
    return [(field, column, key) for field, column, key in (*roles, *sliced) if column] + _shown(show)


def _shown(show: Sequence[str]) -> list[tuple[str, str, Key]]:
    return [(f"show:{n}", column, ("--show",)) for n, column in enumerate(show)]


@contextmanager
def peek(side: Side, source: Predictions) -> Iterator[tuple[Table, object]]:
    """The side's first file, opened for its header."""
    named, scores = source.columns.model_dump(exclude={"scores"}, exclude_none=True), source.columns.scores
    extra = scores.values() if isinstance(scores, dict) else [scores or "predicted"]
    judge = naming([*side.columns, *named.values(), *extra, "id"])
    sole = (source.columns.predicted or "predicted") if not side.columns and not scores else None
    with open_table(side.parts[0], source, judge, sole) as opened:
        if side.multi_label:
            opened[0].expect_labels(
                [source.columns.actual or "actual", source.columns.predicted or "predicted"]
            )
        yield opened


def require_found(side: Side, table: Table, origin: Origin) -> None:
    """Refuse a column that the header lacks, and a truth that is read from the answers' column."""
    table.expect_labels(side.label_sets)
    locate(table, side.columns, origin)
    actual, predicted = side.fields.get("actual"), side.answers[0].predicted
    if actual and predicted and table.find(actual) == table.find(predicted):
        message = f"{quoted(predicted)} is also the column of the truth. Name two different columns."
        raise origin.error((side.role, "columns", "predicted"), message)
