"""Files behind fsspec URLs. Neither a URL's credentials nor a backend's own words reach any message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from reportgen.errors import InputError, SetupError

BLOCK = 8_000_000  # bytes in one request
UNREACHABLE = re.compile("Connection|Timeout|ClientPayload|IncompleteRead|ResponseStreaming|gaierror")


def is_url(location: str) -> bool:
    """Whether fsspec is to read it, and not the local file system."""
    return re.match(r"(\w+::)*[a-z][a-z0-9+]+://", location) is not None


def public(location: str) -> str:
    """A URL without its user, password and signed query. A password may hold any character."""
    query = r"\?[^/?]*="
    secrets = rf"(?<=://)(?![^/@]*:\d+/[^@]*{query})([^/]*:.*|[^/]*)@|{query}.*"  # a port is no password
    return re.sub(secrets, "", location) if "://" in location else location


def match(url: str) -> tuple[str, bool, list[tuple[str, str, int, str]]]:
    """The URL's path in its file system, whether that is a folder, and the files that it names or matches.

    A file is given as its path, its public name, its size and its version.
    """
    if re.match(r"s3a?://[^/]*:.*@", url):
        raise InputError(f"{public(url)}: the URL holds credentials. Put them in the environment instead.")
    with failures(url):
        system, path = _system(url)
        try:
            found = {path: system.info(path)}
        except FileNotFoundError as error:
            if _outage(error):  # over HTTP, fsspec calls every failure a missing file
                raise
            found = system.glob(path, detail=True) if re.search(r"[*?\[]", public(url)) else {}
        if is_folder := path in found and found[path]["type"] == "directory":
            found = system.find(path, detail=True)
    return (
        path,
        is_folder,
        [
            (name, public(url if name == path else system.unstrip_protocol(name)), *_state(info))
            for name, info in found.items()
            if info["type"] == "file" and (name == path or not name.endswith("/"))
        ],
    )


def state(url: str, path: str) -> tuple[int, str]:
    """A file's size and version as they are now."""
    return _state(_system(url)[0].info(path))


def _state(info: dict[str, Any]) -> tuple[int, str]:
    return info["size"] or 0, str(info.get("ETag") or info.get("etag") or "").strip('"')


def open_file(url: str, path: str, block: int | None = None) -> IO[bytes]:
    """`path` is one of those that `match(url)` gave."""
    return _system(url)[0].open(path, "rb", block_size=block or BLOCK)


def overwritten(name: str) -> InputError:
    """The error for a file, here or behind a URL, that changed under us."""
    return InputError(
        f"{name}: the file was overwritten while it was being read, so its rows could be a mix of two "
        "versions. Run again once the job that writes it has finished."
    )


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
        if type(error).__name__ == "FileExpired":
            raise overwritten(public(url)) from None
        if outage := _outage(error):
            raise SetupError(
                f"{public(url)}: the server is out of service or out of reach ({outage}). Try again later; "
                "if it lasts, check the address and the network."
            ) from None
        raise InputError(
            f"{public(url)}: cannot read it ({type(error).__name__}). Check the address, that the file "
            "is there, and the credentials in the environment."
        ) from None


def _outage(error: BaseException | None) -> str | None:
    """The sign, in an error or its causes, that the server failed and not the request."""
    while error:
        response = getattr(error, "response", None)
        reply = response.get("ResponseMetadata", {}) if isinstance(response, dict) else {}
        status = reply.get("HTTPStatusCode") or getattr(error, "status", None) or getattr(error, "code", None)
        if isinstance(status, int) and (status >= 500 or status in (408, 429)):
            return f"HTTP {status}"
        if any(UNREACHABLE.search(kind.__name__) for kind in type(error).__mro__):
            return type(error).__name__
        error = error.__cause__
    return None


def _system(url: str) -> tuple[Any, str]:
    import fsspec

    return fsspec.core.url_to_fs(url, use_listings_cache=False)
