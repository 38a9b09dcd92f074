"""The `reportgen` program as a process: its streams, its exit codes, and the message for each failure."""

import gc
import io
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from reportgen.errors import InputError, SetupError

if TYPE_CHECKING:
    from reportgen.config import Config

GATE_FAILED, BAD_INPUT, OTHER_FAILURE = 1, 2, 3
BUG = "This may be a bug in reportgen; REPORTGEN_DEBUG=1 shows where."


class Ended(Exception):
    """With our exit code, since typer exits with 1 for reasons of its own."""

    def __init__(self, code: int) -> None:
        self.code = code


class Failure(NamedTuple):
    code: int
    cause: str


def failed(error: BaseException, where: str = "") -> Failure:
    """Say what went wrong."""
    if isinstance(error, InputError | SetupError | OSError | MemoryError):
        cause = str(error) or "out of memory"
    else:
        if os.environ.get("REPORTGEN_DEBUG"):
            sys.excepthook(type(error), error, error.__traceback__)
        cause = f"{type(error).__name__}: {error}. {BUG}"
    cause = "".join(char if char.isprintable() or char == "\n" else " " for char in where + cause)
    with suppress(OSError):  # the log may be on the disk that is full
        print("error:", cause, file=sys.stderr)
    return Failure(BAD_INPUT if isinstance(error, InputError) else OTHER_FAILURE, cause)


def exit_code(command: Callable[[], object]) -> int:
    """Run it, whatever comes of that."""
    try:
        command()
    except Ended as end:
        return end.code
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) and stop.code != GATE_FAILED else OTHER_FAILURE
    except BaseException as error:  # left to Python, it would exit with the failed gate's code
        return failed(error).code
    return 0


def run_as_program(run: Callable[[], int]) -> NoReturn:
    """Only a program may set up the process to suit itself."""
    streams = [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]
    for stream in streams:
        # By the line, so that a log of both streams is in order, and a failed write shows at once.
        stream.reconfigure(errors="backslashreplace", line_buffering=True)
    # A run is short and makes many objects that live to its end; collecting them often is wasted time.
    gc.set_threshold(200_000, 20, 50)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only spin
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # it would search every package for them
    code = run()
    gc.freeze()
    for stream in streams:
        try:
            stream.flush()
        except OSError:  # on its way out Python would try again, and change the exit code to 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)


def load_config(path: Path, overrides: Iterable[str] | None) -> "Config":
    """A command's config. Call it before importing the stages, so that a mistake in it is told at once."""
    from reportgen.config import load

    config = load.load_config(path, dict(map(load.parse_override, overrides or ())))
    if config.engine.kind == "local":  # Dask hands pandas' frames to Arrow
        load_arrow()
    return config


def load_arrow() -> None:
    """Without pandas and datasets, which pyarrow imports if it can, at a quarter of a small report's time.

    It looks for each once, and works without. They can still be imported by name afterwards.
    """
    sys.meta_path.insert(0, hidden := _Hidden())
    try:
        import pyarrow.acero

        pyarrow.array([])
    finally:
        sys.meta_path.remove(hidden)


class _Hidden:
    """A finder of modules that denies two of them."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in ("pandas", "pyarrow.dataset"):
            raise ModuleNotFoundError(name=name)
