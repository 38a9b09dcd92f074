"""`when: changed`: what it speaks of, and which reports it compares with."""

import random
from functools import partial

import pytest

from reportgen import pipeline
from reportgen.config import load_config
from reportgen.config.dates import report_date
from reportgen.deliver.earlier import REMEMBERED, Earlier
from reportgen.deliver.news import news
from tests.nights import BAD, GOOD, counts, day, drawn_counts

NO_HISTORY = {"history": None, "baseline": None}


@pytest.fixture
def heard(send, inbox):
    """What the night's message lists as changed, or None if there is no message."""

    def night(n, found=GOOD, *arguments, **keys):
        inbox.mails.clear()
        outcome = send([inbox.to(when="changed")], *arguments, n=n, found=found, **keys)
        assert outcome.code < 2 or found is None, outcome.err
        for received in inbox.mails:
            body = received.get_body("plain").get_content().replace("\r", "")
            return body.partition("What has changed\n")[2].partition("\n\n")[0].strip()
        return None

    return night


@pytest.mark.parametrize(
    ("keys", "out"),
    [
        ({}, None),
        (NO_HISTORY, None),
        (NO_HISTORY | {"output": {"dir": "site/{date:%Y/%m/%d}"}}, None),
        (NO_HISTORY, "fixed"),
        (NO_HISTORY, "site/{date}"),
    ],
    ids=["history", "dated folders", "output.dir", "one folder", "dated --out"],
)
def test_it_speaks_when_the_gate_turns_either_way(heard, keys, out):
    def night(n, found):
        arguments = ["--out", out.format(date=day(n))] if out else []
        return heard(n, found, *arguments, gate={"min": {"accuracy": 0.94}}, **keys)

    assert [night(*each) for each in [(1, 990), (2, 990), (3, 950), (4, 950), (7, 990)]] == [
        "- There is no earlier report to compare with, so all of this one is new.",
        None,
        "- The report of 2 January 2027 did not fail, and this one does.",
        None,
        "- The report of 4 January 2027 failed, and this one does not.",
    ]


def test_a_night_with_no_report_is_told_and_the_next_is_held_to_the_last_report(heard):
    heard(1)
    assert (heard(2, None), heard(3)) == ("", None)


def test_a_night_with_no_labels_clears_only_a_failure_of_its_own_kind(heard):
    def unlabelled(n, items=2000):
        keys = {"truth": "none", "baseline": None, "gate": {"min": {"items": 1000}}}
        return heard(n, f"predicted,n\ncat,{items}\n", **keys)

    heard(1, BAD)
    assert unlabelled(2) is heard(3, BAD) is unlabelled(4) is None
    assert "3 January 2027 failed, and this one does not." in heard(5)
    assert "did not fail" in unlabelled(6, 10) and "6 January 2027 failed" in unlabelled(7)
    assert heard(8) is None


def test_a_date_that_is_built_again_repeats_its_news_or_says_that_it_is_mended(heard):
    heard(1)
    assert "this one does." in (first := heard(2, BAD))
    assert heard(2, BAD) == first
    assert "An earlier report of the same date failed, and this one does not." in heard(2)
    assert heard(2) is heard(3) is None


def test_a_run_left_out_of_the_history_is_compared_but_never_compared_with(heard):
    heard(1)
    assert "this one does." in heard(2, BAD, "--no-history")
    assert heard(3) is None


def test_models_side_by_side_are_each_held_to_their_own_and_a_new_one_to_the_last(heard):
    heard(1, model="a")
    heard(1, BAD, model="b")
    assert heard(2, model="a") is heard(2, BAD, model="b") is None
    assert "failed, and this one does not." in heard(3, model="c")


def test_a_ranking_is_held_to_the_last_one_whichever_model_led(heard):
    def rows(first, second):
        cells = [("cat", "cat", "cat", 900), ("dog", "dog", "dog", 900)]
        cells += [("cat", "cat", "dog", first), ("cat", "dog", "cat", second)]
        return "actual,x,y\n" + "".join(f"{a},{x},{y}\n" * n for a, x, y, n in cells)

    models = [{"model": name, "columns": {"predicted": name}} for name in "xy"]
    keys = {"models": models, "predictions": {"files": "in/{date}.csv"}, "baseline": None}
    assert heard(1, rows(5, 3), **keys) and heard(2, rows(3, 5), **keys) is None
    assert "this one does." in heard(3, rows(500, 400), **keys)


def cats(found):
    """Of 200 cats. The target is 90%, which 172 to 188 leave open."""
    return f"actual,predicted,n\ncat,cat,{found}\ncat,dog,{200 - found}\ndog,dog,5000\n"


@pytest.mark.parametrize(
    ("nights", "spoken"),
    [
        ([198, 178, 183, 177, 198], {}),
        (
            [198, 183, 177, 165, 183, 165, 198],
            {4: "Right when it says so. On 1 January", 7: "relied on. On 6 January"},
        ),
        ([183, 177, 195, 177], {3: "On 2 January 2027 it was: Right when it says so (provisional)"}),
        ([183, 168, 183, 168], {}),
    ],
    ids=["flicker", "a slide and its end", "a leap from the edge", "a step within chance"],
)
def test_a_verdict_is_news_only_beyond_chance(heard, nights, spoken):
    keys = {"gate": None, "baseline": None, "targets": {"precision": 0.8, "recall": 0.9}}
    _, *said = [heard(n, cats(found), **keys) for n, found in enumerate(nights, 1)]
    said = {n: text for n, text in enumerate(said, 2) if text}
    assert list(said) == list(spoken)
    assert all(text.startswith("- New verdict for “cat”: ") and spoken[n] in text for n, text in said.items())


def test_new_classes_are_named_up_to_five(heard):
    heard(1)
    said = heard(2, counts() + "".join(f"c{n},c{n},500\n" for n in range(7))).splitlines()
    assert said[0] == "- New verdict for “c0”: Can be relied on. Recent reports had none."
    assert said[5:] == ["- 2 more classes have a new verdict."]


def test_a_lasting_shift_in_a_time_column_is_told_once(project, heard):
    chance, rows = random.Random(1), ["at,actual,predicted,n\n"]
    for n in range(1, 23):
        found = (4950 if n < 13 else 4750) + chance.randrange(-8, 9)
        rows += [
            f"{day(n)},{cell}\n" for cell in (f"cat,cat,{found}", f"cat,dog,{5000 - found}", "dog,dog,5000")
        ]
    project.write("log.csv", "".join(rows))
    keys = NO_HISTORY | {"predictions": {"files": "log.csv", "columns": {"time": "at", "count": "n"}}}
    _, *said = [heard(n, **keys) for n in range(14, 23)]
    [told] = filter(None, said)
    assert (
        told.startswith("- A lasting shift")
        and "13 January 2027" in told
        and "down from 99.0% to 95.0%" in told
    )


@pytest.mark.simulation
@pytest.mark.parametrize(("items", "wobble", "most"), [(300, 0, 1), (3000, 0, 1), (3000, 0.005, 4)])
def test_a_steady_month_is_quiet(project, capsys, items, wobble, most):
    """Five classes, of which one has its recall exactly on the target. `wobble` moves the true rates."""
    keys = {"predictions": {"files": "log.csv", "columns": {"time": "at", "count": "n"}}}
    keys |= {
        "baseline": {"history": "usual"},
        "gate": {"max_drop": 0.01},
        "targets": {"precision": 0.8, "recall": 0.9},
    }
    config, months, spoke, differed = load_config(project.write("job.yaml", keys)), 12, 0, 0
    for month in range(months):
        chance, rows, results = random.Random(month), ["at,actual,predicted,n"], []
        for n in range(1, 32):
            recalls = [chance.gauss(recall, wobble) for recall in (0.98, 0.95, 0.92, 0.9, 0.8)]
            rows += [f"{day(n)},{row}" for row in drawn_counts(chance.random(), recalls, items).split()[1:]]
        project.write("log.csv", "\n".join(rows))
        for n in range(1, 32):
            result = pipeline.evaluate(config, report_date(day(n)))
            if results:
                spoke += bool(news(result, Earlier(None, partial(iter, results[:REMEMBERED]))))
                differed += (
                    len({tuple(row.verdict.use for row in each.classes) for each in (result, results[0])}) > 1
                )
            results.insert(0, result)
    with capsys.disabled():
        print(
            f"\nOf 30 nights it speaks on {spoke / months:.1f}; a verdict differs on {differed / months:.1f}."
        )
    assert spoke / months <= most < differed / months
