"""A short, working config for a prediction file."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reportgen.config import Config, config_from, document
from reportgen.config.origin import Origin
from reportgen.errors import InputError
from reportgen.ingest import Job, ingest
from reportgen.ingest.classes.census import NULL_LIKE
from reportgen.starter.roles import Roles, guess_roles
from reportgen.store.folder import write_new
from reportgen.tally import Counted

CLASSES_LISTED = 30
THRESHOLD = 0.5
COMMENTS = {
    "actual": "the truth",
    "predicted": "what the model said",
    "scores": "the model's scores",
    "confidence": "how sure the model was of its answer",
    "count": "the row stands for this many items",
}


@dataclass(frozen=True)
class Started:
    columns: dict[str, str]  # by role; `predicted` says in words how scores give the answer, if they do
    classes: int
    items: int


def start(file: Path, out: Path, chosen: dict[str, str | None], reading: dict[str, str], job: Job) -> Started:
    if out.exists():
        raise InputError(f"{out}: this file exists, and will not be replaced. Choose another `--out`.")
    if not any(mark in str(file) for mark in "*?[{") and not file.is_file():
        raise InputError(f"{file}: there is no such file. Check the path.")
    if all(re.fullmatch(r"[1-9][0-9]*", name or "") for name in chosen.values()):
        reading = reading | {"header_row": "none"}
    keys: dict[str, Any] = {"files": str(file), **reading}
    roles = guess_roles(_config(keys), chosen, job.date)
    keys |= {"columns": roles.columns, "threshold": THRESHOLD if roles.positive else None}
    counted = ingest(_config(keys, positive=roles.positive), job)
    path = Path(os.path.relpath(file.absolute().parent.resolve() / file.name, out.parent.resolve()))
    text = _text(file.name.partition(".")[0] or file.name, path.as_posix(), reading, roles, counted)
    write_new({out: text.encode(errors="replace")})

    columns = dict(roles.columns)
    if scores := columns.get("scores"):
        above = f"{roles.positive} where {scores} is {THRESHOLD} or more"
        columns["predicted"] = above if roles.positive else f"the highest of the scores {scores}"
    return Started(columns, len(counted.classes), counted.tally.items["judged"])


def _config(predictions: dict[str, Any], **keys: Any) -> Config:
    return config_from({"name": "init", "predictions": predictions, **keys}, Origin("reportgen init"))


def _text(title: str, path: str, reading: dict[str, str], roles: Roles, counted: Counted) -> str:
    truths = set(counted.cells["actual"].to_pylist())
    silent = [info.label for info in counted.classes if info.key in NULL_LIKE - truths]
    labels = [info.label for info in counted.classes if info.label not in silent]
    lines = [
        "# Build the report with `reportgen build` and this file. docs/config.md lists every key.",
        f"title: {_yaml(title)}",
        "item: {one: item, many: items}  # what one row is: a ticket, a photo, …",
        "",
        "predictions:",
        f"  files: {_yaml(path)}  # relative to this file",
        *(f"  {key}: {_yaml(value)}" for key, value in reading.items()),
        "  columns:",
        *(f"    {role}: {_yaml(name)}  # {COMMENTS[role]}" for role, name in roles.columns.items()),
        *(f"    # {role}: {_yaml(name)}  # {COMMENTS[role]}" for role, name in roles.offered.items()),
    ]
    if roles.positive:
        lines += [
            f"  threshold: {THRESHOLD}  # at or above this score, the answer is the positive class",
            f"positive: {_yaml(roles.positive)}  # the class that the score is for",
        ]
    elif "predicted" in roles.columns:
        lines += [f'  # abstain: {_list(silent or ["unknown"])}  # predictions that mean "no answer"']
    if len(labels) <= CLASSES_LISTED:
        lines += [
            "",
            "# The classes found. List them to fix their order, and to refuse any other label.",
            f"# classes: {_list(labels)}",
        ]
    lines += [
        "",
        "# Verdicts rest on these. Precision: how often it must be right when it names a class.",
        "# Recall: how many of a class's real items it must find.",
        "# targets: {precision: 0.9, recall: 0.8}",
    ]
    return "\n".join([*lines, ""])


def _list(texts: list[str]) -> str:
    return f"[{', '.join(map(_yaml, texts))}]"


def _yaml(text: str) -> str:
    if re.fullmatch(r"[\w./][\w ./-]*", text) and text == text.strip() and text not in document.NULLS:
        return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in escaped)
