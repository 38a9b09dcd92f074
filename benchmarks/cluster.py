"""Count one large CSV file on two Dask workers. Exits 1 unless both work, and the result is the local one."""

import argparse
import json
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import distributed

from benchmarks.measure import data_file, measure, print_table, yes_or_no
from benchmarks.targets import JSON, Ours

LEAST_SHARE = 1 / 3  # of the workers' CPU time, for each of the two


def built(job: Ours) -> tuple[float, dict[str, Any]]:
    """The seconds that it took, and its metrics.json less the config's checksum, which `engine` changes."""
    with tempfile.TemporaryDirectory() as folder:
        seconds = measure(job.command(Path(folder))).wall
        metrics = json.loads(Path(folder, "out/metrics.json").read_bytes())
    del metrics["report"]["config_sha256"]
    return seconds, metrics


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cluster", description=__doc__)
    parser.add_argument("--file", default="100m.csv", help="of benchmarks/data.py; 100m.csv by default")
    job = Ours("", data_file(parser.parse_args().file).name, (*JSON, "--date", "2026-01-01"))
    alone, expected = built(job)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.run(__import__, "reportgen.ingest.cluster.client")  # loading is no share of the work
        before = client.run(time.process_time)
        engine = {"kind": "dask", "address": cluster.scheduler_address}
        together, found = built(replace(job, keys={"engine": engine}))
        worked = [seconds - before[worker] for worker, seconds in client.run(time.process_time).items()]
    are_busy, is_equal = min(worked) >= LEAST_SHARE * sum(worked), found == expected
    times = " and ".join(f"{seconds:.1f} s" for seconds in worked)
    print_table(
        [f"`{job.file}` on two workers", "measured", "holds"],
        [
            ["each has at least a third of their CPU time", times, yes_or_no(are_busy)],
            ["`metrics.json` is the local engine's", "equal" if is_equal else "not", yes_or_no(is_equal)],
            ["wall time, which has no target", f"{together:.1f} s, against {alone:.1f} s locally", ""],
        ],
    )
    return int(not (are_busy and is_equal))


if __name__ == "__main__":
    sys.exit(main())
