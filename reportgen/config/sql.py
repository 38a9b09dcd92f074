"""What can be told of a query from its text, and how a model's name is put into it."""

import datetime as dt
import re

from reportgen.config import dates
from reportgen.errors import quoted

MODEL = "{model}"
# Whatever holds no keywords: a comment, a text or a quoted name.
INERT = re.compile(
    r"(?s)(?P<comment>--[^\n]*|/\*.*?\*/)|(?P<text>(?<!\w)[eE]'(?:[^'\\]|\\.|'')*'|'[^']*')"
    r"""|(?P<name>"[^"]*")|`[^`]*`|(?<![\w$])(?P<tag>\$\w*\$).*?(?P=tag)"""
)
READS = re.compile(r"(?i)[\s(]*(select|with|values|table|from)\b")
WRITES = re.compile(r"(?i)(?<![\w.])(?<!as )(into|(?<=[()])\s*(delete\s+from|update\s+[^()]+?\sset))\b")
ONLY_READS = "reportgen only reads, and this query would write. Give one `select`."


def _code(query: str) -> str:
    """Of the same length, with comments as spaces, and all that is in quotes as question marks."""
    return INERT.sub(lambda inert: (" " if inert["comment"] else "?") * len(inert[0]), query)


def statement(query: str) -> str:
    """Without a closing semicolon or comment."""
    return query[: len(_code(query).rstrip("; \t\r\n"))].strip()


def problem(query: str) -> str | None:
    """Why it is not sent. This gives a plain message early; the read-only connection is the guard."""
    code = _code(statement(query))
    if ";" in code:
        return "reportgen only reads, and this is several statements. Give one `select`."
    if not READS.match(code):
        start = quoted("".join(code.split()[:1]))
        return f"reportgen only reads, and this starts with {start}. Give one `select`."
    return ONLY_READS if WRITES.search(code) else None


def is_ordered(query: str) -> bool:
    """Whether it has an `order by` of its own, and not only in a subquery or a window."""
    return _has_own(query, "order")


def is_grouped(query: str) -> bool:
    """Whether it has a `group by` of its own."""
    return _has_own(query, "group")


def _has_own(query: str, clause: str) -> bool:
    code = _code(query)
    return any(
        code.count("(", 0, found.start()) == code.count(")", 0, found.start())
        for found in re.finditer(rf"(?i)\b{clause}\s+by\b", code)
    )


def bare_date(query: str) -> str | None:
    """A placeholder that would be read as arithmetic: SQLite takes `day > 2027-01-31` for `day > 1995`."""
    for place in re.finditer(rf"(?<=[\s=<>(,]){dates.PLACEHOLDER.pattern}", _code(query)):
        if re.search(r"\d[-/]\d", dates.dated(place[0], dt.date(2000, 1, 1))):
            return place[0]
    return None


def with_model(query: str, name: str) -> str:
    """With the name in the place of {model}. A ValueError says why it could not stay text there."""
    inert = list(INERT.finditer(query))

    def escaped(place: re.Match[str]) -> str:
        around = next((it for it in inert if it.start() < place.start() < it.end()), None)
        if around and around["comment"]:
            return MODEL
        if "\\" in name or "{date" in name or not name.isprintable():
            raise ValueError(f"the name {quoted(name)} cannot be put into SQL. Rename the model.")
        if around and (around["text"] or around["name"]):
            return name.replace(around[0][-1], 2 * around[0][-1])
        if not re.fullmatch(r"\w+", name):
            raise ValueError(f"the name {quoted(name)} would be read as SQL. Write '{MODEL}' in quotes.")
        return name

    return re.sub(re.escape(MODEL), escaped, query)
