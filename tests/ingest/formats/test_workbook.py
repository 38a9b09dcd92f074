import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from tests.ingest.shortcuts import assert_says, cells, read, refusal, warnings

HEADER = ["actual", "predicted"]


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_cells_read_as_text_and_error_cells_as_empty(project):
    rows = [HEADER, [1, "1"], ["01", "01"], [True, "true"], [2.5, 2.5], [1, "#N/A"], [1, None], ["#REF!", 1]]
    metrics = read(project, workbook(Data=rows), "p.xlsx")
    assert cells(metrics) == {(label, label): 1 for label in ("1", "01", "true", "2.5")} | {("1", None): 2}
    assert metrics["rows"]["left_out"] == {"no_truth": 1}
    assert warnings(metrics)["error_cells"] == {"n": 2, "file": "p.xlsx", "text": "#N/A"}


def test_the_table_is_found_among_notes_and_below_titles(project):
    rows = [["Results"], [], [None, *HEADER], [None, "a", "a"], [], [None, "a", "b"]]
    content = workbook(Notes=[["Read me", "first"]], Data=rows, Empty=[])
    assert cells(read(project, content, "p.XLSX")) == {("a", "a"): 1, ("a", "b"): 1}
    assert_says(refusal(project, content, "p.xlsx", {"classes": ["a"]}), "sheet 'Data', row 6")


def test_two_sheets_that_fit_need_a_choice(project):
    content = workbook(March=[HEADER, ["a", "a"]], April=[HEADER, ["b", "b"]])
    assert_says(refusal(project, content, "p.xlsx"), "'March', 'April'", "`sheet`")
    assert cells(read(project, content, "p.xlsx", sheet="april")) == {("b", "b"): 1}
    assert_says(refusal(project, content, "p.xlsx", sheet="Apryl"), "Did you mean 'April'?")


def test_a_hidden_sheet_is_read_only_when_named(project):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    content = workbook(hide, New=[HEADER, ["a", "a"]], Old=[HEADER, ["b", "b"]])
    assert cells(read(project, content, "p.xlsx")) == {("a", "a"): 1}
    assert cells(read(project, content, "p.xlsx", sheet="Old")) == {("b", "b"): 1}


def test_a_cell_merged_downwards_holds_for_each_row(project):
    def merge(book):
        book["Data"].merge_cells("A2:A3")

    content = workbook(merge, Data=[HEADER, ["a", "a"], [None, "b"]])
    assert cells(read(project, content, "p.xlsx")) == {("a", "a"): 1, ("a", "b"): 1}


def test_a_header_merged_over_two_rows_is_one_header(project):
    def merge(book):
        for span in ("A1:A2", "B1:B2"):
            book["Data"].merge_cells(span)

    content = workbook(merge, Data=[[*HEADER, "Details"], [None, None, "note"], ["a", "a", "x"]])
    assert cells(read(project, content, "p.xlsx")) == {("a", "a"): 1}


def ods_cell(text, attributes=""):
    start = f'<table:table-cell office:value-type="string" {attributes}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def ods(*rows):
    """Each row is its cells' XML, perhaps with the number of times that it is repeated."""
    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">{row}</table:table-row>'
        for row, times in ((row, 1) if isinstance(row, str) else row for row in rows)
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="Data">{xml}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    return out.getvalue()


def test_an_open_document_spreadsheet_with_merged_cells(project):
    margin, covered = '<table:table-cell table:number-columns-repeated="2"/>', "<table:covered-table-cell/>"
    rows = [(margin, 3), margin + ods_cell("actual") + ods_cell("predicted")]
    for label in "ab":
        first = ods_cell(label, 'table:number-rows-spanned="40"') + ods_cell(label)
        rows += [margin + first, (margin + covered + ods_cell("a"), 39)]
    assert cells(read(project, ods(*rows), "p.ods")) == {("a", "a"): 40, ("b", "b"): 1, ("b", "a"): 39}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ('<table:table-cell table:formula="of:=1/2"/>', "never calculated"),
        (
            ods_cell("#DIV/0!", 'office:string-value="" calcext:value-type="error"'),
            "'#DIV/0!' is not a number",
        ),
    ],
)
def test_an_open_document_score_without_a_value_is_refused(project, cell, cause):
    content = ods("".join(map(ods_cell, [*HEADER, "p"])), ods_cell("a") * 2 + cell)
    assert_says(refusal(project, content, "p.ods", columns={"confidence": "p"}), "row 2", "'p'", cause)


def with_formulas(column, values):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [*HEADER, "note"])
        for row, value in enumerate(values, 1):
            sheet.write_row(row, 0, [1, 1, 1])
            sheet.write_formula(row, column, f"=A{row + 1}", None, value)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        with_formulas(1, [0, 0]),
        workbook(Data=[HEADER, [1, "=A2"], [0, 0]]),
        workbook(Data=[HEADER, ["=1", "=1"]]),
    ],
    ids=["saved as 0", "saved without a value", "nothing but formulas"],
)
def test_formulas_that_were_never_calculated_are_refused(project, content):
    assert_says(refusal(project, content, "p.xlsx"), "p.xlsx, row 2", "never calculated", "save it first")


def test_formulas_with_values_or_in_unused_columns_are_no_obstacle(project):
    assert cells(read(project, with_formulas(1, [0, 1]), "p.xlsx")) == {("1", "0"): 1, ("1", "1"): 1}
    assert cells(read(project, with_formulas(2, [0, 0]), "p.xlsx")) == {("1", "1"): 2}


def test_an_error_among_numbers_is_refused_as_in_csv(project):
    content = workbook(Data=[[*HEADER, "p"], ["a", "a", "#N/A"], ["a", "a", "#DIV/0!"]])
    message = refusal(project, content, "p.xlsx", columns={"confidence": "p"})
    assert_says(message, "row 3", "'#DIV/0!' is not a number")
    project.write("m.xlsx", workbook(Data=[[None, "a", "b"], ["a", 5, "#N/A"], ["b", 1, 7]]))
    assert_says(project.refuses({"matrix": {"files": "m.xlsx", "rows": "actual"}}), "'#N/A' is not a count")


@pytest.mark.parametrize("visible", [[["Read me"]], [["predicted", "share"], ["a", 1]], []])
def test_the_message_names_a_hidden_sheet_that_has_the_data(project, visible):
    def hide(book):
        book["Raw"].sheet_state = "hidden"

    content = workbook(hide, Summary=visible, Raw=[HEADER, ["a", "a"]])
    assert_says(refusal(project, content, "p.xlsx"), "hidden sheet 'Raw'", "`sheet`")


def test_text_that_is_named_as_a_workbook_needs_its_format(project):
    content = "actual\tpredicted\na\ta\n"
    assert_says(refusal(project, content, "p.xls"), "p.xls", "`format`")
    assert read(project, content, "p.xls", format="tsv")["items"] == 1
