"""A PDF as its reader meets it, and the faults that a proofreader would mark. Lengths are in points."""

import io
import unicodedata
from dataclasses import dataclass
from itertools import combinations

import pdfplumber
from pdfminer.pdftypes import PDFStream, resolve1, resolve_all

MM = 72 / 25.4
SIDE, TOP, BOTTOM, FOOT = 17 * MM, 16 * MM, 18 * MM, 6 * MM
SLACK = 0.7
HEADINGS = {"H1", "H2", "H3"}


@dataclass
class Word:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    turned: bool
    font: str
    within: tuple  # the tagged elements around it, outermost first; none for the footer

    def inside(self, *kinds):
        """The innermost element of those kinds that holds it."""
        return next((element for element in reversed(self.within) if element["type"] in kinds), None)


class Paper:
    def __init__(self, content):
        self.pdf = pdfplumber.open(io.BytesIO(content))
        self.catalog = self.pdf.doc.catalog
        self.elements, within = [], {}
        self._walk(self.pdf.structure_tree, (), within)
        self.pages, self.pictures = [], []
        for page in self.pdf.pages:
            self.width, self.height = page.width, page.height
            self.pages.append(list(_words(page, within)))
            self.pictures.append([(own["x0"], own["x1"]) for own in page.images + page.rects])
            page.close()

    def _walk(self, elements, around, within):
        for element in elements:
            self.elements.append(element)
            for mcid in element.get("mcids", ()):
                within[element["page_number"], mcid] = (*around, element)
            self._walk(element.get("children", ()), (*around, element), within)

    def text(self, page=None):
        """Without spaces, since lines break anywhere in Chinese."""
        pages = self.pages if page is None else [self.pages[page - 1]]
        return "".join(word.text for words in pages for word in words)

    def rows(self, page):
        """The text of each table row on a page, by cell."""
        rows = {}
        for word in self.pages[page - 1]:
            if word.inside("TBody") and (row := word.inside("TR")):
                cells = rows.setdefault(id(row), [""] * len(row["children"]))
                cells[[id(cell) for cell in row["children"]].index(id(word.inside("TD", "TH")))] += word.text
        return list(rows.values())

    def bookmarks(self):
        """(level, title, page)"""
        numbers = {page.page_obj.pageid: page.page_number for page in self.pdf.pages}
        return [(level, title, numbers[at[0].objid]) for level, title, at, *_ in self.pdf.doc.get_outlines()]

    def attachments(self):
        names = resolve_all(resolve1(self.catalog["Names"])["EmbeddedFiles"])["Names"]
        return {own["F"].decode(): own["EF"]["F"].get_data() for own in names[1::2]}

    def xmp(self):
        return resolve1(self.catalog["Metadata"]).get_data().decode()

    def faults(self):
        return {check.__name__: found for check in CHECKS if (found := list(check(self))[:8])}


def _words(page, within):
    """Each word's box is its ink's, from a little below the baseline to the height of a capital."""
    word = None
    for char in page.chars:
        if char["text"].isspace():
            word = None
        if char["text"].isspace() or (char["text"] and unicodedata.category(char["text"][0]) == "Mn"):
            continue
        *_, x, y = char["matrix"]
        if turned := not char["upright"]:
            size = char["width"]
            box = x - 0.72 * size, char["top"], x + 0.18 * size, char["bottom"]
        else:
            size = char["height"]
            box = char["x0"], page.height - y - 0.72 * size, char["x1"], page.height - y + 0.18 * size
        around = within.get((page.page_number, char["mcid"]), ())
        gap = word and (
            (box[0] - word.left, box[3] - word.top) if turned else (box[0] - word.right, box[1] - word.top)
        )
        if word and word.within is around and max(map(abs, gap)) < 0.35 * size:
            word.text += char["text"]
            word.top, word.right = min(word.top, box[1]), max(word.right, box[2])
        else:
            word = Word(char["text"], *box, size, turned, char["fontname"], around)
            yield word


def outside_the_margins(paper):
    for number, (words, pictures) in enumerate(zip(paper.pages, paper.pictures, strict=True), 1):
        for word in words:
            foot = paper.height - (BOTTOM if word.within else FOOT)
            if (
                min(word.left - SIDE, paper.width - SIDE - word.right, word.top - TOP, foot - word.bottom)
                < -SLACK
            ):
                yield number, word.text
        for left, right in pictures:
            if min(left - SIDE, paper.width - SIDE - right) < -SLACK:
                yield number, "a picture or a rule"


def overlapping_words(paper):
    for number, words in enumerate(paper.pages, 1):
        for a, b in combinations(words, 2):
            if (
                a.top + SLACK < b.bottom
                and b.top + SLACK < a.bottom
                and a.left + SLACK < b.right
                and b.left + SLACK < a.right
            ):
                yield number, a.text, b.text


def under_7_points(paper):
    for number, words in enumerate(paper.pages, 1):
        yield from ((number, word.text) for word in words if word.size < 6.99)


def missing_glyphs(paper):
    """A font that lacks a character comes with a table that sends it to glyph 0, the empty box."""
    fonts = resolve1(paper.pdf.pages[0].page_obj.resources["Font"])
    for font in map(resolve1, fonts.values()):
        if isinstance(table := resolve1(font["Encoding"]), PDFStream) and b"> 0\n" in table.get_data():
            yield font["BaseFont"].name


def stranded_headings(paper):
    """A heading, or a table's header, with nothing beneath it on its page."""
    for number, words in enumerate(paper.pages, 1):
        lowest = max((word for word in words if word.within), key=lambda word: word.bottom)
        if lowest.inside("THead", *HEADINGS):
            yield number, lowest.text


def split_classes(paper):
    """What is split across pages is tagged once on each, so its second part lacks the name."""
    for element in paper.elements:
        if element["type"] == "Art" and element["children"][0]["type"] != "H3":
            yield element["page_number"]


CHECKS = (
    outside_the_margins, overlapping_words, under_7_points, missing_glyphs, stranded_headings, split_classes,
)  # fmt: skip
