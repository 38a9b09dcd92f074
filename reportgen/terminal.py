"""What the commands print. Users' text is shown as it is: never as markup, never as control codes."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len

from reportgen.errors import listing, quoted, shell_word
from reportgen.narrate.digest import digest
from reportgen.narrate.figures import percent
from reportgen.narrate.text import Sentence, printable
from reportgen.result import Result
from reportgen.store.draws import record_path
from reportgen.store.past import previous

if TYPE_CHECKING:
    from reportgen.ingest import Progress
    from reportgen.mistakes import Listed
    from reportgen.sampling import Drawn, Request
    from reportgen.starter import Started
    from reportgen.store.history import Entry

BAR_AFTER_SECONDS = 1.0
LOG_EVERY_SECONDS = 10.0
READABLE_WIDTH = 100
STRATA_SHOWN = 30


def say(*lines: object, error: bool = False) -> None:
    with suppress(BrokenPipeError):  # `| head` has read enough, which changes nothing about the run
        for line in lines:
            print(printable(str(line)), file=sys.stderr if error else sys.stdout)


def _counted(n: int, one: str, many: str) -> str:
    return f"{n:,} {one if n == 1 else many}"


def _size(items: int, classes: int) -> str:
    return f"{_counted(items, 'item', 'items')} in {_counted(classes, 'class', 'classes')}"


def _wrapped(sentences: Iterable[Sentence]) -> list[str]:
    """Broken between words on a terminal; whole in a log, where people search them."""
    if not sys.stdout.isatty():
        return [sentence.plain for sentence in sentences]
    from rich.console import Console
    from rich.text import Text

    screen = Console()
    width = min(screen.width, READABLE_WIDTH)
    return [line.plain.rstrip() for said in sentences for line in Text(said.plain).wrap(screen, width)]


def _table(rows: Sequence[Sequence[object]], text_columns: int = 1) -> list[str]:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [min(40, max(map(cell_len, column))) for column in zip(*cells, strict=True)]

    def padded(n: int, cell: str) -> str:
        gap = " " * (widths[n] - cell_len(cell))
        return cell + gap if n < text_columns else gap + cell

    return ["  " + "  ".join(padded(n, cell) for n, cell in enumerate(row)).rstrip() for row in cells]


@contextmanager
def progress(quiet: bool) -> Iterator["Progress | None"]:
    """A bar on a terminal and a plain line now and then in a log; nothing at all for a short read."""
    on_terminal, rows = sys.stderr.isatty(), Counter[str]()
    due = time.monotonic() + (BAR_AFTER_SECONDS if on_terminal else LOG_EVERY_SECONDS)
    bar = None

    def report(file: str, more: int, share: float) -> None:
        nonlocal due, bar
        rows[file] += more
        if time.monotonic() < due:
            return
        text = printable(f"Reading {file}: {rows[file]:,} rows")
        if not on_terminal:
            say(f"{text} ({min(share, 1):.0%})", error=True)
            due = time.monotonic() + LOG_EVERY_SECONDS
            return
        if bar is None:
            from rich import console, progress

            name = progress.TextColumn("{task.description}", markup=False)
            columns = name, progress.BarColumn(), progress.TaskProgressColumn()
            bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
            bar.add_task(text, total=1)
            bar.start()
        bar.update(bar.task_ids[0], description=text, completed=share)

    try:
        yield None if quiet else report
    finally:
        if bar:
            bar.stop()


def _show_warnings(result: Result, where: str = "") -> None:
    say(*(f"warning: {where}{warning.text}" for warning in result.warnings), error=True)


def show_written(result: Result, paths: Sequence[Path], quiet: bool) -> None:
    """Page one in brief, and the files. They are written by now, so a log that fails changes no exit code."""
    with suppress(OSError):
        if not quiet:
            short = digest(result)
            say(short.title, short.byline, "", *_wrapped(short.decision), "")
            for grid in short.grids:
                table = _table([grid.header, *grid.rows], grid.text_columns)
                say(grid.heading, *table, *_wrapped(filter(None, [grid.notes])), "")
            say(*_wrapped(filter(None, [short.basis])), "", *paths)
        elif not result.passed:
            say(*digest(result).decision, error=True)
    with suppress(OSError):
        _show_warnings(result)


def show_filled_in(result: Result, paths: Sequence[Path], quiet: bool) -> None:
    """One line for a date that is not the last of a range."""
    date, accuracy = result.report.date, _percent(result.overall.accuracy.value)
    gate = "" if result.gate is None else ", gate passed" if result.passed else ", gate failed"
    found = f"{accuracy} right{gate}"
    if traffic := result.traffic:
        found = (
            "no labels" + ", unusual traffic" * bool(traffic.periods[-1].unusual) + gate * (not result.passed)
        )
    line = f"{date}: {_counted(result.items, 'item', 'items')}, {found}, in {paths[0].parent}"
    with suppress(OSError):
        if not quiet or not result.passed:
            say(line, error=quiet)
        _show_warnings(result, f"{date}: ")


def show_checked(result: Result, quiet: bool) -> None:
    """The warnings, and how much was read."""
    _show_warnings(result)
    if not quiet:
        unlabelled = result.rows.left_out.get("no_truth", 0) if result.traffic else 0
        left_out = _counted(sum(result.rows.left_out.values()) - unlabelled, "row", "rows")
        size = _size(result.items, len(result.classes)) + " with no labels" * bool(result.traffic)
        size += f" for {len(result.ranking.models)} models" if result.ranking else ""
        say(f"The config and its inputs are fine: {size}, {left_out} left out.")


def show_started(started: "Started") -> None:
    """What `init` chose and assumed, and what its config gives."""
    result = started.result
    say(f"Wrote {started.path}.", *(f"  {role}: {choice}" for role, choice in started.choices.items()))
    say(*started.notes)
    size = f"{_counted(result.items, 'item', 'items')}, {_counted(len(result.classes), 'class', 'classes')}"
    asides = [f"{percent(result.overall.accuracy.value)} right"]
    if (coverage := result.overall.coverage.value) is not None and coverage < 1:
        asides.append(f"{percent(1 - coverage)} with no answer")
    unknown = result.rows.left_out.get("no_truth")
    left_out = f" {_counted(unknown, 'row has', 'rows have')} no truth." if unknown else ""
    if result.ranking:
        size = f"{len(result.ranking.models)} models, with {quoted(result.report.model or '')} first: {size}"
    say("", f"It gives {size}, {', '.join(asides)}.{left_out}")
    _show_warnings(result)
    say(f"If that is as you expect, run: reportgen build {shell_word(str(started.path))}")


def show_drawn(strata: Sequence["Drawn"], request: "Request") -> None:
    """What was drawn, how much it will tell, and what to do next."""
    if not (total := sum(stratum.drawn for stratum in strata)):
        say("No sheet was written: each verdict is firm, or this request adds no check that could settle it.")
        return
    say(f"Drew {_counted(total, 'item', 'items')} with seed {request.seed}.", "")
    _show_strata(strata, request.extend)
    model = "is as the checks so far suggest" if request.extend else "is right about 9 times in 10"
    say("", "Precision (how often an answer is right) will be known to that many points, or better.")
    say(f"Recall (how much of a class it finds) will be known about that well if the model {model}.")
    needs = {drawn.name: n for drawn in strata if drawn.outlook and (n := drawn.outlook.checks_for_recall)}
    if vague := sorted(needs, key=lambda name: -needs[name]):
        say(
            "",
            f"This can tell little about the recall of {listing(map(str, vague), 5)}.",
            "A class's misses hide among the other answers; the rarer it is, the more of those need a check.",
            f"To know it to ±10 points takes about {needs[vague[0]]:,} checks in all, spread as these are.",
        )
    say("", f"Next: fill in {request.out} with each item's true class, or `cannot tell`.")
    say(f"Keep {record_path(request.out).name} beside it, list the sheet in `spot_check.files`, and build.")


def _show_strata(strata: Sequence["Drawn"], extend: bool) -> None:
    rows = [["Model's answer", "Items", *["Checked"] * extend, "Drawn", "Precision", "Recall"]]
    more = max(0, len(strata) - STRATA_SHOWN)
    for stratum in sorted(strata, key=lambda stratum: -stratum.drawn)[:STRATA_SHOWN] if more else strata:
        counts, ahead = (stratum.size, *[stratum.checked] * extend, stratum.drawn), stratum.outlook
        margins = (ahead.precision_margin, ahead.recall_margin) if ahead else (None, None)
        rows.append([stratum.name or "(no answer)", *(f"{n:,}" for n in counts), *map(_margin, margins)])
    say(*_table(rows))
    if more:
        say(f"  and {more:,} more, listed in the draw record")


def _margin(margin: float | None) -> str:
    return "" if margin is None else f"±{max(100 * margin, 0.1):.1f}" if margin else "exact"


def show_mistakes(listed: "Listed", out: Path) -> None:
    """What the sheet holds, and what to do next."""
    if listed.rows:
        order = "the most confident first" if listed.by_confidence else "in the order of the files"
        say(f"Wrote {_counted(listed.mistakes, 'mistake', 'mistakes')} to {out}, {order}.")
    else:
        say("No sheet was written: the model has no mistakes, as no answer that it gave is wrong.")
    if listed.fixed is not None:
        say(f"Against the baseline, it marks {listed.broken:,} as broken and adds {listed.fixed:,} as fixed.")
    if listed.classes_changed:
        say("None is marked as fixed or broken, since the baseline has other classes. Set `baseline.merge`.")
    if listed.unanswered:
        say(f"Not listed: {_counted(listed.unanswered, 'item', 'items')} with no answer.")
    if listed.has_ids:
        say("", "Next: fill in each item's truth, list the sheet in `corrections.files`, and build.")
    elif listed.rows:
        say("", "The items lack ids of their own, so `corrections` cannot read this sheet back.")
        say("Mend the labels in their files, or name a column of unique ids in `predictions.columns.id`.")


def show_history(entries: Sequence["Entry"], exact: bool, against_usual: bool = False) -> None:
    """The runs, and what the next is held to. Its figures are counted if `exact`."""
    if not entries:
        say("The history holds no run of this report yet.")
        return
    gates = {None: "no gate", True: "passed", False: "failed"}
    rows = [["Date", "Model", "Gate", "Items", "Accuracy"]]
    for entry in entries:
        run, gate = entry.run, gates[entry.run.passed] + ", accepted" * entry.accepted
        if not entry.labelled and run.passed:
            gate = "not judged"
        accuracy = _percent(entry.accuracy.value) if entry.labelled else "no labels"
        rows.append([run.date, run.model or "–", gate, f"{run.items:,}", accuracy])
    say(*_table(rows, text_columns=3))
    if against_usual:
        if accepted := [entry.run.date for entry in entries if entry.accepted and entry.labelled]:
            say("", f"For the next run, nothing before {accepted[-1]} counts as usual.")
    elif standard := previous(entries, exact):
        model = f", model {standard.run.model}" if standard.run.model else ""
        say("", f"For the next run, `previous` is {standard.run.date}{model}.")


def _percent(rate: float | None) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if rate is None:
        return "–"
    return f"{rate if rate in (0, 1) else min(max(rate, 0.0001), 0.9999):.2%}"
