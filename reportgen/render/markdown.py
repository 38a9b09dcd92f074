"""summary.md: page one, for a pull request or a chat."""

import re
from itertools import groupby

from reportgen.narrate.digest import digest
from reportgen.narrate.text import Sentence, printable
from reportgen.narrate.words import Words
from reportgen.result import Result

MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$!]|^[-+=]|(?<=^\d)[.)](?!\d)")
# What a forge or a chat would turn into a mention, a link or an emoji.
LIVE = re.compile(r"(?<=[@#])(?=\w)|(?<=:)(?=//|[a-z_+]+:)|(?<=www)(?=\.)")
WORD_JOINER = "\u2060"


def summary_md(result: Result) -> bytes:
    """The file, with users' text kept as text."""
    short, words = digest(result), Words(result.report.language, result.report.item)
    blocks = [f"# {_text(short.title)}", _text(short.byline)]
    blocks += [f"> {_sentence(short.headline)}", _sentence(short.why)]
    blocks += ["\n".join(f"- {_sentence(line)}" for line in short.further), _sentence(short.checks)]
    if note := result.report.look.note:
        blocks.append(f"**{words('page.note')}** {_text(note)}")
    for grid in short.grids:
        blocks += [f"## {_sentence(grid.heading)}", _table([grid.header, *grid.rows], grid.text_columns)]
        blocks.append(_sentence(grid.notes))
    if short.findings:
        findings = (f"{n}. {_sentence(finding)}" for n, finding in enumerate(short.findings, 1))
        blocks += [f"## {words('front.steps')}", "\n".join(findings)]
    blocks.append(_sentence(short.basis))
    return "\n\n".join([*filter(None, blocks), "<!-- reportgen -->\n"]).encode()


def _table(cells: list[list[str]], text_columns: int) -> str:
    header, *rows = (list(map(_text, row)) for row in cells)
    rule = ["---" if n < text_columns else "--:" for n in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _text(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", LIVE.sub(WORD_JOINER, printable(text)))


def _sentence(sentence: Sentence) -> str:
    written = ""
    for bold, runs in groupby(sentence.runs, lambda run: run[1]):
        text = _text("".join(part for part, _ in runs))
        # Asterisks next to punctuation count only with a space beyond them, which Chinese does not leave.
        needs_gap = written.endswith("**") and not written[-3].isalnum() and text[:1].isalnum()
        needs_gap |= bold and written[-1:].isalnum() and not text[:1].isalnum()
        written += " " * needs_gap + (f"**{text}**" if bold else text)
    return written
