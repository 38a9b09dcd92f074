"""Time a report on ten models against one on a single model, in each layout, and print it as Markdown.

The synthetic files are made in a temporary folder. Each model's file has its rows in another order.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.speed import Cost, print_table

NAMES = [f"model_{n}" for n in range(10)]
MOST_MEGABYTES = 1_000
LAYOUTS: dict[str, dict[str, Any]] = {
    "one model": {"predictions": {"files": "runs/model_0.csv"}},
    "a file a model": {"predictions": {"files": "runs/{model}.csv"}},
    "a column a model": {
        "predictions": {"files": "wide.csv"},
        "models": [{"model": name, "columns": {"predicted": name}} for name in NAMES],
    },
    "one long table": {"predictions": {"files": "long.csv", "columns": {"model": "model"}}},
    "a file a model, and one of truth": {
        "predictions": {"files": "runs/{model}.csv"},
        "truth": {"files": "truth.csv"},
    },
}


def generate(folder: Path, items: int) -> None:
    import numpy as np
    import pyarrow as pa
    import pyarrow.csv

    from benchmarks.targets import TOPICS

    random, labels = np.random.default_rng(0), pa.array(TOPICS)
    actual = random.integers(len(TOPICS), size=items)
    wide, long = pa.table({"id": np.arange(items), "actual": labels.take(actual)}), []
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(wide, folder / "truth.csv", options)
    (folder / "runs").mkdir()
    for n, name in enumerate(NAMES):
        guess = random.integers(len(TOPICS), size=items)
        answers = labels.take(np.where(random.random(items) < 0.8 + n / 200, actual, guess))
        rows = (
            wide.select(["id", "actual"]).append_column("predicted", answers).take(random.permutation(items))
        )
        pyarrow.csv.write_csv(rows, folder / f"runs/{name}.csv", options)
        wide = wide.append_column(name, answers)
        long.append(rows.append_column("model", pa.repeat(name, items)))
    pyarrow.csv.write_csv(wide, folder / "wide.csv", options)
    pyarrow.csv.write_csv(pa.concat_tables(long), folder / "long.csv", options)


def measure(folder: Path, config: dict[str, Any], formats: str) -> Cost:
    (path := folder / "benchmark.yaml").write_text(json.dumps(config))
    command = [sys.executable, "-m", "reportgen", "build", str(path), "--out", str(folder / "out")]
    start = time.perf_counter()
    process = subprocess.Popen([*command, "--format", formats, "--quiet"])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"The build ended with code {process.returncode}.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.models", description=__doc__)
    parser.add_argument("--items", type=int, default=1_000_000)
    parser.add_argument(
        "--format", default="json", help="html,pdf adds the drawing, which is much the same for all"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # Elsewhere, since a child's peak memory starts from that of this process.
        maker = multiprocessing.Process(target=generate, args=(Path(folder), arguments.items))
        maker.start()
        maker.join()
        costs = {name: measure(Path(folder), config, arguments.format) for name, config in LAYOUTS.items()}
    one = costs["one model"]
    print_table(
        ["layout", "wall time", "against one", "CPU time", "against one", "peak memory"],
        (
            [
                name,
                f"{wall:.1f} s",
                f"{wall / one.wall:.1f} ×",
                f"{cpu:.1f} s",
                f"{cpu / one.cpu:.1f} ×",
                f"{mb:,.0f} MB",
            ]
            for name, (wall, cpu, mb) in costs.items()
        ),
    )
    return int(any(c.wall >= len(NAMES) * one.wall or c.memory >= MOST_MEGABYTES for c in costs.values()))


if __name__ == "__main__":
    sys.exit(main())
