"""Time reportgen and its peers as whole processes, and print the figures and the targets as Markdown.

Data and the peers' environment are made in .bench/ on first use. docs/performance.md gives the method.
"""

import argparse
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.targets import HEAVY, JOBS, TARGETS, Ours, Peer, Target

PEERS = Path(__file__).parent / "peers"
BENCH = Path(__file__).parent.parent / ".bench"
PEER_PYTHON = BENCH / "peers/bin/python"
REPORTGEN = Path(sys.executable).with_name("reportgen")
ROWS = [*dict.fromkeys(target.job for target in TARGETS), "help"]
ENVIRONMENT = os.environ | {
    "DO_NOT_TRACK": "1",
    "EVIDENTLY_DISABLE_TELEMETRY": "1",
    "ITERATIVE_DO_NOT_TRACK": "1",
    "PYTHONDONTWRITEBYTECODE": "",
}


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, on all cores
    memory: float  # peak resident megabytes


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each command; 5 by default")
    arguments = parser.parse_args()
    rows = arguments.rows or ROWS
    if set(rows) - set(ROWS) or arguments.runs < 1:
        parser.error(f"the rows are {', '.join(ROWS)}, and --runs is 1 or more")

    targets = [target for target in TARGETS if target.job in rows]
    names = [name for name in JOBS if any(name in (target.job, target.against) for target in targets)]
    costs = median_costs(names, arguments.runs)
    verdicts = [judged(target, costs) for target in targets]
    if "help" in rows:
        verdicts += light_starts()
    machine = f"{os.cpu_count()} cores ({platform.machine()})"
    print(f"Medians of {arguments.runs} runs on {machine}; {versions(names)}.")
    print_table(
        ["work", "wall time", "CPU time", "peak memory"],
        (
            [JOBS[n].title, f"{c.wall:.2f} s", f"{c.cpu:.2f} s", f"{c.memory:,.0f} MB"]
            for n, c in costs.items()
        ),
    )
    print_table(
        ["work", "target", "measured", "holds"],
        ([*cells, "yes" if holds else "**no**"] for *cells, holds in verdicts),
    )
    return 0 if all(holds for *_, holds in verdicts) else 1


def median_costs(names: list[str], runs: int) -> dict[str, Cost]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them alike."""
    for name in names:
        prepare(JOBS[name])
    costs: dict[str, list[Cost]] = {name: [] for name in names}
    for run in range(runs + 1):
        for name in names:
            cost = measure(JOBS[name])
            print(f"{f'run {run}' if run else 'warm-up'}: {name} {cost.wall:.2f} s", file=sys.stderr)
            if run:
                costs[name].append(cost)
    return {name: Cost(*map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()}


def prepare(job: Ours | Peer) -> None:
    (BENCH / "data").mkdir(parents=True, exist_ok=True)
    for name in filter(None, [job.file, job.truth if isinstance(job, Ours) else None]):
        if not (BENCH / "data" / name).exists():
            print(f"generating {name}", file=sys.stderr)
            # Elsewhere, since a child's peak memory starts from that of this process.
            subprocess.run([sys.executable, "-m", "benchmarks.data", BENCH / "data" / name], check=True)
    wanted, installed = PEERS / "requirements.txt", BENCH / "peers/requirements.txt"
    if isinstance(job, Peer) and not (installed.exists() and installed.read_text() == wanted.read_text()):
        print("installing the peers", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", BENCH / "peers"], check=True)
        subprocess.run(
            [PEER_PYTHON, "-m", "pip", "install", "-q", "-r", wanted], check=True, stdout=sys.stderr
        )
        shutil.copy(wanted, installed)


def measure(job: Ours | Peer) -> Cost:
    with tempfile.TemporaryDirectory(dir=BENCH) as folder, tempfile.TemporaryFile("w+") as log:
        command = command_of(job, Path(folder))
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, env=ENVIRONMENT)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{job.title} ended with code {process.returncode}:\n{log.read()[-3000:]}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(wall, usage.ru_utime + usage.ru_stime, peak / 1e6)


def command_of(job: Ours | Peer, folder: Path) -> list[str | Path]:
    if isinstance(job, Peer):
        return [PEER_PYTHON, PEERS / job.script, BENCH / "data" / job.file, folder]
    config = folder / "benchmark.yaml"
    config.write_text(json.dumps(job.config(BENCH / "data")))
    out = folder / ("sheet.xlsx" if job.command[0] == "sample" else "out")
    return [REPORTGEN, *job.command, config, "--out", out]


def judged(target: Target, costs: dict[str, Cost]) -> tuple[str, str, str, bool]:
    title, value = JOBS[target.job].title, getattr(costs[target.job], target.measure)
    if not target.against:
        return title, f"at most {target.most:,} MB", f"{value:,.0f} MB", value <= target.most
    ratio = value / getattr(costs[target.against], target.measure)
    what = "time" if target.measure == "wall" else "memory"
    wanted = f"at most {target.most} × the {what} of {JOBS[target.against].title}"
    return title, wanted, f"{ratio:.2f} ×", ratio <= target.most


def light_starts() -> Iterator[tuple[str, str, str, bool]]:
    for flag in ("--help", "--version"):
        environment = ENVIRONMENT | {"PYTHONPROFILEIMPORTTIME": "1"}
        log = subprocess.run([REPORTGEN, flag], env=environment, capture_output=True, text=True, check=True)
        heavy = HEAVY & {line.rpartition("|")[2].strip() for line in log.stderr.splitlines()}
        yield f"`{flag}`", "imports no heavy library", ", ".join(sorted(heavy)) or "none", not heavy


def versions(names: list[str]) -> str:
    found = [f"Python {platform.python_version()}"]
    if any(isinstance(JOBS[name], Peer) for name in names):
        pins = subprocess.check_output([PEER_PYTHON, "-m", "pip", "freeze"], text=True).splitlines()
        shown = ("evidently==", "pandas==", "pycm==", "scikit-learn==")
        found += [pin.replace("==", " ") for pin in pins if pin.startswith(shown)]
    return ", ".join(found)


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    sys.exit(main())
