"""Write the synthetic data of release-review.yaml and nightly.yaml. Every run gives the same bytes."""

import csv
import datetime as dt
import random
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parent

# class: (items, recall of model 3.1, recall of model 3.2, what it is mostly taken for)
DOCUMENTS = {
    "Invoice": (1300, 0.95, 0.95, "Purchase order"),
    "Receipt": (900, 0.76, 0.93, "Invoice"),
    "Purchase order": (700, 0.91, 0.91, "Invoice"),
    "Letter": (600, 0.90, 0.91, "Contract"),
    "Contract": (400, 0.93, 0.78, "Letter"),
    "Tax form": (100, 0.88, 0.86, "Invoice"),
}

# class: (items a night, its usual recall, what it is mostly taken for)
PARCELS = {
    "Intact": (2600, 0.97, "Dented"),
    "Dented": (900, 0.92, "Intact"),
    "Torn": (500, 0.86, "Dented"),
    "Wet": (400, 0.9, "Intact"),
    "Label missing": (300, 0.95, "Torn"),
}


def mistake(rng, actual, usual, classes):
    """The usual mix-up most of the time, and otherwise no answer or any other class."""
    others = [label for label in classes if label != actual]
    return usual if rng.random() < 0.7 else rng.choice(["", "", *others])


def write(name, header, rows):
    path = HERE / name
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def release():
    """Two models on the same documents: 3.2 is better at receipts, and worse at contracts."""
    rng, rows = random.Random(32), []
    for actual, (items, *recalls, usual) in DOCUMENTS.items():
        for _ in range(items):
            wrong, difficulty = mistake(rng, actual, usual, DOCUMENTS), rng.random()
            # What is hard for one model is mostly hard for the other.
            difficulties = difficulty, difficulty if rng.random() < 0.85 else rng.random()
            answers = [actual if a < b else wrong for a, b in zip(difficulties, recalls, strict=True)]
            rows.append((actual, *answers))
    rng.shuffle(rows)
    rows = [(f"D{n:04}", *row) for n, row in enumerate(rows, 1)]
    write("documents-3.2.csv", ["id", "actual", "predicted"], [(n, a, new) for n, a, _, new in rows])
    write("documents-3.1.csv", ["id", "predicted"], [(n, old) for n, _, old, _ in rows])


def nights():
    """Six weeks. Recalls wobble, weekends are quiet, a storm soaks many parcels on 19 February, and
    from 13 March far more wet parcels are missed."""
    rng = random.Random(14)
    for night in range(42):
        day, cells = dt.date(2026, 2, 1) + dt.timedelta(night), Counter()
        for actual, (items, recall, usual) in PARCELS.items():
            recall += rng.gauss(0, 0.004) - 0.15 * (actual == "Wet" and day >= dt.date(2026, 3, 13))
            items *= 4 if actual in ("Wet", "Torn") and day == dt.date(2026, 2, 19) else 1
            items *= 0.8 if day.weekday() >= 5 else 1
            for _ in range(round(items * rng.uniform(0.95, 1.05))):
                cells[actual, actual if rng.random() < recall else mistake(rng, actual, usual, PARCELS)] += 1
        rows = [(*cell, count) for cell, count in sorted(cells.items())]
        write(f"parcels/{day}.csv", ["actual", "predicted", "parcels"], rows)


if __name__ == "__main__":
    release()
    nights()
