import io
import zipfile

import openpyxl

from tests.ingest.shortcuts import assert_says, cells, read, refusal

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


def test_an_open_document_spreadsheet(project):
    def row(*texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, texts))}</table:table-row>"

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="Data">{row(*HEADER)}{row("a", "a")}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    assert cells(read(project, out.getvalue(), "p.ods")) == {("a", "a"): 1}


def test_text_that_is_named_as_a_workbook_needs_its_format(project):
    content = "actual\tpredicted\na\ta\n"
    assert_says(refusal(project, content, "p.xls"), "p.xls", "`format`")
    assert read(project, content, "p.xls", format="tsv")["items"] == 1
