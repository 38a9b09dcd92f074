"""Time a build from PostgreSQL against an export to CSV and a build from that. Exits 1 on a miss.

It starts a server of its own, and fills it with the synthetic log of six columns.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import REPORTGEN, Command, measure
from tests.postgres import programs, serving

MOST_MEGABYTES, MOST_RATIO = 600, 1.0
TABLE = "log (id bigint, actual text, predicted text, confidence float8, region text, channel text)"
QUERY = "select * from log"
FILL = """
import sys, pyarrow.csv
from benchmarks.data import predictions
for table in predictions(int(sys.argv[1])):
    pyarrow.csv.write_csv(table, sys.stdout.buffer, pyarrow.csv.WriteOptions(include_header=False))
"""  # in a process of its own, since a child's peak memory starts from its parent's


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.database", description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--runs", type=int, default=3, help="turns that each way takes; 3 by default")
    arguments = parser.parse_args()
    if not programs():
        sys.exit("This needs PostgreSQL: there is no initdb on PATH or in /usr/lib/postgresql.")
    with serving() as server, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with subprocess.Popen(
            [sys.executable, "-c", FILL, str(arguments.rows)], stdout=subprocess.PIPE
        ) as rows:
            fill = f"create unlogged table {TABLE}; copy log from stdin (format csv, freeze); analyze log"
            subprocess.run(server.psql(fill), stdin=rows.stdout, check=True)
        export = [*server.psql(f"copy ({QUERY}) to stdout csv header"), "--output", folder / "log.csv"]
        commands = {
            "export to CSV": export,
            "build from the CSV": build(folder, "file", {"files": "log.csv"}),
            "build from PostgreSQL": build(folder, "query", {"database": server.url, "query": QUERY}),
        }
        runs = [
            [measure(command, watched=False) for command in commands.values()] for _ in range(arguments.runs)
        ]
        by_file, by_query = (
            json.loads((folder / way / "metrics.json").read_bytes()) for way in ("file", "query")
        )
    if by_query["items"] != arguments.rows or by_query["confusion"] != by_file["confusion"]:
        sys.exit("The two ways give different counts.")

    seconds = [statistics.median(cost.wall for cost in costs) for costs in zip(*runs, strict=True)]
    ratio, peak = seconds[2] / (seconds[0] + seconds[1]), max(run[2].memory for run in runs)
    print(f"{arguments.rows:,} rows to JSON; medians of {arguments.runs} on {os.cpu_count()} cores.")
    for title, wall in zip(commands, seconds, strict=True):
        print(f"{title}: {wall:.2f} s")
    print(f"time: {ratio:.2f} × the export and its build, against at most {MOST_RATIO}")
    print(f"peak memory: {peak:.0f} MB, against at most {MOST_MEGABYTES}")
    return int(ratio > MOST_RATIO or peak > MOST_MEGABYTES)


def build(folder: Path, name: str, source: dict[str, str]) -> Command:
    config = folder / f"{name}.yaml"
    keys = {
        "predictions": source | {"columns": {"confidence": "confidence"}},
        "slices": ["region", "channel"],
    }
    config.write_text(json.dumps(keys), encoding="utf-8")
    return [REPORTGEN, "build", config, "--out", folder / name, "--format=json"]


if __name__ == "__main__":
    sys.exit(main())
