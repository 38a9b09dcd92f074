"""In: a Result. Out: the bytes of each format. No arithmetic, and no file is read or written."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from reportgen.errors import SetupError
from reportgen.narrate import with_warning_texts
from reportgen.result import Result

FILES = {
    "html": "report.html",
    "pdf": "report.pdf",
    "md": "summary.md",
    "xlsx": "tables.xlsx",
    "junit": "junit.xml",
}
WRITERS = {
    "md": ("markdown", "summary_md"),
    "xlsx": ("tables", "tables_xlsx"),
    "junit": ("junit", "junit_xml"),
}


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]
    result: Result  # with any warning that rendering added
    shortfall: SetupError | None  # why a format is missing


def file_names(formats: Sequence[str]) -> list[str]:
    return [FILES[name] for name in formats if name in FILES]


def render(result: Result, formats: Sequence[str]) -> Rendered:
    """Each writer is imported only when asked for: a JSON-only run needs none of their libraries."""
    # A missing font is a fact about the machine that drew a PDF, not about the result.
    result = replace(result, warnings=tuple(own for own in result.warnings if own.code != "missing_font"))
    content, shortfall, warning = {}, None, None
    if {"html", "pdf"} & set(formats):
        from reportgen.narrate.sections import told
        from reportgen.narrate.story import Story
        from reportgen.render.pages import Charts, page
        from reportgen.render.pdf import write_pdf

        charts, story = Charts(), Story(result)
        if "html" in formats:
            content["html"] = page(story, told(story), charts).encode()
        try:
            if "pdf" in formats:
                content["pdf"], warning = write_pdf(result, charts)
        except SetupError as error:
            shortfall = error
    for name in set(formats) & set(WRITERS):
        module, function = WRITERS[name]
        content[name] = getattr(import_module(f"{__name__}.{module}"), function)(result)
    if warning:
        result = with_warning_texts(replace(result, warnings=(*result.warnings, warning)))
    return Rendered({FILES[name]: content[name] for name in formats if name in content}, result, shortfall)


@contextlib.contextmanager
def warming_up(formats: Sequence[str]) -> Iterator[None]:
    """Load the drawing libraries while the rows are being read, which mostly needs no interpreter."""

    def load() -> None:
        with contextlib.suppress(
            Exception
        ):  # whatever fails here fails again, and is reported, when it is needed
            if {"html", "pdf"} & set(formats):
                import_module("matplotlib.figure")
            if "pdf" in formats:
                import_module(f"{__name__}.pdf").load_weasyprint()

    thread = threading.Thread(target=load)
    thread.start()
    try:
        yield
    finally:
        thread.join()
