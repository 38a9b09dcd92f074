"""Synthetic prediction files. The same name always gives the same bytes."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from benchmarks.targets import TOPICS

BLOCK = 1_000_000
REGIONS = ["north", "south", "east", "west", "centre"]
CHANNELS = ["web", "app", "mail", "phone"]
ACCURACY = 0.85


def predictions(rows: int, classes: int = len(TOPICS)) -> Iterator[pa.Table]:
    """A log of six columns, in which the nth class is 1/√n as common as the first."""
    names = pa.array(TOPICS if classes == len(TOPICS) else [f"class_{n}" for n in range(classes)])
    shares = 1 / np.sqrt(np.arange(1, classes + 1))
    for start in range(0, rows, BLOCK):
        random, size = np.random.default_rng([classes, start]), min(BLOCK, rows - start)
        actual, guess = random.choice(classes, (2, size), p=shares / shares.sum())
        right = random.random(size) < ACCURACY
        yield pa.table(
            {
                "id": np.arange(start, start + size),
                "actual": names.take(actual),
                "predicted": names.take(np.where(right, actual, guess)),
                "confidence": random.beta(np.where(right, 8, 3), 2).round(4),
                "region": pa.array(REGIONS).take(random.integers(len(REGIONS), size=size)),
                "channel": pa.array(CHANNELS).take(random.integers(len(CHANNELS), size=size)),
            }
        )


def truth(rows: int) -> Iterator[pa.Table]:
    """The truth of `predictions`, in another order."""
    table = pa.concat_tables(block.select(["id", "actual"]) for block in predictions(rows)).combine_chunks()
    order = np.random.default_rng(0).permutation(rows)
    return (table.take(order[start : start + BLOCK]) for start in range(0, rows, BLOCK))


def log(rows: int) -> Iterator[pa.Table]:
    """`predictions`, each with one of a tenth as many customers, and with a time; in order over 2025."""
    for n, table in enumerate(predictions(rows)):
        customers = np.random.default_rng(n).integers(rows // 10, size=len(table))
        seconds = (table["id"].to_numpy() * (365 * 86_400 / rows)).astype("timedelta64[s]")
        times = pa.array(np.datetime64("2025-01-01T00:00:00") + seconds)
        yield table.append_column("customer", pa.array(customers)).append_column("time", times)


def answers(rows: int) -> Iterator[pa.Table]:
    """`predictions`, each answer in a sentence of its own."""
    for table in predictions(rows):
        said = zip(table["id"].to_pylist(), table["predicted"].to_pylist(), strict=True)
        texts = [
            f"Ticket {n} reads to me as {label} given what it says of order {n * 7919:x}."
            for n, label in said
        ]
        yield table.select(["actual"]).append_column("predicted", pa.array(texts))


def tags(rows: int, classes: int = 500) -> Iterator[pa.Table]:
    """Items with 3 labels on average, joined by a bar. Each is found, or else another is given."""
    names, shares = pa.array([f"class_{n}" for n in range(classes)]), 1 / np.sqrt(np.arange(1, classes + 1))
    for start in range(0, rows, BLOCK):
        random, size = np.random.default_rng([classes, start]), min(BLOCK, rows - start)
        offsets = np.append(0, (1 + random.poisson(2, size)).cumsum()).astype(np.int32)
        actual, guess = random.choice(classes, (2, offsets[-1]), p=shares / shares.sum())
        sides = {
            "actual": actual,
            "predicted": np.where(random.random(len(actual)) < ACCURACY, actual, guess),
        }
        lists = {side: pa.ListArray.from_arrays(offsets, names.take(codes)) for side, codes in sides.items()}
        cells = {side: pc.binary_join(labels, "|") for side, labels in lists.items()}
        yield pa.table({"id": np.arange(start, start + size)} | cells)


def scores(rows: int, classes: int = 1_000) -> Iterator[pa.Table]:
    """What a neural network gives: a softmax in single precision, with every digit written."""
    names = pa.array([f"class_{n}" for n in range(classes)])
    for start in range(0, rows, step := BLOCK * 5 // classes):
        random, size = np.random.default_rng([classes, start]), min(step, rows - start)
        actual = random.integers(classes, size=size)
        logits = 2 * random.standard_normal((classes, size), np.float32)
        logits[actual, np.arange(size)] += random.normal(9, 3, size)
        chances = np.exp(logits) / np.exp(logits).sum(axis=0)
        columns = {f"p_class_{n}": chances[n] for n in range(classes)}
        yield pa.table({"id": np.arange(start, start + size), "actual": names.take(actual)} | columns)


def pieces(files: int, rows: int) -> Iterator[pa.Table]:
    """`predictions`, cut up."""
    table = pa.concat_tables(predictions(files * rows))
    return (table.slice(n * rows, rows) for n in range(files))


def keyed(values: int) -> Iterator[pa.Table]:
    """Two million `predictions`, each with a `key` that has so many values."""
    for n, table in enumerate(predictions(2 * BLOCK)):
        keys = np.random.default_rng(n).permutation(BLOCK) % values
        yield table.select(["actual", "predicted"]).append_column("key", pa.array(keys))


def dated(days: int) -> Iterator[pa.Table]:
    """A million `predictions`, in order over so many days up to the end of 2025."""
    for table in predictions(BLOCK):
        dates = np.datetime64("2026-01-01") - days + np.arange(BLOCK) * days // BLOCK
        yield table.select(["actual", "predicted"]).append_column("time", pa.array(dates))


def visits(days: int) -> Iterator[pa.Table]:
    """2,000 `predictions` a day, and a `key` for every five of them, whose rows fall on any days."""
    for table in predictions(rows := 2_000 * days):
        dates = np.datetime64("2026-01-01") - days + table["id"].to_numpy() // 2_000
        keys = np.random.default_rng(0).integers(rows // 5, size=len(table))
        yield table.append_column("time", pa.array(dates)).append_column("key", pa.array(keys))


def models(count: int, rows: int = 200_000) -> Iterator[pa.Table]:
    """A column of answers for each model, each a little better than the one before."""
    random, labels = np.random.default_rng(0), pa.array(TOPICS)
    actual, *guesses = random.integers(len(TOPICS), size=(1 + count, rows))
    answers = {
        f"model_{n}": labels.take(np.where(random.random(rows) < 0.8 + n / 200, actual, guess))
        for n, guess in enumerate(guesses)
    }
    yield pa.table({"id": np.arange(rows), "actual": labels.take(actual)} | answers)


# A file such as classes-1000.csv has that many of them.
SIZED: dict[str, Callable[[int], Iterable[pa.Table]]] = {
    "rows": lambda size: (table.select(["id", "actual", "predicted"]) for table in predictions(size)),
    "classes": lambda size: predictions(50 * size, size),
    "scores": lambda size: scores(5_000, size),
    "keys": keyed,
    "days": dated,
    "visits": visits,
    "models": models,
}
FILES: dict[str, Callable[[], Iterable[pa.Table]]] = {
    "10k.csv": lambda: predictions(10_000),
    "10m.csv": lambda: predictions(10_000_000),
    "10m-truth.csv": lambda: truth(10_000_000),
    "10m-log.csv": lambda: log(10_000_000),
    "100m.csv": lambda: predictions(100_000_000),
    "1m-answers.csv": lambda: answers(1_000_000),
    "1m-tags.csv": lambda: tags(1_000_000),
    "1k-classes.csv": lambda: predictions(100_000, 1_000),
    "20k-classes.csv": lambda: predictions(1_000_000, 20_000),
    "1k-scores.csv": lambda: scores(50_000),
    "5k-files": lambda: pieces(5_000, 100),
}


def write_csv(path: Path, tables: Iterable[pa.Table]) -> None:
    with path.open("wb") as file:
        for n, table in enumerate(tables):
            options = pyarrow.csv.WriteOptions(
                include_header=n == 0, quoting_style="none", quoting_header="none"
            )
            pyarrow.csv.write_csv(table, file, options)


def generate(path: Path) -> None:
    """A name with no suffix is a folder, with a file for each table.

    It appears only once it is whole, so an interrupted run leaves nothing to be reused.
    """
    draft, (kind, _, size) = path.with_name(f"{path.name}.draft"), path.stem.partition("-")
    tables = SIZED[kind](int(size)) if kind in SIZED else FILES[path.name]()
    if path.suffix:
        write_csv(draft, tables)
    else:
        draft.mkdir(exist_ok=True)
        for n, table in enumerate(tables):
            write_csv(draft / f"{n:04}.csv", [table])
    draft.rename(path)


if __name__ == "__main__":
    generate(Path(sys.argv[1]))
