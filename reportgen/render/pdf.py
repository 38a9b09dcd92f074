"""The report on paper."""

import base64
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from reportgen import typesetter
from reportgen.errors import masked
from reportgen.narrate.story import ROOMS
from reportgen.narrate.text import shortened
from reportgen.render.drawing import data_uri
from reportgen.render.pages import Draft
from reportgen.result import Result
from reportgen.result.record import Look, Notice
from reportgen.result.values import as_json

COMPLAINTS_SHOWN = 5
JPEG = re.compile(r"data:image/jpeg;base64,([\w+/=]+)")


class Printing:
    """A PDF on its way. The typesetter may be at work on it while the other formats are written."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.first_try = draft, typesetter.submit(_job(draft))

    def finished(self) -> tuple[bytes, list[Notice]]:
        """The file, and warnings of what it could not show."""
        pdf = self.first_try()
        if self._spills(pdf):
            pdf = typesetter.submit(_job(_with_less_on_page_one(self.draft.result)))()
        return pdf.content, list(_warnings(pdf))

    def _spills(self, pdf: typesetter.Pdf) -> bool:
        names = [section.name for section in self.draft.sections]
        if names[:1] != ["summary"] or "summary.html" in self.draft.story.about.look.templates:
            return False
        return len(pdf.anchors) > 1 and not pdf.anchors[1].intersection(names[1:2])


def _with_less_on_page_one(result: Result) -> Draft:
    for room in ROOMS[1:]:
        draft = Draft(result, room)
        if len(typesetter.submit(typesetter.Job(draft.for_paper(only_first=True)))().anchors) == 1:
            break
    return draft


def _job(draft: Draft) -> typesetter.Job:
    html, story = draft.for_paper(), draft.story
    archive, description = story.about.look.archive, story.words("page.figures").plain
    html = JPEG.sub(_in_rgb, html) if archive else html
    return typesetter.Job(html, archive, _figures(draft.result), description, story.about.date)


def _in_rgb(jpeg: re.Match[str]) -> str:
    """A logo from a print shop is often CMYK, which PDF/A does not allow beside our colours."""
    from PIL import Image

    with suppress(OSError, ValueError):  # the typesetter reports a picture that cannot be read
        picture = Image.open(io.BytesIO(base64.b64decode(jpeg[1])))
        if picture.mode == "CMYK":
            picture.convert("RGB").save(content := io.BytesIO(), "JPEG", quality=95)
            return data_uri("jpeg", content.getvalue())
    return jpeg[0]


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


def _warnings(pdf: typesetter.Pdf) -> Iterator[Notice]:
    if pdf.missing:
        yield _font_warning(pdf.missing)
    for cause in list(dict.fromkeys(map(_cause, pdf.complaints)))[:COMPLAINTS_SHOWN]:
        yield Notice("pdf_markup", {"cause": cause})


def _cause(complaint: str) -> str:
    """Without a picture's bytes, an object's address, or line numbers, which are not the user's."""
    text = re.sub(r" at (\d+:\d+|0x[0-9a-fA-F]+)", "", re.sub(r"(data:[^,\s]*,)[^\s'\"]+", r"\1…", complaint))
    return shortened(masked(text), 120).rstrip(".")


def _font_warning(missing: set[str]) -> Notice:
    def font(character: str) -> str:
        if ord(character) >= 0x1F000 and unicodedata.category(character) == "So":
            return "Noto Color Emoji (fonts-noto-color-emoji)"
        is_wide = unicodedata.east_asian_width(character) in "WF"
        return "Noto Sans CJK (fonts-noto-cjk)" if is_wide else "Noto Sans (fonts-noto-core)"

    shown = " ".join(f"U+{ord(char):04X}" for char in sorted(missing)[:4]) + " …" * (len(missing) > 4)
    return Notice("missing_font", {"characters": shown, "font": ", ".join(sorted(set(map(font, missing))))})
