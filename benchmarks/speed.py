"""Time reportgen and its peers as whole processes, and hold each row to its targets."""

import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measure import (
    BENCH,
    ENVIRONMENT,
    REPORTGEN,
    Cost,
    Failed,
    data_file,
    measure,
    print_table,
    yes_or_no,
)
from benchmarks.targets import HEAVY, JOBS, PEER_PYTHON, PEERS, TARGETS, Ours, Peer, Target

ROWS = [*dict.fromkeys(target.job for target in TARGETS)]
SHORT_SECONDS = 1  # a job under this is cheap to repeat, and varies most

Verdict = tuple[str, str, str, bool]  # the work, its target, what was measured, and whether that holds


def run(rows: Sequence[str], runs: int, long: float) -> bool:
    """Whether every target holds. Each is shown once it is known, and the tables at the end."""
    costs: dict[str, Cost] = {}
    verdicts = list(light_starts()) if "help" in rows else []
    cost_of(JOBS["10k"])  # so that bytecode and fonts are cached
    for targets in compared_together([target for target in TARGETS if target.job in rows]):
        try:
            costs |= median_costs(jobs_of(targets), runs, long)
        except Failed as failure:  # the other rows are still worth their time
            print(failure, file=sys.stderr)
            verdicts += [(JOBS[target.job].title, "runs", "a job failed", False) for target in targets]
            continue
        for work, wanted, measured, holds in (judged(target, costs) for target in targets):
            print(f"{'holds' if holds else 'MISSED'}: {work}: {measured}, {wanted}", file=sys.stderr)
            verdicts.append((work, wanted, measured, holds))
    print(
        f"Medians of {runs} runs, or one run of what takes over {long:g} s, on {os.cpu_count()} cores "
        f"({platform.machine()}); {versions(list(costs))}."
    )
    print_table(
        ["work", "wall time", "CPU time", "peak memory"],
        (
            [JOBS[name].title, f"{wall:.2f} s", f"{cpu:.2f} s", f"{memory:,.0f} MB"]
            for name, (wall, cpu, memory) in costs.items()
        ),
    )
    print_table(
        ["work", "target", "measured", "holds"], ([*cells, yes_or_no(holds)] for *cells, holds in verdicts)
    )
    return all(holds for *_, holds in verdicts)


def jobs_of(targets: Sequence[Target]) -> list[str]:
    return [name for name in JOBS if any(name in (target.job, target.against) for target in targets)]


def compared_together(targets: Sequence[Target]) -> list[list[Target]]:
    """In groups that share no job."""
    groups: list[list[Target]] = []
    for target in targets:
        linked = [group for group in groups if {target.job, target.against} & set(jobs_of(group))]
        groups = [group for group in groups if group not in linked]
        groups.append([*(earlier for group in linked for earlier in group), target])
    return groups


def median_costs(names: list[str], runs: int, long: float) -> dict[str, Cost]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them alike.

    Only a first run is watched, for its memory: that slows a job that uses every core, and no other.
    """
    first, timed = {name: cost_of(JOBS[name]) for name in names}, {name: list[Cost]() for name in names}
    for turn in range(3 * runs):
        for name in names:
            if first[name].wall < (long if turn < runs else min(long, SHORT_SECONDS)):
                timed[name].append(cost := cost_of(JOBS[name], watched=False))
                print(f"  {name}: {cost.wall:.2f} s", file=sys.stderr)
    medians = {
        name: Cost(*map(statistics.median, zip(*timed[name] or [first[name]], strict=True))) for name in names
    }
    return {
        name: cost._replace(memory=max(cost.memory, first[name].memory)) for name, cost in medians.items()
    }


def prepare(job: Ours | Peer) -> list[Path]:
    """Make what the job lacks. Gives its input files."""
    wanted, installed = PEERS / "requirements.txt", BENCH / "peers/requirements.txt"
    if isinstance(job, Peer) and not (installed.exists() and installed.read_bytes() == wanted.read_bytes()):
        print("installing the peers", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", BENCH / "peers"], check=True)
        subprocess.run(
            [PEER_PYTHON, "-m", "pip", "install", "-q", "-r", wanted], check=True, stdout=sys.stderr
        )
        shutil.copy(wanted, installed)
    paths = [data_file(name) for name in (job.file, job.truth) if name]
    return [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]


def cost_of(job: Ours | Peer, watched: bool = True) -> Cost:
    """With its input in the system's cache, whichever job came before."""
    for path in prepare(job):
        with path.open("rb") as file, Path(os.devnull).open("wb") as nowhere:
            shutil.copyfileobj(file, nowhere)
    with tempfile.TemporaryDirectory() as folder:
        return measure(job.command(Path(folder)), job.exit_code, watched)


def judged(target: Target, costs: dict[str, Cost]) -> Verdict:
    title, value = JOBS[target.job].title, getattr(costs[target.job], target.measure)
    is_time = target.measure == "wall"
    if not target.against:
        unit, measured = ("s", f"{value:.2f}") if is_time else ("MB", f"{value:,.0f}")
        return title, f"at most {target.most:,} {unit}", f"{measured} {unit}", value <= target.most
    ratio = value / getattr(costs[target.against], target.measure)
    wanted = f"at most {target.most} × the {'time' if is_time else 'memory'} of {JOBS[target.against].title}"
    return title, wanted, f"{ratio:.2f} ×", ratio <= target.most


def light_starts() -> Iterator[Verdict]:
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
