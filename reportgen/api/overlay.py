"""A YAML config, if there is one, with the keys that a call lays over it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from reportgen import limits
from reportgen.config import Config, config_from, document, load_config
from reportgen.config.origin import Origin
from reportgen.errors import InputError

CALL = "evaluate()"


class Overlay(dict[str, Any]):
    """By dotted key. A value replaces the file's as a whole, and None removes it."""

    def __init__(self, path: Path | None, keys: dict[str, Any]) -> None:
        super().__init__(keys)
        self.path, self.stated = path, _unchecked(path) if path else {}

    def in_file(self, dotted: str) -> Any:
        """What the file says, or None."""
        value: Any = self.stated
        for key in dotted.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def value(self, dotted: str) -> Any:
        """What the call says, or else the file."""
        return self[dotted] if dotted in self else self.in_file(dotted)

    def config(self) -> Config:
        """The two together, checked."""
        if self.path:
            return load_config(self.path, self)
        values: dict[str, Any] = {}
        for dotted, value in (self | {"name": self.get("name") or "report"}).items():
            *parents, last = dotted.split(".")
            section = values
            for parent in parents:
                section = section.setdefault(parent, {})
            section[last] = value
        return config_from(values, Origin(CALL))

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """An overridden key was written in the call, and not on a command line."""
        try:
            yield
        except InputError as error:
            error.args = (str(error).replace(f"{self.path} with --set:", f"{CALL}:"),)
            raise


def _unchecked(path: Path) -> dict[str, Any]:
    """The file may be complete only with the call's keys."""
    with suppress(OSError, UnicodeError, InputError), path.open(encoding="utf-8-sig") as file:
        if isinstance(values := document.parse(file.read(limits.CONFIG_BYTES), str(path))[0], dict):
            return values
    load_config(path)  # for its message
    return {}
