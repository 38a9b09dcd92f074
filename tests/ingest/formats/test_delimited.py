import csv
import io
import random
from collections import Counter

import pytest

from reportgen.config.sources import Reading
from reportgen.errors import InputError
from reportgen.ingest.formats import delimited, text
from reportgen.ingest.formats.table import naming
from tests.ingest.shortcuts import assert_accounted, assert_says, cells, read, refusal, table

CELLS = {("a", "a"): 1, ("b", "a"): 1, ("b", "b"): 1}
ROWS = "a,a\nb,a\nb,b\n"
SAVED_AS = {
    "no final line end": "actual,predicted\na,a\nb,a\nb,b",
    "byte-order mark": "\ufeffactual,predicted\n" + ROWS,
    "mark before a quote": '\ufeff"actual","predicted"\n' + ROWS,
    "mixed line ends": "actual,predicted\r\na,a\rb,a\nb,b\r\n",
    "doubled line ends": "actual,predicted\r\r\na,a\r\r\nb,a\r\r\nb,b\r\r\n",
    "semicolons": "actual;predicted;p\na;a;0,9\nb;a;0,5\nb;b;1\n",
    "tabs in a .csv": "actual\tpredicted\tnote\na\ta\tx, y, z\nb\ta\t\nb\tb\t;\n",
    "sep line": "sep=^\nactual^predicted\na^a\nb^a\nb^b\n",
    "titles": "Results; March\nModel:,2.4,final,v2\n\nactual,predicted\n" + ROWS,
    "title that names a column": "actual\nactual,predicted\n" + ROWS,
    "comment": "# made by train.py, seed 1\nactual,predicted\n" + ROWS,
    "numpy header": "# actual,predicted\n" + ROWS,
    "header case and spaces": " ACTUAL , Predicted\n" + ROWS,
    "space after commas": 'actual, predicted, note\na, "a", "x, y"\nb, a, z\nb, b, z\n',
    "space before a row's quote": 'actual,predicted\n "a",a\n "b",a\n "b",b\n',
    "empty rows": "\n\nactual,predicted\n\na,a\n,\n  \nb,a\nb,b\n\n,,,\n",
    "trailing empty columns": "actual,predicted,,\na,a,,\nb,a\nb,b,,,,\n",
    "empty first column": ",,\n,actual,predicted\n,a,a\n,b,a\n,b,b\n",
    "unused columns of one name": "x,actual,x,predicted\n1,a,1,a\n1,b,1,a\n1,b,1,b\n",
    "inch marks": 'note,actual,predicted\n5" nail,a,a\n6" nail,b,a\nx,b,b\n',
    "quote that ends early": 'note,actual,predicted\n"hi" she said,a,a\nx,b,a\nx,b,b\n',
    "line breaks in a cell": 'actual,predicted,note\na,a,"Hi,\n\nthanks, bye, Bo"\nb,a,"""x"""\nb,b,\n',
    "hash in an id": "id,actual,predicted\n#1,a,a\n#2,b,a\n#3,b,b\n",
    "pandas index": ",actual,predicted\n0,a,a\n1,b,a\n2,b,b\n",
    "R write.csv": '"","actual","predicted"\n"1","a","a"\n"2","b","a"\n"3","b","b"\n',
    "R write.table": '"actual"\t"predicted"\n"1"\t"a"\t"a"\n"2"\t"b"\t"a"\n"3"\t"b"\t"b"\n',
    "PowerShell": '#TYPE System.Object\r\n"actual","predicted"\r\n"a","a"\r\n"b","a"\r\n"b","b"\r\n',
    "Markdown": "| actual | predicted |\n|:---|---:|\n| a | a |\n| b | a |\n| b | b |\n",
    "sqlcmd": "actual,predicted\n------,---------\n" + ROWS,
    "files joined end to end": "actual,predicted\na,a\n\ufeffactual,predicted\nb,a\nActual,Predicted\nb,b\n",
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_as_people_save_it(project, content):
    metrics = read(project, content)
    assert cells(metrics) == CELLS
    assert metrics["rows"]["read"] == 3
    assert not metrics["warnings"]


def test_rows_that_are_not_data_are_counted_by_cause(project):
    metrics = read(project, "Title\nMarch\n\nactual,predicted\na,a\n\nactual,predicted\nb,b\n")
    assert metrics["rows"]["skipped"] == {"above_header": 2, "empty": 1, "repeated_header": 1}


@pytest.mark.parametrize(
    "content", ["1,2\n2,2\n1,1\n", "sep=;\n1;2\n2;2\n1;1\n", "1;2;0,5\n \n2;2;0,5\n1;1;0,5\n"]
)
def test_without_a_header_columns_are_numbered_and_no_row_is_lost(project, content):
    metrics = read(project, content, header_row="none", columns={"actual": 1, "predicted": 2})
    assert cells(metrics) == {("1", "1"): 1, ("1", "2"): 1, ("2", "2"): 1}


def test_header_row_and_delimiter_can_be_stated(project):
    content = "actual predicted\nx y\n" + "\n" * 200 + "actual predicted\n" + ROWS.replace(",", "  ")
    assert cells(read(project, content, header_row=203, delimiter=" ")) == CELLS
    assert_says(refusal(project, table("a,a"), header_row=9), "no header in row 9")


def test_dashes_are_labels_when_they_are_no_rule(project):
    assert cells(read(project, table("-,- / --,-"))) == {("-", "-"): 1, ("--", "-"): 1}


@pytest.mark.parametrize("encoding", ["cp1252", "gb18030", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_until_it_is_named(project, encoding):
    content = table("b,b / café,café").encode(encoding)
    assert_says(refusal(project, content), "p.csv", "`encoding: ")
    assert cells(read(project, content, encoding=encoding)) == {("b", "b"): 1, ("café", "café"): 1}


def test_an_undecodable_byte_is_placed(project):
    content = b"actual,predicted\n" + b"a,a\n" * 30_000 + b"caf\xe9,a\n"
    assert_says(refusal(project, content), "line 30002")


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        (table('a,a / b,"b / c,c'), ["line 3", "quote"]),
        ('actual,predicted\na,a\nb,"b', ["line 3", "quote"]),
        (table('a,a / "b,b / c,c'), ["line 3", "quote"]),
        (table('a,a,x / b,b,"x / c,c,"y" z', "actual,predicted,note"), ["line 3", "quote"]),
        (table('a,a,x / b,b,"x / a,b,y / b,b,5" / a,a,x', "actual,predicted,note"), ["line 3", "quote"]),
        (table("a,a,x / b,b,y", 'actual,predicted,"note'), ["line 1", "quote"]),
        (table("a,a / b,b,b"), ["line 3", "3 cells", "header has 2"]),
        (table("1,1,1,0,9 / 2,0,1,0,5", "id,actual,predicted,p"), ["line 2", "5 cells"]),
        (table('a,a,"x\ny" / b,b', "actual,predicted,note"), ["line 4", "2 cells"]),
        (table("a,a / (1 row)"), ["line 3", "'(1 row)'", "note"]),
        (table("a,a / b,b\0"), ["line 3", "NUL"]),
        (table("a,a,a", "actual,predicted,actual"), ["columns 1 and 3", "'actual'"]),
        (table("a,a", "actual,prediction"), ["Did you mean 'prediction'?", "'actual', 'prediction'"]),
        ("a,a\nb,b\n", ["header_row: none"]),
        ("actual predicted\na a\n", ["`delimiter`"]),
    ],
)
def test_a_broken_table_is_refused_with_its_place(project, content, phrases):
    assert_says(refusal(project, content), "p.csv", *phrases)


def test_an_exact_column_name_wins_over_a_loose_one(project):
    assert cells(read(project, table("x,a,a", "Actual,actual,predicted"))) == {("a", "a"): 1}


@pytest.mark.parametrize("seed", range(12))
def test_blocks_of_any_size_read_as_the_csv_module_does(project, monkeypatch, seed):
    """Blocks end inside quoted cells, and pass between the two parsers."""
    rng = random.Random(seed)
    monkeypatch.setattr(text, "BLOCK", rng.randrange(20, 100))
    monkeypatch.setattr(delimited, "TINY_BLOCK", rng.choice([0, 1_000]))
    monkeypatch.setattr(delimited, "SECTION_BLOCKS", 9)
    monkeypatch.setattr("reportgen.ingest.clean.rows.SMALL_FILE", 0)
    classes = ["a", "b, c", 'say "d"', "é"]
    notes = ["x", "x", "x", "", "two\nlines", '"', ',"', "\n", "; "]
    rows = [[rng.choice(classes), rng.choice([*classes, ""]), rng.choice(notes)] for _ in range(300)]
    out = io.StringIO()
    csv.writer(out, lineterminator=["\r\n", "\n"][seed % 2]).writerows(
        [["actual", "predicted", "note"], *rows]
    )
    metrics = read(project, out.getvalue())
    assert cells(metrics) == Counter((actual, predicted or None) for actual, predicted, _ in rows)
    assert_accounted(metrics)
    line = out.getvalue().count("\n") + 1
    assert_says(refusal(project, out.getvalue() + 'a,a,"x\n' + "a,a,x\n" * 200), f"line {line}:", "quote")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_block_may_end_inside_a_character_or_a_line_end(monkeypatch, encoding, end):
    content = "\ufeffé,榆\n\n😀,b\nlast"
    for size in range(1, 30):
        monkeypatch.setattr(text, "BLOCK", size)
        source = text.Text(io.BytesIO(content.replace("\n", end).encode(encoding)), "p.csv", encoding)
        *whole, last = (block.decode() for block in source.blocks())
        assert "".join([*whole, last]) == content[1:]
        assert all(block.endswith("\n") for block in whole)


def test_a_number_too_large_is_quoted_as_it_is_written(project):
    content = "actual,predicted,p\n" + "a,a,0.5\n" * 9_000 + "a,b,1e999\n"
    assert_says(
        refusal(project, content, columns={"confidence": "p"}), "line 9002", "'1e999' is not a finite"
    )


def test_of_faults_in_several_blocks_the_first_is_named(project, monkeypatch):
    monkeypatch.setattr(text, "BLOCK", 100)
    monkeypatch.setattr("reportgen.ingest.clean.rows.SMALL_FILE", 0)
    good = b"a,a\n" * 110
    faults = {"'x' is not one": b"x,a\n", "3 cells": b"a,a,a\n", "NUL": b"a,\0\n", "not utf-8": b"\xe9,a\n"}
    for n, cause in enumerate(faults):
        content = good.join([b"actual,predicted\n", *[*faults.values()][n:]])
        assert_says(refusal(project, content, top={"classes": ["a", "b"]}), "line 112", cause)


def by_position(project, predictions, truth, **keys):
    project.write("p.txt", predictions)
    project.write("t.txt", truth)
    return {
        "predictions": {"files": "p.txt", **keys},
        "truth": {"files": "t.txt", "match": "position", **keys},
    }


def test_each_line_of_a_text_file_is_one_label_whatever_it_holds(project):
    config = by_position(project, 'x, y\r\n\r\n"z\r\n', 'x, y\nx, y\n"z')
    assert cells(project.build(config)) == {("x, y", "x, y"): 1, ("x, y", None): 1, ('"z', '"z'): 1}


def test_a_text_file_may_be_headed_by_its_role(project):
    config = by_position(project, "predicted\nx, y\n", "Actual\nx, y\n")
    assert cells(project.build(config)) == {("x, y", "x, y"): 1}


def test_a_first_line_that_may_be_a_header_must_be_settled(project):
    content = "label\na\n"
    assert_says(project.refuses(by_position(project, content, content)), "line 1", "header_row: 1")
    assert project.build(by_position(project, content, content, header_row=1))["items"] == 1
    assert project.build(by_position(project, content, content, header_row="none"))["items"] == 2


def test_a_text_file_with_columns_is_a_table(project):
    assert cells(read(project, "actual\tpredicted\n" + ROWS.replace(",", "\t"), "p.txt")) == CELLS


def test_a_long_cell_is_read_whatever_limit_the_host_program_has_set(project):
    before = csv.field_size_limit(1000)
    try:
        assert read(project, f'actual,predicted,text\na,a,"{"x" * 200_000}\n"\n')["items"] == 1
        assert csv.field_size_limit() == 1000
    finally:
        csv.field_size_limit(before)


def rows_or_refusal(content):
    """Each row with its line, and what was skipped."""
    try:
        source = text.Text(io.BytesIO(content.encode()), "p.csv", "utf-8")
        found = delimited.Delimited(source, source.block(), Reading(), naming("abc"), ",")
        return [
            row
            for chunk in found.chunks(range(3))
            for row in zip(chunk.places.tolist(), *(it.to_pylist() for it in chunk.columns), strict=True)
        ], +found.skipped
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("cell", ['"two\nlines"', '"\n\n"', '"{""a"": 1, ""b"": 2}"', '"x,\n ""y"""'])
def test_soundly_quoted_cells_are_not_read_row_by_row(monkeypatch, cell):
    monkeypatch.setattr(delimited.Delimited, "_rows", lambda *_: iter(()))
    rows, _ = rows_or_refusal("a,b,c\n" + f"x,{cell},y\n" * 3)
    step, meant = 1 + cell.count("\n"), cell[1:-1].replace('""', '"')
    assert rows == [(2 + n * step, "x", meant, "y") for n in range(3)]


def test_both_parsers_give_quoted_cells_the_same_rows_lines_and_refusals(monkeypatch):
    sound = ["x", "y", "", '""', '"x"', '"x\ny"', '"\n"', '"é, ""x"""', '""""', '"x\n\n y,\n"']
    odd = ['"', '5"', '"x" y', ' "x,y"', " x", "x,y", "\n", '"\nx,y,x\n"', '"\nq,r,s\n"', "\ufeffx"]
    monkeypatch.setattr(delimited.Delimited, "_regular", lambda *_: None)
    for seed in range(400):
        rng = random.Random(seed)
        kinds = sound * 6 + rng.sample(odd, seed % 3)
        content = "a,b,c\nx,y,x\n" + "".join(",".join(rng.choices(kinds, k=3)) + "\n" for _ in range(20))
        monkeypatch.setattr(text, "BLOCK", rng.choice([30, 100, 1_000]))
        with monkeypatch.context() as patch:
            patch.setattr(delimited, "layout_of", lambda *_: None)
            expected = rows_or_refusal(content)
        assert rows_or_refusal(content) == expected, content
