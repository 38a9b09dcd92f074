"""YAML to plain lists, dicts and text.

Every scalar stays as it was typed, so `no`, `010` and `1.10` survive as labels; the config's models
turn text into numbers where a number is meant. Building from parser events lets us count the size
of aliases without expanding them.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from reportgen import limits
from reportgen.config.origin import Key
from reportgen.errors import InputError, quoted

NULLS = {"~", "null", "Null", "NULL"}
LABEL_KEYS = {"label", "positive", "default", "actual", "predicted", "abstain", "aliases"}


def parse(text: str, name: str, root: Key = ()) -> tuple[Any, dict[Key, int]]:
    """The document's value, and the line of each key."""
    builder = _Builder(yaml.parse(text, Loader=yaml.CSafeLoader), name)
    try:
        values = [builder.value(next(builder.events), root) for _ in builder.documents()]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{name}, line {line}: this is not valid YAML ({error.problem}). Indent with spaces, not tabs, "
            "and put quotes round a value that starts with { * ` or holds a colon."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{name}: the file holds control characters. Save it as UTF-8 text.") from None
    values = [value for value in values if value is not None]
    if len(values) > 1:
        raise InputError(f"{name}: the file holds several YAML documents. Remove the `---` between them.")
    return (values[0] if values else None), builder.lines


class _Builder:
    def __init__(self, events: Iterator[Any], name: str) -> None:
        self.events = events
        self.name = name
        self.lines: dict[Key, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def documents(self) -> Iterator[Any]:
        return (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))

    def error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self.name}, line {event.start_mark.line + 1}: {message}")

    def grow(self, event: Any, size: int) -> None:
        self.size += size
        if self.size > limits.CONFIG_BYTES:
            raise self.error(event, "with its aliases expanded the config is over 5 MB. Use fewer aliases.")

    def value(self, event: Any, key: Key) -> Any:
        value: Any
        if len(key) > limits.CONFIG_DEPTH:
            raise self.error(event, "the config is nested too deeply. Check its brackets.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"*{event.anchor} names no earlier anchor. Quote it if it is text.")
            value, size = self.anchors[event.anchor]
            self.grow(event, size)
            return value
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self.error(event, f"the tag {quoted(event.tag)} is not supported. Remove it, or quote it.")
        before = self.size
        self.grow(event, 1 + len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(key)
        else:
            value = self.mapping(key)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - before)
        return value

    def scalar(self, event: Any, key: Key) -> str | None:
        is_label = bool(key) and (isinstance(key[-1], int) or key[-1] in LABEL_KEYS)
        if not event.style and (event.value == "" or (event.value in NULLS and not is_label)):
            return None
        return str(event.value)

    def sequence(self, key: Key) -> list[Any]:
        values: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            if len(values) == limits.CLASSES:
                raise self.error(event, f"a list may hold {limits.CLASSES:,} entries at most. Shorten it.")
            self.lines[(*key, len(values))] = event.start_mark.line + 1
            values.append(self.value(event, (*key, len(values))))
        return values

    def mapping(self, key: Key) -> dict[str, Any]:
        own: dict[str, Any] = {}
        event: Any
        while type(event := next(self.events)) is not yaml.MappingEndEvent:
            if not hasattr(event, "value"):
                raise self.error(event, "a key must be plain text. Put quotes round it.")
            name = event.value
            if name in own:
                first = self.lines[(*key, name)]
                raise self.error(event, f"the key {quoted(name)} is already on line {first}. Keep one.")
            self.grow(event, len(name))
            self.lines[(*key, name)] = event.start_mark.line + 1
            own[name] = self.value(next(self.events), (*key, name))
        merged = own.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self.error(event, "`<<` merges mappings only. Point it at an anchored mapping.")
            own = other | own
        return own
