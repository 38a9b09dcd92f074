"""The `output` keys that shape a report, with the files that they name read in.

A result then holds all that is needed to draw it again, and rendering opens no file of the user's.
"""

import base64
import io
import mimetypes
from pathlib import Path
from xml.etree import ElementTree

from reportgen.config.model import SECTIONS, Output
from reportgen.config.origin import Origin
from reportgen.errors import quoted, suggestion
from reportgen.result.record import Look
from reportgen.result.values import STYLESHEET

LOGO_TYPES = ("image/png", "image/jpeg", "image/svg+xml", "image/webp", "image/gif")
LOGO_BYTES = 2_000_000
REPLACEABLE = (*(f"{name}.html" for name in SECTIONS), STYLESHEET)


def read_look(output: Output, origin: Origin) -> Look:
    """The look, with its logo and templates checked and read in."""
    logo = _logo(origin.folder / output.logo, origin) if output.logo else None
    sources = _templates(origin.folder / output.templates, origin) if output.templates else {}
    sections = tuple(dict.fromkeys(output.sections))
    return Look(output.page, output.archive, output.color, output.font, logo, output.note, sections, sources)


def _read(origin: Origin, key: str, path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        message = f"cannot read {path} ({error.strerror}). Check the path, which is relative to the config."
        raise origin.error(("output", key), message) from None


def _logo(path: Path, origin: Origin) -> str:
    content, kind = _read(origin, "logo", path), mimetypes.guess_type(path.name)[0]
    if kind not in LOGO_TYPES or len(content) > LOGO_BYTES or not _is_picture(content, kind):
        message = f"{path} is not a PNG, JPEG, GIF, WebP or SVG picture of at most 2 MB. Choose another."
        raise origin.error(("output", "logo"), message)
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _is_picture(content: bytes, kind: str) -> bool:
    from PIL import Image

    try:
        if kind == "image/svg+xml":
            return ElementTree.fromstring(content).tag.endswith("svg")
        Image.open(io.BytesIO(content)).load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return False
    return True


def _templates(folder: Path, origin: Origin) -> dict[str, str]:
    key = ("output", "templates")
    paths = sorted(path for path in folder.glob("[!.]*") if path.suffix in (".html", ".css"))
    if not paths:
        raise origin.error(key, f"{folder} is not a folder with a template in it. Check the path.")
    sources = {}
    for path in paths:
        if path.name not in REPLACEABLE:
            advice = suggestion(path.name, REPLACEABLE, "names", len(REPLACEABLE))
            raise origin.error(key, f"{quoted(path.name)} is not the name of a section. {advice}")
        try:
            sources[path.name] = _read(origin, "templates", path).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise origin.error(key, f"{path} is not UTF-8. Save it as UTF-8.") from None
    return sources
