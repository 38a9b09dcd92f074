import datetime as dt
import io
import zipfile

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from reportgen.ingest.clean.labels import Labels
from reportgen.ingest.spot_check.choices import Choices
from reportgen.narrate.words import Words, languages
from reportgen.render.sheet import Column, Sheet, sheet_bytes

AWKWARD = [
    "007",
    "1234567890123456789",
    "=1+1",
    "{=1+1}",
    "+1",
    "@x",
    "<r>x</r>",
    "_x0041_",
    "http://a/",
    "猫",
]


def written(suffix, ids=("a",), shown="text", language="en", show=("note",), show_answer=False, **changes):
    columns = [Column("id", ids), *(Column(name, [shown] * len(ids), is_copied=True) for name in show)]
    columns += [Column("predicted", ["cat"] * len(ids))] * show_answer
    fields = {"answer": "actual", "classes": ["cat", "dog"], "closed": True} | changes
    return sheet_bytes(Sheet("Pets", columns, **fields), suffix, Words(language, None), dt.date(2027, 1, 4))


def workbook(**changes):
    return openpyxl.load_workbook(io.BytesIO(written(".xlsx", **changes)))


def test_a_plain_csv_sheet_holds_nothing_but_the_table():
    assert written(".csv", ["a", "12"]) == b"id,note,actual\r\na,text,\r\n12,text,\r\n"


def test_the_models_answer_is_there_only_when_asked_for():
    assert written(".csv", show_answer=True) == b"id,note,predicted,actual\r\na,text,cat,\r\n"


@pytest.mark.parametrize("item", ["007", "1234567890123456789", "1e5", "1-2", "MARCH1", "TRUE", "$5", "=a"])
def test_an_id_that_a_spreadsheet_would_change_adds_a_ref_column(item):
    header, *rows = written(".csv", ["plain", item]).decode().splitlines()
    assert header == "id,note,actual,ref"
    assert len({row.rpartition(",")[2] for row in rows}) == 2


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1", "\t1"])
def test_no_csv_cell_is_a_formula(text):
    assert written(".csv", shown=text, show=[text]).decode() == f"id,'{text},actual\r\na,'{text},\r\n"


def test_a_negative_number_stays_a_number():
    assert b"a,-1.5," in written(".csv", shown="-1.5")


@pytest.mark.parametrize("changes", [{"shown": "猫"}, {"classes": ["猫", "狗"]}])
def test_excel_is_told_the_encoding_when_the_text_or_the_answers_need_it(changes):
    assert written(".csv", **changes).startswith(b"\xef\xbb\xbfid,")


@pytest.mark.parametrize("name", ["id", "Actual", "ref"])
def test_a_shown_column_cannot_pass_for_one_of_the_sheets_own(name):
    assert written(".csv", show=[name]).decode().startswith(f"id,{name} (shown),actual\r\n")


def test_a_workbook_keeps_every_cell_as_text():
    content = written(".xlsx", AWKWARD, shown="=A1", classes=AWKWARD)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    assert book.get_sheet_by_index(0).to_python()[1:] == [[item, "=A1", ""] for item in AWKWARD]
    assert [row[2] for row in book.get_sheet_by_index(1).to_python()[1:-1]] == AWKWARD
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        sheets = b"".join(parts.read(name) for name in parts.namelist() if "worksheets/" in name)
    assert b"<f>" not in sheets and b"<f " not in sheets and b"hyperlink" not in sheets


@pytest.mark.parametrize(("closed", "style"), [(True, None), (False, "warning")])
def test_the_drop_down_offers_every_class_and_cannot_tell(closed, style):
    classes = [f"a long name, number {n}" for n in range(300)]
    book = workbook(ids="abc", classes=classes, closed=closed)
    (rule,) = book.active.data_validations.dataValidation
    title, cells = rule.formula1.replace("$", "").split("!")
    assert [cell.value for (cell,) in book[title.strip("'")][cells]] == [*classes, "cannot tell"]
    assert (str(rule.sqref), rule.errorStyle) == ("C2:C4", style)


def test_a_workbook_opens_on_the_items_and_has_instructions():
    book = workbook(ids="abc")
    assert [cell.value for cell in book.active[1]] == ["id", "note", "actual"]
    heading, *steps = (cell.value for cell in book.worksheets[1]["A"])
    assert "3 items" in heading and "cannot tell" in " ".join(steps)


@pytest.mark.parametrize("language", languages())
def test_each_languages_cannot_tell_is_read_back(language):
    offered = workbook(language=language).worksheets[1]["C4"].value
    assert Choices(Labels()).is_cannot_tell(offered)
