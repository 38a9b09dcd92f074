import pytest

from reportgen.starter import preview
from tests.ingest.shortcuts import accuracy, assert_says, cells, table
from tests.starter.shortcuts import asked, built, init, made, offered_flags, rerun

PAIRED = {("0", "0"): 1, ("1", "0"): 1, ("1", "1"): 2}


def two(project, predictions, truth, *arguments, ending="csv"):
    project.write(f"t.{ending}", truth)
    return init(project, predictions, "--truth", f"t.{ending}", *arguments, name=f"p.{ending}")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("PassengerId,Survived", "PassengerId,Survived"),
        ("id,label", "ID,label"),
        ("image_id,prediction", "filename,species"),
        ("ticket,team", "number,gold"),
        ("id,target", "id,target"),
    ],
)
def test_rows_are_paired_by_the_ids_that_match(project, ours, theirs):
    outcome = two(
        project, table("14,1 / 13,1 / 12,0 / 11,0", ours), table("11,0 / 12,1 / 13,1 / 14,1", theirs)
    )
    assert cells(built(project, outcome)) == PAIRED
    assert made(project).truth.unmatched is None


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("id,target", "d,0.9 / c,0.6 / b,0.4 / a,0.1"),
        ("id,0,1", "d,0.1,0.9 / c,0.4,0.6 / b,0.6,0.4 / a,0.9,0.1"),
    ],
)
def test_a_submission_may_hold_probabilities(project, header, rows):
    truth = table("a,0,Public / b,1,Private / c,1,Public / d,1,Public", "id,target,Usage")
    assert cells(built(project, two(project, table(rows, header), truth))) == PAIRED


@pytest.mark.parametrize(
    ("ours", "theirs", "ending"),
    [
        ("label\n0\n0\n1\n1\n", "label\n0\n1\n1\n1\n", "csv"),
        (",0\n0,0\n1,0\n2,1\n3,1\n", ",0\n7,0\n3,1\n9,1\n1,1\n", "csv"),
        ("0\n0\n1\n1\n", "0\n1\n1\n1\n", "csv"),
        ("0\n0\n1\n1\n", "0\n1\n1\n1\n", "txt"),
        ("y_pred\n0\n0\n1\n1\n", "y_true\n0\n1\n1\n1\n", "txt"),
        ("[0, 0, 1, 1]", "[0, 1, 1, 1]", "json"),
        ("id,pred\na,0\nb,0\nc,1\nd,1\n", "id,label\nw,0\nx,1\ny,1\nz,1\n", "csv"),
        ("user_id,pred\na,0\na,0\nb,1\nb,1\n", "user_id,label\na,0\na,1\nb,1\nb,1\n", "csv"),
    ],
)
def test_without_ids_that_match_rows_are_paired_by_position(project, ours, theirs, ending):
    outcome = two(project, ours, theirs, ending=ending)
    assert cells(built(project, outcome)) == PAIRED
    assert_says(outcome.out, "paired by position")


def test_files_of_different_lengths_are_not_paired_by_position(project):
    assert_says(asked(project, two(project, "pred\na\nb\n", "label\na\nb\nb\n")), "has 2", "has 3")


def test_ids_without_a_prediction_are_counted_aloud(project):
    outcome = two(project, table("1,a / 2,a", "id,y"), table("1,a / 2,b / 3,b / 4,a", "id,y"))
    assert accuracy(built(project, outcome)) == 0.5
    assert_says(outcome.out, "2 of the ids in t.csv have no prediction", "`unmatched: no_answer`", "25%")


def test_repeated_ids_are_refused_and_not_paired_by_position(project):
    outcome = two(project, table("1,a / 2,a / 2,b", "id,y"), table("3,a / 1,b / 2,b", "id,y"))
    assert_says(asked(project, outcome), "repeated: last")


def test_long_files_in_different_orders_are_paired_by_id(project, monkeypatch):
    monkeypatch.setattr(preview, "ROWS", 5)
    rows = [f"{n},{n % 2}" for n in range(20)]
    outcome = two(project, table(" / ".join(rows), "id,y"), table(" / ".join(rows[::-1]), "id,y"))
    assert accuracy(built(project, outcome)) == 1


def test_two_columns_that_could_be_the_truth_are_asked_about(project):
    ours, theirs = table("1,a / 2,b", "id,pred"), table("1,a,b / 2,b,a", "id,ann,bob")
    flags = offered_flags(asked(project, two(project, ours, theirs)))
    assert accuracy(built(project, rerun(project, "p.csv", "--truth", "t.csv", *flags[1]))) == 0


def test_files_given_the_wrong_way_round_are_asked_about(project):
    asked(project, two(project, table("1,a / 2,b", "id,y_true"), table("1,a / 2,a", "id,y_pred")))


def test_codes_and_missing_truth_are_mended_across_files(project):
    ours = table(
        " / ".join(f"{n},{['NEGATIVE', 'POSITIVE'][n % 2]},0.9" for n in range(11)), "id,label,score"
    )
    theirs = table(" / ".join([*(f"{n},{n % 2}" for n in range(10)), "10,-1"]), "id,label")
    assert cells(built(project, two(project, ours, theirs))) == {("0", "0"): 5, ("1", "1"): 5}
