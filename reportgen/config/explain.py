"""A validation error to the key that it is about, and a message in the user's terms."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

from pydantic_core import ErrorDetails

from reportgen.config.document import SPECIAL_SPACE
from reportgen.config.fields import Section
from reportgen.config.model import Config
from reportgen.config.origin import Key
from reportgen.errors import listing, nearest, quoted, suggestion

EMPTY = (
    "the value is empty. Give it one, or remove the key; `null` also unsets it. "
    "A value that starts with # needs quotes."
)
EXPECTED = {
    "dict": "keys and values, such as {key: value}",
    "tuple": "a list, such as [a, b]",
    "string": "one piece of text; put quotes round it if it holds brackets or a colon",
    "float": "a number with a decimal point, such as 0.9",
    "int": "a whole number",
    "bool": "true or false",
}
# What people write for a key, where the spelling gives no clue.
SYNONYMS = {
    "files": ("path", "paths", "input", "source", "data", "csv"),
    "actual": ("label", "truth", "true", "y_true", "gold", "target", "ground_truth"),
    "predicted": ("pred", "y_pred", "output"),
    "confidence": ("probability", "proba", "prob"),
    "edges": ("bins", "breaks", "cuts"),
    "extract": ("regex", "pattern"),
    "no_truth": ("ignore_index", "na_values"),
    "classes": ("labels", "categories"),
    "delimiter": ("sep", "separator"),
    "header_row": ("skiprows",),
    "dir": ("path", "folder", "directory"),
}


def explain(error: ErrorDetails) -> tuple[Key, str]:
    key = tuple(part for part in error["loc"] if not str(part).startswith(("\0", "[key]")))
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "unknown_key":
        name = str(context["key"])
        return (*key, name), f"unknown key. {_instead(name, key, context['keys'])}"
    if kind == "missing":
        hint = "Say whether the rows are `actual` or `predicted`." if key[-1] == "rows" else "Add it."
        return key, f"this key is missing. {hint}"
    if isinstance(given, str) and not given.strip():
        return key, EMPTY
    if kind == "too_short":
        return key, "there is nothing in it. Add an entry, or remove the key."
    if kind == "literal_error":
        choices = re.findall(r"\w+", context["expected"].replace(" or ", " "))
        return key, f"{quoted(str(given))} is not a choice. {suggestion(str(given), choices, 'choices', 20)}"
    if kind == "value_error":
        return key, f"{context['error']}."
    return key, f"found {_described(given)}, but {_wanted(error, key)}"


def _described(given: Any) -> str:
    if isinstance(given, list | tuple | dict):
        return "keys and values" if isinstance(given, dict) else "a list"
    return "null" if given is None else quoted(str(given))


def _wanted(error: ErrorDetails, key: Key) -> str:
    kind, given = error["type"], error["input"]
    fraction = " Write a share as a fraction: 0.9 for 90%."
    if kind == "model_type":
        keys = _sections()[_pattern(key)]
        first = "formats" if key == ("output",) else keys[0]
        return f"this takes keys and values, such as {{{first}: …}}. Its keys are {listing(keys, 30)}."
    if kind == "string_type" and key[-1] == "scores":
        return 'this takes a pattern such as "p_{class}", or each class with its column: {cat: p0, dog: p1}.'
    if expected := EXPECTED.get(kind.removesuffix("_type").removesuffix("_parsing")):
        return f"this takes {expected}." + fraction * str(given).endswith("%")
    is_share = 0 < error.get("ctx", {}).get("le", 0) <= 1
    return f"the {error['msg'].replace('Input', 'value')}." + fraction * is_share


def _instead(name: str, parent: Key, keys: list[str]) -> str:
    """What to write in the place of an unknown key."""
    if "\xa0" in name or "\u3000" in name:
        return SPECIAL_SPACE
    if ":" in name and name.partition(":")[0] in keys:
        return "Put a space after the colon."
    here = f"The keys here are {listing(keys, 30)}."
    if parent[:1] == ("classes",) and not nearest(name, keys) and not _homes(name, parent):
        return f"To give a class a name, list it as `{{label: 0, name: cat}}`. {here}"
    if name.isdigit():
        return "If these digits end a number, write it with a point and no comma, such as 0.9 or 1000."
    meant = next((key for key in keys if name.lower() in SYNONYMS.get(key, ())), None)
    if not meant and not nearest(name, keys, 0.85) and (homes := _homes(name, parent)):
        return f"It belongs {homes[0]}; check the indentation. {here}"
    meant = meant or nearest(name, keys)
    return f"Did you mean {quoted(meant)}? {here}" if meant else here


def _homes(name: str, parent: Key) -> list[str]:
    """The sections near the parent that do have this key: those inside it first, then the shallowest."""
    inside = _pattern(parent)
    paths = [path for path, keys in _sections().items() if name in keys]
    paths = [path for path in paths if not path or not inside or path[0] == inside[0]]
    paths.sort(key=lambda path: (path[: len(inside)] != inside, not path, len(path)))
    return [f"under `{'.'.join(path)}`" if path else "at the top level" for path in paths]


def _pattern(key: Key) -> tuple[str, ...]:
    """A key's path as `_sections` has it."""
    names = tuple(part for part in key if isinstance(part, str))
    return (*names[:2], "<class>", *names[3:]) if names[:2] == ("gate", "classes") and names[2:] else names


@cache
def _sections() -> dict[tuple[str, ...], list[str]]:
    sections: dict[tuple[str, ...], list[str]] = {}
    for *path, key in key_paths():
        sections.setdefault(tuple(path), []).append(key)
    return sections


def key_paths(kind: Any = Config, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Every key of a config, each after its parents."""
    if get_origin(kind) is dict:
        yield from key_paths(get_args(kind)[1], (*path, "<class>"))
    elif isinstance(kind, type) and issubclass(kind, Section):
        for name, field in kind.model_fields.items():
            yield (*path, name)
            yield from key_paths(field.annotation, (*path, name))
    else:
        for inner in get_args(kind):
            yield from key_paths(inner, path)
