"""What page one says before any verdict, and which warnings reach it."""

import pytest

from reportgen import load
from reportgen.narrate import answer
from reportgen.narrate.sections import mistakes, summary
from reportgen.narrate.story import ROOMS, Story
from tests.ingest.shortcuts import assert_says, read, table, times

CLASSES = {"classes": ["a", "b"]}


def story(project, rows, top=CLASSES, room=ROOMS[0], **keys):
    read(project, table(times(rows)), top=top, **keys)
    return Story(load(project.folder / "out")._result, room=room)


def test_no_answers_that_explain_most_of_the_loss_come_first(project):
    rows = "36 a,a / 36 b,b / 8 a,b / 12 a,sorry / 1 b, / 7 b,Error 429"
    first = answer.answer(story(project, rows, abstain="sorry", unlisted="abstain"))[0].plain
    assert first.startswith("It loses more by not answering")
    assert_says(first, "20% of the items", "12 refusals, 7 unreadable answers", "1 empty answer", "right 90%")


@pytest.mark.parametrize("rows", ["40 a,a / 40 b,b / 10 a,b / 10 b,", "48 a,a / 48 b,b / 4 b,"])
def test_fewer_no_answers_do_not(project, rows):
    assert "not answering" not in answer.answer(story(project, rows))[0].plain


def test_an_outage_is_named(project):
    first = answer.answer(story(project, "30 a,error / 30 b,error", unlisted="abstain"))[0].plain
    assert first.startswith("It gave no usable answer at all: 60 unreadable answers")


@pytest.mark.parametrize("room", [ROOMS[0], ROOMS[-1]])
def test_housekeeping_does_not_push_a_grave_warning_off_page_one(project, room):
    rows = "45 -1,0 / 5 -1,yes / 45 Yes,yes / 5 yes,0"
    told = story(project, rows, {"positive": "yes"}, room, repeated="last")
    assert {notice.code for notice in told.result.warnings} == {"codings_differ", "no_effect", "case_merged"}
    assert answer.answer(told)[0].plain.startswith("Check the input first: the truth and the answers")
    assert summary.findings(told)[0].cause == ("input", "codings_differ")


def test_the_answers_that_went_to_each_class_are_shown(project):
    told = story(project, "5 a,It is a / 3 b,Surely not a / 4 b,b!", extract="label")
    rows = [
        [str(getattr(cell, "text", cell)) for cell in row]
        for row in mistakes.section(told).parts["extracted"].rows
    ]
    assert rows == [["a", "It is a", "5"], ["", "Surely not a", "3"], ["b", "b!", "4"]]
