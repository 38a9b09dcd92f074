"""In: a Result. Out: the bytes of each format. No arithmetic, and no file of the user's is read or written.

A writer is imported only when it is asked for, so a JSON-only run needs none of their libraries, and the
formats can be checked before anything heavy is loaded.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, get_args

from reportgen import typesetter
from reportgen.config.model import OutputFormat
from reportgen.errors import InputError, quoted, suggestion

if TYPE_CHECKING:
    from reportgen.result import Result
    from reportgen.result.record import Notice

FILES = {
    "html": "report.html",
    "pdf": "report.pdf",
    "md": "summary.md",
    "xlsx": "tables.xlsx",
    "junit": "junit.xml",
}
WRITERS = {
    "md": "reportgen.render.markdown:summary_md",
    "xlsx": "reportgen.render.tables:tables_xlsx",
    "junit": "reportgen.render.junit:junit_xml",
}
FORMATS = get_args(OutputFormat)


def checked_formats(formats: Sequence[str]) -> list[str]:
    """The formats that a user named, in a list or with commas."""
    lists = [formats] if isinstance(formats, str) else formats
    names = list(dict.fromkeys(name.strip().lower() for listed in lists for name in listed.split(",")))
    for name in names:
        if name not in FORMATS:
            raise InputError(f"{quoted(name)} is not a format. {suggestion(name, FORMATS, 'formats')}")
    return names


def file_names(formats: Sequence[str]) -> list[str]:
    """The files that `render` gives for them."""
    return [FILES[name] for name in formats if name in FILES]


def render(result: Result, formats: Sequence[str], has_pdf: bool = False) -> tuple[Result, dict[str, bytes]]:
    """The result with any warning that drawing adds, and the files by name.

    `has_pdf` says that the PDF is already where the files will go, for the HTML to link to.
    """
    # These are facts about the machine that drew a PDF, or could not, and not about the result.
    outdated = ("missing_font", "pdf_markup", *["no_pdf"] * ("pdf" in formats))
    result = replace(result, warnings=tuple(note for note in result.warnings if note.code not in outdated))
    content, printing = {}, None
    if {"html", "pdf"} & set(formats):
        from reportgen.render import pages, pdf

        draft = pages.Draft(result)
        printing = pdf.Printing(draft) if "pdf" in formats else None
        if "html" in formats:
            content["html"] = draft.for_screen(FILES["pdf"] if printing or has_pdf else None).encode()
    content |= {name: resolve_name(WRITERS[name])(result) for name in formats if name in WRITERS}
    if printing:
        content["pdf"], warnings = printing.finished()
        result = _warned(result, *warnings) if warnings else result
    return result, {FILES[name]: content[name] for name in formats if name in content}


def without_pdf(result: Result, formats: Sequence[str]) -> tuple[Result, list[str]]:
    """The result with a warning that Pango is missing, and the formats that need none."""
    from reportgen.result.record import Notice

    warning = Notice("no_pdf", {"command": typesetter.install_line()})
    return _warned(result, warning), [name for name in formats if name != "pdf"]


def _warned(result: Result, *warnings: Notice) -> Result:
    from reportgen.narrate import with_warning_texts

    return with_warning_texts(replace(result, warnings=(*result.warnings, *warnings)))
