"""An example stands under its truth and its answer."""

from tests.narrate.reading import read

ROWS = "a,a,50,fine,0.9 / b,b,50,fine,0.9 / a,b,1,unsure,0.6 / a,b,1,sure,0.95"


def test_the_most_confident_mistake_comes_first(project):
    page = read(project, "examples", ROWS, {"text": "example", "p": "confidence"})
    page.says("## Its most confident mistakes", "## 模型最有把握的错判")
    page.says(
        "| Recorded as | Taken for | Example |…\n| a | b | sure |…| 0.95",
        "| 记录的类别 | 被判成 |…\n| a | b | sure",
    )
    page.never_says("fine", "fine")


def test_without_a_confidence_no_mistake_is_called_confident(project):
    read(project, "examples", ROWS, {"text": "example", "p": None}).never_says("confident", "把握")


def test_it_says_how_many_there_are_in_all_and_how_to_get_them(project):
    page = read(
        project, "examples", f"{ROWS} / b,a,5,many,0.7 / b,,3,silent,0.1", {"text": "example", "p": None}
    )
    page.says("There are 7 wrong answers in all", "错判共有7条")
    page.says("to a sheet…\nreportgen mistakes", "导出为表格…\nreportgen mistakes")
