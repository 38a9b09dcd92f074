"""What the commands print. Users' text is shown as it is: never as markup, never as control codes."""

import math
import shlex
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len

from reportgen.narrate.digest import digest
from reportgen.narrate.text import printable
from reportgen.result import Result
from reportgen.store.past import latest_standard

if TYPE_CHECKING:
    from reportgen.ingest import Progress
    from reportgen.pipeline import Written
    from reportgen.sampling import Drawn, Request
    from reportgen.starter import Started
    from reportgen.store.history import Entry

BAR_AFTER_SECONDS = 1.0
LOG_EVERY_SECONDS = 10.0
STRATA_SHOWN = 30
VAGUE = 0.25  # an interval wider than this says little


def say(*lines: object, error: bool = False) -> None:
    with suppress(BrokenPipeError):  # `| head` has read enough, which changes nothing about the run
        for line in lines:
            print(printable(str(line)), file=sys.stderr if error else sys.stdout)


def _counted(n: int, one: str, many: str) -> str:
    return f"{n:,} {one if n == 1 else many}"


def _size(items: int, classes: int) -> str:
    return f"{_counted(items, 'item', 'items')} in {_counted(classes, 'class', 'classes')}"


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

            columns = (
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
            )
            bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
            bar.add_task(text, total=1)
            bar.start()
        bar.update(bar.task_ids[0], description=text, completed=share)

    try:
        yield None if quiet else report
    finally:
        if bar:
            bar.stop()


def _show_warnings(result: Result) -> None:
    say(*(f"warning: {warning.text}" for warning in result.warnings), error=True)


def show_written(written: "Written", quiet: bool) -> None:
    result = written.result
    short = digest(result)
    if not quiet:
        say(short.title, short.byline, "", *(each.plain for each in (*short.gate, *short.answer)), "")
        say(
            *_table([short.header, *short.rows], text_columns=2),
            *(f"  {each.plain}" for each in short.notes),
            "",
        )
        say(*written.paths)
    elif result.gate and not result.gate.passed:
        say(*(each.plain for each in short.gate), error=True)
    _show_warnings(result)
    if written.shortfall:
        raise written.shortfall


def show_checked(result: Result, quiet: bool) -> None:
    _show_warnings(result)
    if not quiet:
        left_out = _counted(sum(result.rows.left_out.values()), "row", "rows")
        size = _size(result.items, len(result.classes))
        say(f"The config and its inputs are fine: {size}, {left_out} left out.")


def show_started(started: "Started", out: Path) -> None:
    columns = started.columns
    say(f"Wrote {out}, for {_size(started.items, started.classes)}.")
    say(
        f"  the truth (actual): {columns['actual']}",
        f"  the model's answer (predicted): {columns['predicted']}",
    )
    if "count" in columns:
        say(f"  items per row (count): {columns['count']}")
    say(f"Check those, then run: reportgen build {shlex.quote(str(out))}")


def show_drawn(strata: Sequence["Drawn"], request: "Request") -> None:
    if not (total := sum(each.drawn for each in strata)):
        say("No sheet was written: every verdict is firm, or nothing that could settle one is left to check.")
        return
    hidden = len(strata) - STRATA_SHOWN
    shown = sorted(strata, key=lambda each: -each.drawn)[:STRATA_SHOWN] if hidden > 0 else strata
    header = [
        "Model's answer",
        "Items",
        "Checked",
        "Drawn",
        "Precision to within",
        "A recall of 90% would read",
    ]
    say(f"Drew {_counted(total, 'item', 'items')} with seed {request.seed}.", "")
    say(*_table([header, *map(_drawn_row, shown)]), "")
    if hidden > 0:
        say(f"The draw record has {_counted(hidden, 'more answer', 'more answers')}.")
    widths = {each.name: each.outlook.recall[1] - each.outlook.recall[0] for each in shown if each.outlook}
    if vague := sorted((name for name in widths if widths[name] > VAGUE), key=lambda name: -widths[name]):
        names = ", ".join(map(str, vague[:5])) + " and others" * (len(vague) > 5)
        say(f"This can tell little about the recall of {names}.")
        say(
            "A rare class's misses hide among the other answers, and only many checks of those can find them."
        )
    else:
        say("Precision rests on the checks of a class's own answer; its recall on the checks of the others.")
    say(
        "",
        f"Fill in the `actual` column of {request.out}, keep its .draw.json beside it, "
        "and name the sheet under `spot_check.files`.",
    )


def _drawn_row(stratum: "Drawn") -> list[str]:
    margin = recall = ""
    if stratum.outlook:
        low, high = stratum.outlook.recall
        margin = f"±{100 * stratum.outlook.precision_margin:.1f} points"
        recall = "unknown" if math.isnan(low) else f"{low:.0%} to {high:.0%}"
    counts = (stratum.size, stratum.checked, stratum.drawn)
    return [stratum.name or "(no answer)", *(f"{each:,}" for each in counts), margin, recall]


def show_history(entries: Sequence["Entry"]) -> None:
    if not entries:
        say("The history holds no run of this report yet.")
        return
    gates = {None: "no gate", True: "passed", False: "failed"}
    rows = [["Date", "Model", "Gate", "Items", "Accuracy"]]
    for entry in entries:
        run, gate = entry.run, gates[entry.run.passed] + ", accepted" * entry.accepted
        rows.append([run.date, run.model or "–", gate, f"{run.items:,}", _percent(entry.accuracy.value)])
    say(*_table(rows, text_columns=3))
    if standard := latest_standard(entries):
        model = f", model {standard.run.model}" if standard.run.model else ""
        say("", f"For the next run, `previous` is {standard.run.date}{model}.")


def _percent(rate: float | None) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if rate is None:
        return "–"
    return f"{rate if rate in (0, 1) else min(max(rate, 0.0001), 0.9999):.2%}"
