"""What a command costs, with every process that it starts; and tables in Markdown."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

Command = Sequence[str | Path]

BENCH = Path(__file__).parent.parent / ".bench"
DATA = BENCH / "data"
REPORTGEN = Path(sys.executable).with_name("reportgen")
SAMPLE_SECONDS = 0.1
ENVIRONMENT = os.environ | {
    "DO_NOT_TRACK": "1",
    "EVIDENTLY_DISABLE_TELEMETRY": "1",
    "ITERATIVE_DO_NOT_TRACK": "1",
    "PYTHONDONTWRITEBYTECODE": "",
}


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, on all cores
    memory: float  # peak megabytes


class Failed(Exception):
    """A command did not end as it should."""


class Family(threading.Thread):
    """Watches a process and its descendants. The system itself gives only the peak of the largest."""

    def __init__(self, pid: int) -> None:
        super().__init__()
        self.root, self.ended = psutil.Process(pid), threading.Event()
        self.peak, self.cpu = 0, dict[int, float]()

    def run(self) -> None:
        while not self.ended.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):  # one has just ended
                self.sample([self.root, *self.root.children(recursive=True)])

    def sample(self, members: list[psutil.Process]) -> None:
        self.cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in members}
        # Proportional sizes count a shared page once. They are slow to read, and never above resident ones.
        if members[1:] and sum(member.memory_info().rss for member in members) > self.peak:
            sizes = [member.memory_full_info() for member in members]
            self.peak = max(self.peak, sum(getattr(size, "pss", size.rss) for size in sizes))


def measure(command: Command, exit_code: int = 0, watched: bool = True) -> Cost:
    """Keep the calling process small, since a child's peak memory starts from its parent's.

    Watching takes up to a tenth of a core. Without it, the memory is that of the largest process alone.
    """
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, env=ENVIRONMENT)
        family = Family(process.pid)
        if not watched:
            family.ended.set()
        family.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
        finally:
            family.ended.set()
            family.join()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != exit_code:
            log.seek(0)
            raise Failed(f"{command} ended with code {process.returncode}:\n{log.read()[-3000:]}")
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cpu = max(usage.ru_utime + usage.ru_stime, sum(family.cpu.values()))
    return Cost(wall, cpu, max(largest, family.peak) / 1e6)


def data_file(name: str) -> Path:
    """One of `benchmarks.data`'s, made on first use and in another process."""
    if not (path := DATA / name).exists():
        print(f"generating {name}", file=sys.stderr)
        DATA.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, "-m", "benchmarks.data", path], check=True)
    return path


def yes_or_no(holds: bool) -> str:
    return "yes" if holds else "**no**"


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
