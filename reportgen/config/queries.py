"""Rules for a section that reads a database in the place of files."""

import re
from collections.abc import Iterator

from reportgen.config import dates, sql
from reportgen.config.model import Config
from reportgen.config.sources import CLASS, FILE_KEYS, Baseline, ClassFile, Matrix, Reading

Problem = tuple[str, str]
DATABASE_URL = re.compile(r"(?i)(postgres(ql)?|sqlite|mysql|mariadb|mssql|oracle)(\+\w+)?:/")
UNORDERED = "and a database gives rows in no fixed order. End the query with `order by`."


def query_problems(config: Config) -> Iterator[Problem]:
    """Of a config with one model."""
    for section, stated in config.sources.items():
        source: Reading = stated
        if isinstance(stated, Baseline):
            if stated.stored or not config.predictions:
                continue
            source = stated.inheriting(config.predictions)
        if any(map(DATABASE_URL.match, stated.files)):
            yield f"{section}.files", "this is a database. Name it as `database`, and add a `query`."
        if source.database or source.query:
            for key, message in _problems(config, section, stated, source):
                yield f"{section}.{key}", message


def _problems(config: Config, section: str, stated: Reading, source: Reading) -> Iterator[Problem]:
    """`source` is with what it inherits."""
    if stated.files:
        yield "files", "`database` and `query` take the place of `files`. Keep one or the other."
    for key in filter(stated.states, FILE_KEYS):
        yield key, "this says how to read a file, and has no effect on a query. Remove it."
    if not source.database:
        yield "database", "this key is missing. Name the one to query, such as sqlite:///scores.db."
    if not source.query:
        yield "query", "this key is missing. Say which rows to read, such as `select * from scored`."
        return
    if "{date" in (source.database or "").replace("${date", ""):
        yield "database", "{date} is filled in only in `query`. Move it there."
    if re.search(r"\{date(\s*[-+]|:%|\s+\})", dates.PLACEHOLDER.sub("", source.query)):
        yield "query", "write the date as {date}, {date-30d} or {date:%Y/%m/%d}."
    if bare := sql.bare_date(source.query):
        yield "query", f"outside quotes, a date would be read as arithmetic. Write '{bare}'."
    if "\0" in source.query:
        yield "query", "a backslash is special in double quotes. Write the query below `query: |`."
    if problem := sql.problem(source.query):
        yield "query", problem
    if source.days > 1 and stated.days > 1 and not source.dated:
        yield "days", "`query` has no {date}, so there are no days to go through. Add it."
    if config.engine.kind == "dask" and section in ("predictions", "truth", "baseline"):
        yield "query", "a cluster shares out files, and a query's rows come in one stream. Remove `engine`."
    if (need := _need_for_order(config, source)) and not sql.is_ordered(source.query):
        yield "query", f"{need}, {UNORDERED}"


def _need_for_order(config: Config, source: Reading) -> str | None:
    """Rows that are joined are seen to when they are planned, since a frame may take their place."""
    if isinstance(source, Matrix) and source.labels != "both":
        return "a row's place says which class it is"
    if isinstance(source, ClassFile):
        if source.numbered_from is not None:
            return "a row's place says which class it is"
        scores = config.predictions and config.predictions.columns.scores
        if isinstance(scores, str) and CLASS not in scores:
            return "a list in `scores` would go by the order of the classes"
        if config.ordered or (config.matrix and config.matrix.labels == "none"):
            return f"`{'ordered' if config.ordered else 'matrix.labels'}` goes by the order of the classes"
    return None
