"""What index.html adds to a build that has 1,000 earlier reports beside it. Exits 1 past 0.3 s."""

import datetime as dt
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPORTS, RUNS, MOST_SECONDS = 1000, 21, 0.3
CONFIGS = Path(__file__).parent.parent / "configs"
LAST = dt.date(2026, 3, 12)


def seconds(folder: Path, dates: str, *arguments: str) -> float:
    command = ["build", "configs/nightly.yaml", "--format", "json", "--quiet", "--date", dates, *arguments]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "reportgen", *command], cwd=folder, check=True)
    return time.perf_counter() - start


def main() -> int:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shutil.copytree(CONFIGS, folder / "configs")
        seconds(folder, f"2026-02-01..{LAST}")
        root = folder / "output/nightly"
        stored = json.loads((root / str(LAST) / "metrics.json").read_bytes())
        for back in range(len(list(root.glob("*/metrics.json"))), REPORTS):
            stored["report"]["date"] = day = str(LAST - dt.timedelta(days=back))
            (root / day).mkdir()
            (root / day / "metrics.json").write_text(json.dumps(stored), encoding="utf-8")
        first = seconds(folder, str(LAST))
        pairs = [
            (seconds(folder, str(LAST)), seconds(folder, str(LAST), "--out", "out")) for _ in range(RUNS)
        ]
    alone = statistics.median(without for _, without in pairs)
    added = statistics.median(listed - without for listed, without in pairs)  # a slow spell falls on both
    print(
        f"At {REPORTS:,} reports the index adds {added:.2f} s (at most {MOST_SECONDS}): "
        f"{1 + added / alone:.2f} × a build without it. "
        f"The first build beside them adds {first - alone:.1f} s."
    )
    return int(added > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
