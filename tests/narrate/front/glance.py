"""Page one as narration gives it, with no drawing: lines of text in English and in Chinese."""

from dataclasses import replace

from reportgen.narrate import front
from reportgen.narrate.front.view import Bars, Squares
from reportgen.narrate.story import Story
from reportgen.narrate.words import languages
from reportgen.store.results import load_result
from tests.ingest.shortcuts import config, table
from tests.narrate.reading import Reading


def in_language(result, language):
    return Story(replace(result, report=replace(result.report, language=language)))


def lines(page):
    """The headline starts with `#`, and a line of the picture with `>`."""
    answer, picture = page.decision.answer, page.decision.answer.picture
    yield from (f"# {answer.headline}", answer.why, *page.asides, page.decision.checks)
    if isinstance(picture, Squares):
        yield from (
            f"> {row.title}: " + ", ".join(f"{p.figure} {p.name}" for p in row.parts) for row in picture.rows
        )
    elif isinstance(picture, Bars):
        yield from (f"> {bar.name} {bar.figure} {bar.mark.text if bar.mark else ''}" for bar in picture.rows)
    else:
        yield f"> {picture.title}"
    if page.classes:
        yield page.classes.heading
        for row in (row for grid in (page.classes.tally, page.classes.table) if grid for row in grid.rows):
            cells = ([getattr(cell, part, "") for part in ("provisional", "range")] for cell in row)
            yield "| " + " | ".join(
                " ".join(map(str, filter(None, [getattr(cell, "text", cell), *more])))
                for cell, more in zip(row, cells, strict=True)
            )
    yield from (f"{n}. {step.text}" for n, step in enumerate(page.steps, 1))
    yield page.basis


def of_result(result):
    pages = (front.page(in_language(result, language)) for language in languages())
    return Reading(*("\n".join(map(str, filter(None, lines(page)))) for page in pages), {})


def glance(project, rows, code=0, source=None, **keys):
    """For rows of `actual,predicted,n`. A fourth column is the baseline's answer."""
    if is_compared := rows.split(" / ")[0].count(",") == 3:
        keys["baseline"] = {"columns": {"predicted": "old"}, "model": "1"}
    project.write("p.csv", table(rows, "actual,predicted,n" + ",old" * is_compared))
    project.build(config(top=keys, columns={"count": "n"}, **source or {}), code=code)
    return of_result(load_result(project.folder / "out"))
