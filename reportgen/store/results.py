"""metrics.json, both ways."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from reportgen.errors import InputError
from reportgen.result import FORMAT_VERSION, Result
from reportgen.store.soundness import faults

T = TypeVar("T")

METRICS = "metrics.json"

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(value: object, indent: int | None = 1) -> bytes:
    return adapter(type(value)).dump_json(value, indent=indent) + b"\n"


def from_json(kind: type[T], content: bytes | str, name: str, version: int) -> T:
    try:
        found = json.loads(content, parse_float=_finite, parse_constant=_finite)
        stored = found.get("format_version") if isinstance(found, dict) else None
        if type(stored) is not int or stored < 1:
            raise InputError(
                f"{name}: it has no whole number as its format_version, so reportgen did not write it. "
                "Check the path."
            )
        if stored > version:
            raise InputError(f"{name}: a newer reportgen wrote this (format {stored}). Upgrade to open it.")
        # Strictly, so that "12" and true are not taken for numbers; only JSON mode allows lists for tuples.
        value: T = adapter(kind).validate_json(json.dumps(found), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise changed(name, ".".join(map(str, first["loc"])) or "the text", first["msg"]) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not JSON, or it was cut off ({error.msg}). "
            "Check the path, or restore the file."
        ) from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: this is not JSON in UTF-8. Check the path, or restore the file.") from None
    except (ValueError, RecursionError) as error:
        raise changed(name, "a value", str(error)[:100]) from None
    return value


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a number; what is undefined is null")
    return number


def changed(name: str, where: str, cause: str) -> InputError:
    return InputError(f"{name}: {where}: {cause}. The file was changed; restore it, or build it again.")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None


def parse_result(content: bytes | str, name: str) -> Result:
    result = from_json(Result, content, name, FORMAT_VERSION)
    for where, cause in faults(result):
        raise changed(name, where, cause)
    return result


def same_result(one: bytes, other: bytes) -> bool:
    """Warnings aside, since drawing a PDF may add one, and a later release may word them anew."""
    try:
        first, second = (replace(parse_result(each, METRICS), warnings=()) for each in (one, other))
    except InputError:
        return False
    return first == second


def metrics_file(path: Path) -> Path:
    """An output folder stands for the metrics.json in it."""
    return path / METRICS if path.is_dir() else path


def load_result(path: Path) -> Result:
    path = metrics_file(path)
    return parse_result(read_bytes(path), str(path))
