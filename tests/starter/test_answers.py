import pytest

from reportgen.starter import preview
from tests.ingest.shortcuts import accuracy, assert_says, cells, labels, table, times, warnings
from tests.starter.shortcuts import asked, built, init, made, written


@pytest.mark.parametrize("header", ["actual,predicted", "gold,response", "label,llm_output"])
def test_free_text_answers_give_no_class_and_stay_out_of_the_config(project, header):
    classes = ["billing", "refund", "tech"] * 400
    rows = [
        f"{label},This is {label}: write to user{n}@example.org" if n % 7 == 0 else f"{label},{label}"
        for n, label in enumerate(classes)
    ]
    rows[:12] = [f"{label},Ask user{n}@example.org" for n, label in enumerate(classes[:12])]
    outcome = init(project, table(" / ".join(rows), header))
    metrics = built(project, outcome)
    assert (labels(metrics), accuracy(metrics)) == (classes[:3], 0.99)
    assert (made(project).predictions.extract, made(project).predictions.unlisted) == ("label", "abstain")
    assert "example.org" not in written(project) + outcome.out + outcome.err


@pytest.mark.parametrize(
    "rows",
    [
        "20 yes,Yes. / 10 yes,yes / 20 no,no / 10 no,**No** / 3 no,The answer is no",
        "5 A,(A) / 5 B,B. / 5 C,The answer is C",
        "5 正面,这是正面的 / 5 负面,应该是负面 / 5 负面,答案是负面",
        "5 tech,__label__tech / 5 sport,__label__sport",
        "5 1,tensor(1) / 5 0,tensor(0)",
        "5 1,LABEL_1 / 5 0,LABEL_0 / 5 2,LABEL_2",
        "5 cat,b'cat' / 5 dog,b'dog'",
        "5 True,1 / 5 False,0",
        "5 1,Yes. / 5 1,I think yes / 5 0,No.",
        "9 0,Iris (setosa) / 9 1,Iris (virginica)",
        "45 -1,0 / 45 1,1",
        "9 neg,negative / 9 neutral,neutral / 9 pos,positive",
        "9 ham,LABEL_0 / 9 spam,LABEL_1",
        "9 cat,0 / 9 dog,1 / 9 owl,2",
    ],
)
def test_answers_in_other_words_or_codes_are_read(project, rows):
    metrics = built(project, init(project, table(times(rows))))
    assert (accuracy(metrics), warnings(metrics)) == (1, {})
    assert set(labels(metrics)) == {row.split()[1].split(",")[0] for row in rows.split(" / ")}


def test_aliases_follow_the_words_and_not_the_better_figure(project):
    metrics = built(project, init(project, table(times("30 1,no / 30 0,yes / 5 1,yes"))))
    assert accuracy(metrics) == 5 / 65
    assert "looks_swapped" in warnings(metrics)


def test_aliases_that_rest_on_agreement_say_so_and_are_not_made_up(project):
    outcome = init(project, table(times("20 cat,0 / 2 cat,1 / 20 dog,1 / 1 dog,N/A")))
    assert cells(built(project, outcome)) == {
        ("cat", "cat"): 20,
        ("cat", "dog"): 2,
        ("dog", "dog"): 20,
        ("dog", None): 1,
    }
    assert_says(outcome.out, "only because they mostly go together")
    by_chance = table(times("11 cat,0 / 9 cat,1 / 9 dog,0 / 11 dog,1"))
    assert_says(asked(project, init(project, by_chance)), "share no label", "aliases")


def test_many_stray_words_are_no_classes(project):
    rows = times("30 a,a / 30 b,b") + "".join(f" / a,word{n}" for n in range(30))
    assert labels(built(project, init(project, table(rows)))) == ["a", "b"]


def test_a_class_that_is_never_true_stays_a_class(project):
    metrics = built(
        project, init(project, table(times("5 late,late / 3 late,very late / 5 on time,on time")))
    )
    assert cells(metrics)["late", "very late"] == 3


@pytest.mark.parametrize(
    ("rows", "header", "unknown"),
    [
        ("40 0,0 / 40 1,1 / 120 -100,1", "actual,predicted", "-100"),
        ("40 0,0 / 40 1,1 / 9 -1,1", "actual,predicted", "-1"),
        ("40 0,no / 40 1,yes / 9 -1,yes", "actual,predicted", "-1"),
        ("40 a,a / 40 b,b / 9 ?,b", "actual,predicted", "?"),
        ("40 cat,A cat. / 40 dog,A dog. / 9 unlabeled,A dog.", "actual,predicted", "unlabeled"),
        ("40 0,0.1 / 40 1,0.9 / 9 -1,0.7", "y_true,y_score", "-1"),
        ("40 a,0.9,0.1 / 40 b,0.2,0.8 / 9 NA,0.3,0.7", "y_true,p_a,p_b", "NA"),
    ],
)
def test_values_that_mean_no_truth_are_left_out_and_named(project, rows, header, unknown):
    outcome = init(project, table(times(rows), header))
    metrics = built(project, outcome)
    assert (metrics["items"], accuracy(metrics)) == (80, 1)
    assert_says(outcome.out, f"'{unknown}'", "no_truth", "rows have no truth")


@pytest.mark.parametrize(
    "rows", ["5 -1,-1 / 5 0,0 / 5 1,1", "5 a,It is a. / 5 b,It is b. / 5 unknown,It is unknown."]
)
def test_such_a_value_is_a_class_if_the_model_gives_it(project, rows):
    assert built(project, init(project, table(times(rows))))["items"] == 15


def test_a_rows_text_is_not_listed_from_either_side(project):
    assert init(project, table(times("5 a,a / 5 b,b / 1 b,Ann Lee"))).code == 0
    assert "Ann" not in written(project)
    assert init(project, table(times("5 a,a / 5 b,b / 1 ask ann@example.org,b"))).code == 0
    assert "ann@" not in written(project)
    message = asked(project, init(project, table(times("5 cat,A cat! / 1 ask ann@example.org,A cat!"))))
    assert "ann@" not in message


def test_what_comes_after_the_first_rows_counts_too(project, monkeypatch):
    monkeypatch.setattr(preview, "ROWS", 10)
    metrics = built(project, init(project, table(times("20 cat,cat / 20 dog,It is a dog. / 5 -100,cat"))))
    assert cells(metrics) == {("cat", "cat"): 20, ("dog", "dog"): 20}


def test_several_labels_in_a_cell_set_the_key(project):
    assert_says(
        init(project, table("a,a / b,a;b / c,c / a;b,a / b;c,b;c")).out, "several labels", "3 classes"
    )
