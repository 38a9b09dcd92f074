"""Time a report on ten models against one on a single model, in each layout, and print it as Markdown.

The synthetic files are made in a temporary folder. Each model's file has its rows in another order.
"""

import argparse
import json
import multiprocessing
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.measure import REPORTGEN, Cost, measure, print_table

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

    from benchmarks.data import models, write_csv

    (wide,), long, random = models(len(NAMES), items), [], np.random.default_rng(0)
    write_csv(folder / "wide.csv", [wide])
    write_csv(folder / "truth.csv", [wide.select(["id", "actual"])])
    (folder / "runs").mkdir()
    for name in NAMES:
        rows = wide.select(["id", "actual"]).append_column("predicted", wide[name])
        write_csv(folder / f"runs/{name}.csv", [rows := rows.take(random.permutation(items))])
        long.append(rows.append_column("model", pa.repeat(name, items)))
    write_csv(folder / "long.csv", long)


def cost_of(folder: Path, config: dict[str, Any], formats: str) -> Cost:
    (path := folder / "benchmark.yaml").write_text(json.dumps(config), encoding="utf-8")
    return measure([REPORTGEN, "build", path, "--out", folder / "out", "--format", formats])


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
        costs = {name: cost_of(Path(folder), config, arguments.format) for name, config in LAYOUTS.items()}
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
