"""Small synthetic nightly jobs, for the tests of baselines, the history and the output folder."""

import json
import random
import sqlite3
from collections import Counter
from contextlib import closing

CONFIG = {
    "name": "job",
    "predictions": {"files": "in/{date}.csv", "columns": {"count": "n"}},
    "history": {"path": "history.sqlite"},
    "baseline": {"history": "previous"},
    "gate": {"max_drop": 0.01},
}
GOOD, BAD = 950, 700


def day(n):
    return f"2027-01-{n:02}"


def counts(found=GOOD):
    """1,000 cats, of which that many are found, and 1,000 dogs, of which 900 are."""
    return f"actual,predicted,n\ncat,cat,{found}\ncat,dog,{1000 - found}\ndog,dog,900\ndog,cat,100\n"


def drawn_counts(seed, recalls, items=1000):
    """A night drawn at random, where the class c<k> has the k-th recall."""
    rng, cells, k = random.Random(seed), Counter(), len(recalls)
    for actual, recall in enumerate(recalls):
        for _ in range(items):
            cells[actual, actual if rng.random() < recall else (actual + rng.randrange(1, k)) % k] += 1
    return "actual,predicted,n\n" + "".join(f"c{a},c{p},{n}\n" for (a, p), n in sorted(cells.items()))


def night(project, n, found=GOOD, *arguments, config=CONFIG, code=0, formats="json"):
    """Write that night's input and build it."""
    project.write(f"in/{day(n)}.csv", counts(found))
    return project.build(config, "--date", day(n), *arguments, code=code, formats=formats)


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return "\n".join(db.iterdump())


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def metrics(folder):
    return json.loads((folder / "metrics.json").read_bytes())
