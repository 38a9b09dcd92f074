"""A short, working config for a prediction file."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reportgen.config import config_from, document
from reportgen.config.origin import Origin
from reportgen.config.sources import Predictions
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest import Job, ingest
from reportgen.ingest.classes import NULL_LIKE
from reportgen.ingest.files import find_files
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import Row, Table, loose, naming
from reportgen.store.folder import write_new

NOUN = r"(label|labels|class|category|value|name|answer|y)?"
ROLES = {
    "actual": re.compile(
        rf"{NOUN}(actual|true|truth|groundtruth|gt|gold|obs|observed|expected|reference|真实|实际)(标签|类别)?{NOUN}"
    ),
    "predicted": re.compile(
        rf"{NOUN}(model)?(predicted|prediction|predictions|pred|preds|guess|hat|预测)(标签|类别|结果)?{NOUN}"
    ),
}
# The truth when a column beside it is plainly the prediction; on their own they could be either.
LIKELY_TRUTH = {"label", "labels", "target", "y", "class", "category", "ytest", "标签"}
CLASSES_LISTED = 30


@dataclass(frozen=True)
class Started:
    columns: dict[str, str]
    classes: int
    items: int


def start(file: Path, out: Path, chosen: dict[str, str | None], reading: dict[str, str], job: Job) -> Started:
    if out.exists():
        raise InputError(f"{out}: this file exists, and will not be replaced. Choose another `--out`.")
    origin = Origin("reportgen init")
    config = config_from({"name": "init", "predictions": {"files": str(file), **reading}}, origin)
    assert config.predictions
    columns = _columns(config.predictions, chosen, origin, job)
    counted = ingest(
        config_from(
            {"name": "init", "predictions": {"files": str(file), "columns": columns, **reading}}, origin
        ),
        job,
    )
    truths = set(counted.tally.tables["cells"]["actual"].to_pylist())
    silent = [info.label for info in counted.classes if info.key in NULL_LIKE and info.key not in truths]
    labels = [info.label for info in counted.classes]

    path = os.path.relpath(file, out.parent)
    lines = [
        "# Build the report with `reportgen build` and this file. docs/config.md lists every key.",
        f"title: {_yaml(file.name.partition('.')[0] or file.name)}",
        "item: {one: item, many: items}  # what one row is: a ticket, a photo, …",
        "",
        "predictions:",
        f"  files: {_yaml(Path(path).as_posix())}  # relative to this file",
        *(f"  {key}: {_yaml(value)}" for key, value in reading.items()),
        "  columns:",
        f"    actual: {_yaml(columns['actual'])}  # the truth",
        f"    predicted: {_yaml(columns['predicted'])}  # what the model said",
        *(
            f"    {role}: {_yaml(columns[role])}  # the row stands for this many items"
            for role in columns
            if role == "count"
        ),
        f'  # abstain: [{", ".join(map(_yaml, silent or ["unknown"]))}]  # predictions that mean "no answer"',
        "",
    ]
    if len(labels) <= CLASSES_LISTED:
        lines += [
            "# The classes found. List them to fix their order, and to refuse any other label.",
            f"# classes: [{', '.join(_yaml(label) for label in labels if label not in silent)}]",
            "",
        ]
    lines += [
        "# Verdicts rest on these. Precision: how often it must be right when it names a class.",
        "# Recall: how many of a class's real items it must find.",
        "# targets: {precision: 0.9, recall: 0.8}",
    ]
    write_new({out: "\n".join([*lines, ""]).encode(errors="replace")})
    return Started(columns, len(labels), counted.tally.notes["items", "judged"])


def _columns(source: Predictions, chosen: dict[str, str | None], origin: Origin, job: Job) -> dict[str, str]:
    file = find_files(source, "predictions", origin, job.date)[0]
    named = naming(name for name in chosen.values() if name)

    def judge(rows: Sequence[Row]) -> float:
        header = rows[0]
        return 3 * named([header]) + sum(
            any(role.fullmatch(loose(cell)) for cell in header) for role in ROLES.values()
        )

    with open_table(Part(file), source, judge) as (table, _):
        columns = {role: _stated(table, name, role) for role, name in chosen.items() if name}
        for role in ("predicted", "actual"):
            free = [name for name in table.header if name and name not in columns.values()]
            fits = [
                name
                for name in free
                if ROLES[role].fullmatch(loose(name.rpartition(".")[2]))
                or ROLES[role].fullmatch(loose(name.replace(".", "")))
            ]
            if not fits and role == "actual" and "predicted" in columns:
                fits = [name for name in free if loose(name) in LIKELY_TRUTH]
            if role not in columns and len(fits) == 1:
                columns[role] = fits[0]
        if not {"actual", "predicted"} <= set(columns):
            raise InputError(
                f"{table.name}: cannot tell which column is the truth and which the prediction. The columns are "
                f"{listing(filter(None, table.header), 30)}. Name them with --actual and --predicted."
            )
        # Already grouped: the two labels, a count, and nothing else.
        rest = [name for name in table.header if name and name not in columns.values()]
        if len(rest) == 1 and loose(rest[0]) in ("count", "n", "freq", "frequency"):
            columns["count"] = rest[0]
    return columns


def _stated(table: Table, name: str, role: str) -> str:
    if (index := table.find(name)) is None:
        raise InputError(
            f"--{role}: {table.name} has no column {quoted(name)}. {suggestion(name, table.header, 'columns', 30)}"
        )
    return table.header[index]


def _yaml(text: str) -> str:
    if re.fullmatch(r"[\w./][\w ./-]*", text) and text == text.strip() and text not in document.NULLS:
        return text
    return "".join(
        each if each.isprintable() else f"\\U{ord(each):08x}" for each in json.dumps(text, ensure_ascii=False)
    )
