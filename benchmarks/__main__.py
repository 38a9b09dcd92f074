"""Run the benchmarks of speed and memory, print their tables as Markdown, and exit 1 if any target is missed.

Progress goes to standard error. Data and the peers' environment are made in .bench/ on first use.
"""

import argparse
import subprocess
import sys
import time

from benchmarks import growth, speed
from benchmarks.targets import JOBS, TARGETS

# Each is a module with a command line of its own, which exits 1 on a miss.
SCRIPTS = ["cluster", "growth", "models", "index", "database"]
ROWS = [*speed.ROWS, *SCRIPTS]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--skip", nargs="+", default=[], metavar="ROW", help="rows to leave out")
    parser.add_argument("--runs", type=int, default=3, help="runs of each job; 3 by default")
    parser.add_argument(
        "--long", type=float, default=12, metavar="SECONDS", help="a slower job runs once; 12 by default"
    )
    parser.add_argument("--prepare", action="store_true", help="only make what is missing from .bench/")
    arguments = parser.parse_args()
    if {*arguments.rows, *arguments.skip} - set(ROWS) or arguments.runs < 1:
        parser.error(f"the rows are {', '.join(ROWS)}, and --runs is 1 or more")
    rows = [row for row in ROWS if row in (arguments.rows or ROWS) and row not in arguments.skip]

    jobs = [JOBS[name] for name in speed.jobs_of([target for target in TARGETS if target.job in rows])]
    for job in [*jobs, *(growth.jobs() if "growth" in rows else ()), *[JOBS["100m"]] * ("cluster" in rows)]:
        speed.prepare(job)
    if arguments.prepare:
        return 0

    start = time.perf_counter()
    missed = [] if not jobs or speed.run(rows, arguments.runs, arguments.long) else ["speed"]
    for script in (row for row in rows if row in SCRIPTS):
        print(f"\n{script}:", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{script}"], check=False).returncode:
            missed.append(script)
    outcome = f"Missed or failed: {', '.join(missed)}." if missed else "Every target holds."
    print(f"\n{outcome} That took {(time.perf_counter() - start) / 60:.0f} min.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
