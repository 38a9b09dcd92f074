import json
import random

import pytest

import reportgen
from reportgen.result.values import as_json
from reportgen.store.results import load_result
from tests.nights import BAD, night


@pytest.fixture
def stored(project):
    night(project, 1)
    return night(project, 2, BAD, code=1)


def refusal(project, content):
    project.write("changed.json", content)
    outcome = project.run("render", "changed.json", "--out", "drawn", "--format", "md")
    assert outcome.code == 2, outcome
    assert outcome.err.startswith("error: changed.json")
    assert not (project.folder / "drawn").exists()
    return outcome.err


def put(document, dotted, value):
    *parents, last = (int(part) if part.isdigit() else part for part in dotted.split("."))
    for parent in parents:
        document = document[parent]
    document[last] = value


DAMAGE = [
    ("format_version", 2, "a newer reportgen"),
    ("format_version", 0, "its format_version"),
    ("format_version", "1", "its format_version"),
    ("items", "2000", "items: Input should be a valid integer"),
    ("items", 1999, "items: `confusion` holds 2,000"),
    ("overall", None, "overall"),
    ("overall.accuracy.value", float("nan"), "NaN is not a number"),
    ("overall.accuracy.value", 80, "overall.accuracy: this is not a rate"),
    ("overall.accuracy.value", 0.99, "overall.accuracy: `confusion` gives 1,600 of 2,000"),
    ("overall.best", "owl", "overall.best: 'owl' is missing from `classes`"),
    ("classes", [], "classes"),
    ("classes.1.label", "cat", "'cat' is listed twice"),
    ("classes.0.support", 5, "classes.0: the counts of 'cat'"),
    ("classes.0.recall.value", None, "classes.0.recall"),
    ("classes.0.verdict.use", "good", "classes.0.verdict.use"),
    ("confusion.0.count", -1, "confusion.0.count: this is not a count"),
    ("confusion.0.actual", "owl", "confusion.0.actual"),
    ("comparison.classes.0.label", "owl", "comparison.classes.0.label"),
    ("comparison.date", "yesterday", "comparison.date"),
    ("gate.passed", True, "gate.passed: the checks say otherwise"),
    ("gate.checks.0.metric", "luck", "do not fit together"),
    ("history.series.0.points", [], "history.series"),
    ("history.runs.0.date", "2027-1-1", "history.runs.0.date: this is not a date"),
    ("history.runs.0.items", -1, "history.runs.0.items: this is not a count"),
    ("classes.0.npv.high", 1.5, "classes.0.npv: this is not a rate"),
    ("classes.0.label", [], "classes.0.label"),
    ("classes", 5, "classes: "),
    ("items", 0, "items: "),
    ("report.positive", "owl", "report.positive: 'owl' is missing"),
    ("report", None, "report: "),
    ("basis", None, "basis: "),
    ("report.date", "2027-02-30", "report.date"),
    ("report.date", "../../x", "report.date"),
    ("report.interval_level", 95, "report.interval_level"),
    ("report.language", "tlh", "report.language"),
    ("report.title", "\ud800", "The file was changed"),
    ("report.look.logo", "logo.png", "report.look.logo"),
]


def test_a_damaged_field_is_refused_by_name(project, stored):
    for dotted, value, message in DAMAGE:
        document = json.loads(json.dumps(stored))
        put(document, dotted, value)
        assert message in refusal(project, json.dumps(document)), dotted


def test_a_file_that_is_cut_off_or_is_something_else_is_refused(project, stored):
    whole = json.dumps(stored, indent=1)
    assert "line 3: this is not JSON, or it was cut off" in refusal(project, whole[:30])
    for content in ("", "[]", "null", '{"accuracy": 0.9}', "a,b\n1,2", b"%PDF\xff\xfe", "[" * 100_000):
        refusal(project, content)
    refusal(project, whole.replace('"value": 0.8', '"value": 1e999'))
    assert "cannot read it" in project.run("render", "nowhere.json").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_another_tool_saved_again_opens_unchanged(project, stored, encoding):
    """Sorted, with other line ends, 1 for 1.0, and a field that a later release might add."""
    text = json.dumps(stored | {"added": 1}, sort_keys=True, indent=4).replace(": 1.0,", ": 1,")
    path = project.write("again.json", text.replace("\n", "\r\n").encode(encoding))
    assert reportgen.load(path).to_dict() == stored


def test_whatever_is_written_reads_back_to_the_same_bytes(project):
    rng = random.Random(0)
    for _ in range(25):
        labels = rng.sample(["a", "b", "猫", "0", "null", "x y"], rng.randint(1, 5))
        rows = [
            f"{rng.choice(labels)},{rng.choice([*labels, ''])},{10 ** rng.randint(0, 12)}"
            for _ in range(rng.randint(0, 12))
        ]
        project.write("p.csv", "\n".join(["actual,predicted,n", *(f"{x},{x},1" for x in labels), *rows]))
        columns = {rng.choice(["count", "weight"]): "n"}
        project.build({"predictions": {"files": "p.csv", "columns": columns}})
        path = project.folder / "out/metrics.json"
        assert as_json(load_result(path)) == path.read_bytes()
