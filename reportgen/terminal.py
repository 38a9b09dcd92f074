"""What the commands print. Users' text is shown as it is: never as markup, never as control codes."""

import shlex
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len

from reportgen.narrate.digest import digest
from reportgen.narrate.text import printable
from reportgen.result import Result

if TYPE_CHECKING:
    from reportgen.ingest import Progress
    from reportgen.pipeline import Written
    from reportgen.sampling import Drawn, Request
    from reportgen.starter import Started
    from reportgen.store.history import Entry

BAR_AFTER_SECONDS = 1.0
LOG_EVERY_SECONDS = 10.0
STRATA_SHOWN = 30


def say(*lines: object, error: bool = False) -> None:
    for line in lines:
        print(printable(str(line)), file=sys.stderr if error else sys.stdout)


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
        left_out = sum(result.rows.left_out.values())
        say(
            f"The config and its inputs are fine: {result.items:,} items, {len(result.classes):,} classes, {left_out:,} rows left out."
        )


def show_started(started: "Started", out: Path) -> None:
    columns = started.columns
    say(f"Wrote {out}, for {started.items:,} items in {started.classes:,} classes.")
    say(
        f"  the truth (actual): {columns['actual']}",
        f"  the model's answer (predicted): {columns['predicted']}",
    )
    if "count" in columns:
        say(f"  items per row (count): {columns['count']}")
    say(f"Check those, then run: reportgen build {shlex.quote(str(out))}")


def show_drawn(strata: Sequence["Drawn"], request: "Request") -> None:
    if not (total := sum(each.drawn for each in strata)):
        say(
            "No sheet was written: every verdict is firm already, or nothing that could settle one is left to check."
        )
        return
    rows: list[list[object]] = [
        ["Model's answer", "Items", "Checked", "Drawn", "Precision to within", "A recall of 90% would read"]
    ]
    widths = {}
    for each in (
        sorted(strata, key=lambda each: -each.drawn)[:STRATA_SHOWN] if len(strata) > STRATA_SHOWN else strata
    ):
        margin = recall = ""
        if each.outlook:
            low, high = each.outlook.recall
            margin, widths[each.name] = f"±{100 * each.outlook.precision_margin:.1f} points", high - low
            recall = f"{low:.0%} to {high:.0%}" if low == low else "unknown"
        rows.append(
            [
                each.name or "(no answer)",
                f"{each.size:,}",
                f"{each.checked:,}",
                f"{each.drawn:,}",
                margin,
                recall,
            ]
        )
    say(f"Drew {total:,} items with seed {request.seed}.", "", *_table(rows), "")
    if len(strata) > STRATA_SHOWN:
        say(f"{len(strata) - STRATA_SHOWN:,} more answers are in the draw record.")
    if vague := sorted((name for name in widths if widths[name] > 0.25), key=lambda name: -widths[name]):
        say(
            f"This can tell little about the recall of {', '.join(map(str, vague[:5]))}{' and others' * (len(vague) > 5)}.",
            "A rare class's misses hide among the other answers, and only many checks of those can find them.",
        )
    else:
        say(
            "Precision rests on the checks of a class's own answer; its recall on the checks of all the others."
        )
    say(
        "",
        f"Fill in the `actual` column of {request.out}, keep its .draw.json beside it, and name the sheet under `spot_check.files`.",
    )


def show_history(entries: Sequence["Entry"]) -> None:
    if not entries:
        say("The history holds no run of this report yet.")
        return
    gates = {None: "no gate", True: "passed", False: "failed"}
    rows: list[list[object]] = [["Date", "Model", "Gate", "Items", "Accuracy"]]
    for entry in entries:
        run, accuracy = entry.run, entry.accuracy.value
        shown = (
            "–"
            if accuracy is None
            else f"{min(max(accuracy, 0.0001 * (accuracy > 0)), 0.9999 if accuracy < 1 else 1):.2%}"
        )
        rows.append(
            [
                run.date,
                run.model or "–",
                gates[run.passed] + ", accepted" * entry.accepted,
                f"{run.items:,}",
                shown,
            ]
        )
    say(*_table(rows, text_columns=3))
