"""As much of a config as a night with no report needs, whatever mistakes the rest of it holds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reportgen import limits
from reportgen.config import document
from reportgen.config.load import parse_override
from reportgen.config.model import Config
from reportgen.config.origin import Key, Origin
from reportgen.errors import InputError

KEYS = ("name", "title", "language", "time")
TOP_LEVEL = re.compile(r"(?m)^(?=[^\s#-])")


def salvaged(path: Path, overrides: Sequence[str]) -> Config:
    """The destinations that can be read, and what names the report. Any other is left out."""
    values, lines = _readable(path)
    for override in overrides:
        if override.lstrip().startswith("deliver"):  # even a faulty one was meant to spare those in the file
            values.pop("deliver", None)
        with suppress(InputError):
            values.update([parse_override(override)])
    listed = values.get("deliver")
    entries = dict(enumerate(listed if isinstance(listed, list) else [listed]))
    kept = [n for n, entry in entries.items() if _is_valid("deliver", [entry])]
    sound = {key: values[key] for key in KEYS if values.get(key) and _is_valid(key, values[key])}
    config = Config.model_validate(
        {"name": path.stem or "report", "deliver": [entries[n] for n in kept]} | sound
    )
    config._origin = Origin(
        str(path), lines=lines, moved={("deliver", at): ("deliver", n) for at, n in enumerate(kept)}
    )
    return config


def _readable(path: Path) -> tuple[dict[str, Any], dict[Key, int]]:
    """The whole document; or else each of its top-level keys that is YAML by itself."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(limits.CONFIG_BYTES)
    except OSError:
        return {}, {}
    with suppress(InputError):
        values, lines = document.parse(text, str(path))
        return values if isinstance(values, dict) else {}, lines
    values = {}
    for block in TOP_LEVEL.split(text):
        with suppress(InputError):
            values |= part if isinstance(part := document.parse(block, str(path))[0], dict) else {}
    return values, {}


def _is_valid(key: str, value: Any) -> bool:
    with suppress(ValidationError):
        return bool(Config.model_validate({"name": "report", key: value}))
    return False
