"""The report as HTML, for a screen or for paper, from one set of templates."""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from reportgen.errors import InputError
from reportgen.narrate import figures, front
from reportgen.narrate.sections import narrated
from reportgen.narrate.story import ROOMS, Room, Story
from reportgen.narrate.text import Sentence, as_html, printable, shortened, width
from reportgen.narrate.view import Heatmap, Plot, Section
from reportgen.render import palette
from reportgen.render.drawing import FULL, PHONE, Drawing
from reportgen.render.heatmap import draw_heatmap
from reportgen.render.scatter import draw_scatter
from reportgen.result import Result
from reportgen.result.values import STYLESHEET, as_json

PACKAGED, CHECKOUT = (folder / "templates" for folder in Path(__file__).parents[1:3])
FOLDER = PACKAGED if PACKAGED.is_dir() else CHECKOUT


def draw_chart(chart: Heatmap | Plot, room: float) -> Drawing:
    """For a page that is so many ems wide. Only lines need matplotlib, which is slow to import."""
    if isinstance(chart, Heatmap):
        return draw_heatmap(chart, room)
    if chart.dots:
        return draw_scatter(chart, room)
    from reportgen.render.plot import draw_plot

    return draw_plot(chart, room)


class Positions:
    """Lengths as classes, since the content security policy forbids style attributes."""

    def __init__(self) -> None:
        self._classes: dict[str, str] = {}

    def __call__(self, **ems: float) -> str:
        return " ".join(self._named(f"{key.replace('_', '-')}:{round(n, 2):g}em") for key, n in ems.items())

    def fitting(self, ems: float) -> str:
        """Tells the screen's stylesheet how wide a chart is, so that it can be shrunk to fit."""
        return self._named(f"--ems:{round(ems, 2):g}")

    def _named(self, rule: str) -> str:
        return self._classes.setdefault(rule, f"p{len(self._classes)}")

    def stylesheet(self) -> str:
        return "".join(f".{name}{{{rule}}}" for rule, name in self._classes.items())


class Draft:
    """A report that is narrated once, and whose charts are drawn once, for screen and paper alike."""

    def __init__(self, result: Result, room: Room = ROOMS[0]) -> None:
        self.result, self.story = result, Story(result, room=room)
        self.sections = narrated(self.story)
        self._draw = cache(draw_chart)

    def for_screen(self, pdf: str | None) -> str:
        """With a link to the file of this name."""
        return self._page(self.sections, paper=False, pdf=pdf)

    def for_paper(self, only_first: bool = False) -> str:
        return self._page(self.sections[:1] if only_first else self.sections, paper=True)

    def _page(self, sections: list[Section], paper: bool, pdf: str | None = None) -> str:
        story, templates, look, positions = self.story, _templates(), self.story.about.look, Positions()
        shared = {"words": story.words, "paper": paper, "look": look, "room": story.room, "at": positions}
        cards = [card for section in sections for card in section.parts.get("cards", ())]
        unprinted = {card.anchor for card in cards if card.only == "screen"}
        for_macros = shared | {"draw": self._draw, "unprinted": unprinted}
        shared["show"] = templates.get_template("macros.html").make_module(for_macros)
        shared["present"] = {section.name for section in self.sections}
        bodies = [(section, _body(section, shared, story.result)) for section in sections]
        title = shortened(story.about.title, 110)
        theme = _theme(story) | {"footer": shortened(title, 50)}
        style = templates.get_template("report.css").render(shared | theme) + positions.stylesheet()
        style += look.templates.get(STYLESHEET, "").replace("<", r"\3c ").replace("\r", "")
        script = "" if paper else (FOLDER / "report.js").read_text(encoding="utf-8")
        return templates.get_template("report.html").render(
            shared, about=story.about, title=title, byline=front.byline(story), bodies=bodies, pdf=pdf,
            style=Markup(style), script=Markup(script), style_hash=_hash(style), script_hash=_hash(script),
        )  # fmt: skip


def _body(section: Section, shared: dict[str, Any], result: Result) -> Markup:
    template, name = _templates().get_template(section.template), f"{section.name}.html"
    body = Markup(template.render(shared, heading=section.heading, **section.parts))
    if name in result.report.look.templates:
        return _from_users_template(name, result, heading=section.heading, original=body)
    return body


def _theme(story: Story) -> dict[str, Any]:
    color = story.about.look.color or palette.ACCENT
    shapes = {
        use: base64.b64encode(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
            f'<path fill="{palette.USES[use]}" fill-rule="evenodd" d="{path}"/></svg>'.encode()
        ).decode()
        for use, path in palette.SHAPES.items()
    }
    return {
        "palette": palette,
        "color": color,
        "accent": palette.readable(color),
        "tint": palette.css(palette.mixed(palette.rgb(color), 0.07)),
        "shapes": shapes,
        "fonts": [*filter(None, (story.about.look.font, *story.words.setting("font").split(", ")))],
    }


@cache
def _templates() -> jinja2.Environment:
    def finalized(value: Any) -> Any:
        return Markup(as_html(value)) if type(value) is str else value

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True,
        finalize=finalized, auto_reload=False,
    )  # fmt: skip
    environment.filters.update(css_string=_css_string, attribute=_attribute)
    environment.globals.update(FULL=FULL, PHONE=PHONE)
    environment.tests["unbroken"] = _has_long_word
    return environment


def _has_long_word(text: Sentence | str) -> bool:
    """Only such cells may break anywhere: a table would otherwise squeeze them all, and split plain words."""
    return any(len(word) > 9 and width(word) > 9 for word in str(text).split())


def _attribute(text: Sentence | str) -> Markup:
    """Text for a place where no element may stand."""
    return Markup.escape(printable(str(text)))


def _css_string(text: Sentence | str) -> Markup:
    escaped = re.sub(r"[^\w ]|_", lambda sign: f"\\{ord(sign[0]):06x} ", printable(str(text)))
    return Markup(f'"{escaped}"')


def _hash(source: str) -> str:
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, name: str) -> Any:
        """`metrics.items` is the field, not the method of a dict."""
        return obj[name] if isinstance(obj, dict) and name in obj else super().getattr(obj, name)


def _from_users_template(name: str, result: Result, **given: Any) -> Markup:
    """A template travels inside metrics.json, so it runs in a sandbox, and can load no other file."""
    sandbox = _Sandbox(loader=jinja2.DictLoader({}), autoescape=True, undefined=jinja2.StrictUndefined)
    sandbox.filters["percent"] = lambda share, places=0: figures.percent(share, places=places)
    try:
        template = sandbox.from_string(result.report.look.templates[name])
        return Markup(template.render(given, metrics=json.loads(as_json(result, None))))
    except Exception as error:
        line = f", line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
        raise InputError(
            f"output.templates: {name}{line}: {error}. A template may use metrics, heading, original and "
            "the filter percent."
        ) from None
