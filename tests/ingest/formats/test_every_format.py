"""One random table, written in every format and dialect, and then damaged."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import zipfile
from collections import Counter
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from tests.ingest.shortcuts import assert_accounted, assert_says, cells, config, lines, read, refusal

CLASSES = ["a", "NA", "None", "01", "1", "3.10", "x, y", "x; z", 'say "hi"', "猫", "é", "=1+1", "#1", "a|b"]
NOTES = ["", "plain", "two\nlines", '5" nail', "a,b;c\td", "'"]
CUT_OFF = 0.4
KEYS = {"columns": {"confidence": "p", "count": "n"}, "min_confidence": CUT_OFF, "unlabelled": "leave_out"}


def random_table(seed):
    rng = random.Random(seed)
    classes = rng.sample(CLASSES, rng.randint(2, 8))
    names = rng.sample(["actual", "predicted", "p", "n", "note"], 5)
    records = [
        {
            "actual": rng.choice([*classes, *classes, None]),
            "predicted": rng.choice([*classes, *classes, None]),
            "p": rng.randint(30, 100) / 100,
            "n": rng.choice([1, 2, 1500]),
            "note": rng.choice(NOTES),
        }
        for _ in range(rng.randint(60, 160))
    ]
    return [{name: record[name] for name in names} for record in records]


def expected_cells(records):
    counts = Counter()
    for record in records:
        if record["actual"]:
            counts[record["actual"], record["predicted"] if record["p"] >= CUT_OFF else None] += record["n"]
    return counts


def delimited(records, number=str, name=str, above="", pad=0, encoding="utf-8", header=True, **dialect):
    out = io.StringIO()
    rows = [[number(value) if key == "p" else value for key, value in record.items()] for record in records]
    rows = [list(map(name, records[0]))] * header + rows + [[]] * pad
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows(row + [""] * pad for row in rows)
    return (above + out.getvalue()).encode(encoding)


def written(write):
    def content(records):
        out = io.BytesIO()
        write(records, out)
        return out.getvalue()

    return content


def arrow(new, records, out):
    table = pa.Table.from_pylist(records)
    with new(out, table.schema) as writer:
        writer.write_table(table, max_chunksize=25)


def excel(records, out):
    with xlsxwriter.Workbook(out, {"strings_to_formulas": False, "in_memory": True}) as book:
        sheet = book.add_worksheet()
        for n, row in enumerate([records[0], *(record.values() for record in records)]):
            sheet.write_row(n + 2, 1, list(row))


def zipped(records, out):
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("p.csv"), delimited(records), zipfile.ZIP_DEFLATED)


def compressed(compress, plain=delimited):
    return lambda records: bytes(compress(plain(records)))


def json_lines(records):
    return lines(records).encode()


def by_column(records):
    return json.dumps({name: [record[name] for record in records] for name in records[0]}).encode()


WRITERS = {
    "plain.csv": delimited,
    "windows.csv": partial(delimited, lineterminator="\r\n", encoding="utf-8-sig"),
    "mac.csv": partial(delimited, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "german.csv": partial(delimited, delimiter=";", number=lambda p: str(p).replace(".", ",")),
    "percent.csv": partial(delimited, number="{:.0%}".format, quoting=csv.QUOTE_NONNUMERIC),
    "titled.csv": partial(
        delimited, above="Results, March\n\n", name=lambda name: f" {name.upper()} ", pad=2
    ),
    "hinted.csv": partial(delimited, above="sep=|\n", delimiter="|"),
    "headless.csv": partial(delimited, header=False),
    "chinese.csv": partial(delimited, encoding="gb18030"),
    "unicode.txt": partial(delimited, delimiter="\t", encoding="utf-16"),
    "p.tsv": partial(delimited, delimiter="\t"),
    "p.csv.gz": compressed(partial(gzip.compress, mtime=0)),
    "p.csv.bz2": compressed(bz2.compress),
    "p.csv.xz": compressed(lzma.compress),
    "p.csv.zst": compressed(partial(pa.compress, codec="zstd")),
    "p.csv.lz4": compressed(partial(pa.compress, codec="lz4")),
    "p.csv.zip": written(zipped),
    "p.jsonl": json_lines,
    "p.jsonl.gz": compressed(partial(gzip.compress, mtime=0), json_lines),
    "array.json": lambda records: json.dumps(records, indent=1).encode(),
    "columns.json": by_column,
    "p.parquet": written(lambda records, out: pq.write_table(pa.Table.from_pylist(records), out, 50)),
    "p.feather": written(partial(arrow, pa.ipc.new_file)),
    "p.arrows": written(partial(arrow, pa.ipc.new_stream)),
    "p.xlsx": written(excel),
}


def keys_for(name, records):
    if name == "headless.csv":
        roles = {"actual": "actual", "predicted": "predicted", "confidence": "p", "count": "n"}
        columns = {role: list(records[0]).index(column) + 1 for role, column in roles.items()}
        return KEYS | {"header_row": "none", "columns": columns}
    encoding = {"chinese.csv": "gb18030", "unicode.txt": "utf-16"}.get(name)
    return KEYS | ({"encoding": encoding} if encoding else {})


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_tally(project, name):
    for seed in range(4):
        records = random_table(seed)
        metrics = read(project, WRITERS[name](records), name, **keys_for(name, records))
        assert cells(metrics) == expected_cells(records)
        assert metrics["rows"]["read"] == len(records)
        assert_accounted(metrics)


def test_files_in_several_formats_and_column_orders_add_up(project):
    tables = {
        name: random_table(seed) for seed, name in enumerate(["p.tsv", "p.jsonl", "p.parquet", "p.xlsx"])
    }
    for name, records in tables.items():
        project.write(name, WRITERS[name](records))
    metrics = project.build(config("p.*", **KEYS))
    assert cells(metrics) == sum(map(expected_cells, tables.values()), Counter())


def damaged(content, rng):
    at = rng.randrange(1, len(content))
    yield content[:at]
    yield content[:at] + bytes([content[at] ^ 1 << rng.randrange(8)]) + content[at + 1 :]
    yield content[:at] + content[at + rng.randint(1, 40) :]
    yield content[:at] + rng.choice([b'"', b"\n", b",", b"\0", b"\xff", b"{"]) + content[at:]


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_copy_is_refused_or_fully_accounted_for(project, name):
    rng, records = random.Random(name), random_table(1)
    project.write("report.yaml", config(name, **keys_for(name, records)))
    whole = WRITERS[name](records)
    for content in (copy for _ in range(3) for copy in damaged(whole, rng)):
        project.write(name, content)
        outcome = project.run("build", "report.yaml", "--out", "out", "--format", "json")
        if outcome.code:
            assert outcome.code == 2, outcome.err
            assert_says(outcome.err, name)
            continue
        metrics = json.loads((project.folder / "out/metrics.json").read_text(encoding="utf-8"))
        assert_accounted(metrics)
        if len(content) >= len(whole):  # one changed byte can join or part two rows, and no more
            assert abs(metrics["rows"]["read"] - len(records)) <= 1


@pytest.mark.parametrize("name", [name for name in WRITERS if not name.endswith(("csv", "tsv", "txt"))])
def test_a_file_that_was_cut_off_is_refused(project, name):
    content = WRITERS[name](random_table(1))
    assert_says(refusal(project, content[: len(content) * 2 // 3 + 1], name, **KEYS), name)
