"""YAML to plain lists, dicts and text.

Every scalar stays as it was typed, so `no`, `010` and `1.10` survive as labels; the config's models
turn text into numbers where a number is meant. Building from parser events lets us count the size
of aliases without expanding them.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from reportgen import limits
from reportgen.config.origin import Key
from reportgen.errors import InputError, quoted

NULLS = {"~", "null", "Null", "NULL"}
# Keys that take one value or a list, so that `a, b` without brackets would pass for one value.
LISTS = {"abstain", "aliases", "classes", "slices", "formats", "sections", "no_truth", "edges", "models"}
SPECIAL_SPACE = "It holds a special space, as text copied from a web page does. Type the spaces again."
# What is likely wrong with a line that YAML refuses. The first that fits is shown.
SLIPS = [
    (r"^\s*```", "Remove the ``` lines round the config."),
    (r"^ *\t", "Indent with spaces, not tabs."),
    (r"[\xa0\u3000]", SPECIAL_SPACE),
    (r"^[^:]*：", "Write the colon after a key as a plain `:` and a space."),
    (r'"[^"]*\\', "A backslash is special in double quotes. Write paths with /, or use single quotes."),
    (r"\{(date|class)|:\s+[*`@%]", "Put quotes round a value that holds { or starts with * ` @ or %."),
    (r"^[^{]*: .*: ", "Put quotes round a value that holds a colon."),
    (r"^\s*\w+:\S", "Put a space after the colon."),
    (r"", "Check the indentation, and that every bracket and quote is closed."),
]


def parse(text: str, name: str, root: Key = ()) -> tuple[Any, dict[Key, int]]:
    """The document's value, and the line of each key."""
    builder = _Builder(yaml.parse(text, Loader=yaml.CSafeLoader), name)
    documents = (event for event in builder.events if isinstance(event, yaml.DocumentStartEvent))
    try:
        values = [builder.value(next(builder.events), root) for _ in documents]
    except yaml.MarkedYAMLError as error:
        raise _invalid(error, text, name) from None
    except yaml.YAMLError:
        raise InputError(f"{name}: the file holds control characters. Save it as UTF-8 text.") from None
    values = [value for value in values if value not in (None, "")] or values
    if len(values) > 1:
        raise InputError(f"{name}: the file holds several YAML documents. Remove the `---` between them.")
    return (values[0] if values else None), builder.lines


def _invalid(error: yaml.MarkedYAMLError, text: str, name: str) -> InputError:
    # A bracket, quote or key that is left open is noticed only further down.
    left_open = re.search("flow|quoted|simple key", error.context or "")
    mark = error.context_mark if left_open else error.problem_mark
    line = mark.line if mark else 0
    written = "".join(text.splitlines()[line : line + 1])[:1000]
    advice = next(advice for slip, advice in SLIPS if re.search(slip, written))
    return InputError(f"{name}, line {line + 1}: this is not valid YAML ({error.problem}). {advice}")


class _Builder:
    def __init__(self, events: Iterator[Any], name: str) -> None:
        self.events = events
        self.name = name
        self.lines: dict[Key, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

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
        text = str(event.value)
        if event.style:
            return text
        if key and key[-1] in LISTS and "," in text:
            advice = f"Write [{text[:60]}], or put quotes round it if it is one value."
            raise self.error(event, f"{key[-1]}: a list needs brackets. {advice}")
        # Where a label must stand, null is one.
        in_list = any(isinstance(part, int) for part in key[-2:])
        is_label = in_list and key[-1] not in ("name", "aliases", "targets", "parent")
        return None if text in NULLS and not is_label else text

    def sequence(self, key: Key) -> list[Any]:
        values: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            if len(values) == limits.CLASSES:
                raise self.error(event, f"a list may hold {limits.CLASSES:,} entries at most. Shorten it.")
            self.lines[(*key, len(values))] = event.start_mark.line + 1
            values.append(self.value(event, (*key, len(values))))
        return values

    def mapping(self, key: Key) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        event: Any
        while type(event := next(self.events)) is not yaml.MappingEndEvent:
            if not hasattr(event, "value"):
                raise self.error(event, "a key must be plain text. Put quotes round it.")
            name = event.value
            if name in entries:
                first = self.lines[(*key, name)]
                raise self.error(event, f"the key {quoted(name)} is already on line {first}. Keep one.")
            self.grow(event, len(name))
            self.lines[(*key, name)] = event.start_mark.line + 1
            entries[name] = self.value(next(self.events), (*key, name))
        merged = entries.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                line = self.lines[(*key, "<<")]
                raise InputError(f"{self.name}, line {line}: `<<` merges mappings only. Point it at one.")
            entries = other | entries
        return entries
