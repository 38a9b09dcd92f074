"""A file and its --set overrides to a Config, or to one message about the first mistake."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from reportgen import limits
from reportgen.config import document, rules
from reportgen.config.model import Config
from reportgen.config.origin import Key, Origin
from reportgen.errors import InputError, quoted, suggestion

EXPECTED = {
    "model_type": "keys and values, such as {key: value}",
    "dict_type": "keys and values, such as {key: value}",
    "tuple_type": "a list, such as [a, b]",
    "string_type": "text; put quotes round it if it holds brackets or a colon",
    "float_parsing": "a number with a decimal point, such as 0.9",
    "float_type": "a number",
    "int_parsing": "a whole number",
    "bool_parsing": "true or false",
}


def load_config(path: Path, overrides: Mapping[str, Any] | None = None) -> Config:
    try:
        with path.open("rb") as file:
            content = file.read(limits.CONFIG_BYTES + 1)
        if len(content) > limits.CONFIG_BYTES:
            raise InputError(
                f"{path}: the config is over 5 MB. Keep long class lists in `classes: {{files: …}}`."
            )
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
    return config_from(values | {"name": values.get("name") or path.stem}, origin)


def config_from(values: dict[str, Any], origin: Origin) -> Config:
    try:
        config = Config.model_validate(values)
    except ValidationError as error:
        raise origin.error(*_explain(error.errors()[0])) from None
    config._origin = origin
    for key, message in rules.problems(config):
        raise origin.error(key, message)
    return config


def parse_override(override: str) -> tuple[str, Any]:
    """`key.path=value` from the command line. The value is text, unless it starts as YAML would."""
    dotted, equals, text = override.partition("=")
    if not equals or not dotted:
        raise InputError(f"--set {quoted(override)}: write it as key.path=value, such as model=2.5.")
    if text.startswith("{date") or not re.match(r"""[\[{"']|(null|~|)$""", text):
        return dotted.strip(), text
    return dotted.strip(), document.parse(text, f"--set {dotted}", tuple(dotted.split(".")))[0]


def _override(values: dict[str, Any], dotted: str, value: Any) -> Key:
    *parents, last = key = tuple(dotted.split("."))
    for parent in parents:
        if not isinstance(child := values.get(parent) or {}, dict):
            raise InputError(f"--set {dotted}: `{parent}` holds no keys. Set it as a whole.")
        values[parent] = dict(child)  # a copy, since an alias may share it
        values = values[parent]
    values[last] = value
    return key


def _explain(error: ErrorDetails) -> tuple[Key, str]:
    key = tuple(part for part in error["loc"] if not str(part).startswith(("\0", "[key]")))
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "unknown_key":
        return (*key, str(context["key"])), error["msg"]
    if kind == "missing":
        hint = "Say whether the rows are `actual` or `predicted`." if key[-1] == "rows" else "Add it."
        return key, f"this key is missing. {hint}"
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"])
        return key, f"{quoted(str(given))} is not a choice. {suggestion(str(given), choices, 'choices', 20)}"
    if kind == "value_error":
        return key, f"{context['error']}."
    found = "an empty value" if given is None else quoted(str(given))
    if kind in EXPECTED:
        return key, f"found {found}, but this takes {EXPECTED[kind]}."
    hint = " Write a share as a fraction: 0.9 for 90%." if 0 < context.get("le", 0) <= 1 else ""
    return (
        key,
        f"found {found}, but the {error['msg'].replace('Input', 'value').replace('Tuple', 'list')}.{hint}",
    )
