"""Folders as Spark, Hive and pyarrow leave them: what is data, and which columns the path holds."""

import re
from fnmatch import fnmatchcase
from pathlib import PurePath
from urllib.parse import unquote

EVERYTHING = "**/*"
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# What tools leave beside the data, and that never holds rows.
MARKER = re.compile(
    r"_SUCCESS(_.*)?|_(common_)?metadata|_(started|committed)_.*|\..*\.crc|.*_\$folder\$"
    r"|\.DS_Store|\._.*|\.git(keep|ignore)|~\$.*|\.~lock\..*"
)
TABLE_LOGS = {"_delta_log": "Delta", ".hoodie": "Hudi"}


def is_marker(path: str) -> bool:
    """Whether a file is a tool's own note, such as Spark's _SUCCESS or Excel's lock."""
    return MARKER.fullmatch(PurePath(path).name) is not None


def is_hidden(path: str, pattern: str) -> bool:
    """Whether a wildcard, and not the pattern's own spelling, led to a name that starts with _ or a dot."""
    found, written = list(PurePath(path).parts), list(PurePath(pattern).parts)
    while found and written and found[0] == written[0]:
        del found[0], written[0]
    spelt = [name for name in written if name.startswith(("_", "."))]
    return any(
        name.startswith(("_", ".")) and not any(fnmatchcase(name, form) for form in spelt)
        for name in found
        if not (name.startswith("_") and "=" in name and name != found[-1])  # a partition, as in Spark
    )


def table_format(paths: list[str]) -> str | None:
    """The name of the table format whose log is among these files."""
    return next(
        (TABLE_LOGS[name] for path in paths for name in PurePath(path).parts if name in TABLE_LOGS), None
    )


def partitions(path: str) -> dict[str, str]:
    """The columns that folders such as region=north give to the rows below them."""
    pairs = (name.split("=", 1) for name in PurePath(path).parent.parts if "=" in name[1:])
    return {unquote(key): "" if value == NULL_PARTITION else unquote(value) for key, value in pairs}
