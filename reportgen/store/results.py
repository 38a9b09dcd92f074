"""metrics.json, both ways."""

import datetime as dt
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from reportgen.errors import InputError, quoted
from reportgen.result import FORMAT_VERSION, Result

T = TypeVar("T")


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(value: object, indent: int | None = 1) -> bytes:
    return _adapter(type(value)).dump_json(value, indent=indent) + b"\n"


def from_json(kind: type[T], content: bytes | str, name: str, version: int) -> T:
    try:
        found = json.loads(content)
        stored = found["format_version"]
        if stored > version:
            raise InputError(f"{name}: a newer reportgen wrote this (format {stored}). Upgrade to open it.")
        value: T = _adapter(kind).validate_python(found)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(
            f"{name}: {where}: {first['msg']}. The file was changed; restore it, or build it again."
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{name}: reportgen did not write this, or it was cut off. Check the path."
        ) from None
    return value


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None


def load_result(path: Path) -> Result:
    path = path / "metrics.json" if path.is_dir() else path
    result = from_json(Result, read_bytes(path), str(path), FORMAT_VERSION)
    labels = {each.label for each in result.classes}
    used = {label for cell in result.confusion for label in (cell.actual, cell.predicted)}
    for label in sorted(each for each in {*used, result.report.positive} - labels if each is not None):
        raise InputError(
            f"{path}: {quoted(label)} is missing from `classes`. Restore the file, or build it again."
        )
    try:
        dt.date.fromisoformat(result.report.date)
    except ValueError:
        raise InputError(f"{path}: report.date is not a date. Restore the file, or build it again.") from None
    return result
