"""Turn a classifier's predictions into a report that anyone can act on.

Only the names exported here are public.
"""

from typing import TYPE_CHECKING, Any

from reportgen.errors import InputError
from reportgen.version import __version__

if TYPE_CHECKING:
    from reportgen.api import Report, build, evaluate, load

__all__ = ["InputError", "Report", "__version__", "build", "evaluate", "load"]


def __getattr__(name: str) -> Any:
    """The heavy libraries load on first use, so that `reportgen --help` is instant."""
    if name in __all__:
        from importlib import import_module

        return getattr(import_module("reportgen.api"), name)
    raise AttributeError(f"module 'reportgen' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
