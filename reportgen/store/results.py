"""Opening a stored metrics.json, or another JSON file of ours."""

import json
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reportgen.errors import InputError
from reportgen.result import Result
from reportgen.result.basis import Basis
from reportgen.result.values import FORMAT_VERSION, adapter
from reportgen.store.soundness import faults

METRICS = "metrics.json"
SET_ASIDE = ".metrics.json.reportgen-old"  # the earlier one, while the files beside it are replaced


def load_result(path: Path) -> Result:
    """From a metrics.json, or the folder that holds one."""
    path = metrics_file(path)
    return parse_result(read_bytes(path), str(path))


def parse_result(content: bytes | str, name: str) -> Result:
    """A whole and sound result, or an InputError that says what is wrong with the file of that name."""
    with stored_json(content, name, FORMAT_VERSION) as stored:
        stored.setdefault("basis", asdict(_implied_basis(stored)))
        result: Result = typed(Result, stored, _labels(stored))
    for where, cause in faults(result):
        raise _changed(name, where, cause)
    return result


def _implied_basis(stored: dict[str, Any]) -> Basis:
    """Of a result that was stored without one."""
    match stored:
        case {"spot_check": dict()}:
            return Basis("stratified", "spot_check", scaled=True)
        case {"report": {"weighted": True}}:
            return Basis("weighted", "weights")
    return Basis()


def _labels(stored: dict[str, Any]) -> set[str] | None:
    """None if `classes` is itself damaged, since that is then the fault to name."""
    with suppress(LookupError, TypeError):
        if len(labels := {cls["label"] for cls in stored["classes"]}) == len(stored["classes"]):
            match stored:  # a comparison may speak of classes that it took as one
                case {"comparison": {"merged": dict(merged)}}:
                    labels |= merged.keys()
            return labels
    return None


def typed(kind: type, stored: dict[str, Any], labels: set[str] | None = None) -> Any:
    """Strictly, so that "12" and true are not taken for numbers; only JSON mode allows lists for tuples."""
    return adapter(kind).validate_json(json.dumps(stored), strict=True, context=labels)


@contextmanager
def stored_json(content: bytes | str, name: str, version: int) -> Iterator[dict[str, Any]]:
    """The document. What goes wrong in parsing it, or in giving it a type, is put in the user's terms."""
    try:
        stored = json.loads(content, parse_float=_finite, parse_constant=_finite)
        found = stored.get("format_version") if isinstance(stored, dict) else None
        if type(found) is not int or found < 1:
            raise InputError(
                f"{name}: it has no whole number as its format_version, so reportgen did not write it. "
                "Check the path."
            )
        if found > version:
            raise InputError(f"{name}: a newer reportgen wrote this (format {found}). Upgrade to open it.")
        yield stored
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the text"
        raise _changed(name, where, first["msg"].removeprefix("Value error, ")) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not JSON, or it was cut off ({error.msg}). "
            "Check the path, or restore the file."
        ) from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: this is not JSON in UTF-8. Check the path, or restore the file.") from None
    except (ValueError, RecursionError) as error:
        raise _changed(name, "a value", str(error)[:100]) from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a number; what is undefined is null")
    return number


def _changed(name: str, where: str, cause: str) -> InputError:
    return InputError(f"{name}: {where}: {cause}. The file was changed; restore it, or build it again.")


def read_bytes(path: Path) -> bytes:
    """A stored file's content, or an InputError."""
    try:
        return path.read_bytes()
    except OSError as error:
        if path.name == METRICS and os.path.lexists(earlier := path.with_name(SET_ASIDE)):
            raise InputError(
                f"{path}: a run is replacing this report, or was stopped while it did. Build it again; "
                f"until then the earlier result is in {earlier}."
            ) from None
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None


def same_result(one: bytes, other: bytes) -> bool:
    """Warnings aside, since drawing a PDF may add one, and a later release may word them anew."""
    try:
        first, second = (replace(parse_result(content, METRICS), warnings=()) for content in (one, other))
    except InputError:
        return False
    return first == second


def metrics_file(path: Path) -> Path:
    """An output folder stands for the metrics.json in it."""
    return path / METRICS if path.is_dir() else path
