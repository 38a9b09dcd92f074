"""The command line. Heavy imports wait inside the commands, so that --help and --version are instant."""

import datetime as dt
import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from reportgen import process
from reportgen.errors import InputError
from reportgen.version import __version__

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)

ConfigPath = Annotated[Path, typer.Argument(metavar="CONFIG", help="A YAML config.")]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The output folder; output/<name>/ by default.")
]
Formats = Annotated[
    list[str] | None,
    typer.Option("--format", metavar="LIST", help="Any of html, pdf, md, xlsx, junit and json, with commas."),
]
Date = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The report's date; today by default.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a config key, such as model=2.5."),
]
Quiet = Annotated[bool, typer.Option("--quiet", help="Print only warnings, errors and a failed gate.")]


def _version(asked: bool) -> None:
    if asked:
        print(f"reportgen {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn a classifier's predictions into a report that anyone can act on.

    Exit codes: 0 done; 1 the gate failed; 2 bad config or input; 3 anything else.
    """


@app.command()
def build(
    config: ConfigPath,
    out: Out = None,
    formats: Formats = None,
    date: Annotated[
        str | None,
        typer.Option(
            metavar="YYYY-MM-DD", help="The report's date; today by default. FIRST..LAST builds each."
        ),
    ] = None,
    overrides: Overrides = None,
    no_history: Annotated[
        bool, typer.Option("--no-history", help="Leave this run out of the history.")
    ] = False,
    send: Annotated[
        bool, typer.Option("--send", help="Also send the mail and chat messages under `deliver`.")
    ] = False,
    quiet: Quiet = False,
) -> None:
    """Build the report that a config describes."""
    from reportgen import nights

    request = nights.Request(config, overrides or (), date, out, formats or (), not no_history, quiet)
    raise process.Ended(nights.build_and_send(request) if send else nights.build(request))


@app.command()
def check(config: ConfigPath, date: Date = None, overrides: Overrides = None, quiet: Quiet = False) -> None:
    """Check a config and its destinations, and read its inputs. Nothing is written or sent."""
    loaded, day, destinations = process.load_config(config, overrides), _date(date), []
    from reportgen import pipeline, terminal

    if loaded.deliver:
        from reportgen.deliver import dispatch

        destinations = dispatch.check(loaded, day)
    with terminal.progress(quiet) as progress:
        result = pipeline.check(loaded, day, progress)
    terminal.show_checked(result, quiet)
    if destinations and not quiet:
        terminal.say("With --send it would deliver to these, none of which was contacted:", *destinations)


@app.command()
def render(
    metrics: Annotated[Path, typer.Argument(metavar="METRICS_JSON", help="A stored result.")],
    out: Out = None,
    formats: Formats = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="en or zh.")] = None,
    quiet: Quiet = False,
) -> None:
    """Draw a report again from its metrics.json alone."""
    from reportgen import typesetter
    from reportgen.render import checked_formats

    names = checked_formats(formats or "html,pdf")
    with typesetter.second_process("pdf" in names):
        process.load_arrow()
        from reportgen import pipeline, terminal

        result, paths = pipeline.redraw(metrics, out, names, language)
    terminal.show_written(result, paths, quiet)


@app.command()
def init(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Predictions or a confusion matrix: files, a folder or a pattern."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="CONFIG", help="The config to write; <file>.yaml here by default.")
    ] = None,
    actual: Annotated[str | None, typer.Option(metavar="COLUMN", help="The column of the truth.")] = None,
    predicted: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of the predictions.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is not UTF-8.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    truth: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The truth, if it is in another file.")
    ] = None,
    rows: Annotated[
        str | None, typer.Option(metavar="actual|predicted", help="What the rows of a matrix are.")
    ] = None,
    positive: Annotated[
        str | None, typer.Option(metavar="CLASS", help="The class that a single score is for.")
    ] = None,
) -> None:
    """Write a commented config for your data, and say what it gives."""
    process.load_arrow()
    from reportgen import pipeline, starter, terminal

    file, *more = files
    request = starter.Request(file, out, actual, predicted, truth, rows, positive, encoding, sheet, (*more,))
    today = _date(None)
    with terminal.progress(quiet=False) as progress:
        started = starter.start(request, today, partial(pipeline.evaluate, date=today, progress=progress))
    terminal.show_started(started)


@app.command()
def sample(
    config: ConfigPath,
    out: Annotated[Path, typer.Option(metavar="SHEET", help="The sheet to write: .xlsx or .csv.")],
    per_class: Annotated[int | None, typer.Option(metavar="N", help="Draw N items of each answer.")] = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", help="Draw N items in all, where they tell most.")
    ] = None,
    margin: Annotated[
        float | None, typer.Option(metavar="0.05", help="Draw enough to pin each precision this closely.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same items.")] = 0,
    show: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Copy this column to the sheet.")
    ] = None,
    show_answer: Annotated[
        bool, typer.Option("--show-answer", help="Show the model's answer on the sheet.")
    ] = False,
    extend: Annotated[
        bool, typer.Option("--extend", help="A further round, where verdicts are still open.")
    ] = False,
    date: Date = None,
    overrides: Overrides = None,
) -> None:
    """Draw items for a person to check."""
    loaded = process.load_config(config, overrides)
    from reportgen import sampling, terminal

    request = sampling.Request(out, per_class, size, margin, seed, tuple(show or ()), show_answer, extend)
    with terminal.progress(quiet=False) as progress:
        drawn = sampling.draw(loaded, request, _date(date), progress)
    terminal.show_drawn(drawn, request)


@app.command()
def mistakes(
    config: ConfigPath,
    out: Annotated[Path, typer.Option(metavar="SHEET", help="The sheet to write: .xlsx or .csv.")],
    show: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Copy this column to the sheet.")
    ] = None,
    date: Date = None,
    overrides: Overrides = None,
) -> None:
    """Write every mistake to a sheet, the most confident first."""
    loaded = process.load_config(config, overrides)
    from reportgen import terminal
    from reportgen.mistakes import write_mistakes

    with terminal.progress(quiet=False) as progress:
        listed = write_mistakes(loaded, out, show or (), _date(date), progress)
    terminal.show_mistakes(listed, out)


@app.command()
def history(
    config: ConfigPath,
    accept: Annotated[
        str | None, typer.Option(metavar="DATE", help="Make that day's failed run the new standard.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which model's run to accept, if that day has several.")
    ] = None,
    overrides: Overrides = None,
) -> None:
    """List the stored runs."""
    loaded = process.load_config(config, overrides)
    from reportgen import settings, terminal

    if not (stored := settings.history(loaded)):
        message = "this config keeps no history. Add `history: {path: history.sqlite}`."
        raise loaded.origin.error(("history",), message)
    if accept is not None:
        stored.accept(_date(accept).isoformat(), model)
    elif model is not None:
        raise InputError("--model says which run to accept. Add --accept DATE.")
    is_usual = loaded.baseline is not None and loaded.baseline.history == "usual"
    terminal.show_history(stored.entries(), settings.is_exact(loaded), is_usual)


@app.command()
def schema() -> None:
    """Print the config's JSON Schema, for editors."""
    from reportgen.config.model import json_schema

    print(json.dumps(json_schema(), indent=2))


def _date(text: str | None) -> dt.date:
    from reportgen.config.dates import report_date

    return report_date(text)


def run(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    return process.exit_code(lambda: app(arguments, prog_name="reportgen"))


def main() -> None:
    """The `reportgen` program."""
    process.run_as_program(run)
