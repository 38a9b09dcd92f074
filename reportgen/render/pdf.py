"""The report on paper, through WeasyPrint."""

import contextlib
import datetime as dt
import hashlib
import io
import platform
import unicodedata
from dataclasses import replace
from typing import Any

from reportgen.errors import SetupError
from reportgen.narrate.sections import narrated, summary
from reportgen.narrate.story import ROOMS, Story
from reportgen.render.pages import Charts, page
from reportgen.result import Result
from reportgen.result.record import Look, Notice
from reportgen.result.values import as_json

INSTALL_PANGO = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "suse": "sudo zypper install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add pango font-noto",
    "Darwin": "brew install pango",
    "Windows": "pacman -S mingw-w64-x86_64-pango  (in MSYS2, from msys2.org)",
}


def load_weasyprint() -> Any:
    """The library, or a SetupError that says what to do without Pango."""
    from PIL import ImageFile

    as_found = ImageFile.LOAD_TRUNCATED_IMAGES
    try:
        import weasyprint
    except OSError:
        raise SetupError(
            f"a PDF needs the Pango library, so nothing was written. Install it with:\n  {install_line()}\n"
            'The other formats need none: add `--format html`, or `formats=["html"]` in Python.'
        ) from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = as_found  # WeasyPrint turns it on for the whole process
    return weasyprint


def install_line() -> str:
    """The command that installs Pango on this system."""
    systems = [platform.system()]
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        systems += [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((INSTALL_PANGO[name] for name in systems if name in INSTALL_PANGO), INSTALL_PANGO["debian"])


def report_pdf(result: Result, charts: Charts) -> tuple[bytes, Notice | None]:
    """The file, and a warning if some of its characters have no font."""
    weasyprint, story = load_weasyprint(), Story(result, paper=True)
    options = {"pdf_tags": True, "pdf_variant": "pdf/a-3a" if result.report.look.archive else "pdf/ua-1"}
    document = _laid_out(weasyprint, story, charts, options)
    figures, day = _figures(result), dt.datetime.fromisoformat(result.report.date).replace(tzinfo=dt.UTC)
    attachment = weasyprint.Attachment(
        file_obj=io.BytesIO(figures),
        name="metrics.json",
        description=story.words("page.figures").plain,
        created=day,
        modified=day,
        relationship="Data",
    )
    identifier = b"reportgen-" + hashlib.sha256(figures).hexdigest()[:22].encode()
    content = document.write_pdf(attachments=[attachment], pdf_identifier=identifier, **options)
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}  # drawn as boxes
    return content, _font_warning(missing) if missing else None


def _laid_out(weasyprint: Any, story: Story, charts: Charts, options: dict[str, Any]) -> Any:
    """With the roomiest page one that still fits its page."""
    fonts, images = weasyprint.text.fonts.FontConfiguration(), dict[str, Any]()

    def layout(html: str) -> Any:
        fetcher = weasyprint.urls.URLFetcher(allowed_protocols={"data"})
        return weasyprint.HTML(string=html, url_fetcher=fetcher).render(
            font_config=fonts, cache=images, **options
        )

    # A plain report usually fits the roomiest, and a first guess that holds saves a layout.
    is_plain = not (story.result.gate or story.result.comparison or story.result.ranking)
    story.room, *smaller = ROOMS if is_plain else ROOMS[1:]
    sections = narrated(story)
    document = layout(page(story, sections, charts))
    if not sections or sections[0].name != "summary" or "summary.html" in story.about.look.templates:
        return document
    if len(document.pages) == 1 or (sections[1:] and sections[1].name in document.pages[1].anchors):
        return document
    for story.room in smaller:
        if len(layout(page(story, [summary.section(story)], charts)).pages) == 1:
            break
    return layout(page(story, narrated(story), charts))


def _figures(result: Result) -> bytes:
    """metrics.json, without what should not travel: rows' content, paths and the author's files."""
    comparison = result.comparison and replace(result.comparison, ids_only_here=(), ids_only_in_baseline=())
    rows, about = (
        replace(result.rows, unlisted_answers=(), extracted_answers=()),
        replace(result.report, look=Look(), config=None),
    )
    ranking = result.ranking and replace(result.ranking, hard_sample=())
    shared = replace(result, examples=(), inputs=(), comparison=comparison, rows=rows, report=about)
    return as_json(replace(shared, ranking=ranking), None)


def _font_warning(missing: set[str]) -> Notice:
    def font(character: str) -> str:
        if ord(character) >= 0x1F000 and unicodedata.category(character) == "So":
            return "Noto Color Emoji (fonts-noto-color-emoji)"
        is_wide = unicodedata.east_asian_width(character) in "WF"
        return "Noto Sans CJK (fonts-noto-cjk)" if is_wide else "Noto Sans (fonts-noto-core)"

    shown = " ".join(f"U+{ord(char):04X}" for char in sorted(missing)[:4]) + " …" * (len(missing) > 4)
    return Notice("missing_font", {"characters": shown, "font": ", ".join(sorted(set(map(font, missing))))})
