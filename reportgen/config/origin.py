"""Where each key of a config was written, so that any later stage can point at it."""

from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import InputError, masked

Key = tuple[str | int, ...]


@dataclass(frozen=True)
class Origin:
    name: str = "config"
    folder: Path = Path()
    sha256: str | None = None
    lines: dict[Key, int] = field(default_factory=dict)
    overridden: tuple[Key, ...] = ()
    moved: dict[Key, Key] = field(default_factory=dict)  # keys that were written elsewhere: under `models`

    def written(self, key: Key) -> Key:
        """The key as the config has it."""
        return next(((*to, *key[len(at) :]) for at, to in self.moved.items() if key[: len(at)] == at), key)

    def place(self, key: Key) -> str:
        """The file, the line of the key or of its nearest parent, and the dotted key."""
        key = self.written(key)
        dotted = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key).lstrip(".")
        if any(key[: len(other)] == other[: len(key)] for other in self.overridden if key):
            return f"{self.name} with --set: {dotted}"
        line = next((self.lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.lines), None)
        where = self.name if line is None else f"{self.name}, line {line}"
        return f"{where}: {dotted}" if dotted else where

    def error(self, key: Key, message: str) -> InputError:
        return InputError(f"{masked(self.place(key))}: {masked(message)}")
