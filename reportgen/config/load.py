"""A file and its --set overrides to a Config, or to one message about the first mistake."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reportgen import limits
from reportgen.config import document, rules
from reportgen.config.candidates import candidate_problems, each_alone
from reportgen.config.explain import explain
from reportgen.config.model import Config
from reportgen.config.origin import Key, Origin
from reportgen.errors import InputError, quoted


def load_config(path: Path, overrides: Mapping[str, Any] | None = None) -> Config:
    try:
        with path.open("rb") as file:
            content = file.read(limits.CONFIG_BYTES + 1)
        if len(content) > limits.CONFIG_BYTES:
            advice = "Keep long class lists in `classes: {files: …}`."
            raise InputError(f"{path}: the config is over 5 MB. {advice}")
        text = content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot read the config ({error.strerror}). Check the path.") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: the config is not UTF-8 text. Save it as UTF-8.") from None
    values, lines = document.parse(text, str(path))
    if not isinstance(values, dict):
        raise InputError(
            f"{path}: a config is YAML keys and values, such as `predictions: {{files: predictions.csv}}`. "
            "`reportgen init FILE` writes one for a prediction file."
        )
    overridden = tuple(_override(values, *override) for override in (overrides or {}).items())
    origin = Origin(str(path), path.parent, hashlib.sha256(content).hexdigest(), lines, overridden)
    return config_from(values | {"name": path.stem} if values.get("name") is None else values, origin)


def config_from(values: dict[str, Any], origin: Origin) -> Config:
    try:
        config = Config.model_validate(values)
    except ValidationError as error:
        raise origin.error(*explain(error.errors(include_url=False)[0])) from None
    config._origin = origin
    refuse(candidate_problems(config), origin)
    for single in each_alone(config):
        refuse(rules.problems(single), single.origin)
    return config


def refuse(problems: Iterable[rules.Problem], origin: Origin) -> None:
    """Raise the first of them, if there is one."""
    for key, message in problems:
        raise origin.error(tuple(key.split(".", 2)) if key and isinstance(key, str) else tuple(key), message)


def parse_override(override: str) -> tuple[str, Any]:
    """`key.path=value` from the command line. The value is text, unless it starts as YAML would."""
    dotted, equals, text = override.partition("=")
    if not equals or not dotted:
        raise InputError(f"--set {quoted(override)}: write it as key.path=value, such as model=2.5.")
    key = tuple(dotted.strip().split("."))
    if re.match(r"""[\["']|\{(?!date|class\}|model\})|(null|~)$""", text):
        return dotted.strip(), document.parse(text, f"--set {dotted}", key)[0]
    if key[-1] in document.LISTS and "," in text:
        return dotted.strip(), [entry.strip() for entry in text.split(",")]
    return dotted.strip(), text


def _override(values: dict[str, Any], dotted: str, value: Any) -> Key:
    *parents, last = key = tuple(dotted.split("."))
    for parent in parents:
        if not isinstance(child := values.get(parent) or {}, dict):
            raise InputError(f"--set {dotted}: `{parent}` holds no keys. Set it as a whole.")
        values[parent] = dict(child)  # a copy, since an alias may share it
        values = values[parent]
    values[last] = value
    return key
