from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import reportgen
from tests.spot_checks import (
    CONFIG,
    as_csv,
    audited,
    by_label,
    checked_cells,
    drawn,
    fill,
    pile,
    rows_of,
    sample,
)

NOTES = {("real", "real"): 16, ("real", "fake"): 4, ("fake", "fake"): 12, ("fake", "real"): 8}
LISTED = CONFIG | {"classes": ["real", "fake"]}
STATED = {"spot_check": {"files": "sheet.csv", "population": {"real": 200, "fake": 800}}}


def census(project, cells=NOTES, config=CONFIG, **keys):
    """Every item is drawn, so the checked cells must come back as `cells`. Returns the filled rows."""
    truth = pile(project, cells, **keys)
    sample(project, "--per-class", 99, config=config)
    return fill(project, truth)


@pytest.fixture
def rows(project):
    return census(project)


def save(project, rows):
    project.write("sheet.csv", as_csv(rows))


def codes(metrics):
    return [warning["code"] for warning in metrics["warnings"]]


TREATMENTS = {
    "sorted": lambda header, rows: as_csv([header, *sorted(rows)]),
    "semicolons": lambda header, rows: as_csv([header, *rows], ";"),
    "columns moved and added": lambda header, rows: as_csv(
        [["by", *header[::-1], "ref"], *(["me", *row[::-1], "box 4"] for row in rows)]
    ),
    "capitals and spaces": lambda header, rows: as_csv(
        [["ID ", "Actual"], *([f" {item}", f"{actual.upper()} "] for item, actual in rows)]
    ),
    "title and empty rows": lambda header, rows: as_csv(
        [["Checked in May", ""], header, ["", ""], *rows, []]
    ),
    "a note beside the table": lambda header, rows: as_csv(
        [[*header, "notes"], *([*row, ""] for row in rows), ["", "", "done by Friday"]]
    ),
    "two sheets pasted together": lambda header, rows: as_csv([header, *rows[:9], header, *rows[9:]]),
    "byte-order mark": lambda header, rows: "\ufeff" + as_csv([header, *rows]),
}


@pytest.mark.parametrize("treatment", TREATMENTS)
def test_a_sheet_as_people_treat_it_gives_the_same_result(project, rows, treatment):
    clean = project.build(LISTED)
    project.write("sheet.csv", TREATMENTS[treatment](rows[0], rows[1:]))
    treated = project.build(LISTED)
    assert checked_cells(treated) == NOTES
    assert all(treated[key] == clean[key] for key in ("classes", "overall", "spot_check"))


# What LibreOffice made of each id, on opening a CSV sheet and saving it again.
MANGLED = {
    "007": "7",
    "07": "7",
    "7": "7",
    "1234567890123456789": "1.23456789012346E+018",
    "1234567890123456790": "1.23456789012346E+018",
    "1e5": "1.00E+05",
    "1.10": "1.1",
    "1.1": "1.1",
    "3/4": "03/04/26",
    "Sept-2": "09/02/26",
    "Jan 2020": "01/01/20",
    "12:30": "12:30:00 PM",
    "(12)": "-12",
    "$5": "$5.00",
    "1,000": "1000",
    "plain": "plain",
}


@pytest.fixture
def mangled(project):
    """Each id has a class of its own, so that any mix-up shows."""
    cells = {(f"class {n}", f"class {n}"): 1 for n in range(len(MANGLED))}
    header, *rows = census(project, cells, ids=list(MANGLED).__getitem__)
    return [header, *([MANGLED[item], *rest] for item, *rest in rows)]


def test_ids_that_a_spreadsheet_changed_are_restored_by_their_ref(project, mangled):
    save(project, mangled)
    metrics = project.build(CONFIG)
    assert (metrics["spot_check"]["checked"], metrics["overall"]["accuracy"]["value"]) == (len(MANGLED), 1)


def test_changed_ids_are_refused_without_the_draw_record(project, mangled):
    save(project, mangled)
    Path("sheet.draw.json").unlink()
    assert "Put the sheet's .draw.json beside it" in project.refuses(CONFIG)


def test_ids_written_with_a_quote_to_stop_a_formula_are_restored(project):
    pile(project, {("a", "a"): 1, ("b", "b"): 1}, ids=["=1+1", "+4412"].__getitem__)
    sample(project, "--per-class", 1)
    fill(project, {"'=1+1": "a", "'+4412": "b"})
    assert checked_cells(project.build(CONFIG)) == {("a", "a"): 1, ("b", "b"): 1}


def test_a_changed_id_without_its_ref_is_refused_with_the_likely_cause(project):
    header, *rows = census(project, {("a", "a"): 2}, ids="00{}".format)
    save(project, [header[:2], *([int(item), actual] for item, actual, _ in sorted(rows))])
    assert "line 2: the id '0' was not drawn. A spreadsheet may have made it out of '000'" in project.refuses(
        CONFIG
    )


def test_a_column_sorted_without_the_others_is_refused(project):
    header, *rows = census(project, ids="{:04}".format)
    save(
        project,
        [header, *([item, *row[1:]] for item, row in zip(sorted(row[0] for row in rows), rows, strict=True))],
    )
    assert "sorted without the others" in project.refuses(CONFIG)


@pytest.mark.parametrize("ids", ["{:03}", "12345678901234567{:02}", "{}.00", "票据{}"])
def test_ids_survive_a_workbook(project, ids):
    truth = pile(project, NOTES, ids=ids.format)
    sample(project, "--per-class", 99, out="sheet.xlsx")
    fill(project, truth, "sheet.xlsx")
    assert checked_cells(project.build(CONFIG | {"spot_check": {"files": "sheet.xlsx"}})) == NOTES


def named(*names):
    return CONFIG | {"classes": [{"label": n, "name": name} for n, name in enumerate(names)]}


@pytest.mark.parametrize("answers", [("0", "1"), ("Ash", "Birch"), ("ash", "1.0"), ("Ash (0)", "birch (1)")])
def test_a_class_may_be_written_by_label_or_by_name(project, answers):
    census(project, {("0", answers[0]): 3, ("0", answers[1]): 2, ("1", answers[1]): 1})
    assert checked_cells(project.build(named("Ash", "Birch"))) == {
        ("0", "0"): 3,
        ("0", "1"): 2,
        ("1", "1"): 1,
    }


@pytest.mark.parametrize(
    "names", [("crane", "crane"), ("Bill", "bill"), ("1", "2"), ("1", None), ("cannot tell", "x")], ids=str
)
def test_whatever_the_sheet_offers_means_one_class(project, names):
    pile(project, {("0", "0"): 2, ("1", "1"): 1})
    sample(project, "--per-class", 9, "--show-answer", config=named(*names))
    header, *rows = rows_of(project)
    save(project, [header, *([item, answer, answer] for item, answer, _ in rows)])
    assert checked_cells(project.build(named(*names))) == {("0", "0"): 2, ("1", "1"): 1}


@pytest.mark.parametrize(("names", "text"), [(("crane", "crane"), "crane"), (("1", "2"), "1")])
def test_an_answer_that_could_mean_two_classes_is_refused(project, names, text):
    census(project, {("0", text): 1})
    message = project.refuses(named(*names))
    assert f"could mean more than one class. Write one of '{names[0]} (0)', '{names[1]} (1)'" in message


def test_a_chinese_sheet_saved_in_a_chinese_code_page(project):
    rows = census(project, {("真", "真"): 3, ("假", "真"): 2, ("假", "假"): 1, ("假", "无法判断"): 1})
    project.write("sheet.csv", as_csv(rows).encode("gb18030"))
    assert "encoding" in project.refuses(CONFIG)
    metrics = project.build(CONFIG | {"spot_check": {"files": "sheet.csv", "encoding": "gb18030"}})
    assert checked_cells(metrics) == {("真", "真"): 3, ("假", "真"): 2, ("假", "假"): 1}
    assert metrics["rows"]["left_out"] == {"cannot_tell": 1}


def test_unfilled_deleted_and_cannot_tell_rows_are_counted_and_judge_nothing(project):
    cells = {("a", "a"): 4, ("a", " "): 2, ("a", "Can't tell"): 1, ("b", "cannot tell"): 3, ("b", "b"): 1}
    save(project, [row for row in census(project, cells | {("b", "gone"): 1}) if row[1] != "gone"])
    metrics = project.build(CONFIG)
    strata = [
        (each["checked"], each["unfilled"], each["cannot_tell"]) for each in metrics["spot_check"]["strata"]
    ]
    assert strata == [(4, 2, 1), (1, 1, 3)]
    assert [own["support"] for own in metrics["classes"]] == [7, 5]
    account = metrics["rows"]
    assert (account["read"], account["added"], account["judged"]) == (11, 1, 5)
    assert account["left_out"] == {"unfilled": 3, "cannot_tell": 4}


def test_a_stratum_left_unfilled_is_unknown(project):
    census(project, {("a", "a"): 4, ("a", "b"): 1, ("b", ""): 5})
    metrics = project.build(CONFIG)
    assert by_label(metrics["classes"])["b"]["precision"]["value"] is None
    assert metrics["overall"]["accuracy"]["value"] is None
    assert codes(metrics) == []


def test_an_untouched_sheet_is_refused(project):
    census(project, {("a", ""): 3})
    assert "no item has been checked yet" in project.refuses(CONFIG)


@pytest.mark.parametrize("other", ["same", "", "cannot tell"])
@pytest.mark.parametrize("first", [True, False])
def test_an_item_on_two_rows_counts_once(project, rows, other, first):
    again = [[item, actual if other == "same" else other] for item, actual in rows[1:4]]
    save(project, [rows[0], *again, *rows[1:]] if first else [*rows, *again])
    metrics = project.build(CONFIG)
    assert (checked_cells(metrics), metrics["rows"]["left_out"]) == (NOTES, {"checked_twice": 3})


def test_two_answers_for_one_id_are_refused_with_both_places(project, rows):
    item, actual = rows[1]
    other = {"real": "fake", "fake": "real"}[actual]
    save(project, [*rows, [item, other]])
    expected = f"line 42: the id '{item}' is '{other}' here, but '{actual}' in sheet.csv, line 2"
    assert expected in project.refuses(CONFIG)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["stranger", "real"], "line 42: the id 'stranger' was not drawn"),
        (["", "real"], "line 42: this row has an answer but no id"),
        (["item_0", "rael"], "line 42: 'rael' is not a class. Did you mean 'real'?"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(project, rows, row, message):
    save(project, [*rows, row])
    assert message in project.refuses(LISTED)


def test_an_item_added_by_hand_is_refused(project):
    truth = pile(project, NOTES)
    sample(project, "--per-class", 5)
    rows = fill(project, truth)
    save(project, [*rows, [min(truth.keys() - dict(rows).keys()), "real"]])
    assert "would bias the estimates" in project.refuses(CONFIG)


def test_a_class_that_only_the_sheet_names_gets_a_warning(project):
    census(project, NOTES | {("real", "rael"): 1})
    assert codes(project.build(CONFIG)) == ["only_in_sheet"]


CHANGES = {
    "a row added": (lambda text: text + "new,real\n", "40 items then, 41 now"),
    "an id changed": (lambda text: text.replace("item_39,", "item_40,"), "some ids or answers differ"),
    "two answers swapped": (
        lambda text: text.replace("item_0,real", "item_0,fake").replace("item_39,fake", "item_39,real"),
        "some ids or answers differ",
    ),
    "all answers swapped": (
        lambda text: text.replace("real", "@").replace("fake", "real").replace("@", "fake"),
        "some ids or answers differ",
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_predictions_that_changed_since_the_draw_are_refused(project, rows, change):
    edit, cause = CHANGES[change]
    project.write("predictions.csv", edit(Path("predictions.csv").read_text()))
    message = project.refuses(CONFIG)
    assert "the predictions have changed since the sample was drawn" in message and cause in message


def test_predictions_may_be_reordered_and_their_classes_renamed(project, rows):
    header, *predictions = rows_of(project, "predictions.csv")
    project.write("predictions.csv", as_csv([header, *predictions[::-1]], "\t"))
    classes = [{"label": "Genuine", "aliases": ["real"]}, "fake"]
    assert checked_cells(project.build(CONFIG | {"classes": classes}))["Genuine", "Genuine"] == 16


def test_a_sheet_without_a_draw_record_is_taken_with_a_warning(project, rows):
    Path("sheet.draw.json").unlink()
    metrics = project.build(CONFIG)
    assert (checked_cells(metrics), codes(metrics)) == (NOTES, ["no_draw_record"])
    save(project, [*rows, ["stranger", "real"]])
    assert "the id 'stranger' is not in the predictions" in project.refuses(CONFIG)
    save(project, rows)
    project.write("predictions.csv", Path("predictions.csv").read_text() + "item_0,fake\n")
    assert "the id 'item_0' is in the predictions more than once" in project.refuses(CONFIG)


def test_one_sheets_record_does_not_vouch_for_another(project):
    truth = pile(project, NOTES)
    sample(project, "--per-class", 5)
    picked = min(truth.keys() - dict(fill(project, truth)).keys())
    project.write("picked.csv", f"id,actual\n{picked},real\n")
    config = CONFIG | {"spot_check": {"files": ["sheet.csv", "picked.csv"]}}
    assert codes(project.build(config)) == ["no_draw_record"]


def test_a_dataframe_can_stand_for_the_prediction_files(project):
    truth = pile(project, NOTES)
    sample(project, "--per-class", 5)
    fill(project, truth)
    report = reportgen.evaluate(pd.read_csv("predictions.csv"), spot_check={"files": "sheet.csv"})
    expected = Counter((label, truth[item]) for label, ids in drawn(project).items() for item in ids)
    assert checked_cells(report.to_dict()) == expected


def test_with_a_population_a_sheet_and_a_matrix_of_it_agree(project):
    checked = {"real": {"real": 9, "fake": 1}, "fake": {"real": 3, "fake": 7}, "no answer": {"fake": 2}}
    population = {"real": 200, "fake": 800, "no answer": 50}
    from_matrix = audited(project, population, checked, classes=["real", "fake"])
    pairs = [
        (answer, actual) for answer, row in checked.items() for actual, n in row.items() for _ in range(n)
    ]
    save(
        project,
        [("predicted", "actual"), *((said.replace("no answer", ""), actual) for said, actual in pairs)],
    )
    from_sheet = project.build(
        {"spot_check": {"files": "sheet.csv", "population": population}, "classes": ["real", "fake"]}
    )
    assert all(
        from_sheet[key] == from_matrix[key] for key in ("classes", "overall", "confusion", "spot_check")
    )
    assert [own["support"] for own in from_sheet["classes"]] == [420, 630]


@pytest.mark.parametrize(
    ("population", "message"),
    [
        ({"real": 1, "fake": 9}, "more checks of 'real' (2) than items (1)"),
        ({"real": 9, "fake": 0}, "more checks of 'fake' (1) than items (0)"),
        ({"real": 9}, "'fake' is missing"),
        ({"real": 9, "fake": 9, "Real": 9}, "'Real' is an answer that is here twice"),
        ({"real": 9, "fkae": 9}, "'fkae' is not a class. Did you mean 'fake'?"),
    ],
)
def test_a_population_that_does_not_fit_the_checks_is_refused(project, population, message):
    project.write("sheet.csv", "predicted,actual\nreal,real\nreal,fake\nfake,cannot tell\n")
    config = {"spot_check": {"files": "sheet.csv", "population": population}, "classes": ["real", "fake"]}
    assert message in project.refuses(config)


def test_a_matrix_with_more_checks_than_items_is_refused(project):
    project.write("m.csv", ",real,fake\nreal,300,1\nfake,1,1\n")
    config = {
        "matrix": {"files": "m.csv", "rows": "predicted"},
        "spot_check": {"population": {"real": 200, "fake": 9}},
    }
    assert "more checks of 'real' (301) than items (200)" in project.refuses(config)


def test_with_a_population_one_id_cannot_have_two_predictions(project):
    project.write("sheet.csv", "id,predicted,actual\n1,real,real\n1,fake,real\n")
    assert "line 3: the id '1' was called 'fake' here, but 'real' in" in project.refuses(STATED)


def test_one_column_cannot_be_both_the_answer_and_the_truth(project):
    project.write("sheet.csv", "predicted,actual\nreal,real\n")
    config = {"spot_check": STATED["spot_check"] | {"columns": {"actual": "predicted"}}}
    assert "a column of their own" in project.refuses(config)


def test_a_reading_key_without_effect_on_the_sheet_is_refused(project):
    project.write("sheet.csv", "predicted,actual\nreal,real\nfake,fake\n")
    message = project.refuses({"spot_check": STATED["spot_check"] | {"sheet": "Checks"}})
    assert "spot_check.sheet" in message
    assert "no effect" in message
