"""Files behind fsspec URLs. Neither a URL's credentials nor a backend's own words reach any message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from reportgen.errors import InputError, SetupError

BLOCK = 8_000_000  # bytes in one request


def is_url(location: str) -> bool:
    """Whether fsspec is to read it, and not the local file system."""
    return re.match(r"(\w+::)*[a-z][a-z0-9+]+://", location) is not None


def public(location: str) -> str:
    """A URL without its user, password and signed query. A password may hold any character."""
    query = r"\?[^/?]*="
    secrets = rf"(?<=://)(?![^/@]*:\d+/[^@]*{query})([^/]*:.*|[^/]*)@|{query}.*"  # a port is no password
    return re.sub(secrets, "", location) if "://" in location else location


def match(url: str) -> list[tuple[str, str, int]]:
    """Each file that a URL names or matches: its path in that file system, its public name and its size."""
    if re.match(r"s3a?://[^/]*:.*@", url):
        raise InputError(f"{public(url)}: the URL holds credentials. Put them in the environment instead.")
    with failures(url):
        system, path = _system(url)
        try:
            found = {path: system.info(path)}
        except FileNotFoundError:
            found = system.glob(path, detail=True) if re.search(r"[*?\[]", public(url)) else {}
    return [
        (name, public(url if name == path else system.unstrip_protocol(name)), info["size"] or 0)
        for name, info in found.items()
        if info["type"] == "file"
    ]


def open_file(url: str, path: str) -> IO[bytes]:
    """`path` is one of those that `match(url)` gave."""
    return _system(url)[0].open(path, "rb", block_size=BLOCK)


@contextmanager
def failures(url: str) -> Iterator[None]:
    """Turns whatever a backend raises into one of our errors."""
    try:
        yield
    except ImportError:
        raise SetupError(
            f"Reading {public(url)} needs fsspec and the package for that protocol. "
            "For S3, install the extra from the checkout: pip install '.[s3]'"
        ) from None
    except Exception as error:
        # Each backend has its own errors, and their text may repeat the credentials.
        raise InputError(
            f"{public(url)}: cannot read it ({type(error).__name__}). Check the address, that the file "
            "is there, and the credentials in the environment."
        ) from None


def _system(url: str) -> tuple[Any, str]:
    import fsspec

    return fsspec.core.url_to_fs(url, use_listings_cache=False)
