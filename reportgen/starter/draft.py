"""A config in the making, and its text."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from reportgen.config import Config, config_from, document
from reportgen.config.origin import Origin

FILES = "relative to this file"
READING = {"files": FILES, "encoding": "", "sheet": "", "header_row": ""}
NO_TRUTH = 'values of the truth that mean "not known"'
# Every key that a draft may hold, in the order in which it is written, with the comment beside it.
COMMENTS = {
    "title": "",
    "item": "what one row is: a ticket, a photo, …",
    "multi_label": "an item has any number of labels; see docs/multi-label.md",
    **{f"matrix.{key}": comment for key, comment in READING.items()},
    "matrix.rows": "what each row is: actual or predicted",
    "matrix.labels": "where the file has its labels",
    **{f"predictions.{key}": comment for key, comment in READING.items()},
    "predictions.columns.id": "",
    "predictions.columns.actual": "the truth",
    "predictions.columns.predicted": "what the model said",
    "predictions.columns.scores": "the model's scores",
    "predictions.columns.confidence": "how sure the model was of its answer",
    "predictions.columns.count": "the row stands for this many items",
    "predictions.columns.time": "when the prediction was made; gives a timeline",
    "predictions.columns.model": "names each row's model",
    "predictions.match": "the models' first rows go together, and so on",
    "predictions.separator": "between the labels in a cell",
    "predictions.threshold": "at or above this score, the class is given",
    "predictions.extract": "takes the class out of each answer",
    "predictions.unlisted": "an answer that names no class, or several, is no answer",
    "predictions.abstain": 'predictions that mean "no answer"',
    "predictions.no_truth": NO_TRUTH,
    "models": "",
    **{f"truth.{key}": comment for key, comment in READING.items()},
    "truth.columns.id": "",
    "truth.columns.actual": "the truth",
    "truth.match": "the first row with the first, and so on",
    "truth.unmatched": "ids with no prediction; no_answer counts them against the model",
    "truth.no_truth": NO_TRUTH,
    "spot_check.files": "the sheet that `reportgen sample` writes",
    "positive": "the class that the report leads with",
    "classes": "",
    "targets": "",
    "baseline": "",
    "gate": "",
    "history": "where earlier nights are kept",
}
NIGHTLY = "To run it each night: hold the latest figures to their usual range, and fail if they fall below."
HEADINGS = {
    "matrix": [],
    "predictions": [],
    "models": ["The models to rank. Each inherits the keys of `predictions`. See docs/models.md."],
    "truth": [],
    "classes": ["The classes. Listing them fixes their order, and no other label is then a class."],
    "targets": [
        "Verdicts rest on these. Precision: how often it must be right when it names a class.",
        "Recall: how many of a class's real items it must find.",
    ],
    "baseline": [NIGHTLY],
}
ROLES = {
    "matrix.rows": "each row of the matrix (rows)",
    "predictions.columns.actual": "the truth (actual)",
    "truth.columns.actual": "the truth (actual)",
    "predictions.columns.predicted": "the model's answer (predicted)",
    "predictions.columns.scores": "its scores",
    "predictions.columns.confidence": "its confidence",
    "predictions.columns.count": "items per row (count)",
    "predictions.columns.time": "the time",
    "predictions.columns.id": "rows are paired by (id)",
    "predictions.columns.model": "each row's model",
    "models": "the models",
}
UNWRITTEN = "the config below"


@dataclass(frozen=True)
class Draft:
    keys: Mapping[str, Any] = field(default_factory=dict)  # by dotted key
    offered: Mapping[str, Any] = field(default_factory=dict)  # written as comments, for the user to switch on
    notes: tuple[str, ...] = ()  # what was found or assumed, for the user to check

    def setting(self, keys: Mapping[str, Any], *notes: str) -> "Draft":
        """With these keys too, but for those whose value is None."""
        stated = {key: value for key, value in keys.items() if value is not None}
        return replace(self, keys={**self.keys, **stated}, notes=self.notes + notes)

    def without(self, key: str) -> "Draft":
        return replace(self, keys={name: value for name, value in self.keys.items() if name != key})

    def offering(self, keys: Mapping[str, Any], *notes: str) -> "Draft":
        """With these keys as comments."""
        return replace(self, offered={**self.offered, **keys}, notes=self.notes + notes)

    def choices(self) -> dict[str, str]:
        """Each role in words, with what plays it."""
        keys = dict(self.keys)
        if "predictions.columns.predicted" not in keys and (
            scores := keys.pop("predictions.columns.scores", None)
        ):
            given = "each class" if "multi_label" in keys else keys.get("positive")
            keys["predictions.columns.predicted"] = (
                f"{given} where {scores} is {keys['predictions.threshold']} or more"
                if "predictions.threshold" in keys
                else f"the highest of the scores {scores}"
            )
        if (theirs := keys.get("truth.columns.id")) != keys.get("predictions.columns.id") and theirs:
            keys["predictions.columns.id"] += f" and {theirs}"
        if "models" in keys:
            keys["models"] = ", ".join(entry["model"] for entry in keys["models"])
        if "truth.files" in keys:
            keys["truth.columns.actual"] += f", in {keys['truth.files']}"
        return {
            role: keys[key] if isinstance(keys[key], str) else _yaml(keys[key])
            for key, role in ROLES.items()
            if key in keys
        }

    def text(self, folder: Path) -> str:
        """As a file in that folder, with its comments."""
        first = "# Build the report with `reportgen build` and this file. docs/config.md lists every key."
        return "\n".join([first, *self._lines(folder, commented=True), ""])

    def brief(self, folder: Path) -> str:
        """The keys alone, to show in a message."""
        keys = {key: value for key, value in self.keys.items() if key not in ("title", "item")}
        return "\n".join(Draft(keys)._lines(folder, commented=False))

    def config(self, out: Path) -> Config:
        """The very text that would be written to `out`, as `build` would load it."""
        values, _ = document.parse(self.text(out.parent), UNWRITTEN)
        return config_from(values | {"name": out.stem}, Origin(UNWRITTEN, out.parent))

    def _lines(self, folder: Path, commented: bool) -> Iterator[str]:
        values, opened = {**self.offered, **self.keys}, set[str]()
        for key in sorted(values, key=list(COMMENTS).index):
            *parents, name = parts = key.split(".")
            if commented and parts[0] in HEADINGS.keys() - opened:
                yield from ["", *(f"# {line}" for line in HEADINGS[parts[0]])]
            for depth, parent in enumerate(parents):
                if (section := ".".join(parents[: depth + 1])) not in opened:
                    opened.add(section)
                    yield f"{'  ' * depth}{parent}:"
            value = _relative(values[key], folder)
            comment = f"  # {COMMENTS[key]}" if commented and COMMENTS[key] else ""
            if (
                key in self.keys
                and isinstance(value, list)
                and any(isinstance(entry, dict) for entry in value)
            ):
                yield from [f"{name}:", *(f"  - {_yaml(entry)}" for entry in value)]
            else:
                yield f"{'  ' * len(parents)}{'# ' * (key not in self.keys)}{name}: {_yaml(value)}{comment}"


def _relative(value: Any, folder: Path) -> Any:
    """With each path in it as seen from that folder."""
    if isinstance(value, dict):
        return {key: _relative(entry, folder) for key, entry in value.items()}
    if isinstance(value, list):
        return [_relative(entry, folder) for entry in value]
    if not isinstance(value, Path):
        return value
    path, start = value.absolute().parent.resolve() / value.name, folder.resolve()
    return (Path(os.path.relpath(path, start)) if path.drive == start.drive else path).as_posix()


def _yaml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_yaml(key)}: {_yaml(entry)}' for key, entry in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    text = str(value)
    if re.fullmatch(r"[\w./][\w ./-]*", text) and text == text.strip() and text not in document.NULLS:
        return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)
