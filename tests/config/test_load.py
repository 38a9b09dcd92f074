import json
import random

import pytest
import yaml
from pydantic import ValidationError

from reportgen.config import load_config
from reportgen.config.explain import key_paths
from reportgen.config.load import parse_override
from reportgen.errors import InputError
from tests.ingest.shortcuts import assert_says, table

START = "predictions:\n  files: p.csv\n"


def load(project, text, *overrides):
    return load_config(project.write("router.yaml", text), dict(map(parse_override, overrides)))


def mistake(project, text, *overrides):
    with pytest.raises(InputError) as caught:
        load(project, text, *overrides)
    return str(caught.value)


def test_the_smallest_config_is_named_after_its_file_and_frozen(project):
    config = load(project, START)
    assert (config.name, config.predictions.files, config.interval_level) == ("router", ("p.csv",), 0.95)
    with pytest.raises(ValidationError):
        config.name = "other"


def test_text_stays_as_it_was_typed(project):
    config = load(project, START + "  abstain: [null, '', No]\nmodel: 2.10\ntitle: 2027-01-04\nname: 010")
    assert (config.model, config.title, config.name) == ("2.10", "2027-01-04", "010")
    assert config.predictions.abstain == ("null", "", "No")


def test_null_unsets_a_key_unless_a_label_must_stand_there(project):
    config = load(project, START + "positive: null\ntargets: ~\nclasses: [{label: null, name: null}]")
    assert (config.positive, config.targets.recall) == (None, None)
    assert (config.classes[0].label, config.classes[0].name) == ("null", None)
    assert load(project, START + "positive: 'null'").positive == "null"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + START.replace("\n", "\r\n"),
        f"%YAML 1.1\n---\n{START}...\n",
        f"# note\n---\n{START}---\n",
        json.dumps({"predictions": {"files": ["p.csv"]}}, indent="\t"),
    ],
)
def test_a_config_as_editors_and_programs_save_it(project, text):
    assert load(project, text).predictions.files == ("p.csv",)


def test_anchors_and_merges(project):
    text = "targets: &t {precision: 0.7, recall: 0.6}\nclasses: [{label: a, targets: {recall: 0.5, <<: *t}}]"
    assert dict(load(project, START + text).classes[0].targets) == {"precision": 0.7, "recall": 0.5}


@pytest.mark.parametrize(("written", "meant"), [("xlsx", "excel"), ("jsonl", "json"), ("feather", "arrow")])
def test_a_file_ending_names_its_format(project, written, meant):
    assert load(project, f"{START}  format: {written}").predictions.format == meant


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("titel: x", ["line 3: titel", "Did you mean 'title'?"]),
        ("  colums: {}", ["line 3: predictions.colums", "Did you mean 'columns'?"]),
        ("  sep: ;", ["Did you mean 'delimiter'?"]),
        ("  columns: {label: x}", ["Did you mean 'actual'?"]),
        ("  actual: x", ["line 3", "under `predictions.columns`"]),
        ("  classes: [a]", ["at the top level"]),
        ("targets:\nrecall: 0.9", ["line 4", "under `targets`"]),
        ("gate: {accuracy: 0.9}", ["under `gate.min`"]),
        ("gate:\n  classes:\n    a: {recal: 1}", ["line 5: gate.classes.a.recal", "'recall'?"]),
        ("gate: {classes: {a: 0.9}}", ["gate.classes.a", "'recall'"]),
        ("classes:\n- a\n- {label: b, nam: B}", ["line 5: classes[1].nam", "'name'?"]),
        ("classes: {0: cat, 1: dog}", ["{label: 0, name: cat}"]),
        ("classes: [{name: cat}]", ["classes[0].label", "missing"]),
        ("  abstain: x, y", ["line 3", "[x, y]"]),
        ("  columns: {scores: [a, b]}", ["p_{class}"]),
        ("title: a\ntitle: b", ["line 4", "already on line 3"]),
        ("targets: 0.9", ["line 3: targets", "'precision', 'recall'"]),
        ("targets: {recall: 90}", ["targets.recall", "0.9 for 90%"]),
        ("targets: {recall: 90%}", ["0.9 for 90%"]),
        ("targets: {recall: 0,9}", ["no comma"]),
        ("targets: {recall:0.9}", ["space after the colon"]),
        ("targets: {recall: nan}", ["targets.recall"]),
        ("gate:", ["line 3: gate", "empty"]),
        ("gate:\n  min:\n    items: 5\n    accuracy:", ["line 6: gate.min.accuracy", "empty"]),
        ("output:\n  color: #1f4e79", ["line 4", "needs quotes"]),
        ("output: {page: letter}", ["Did you mean 'Letter'?"]),
        ("output: {formats: []}", ["nothing in it"]),
        ("class_mix: {}", ["nothing in it"]),
        ("item: ticket", ["many: tickets"]),
        ("  encoding: ansi", ["cp1252"]),
        ("  header_row: 0", ["counted from 1"]),
        ("  delimiter: semicolon", ["one character"]),
        (f"classes: [{'x' * 1001}]", ["classes[0]", "1,000 characters"]),
        ("\tsheet: x", ["line 3", "not tabs"]),
        ("title: a: b", ["line 3", "holds a colon"]),
        ("title：x\nmodel: y", ["line 3", "plain `:`"]),
        ("\xa0\xa0sheet: x", ["line 3", "special space"]),
        ("truth:\n  files: {date}.csv", ["line 4", "Put quotes"]),
        ("truth:\n  files: *.csv", ["line 4", "Put quotes"]),
        ('truth: {files: "C:\\Users\\t.csv"}', ["line 3", "backslash"]),
        ('truth: {files: "runs\\new.csv"}', ["truth.files", "backslash"]),
        ("classes: [a, b\ntitle: x\n", ["line 3", "bracket"]),
        ("```", ["line 3", "```"]),
        ("title: !!python/name:os.getcwd", ["line 3", "tag"]),
        ("title: *other", ["line 3", "anchor"]),
        ("---\ntitle: x", ["several YAML documents"]),
        ("title: \x07", ["control characters"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_mistake_names_its_file_line_and_key(project, text, phrases):
    assert_says(mistake(project, START + text), "router.yaml", *phrases)


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        ("", "reportgen init"),
        ("a,b\n1,2\n", "reportgen init"),
        (b"\ntitle: caf\xe9", "line 2: the config is not UTF-8"),
    ],
)
def test_what_is_no_config_is_refused(project, content, phrase):
    assert_says(project.refuses(content), "report.yaml", phrase)


def test_a_missing_config_is_bad_input(project):
    assert project.run("check", "nothing.yaml").code == 2


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("positive: fruad", ["line 3: positive", "Did you mean 'fraud'?"]),
        ("gate:\n  classes:\n    frauds: {recall: 0.5}", ["line 5", "Did you mean 'fraud'?"]),
        ("gate: {classes: {ok: {recall: 0.5}, OK: {recall: 0.9}}}", ["gate.classes.OK", "same class"]),
        ("slices: [actual, regoin]", ["line 3: slices[1]", "Did you mean 'region'?"]),
        ("classes:\n- ok\n- {label: fraud, aliases: [ok]}", ["line 5", "already belongs"]),
    ],
)
def test_a_name_that_the_data_lacks_points_at_the_config(project, text, phrases):
    project.write("p.csv", table("fraud,fraud,x / ok,ok,y", "actual,predicted,region"))
    assert_says(project.refuses(START + text), "report.yaml", *phrases)


def test_oversized_configs_are_refused(project):
    assert_says(mistake(project, START + "#" * 5_000_000), "over 5 MB")
    laughs = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert_says(mistake(project, "a0: &a0 [x]\n" + laughs), "aliases expanded", "over 5 MB")
    assert_says(mistake(project, "title: " + "[" * 50), "nested too deeply")
    assert_says(mistake(project, f"classes: [{'a, ' * 50_001}]"), "50,000")


def test_set_overrides_adds_and_unsets(project):
    config = load(
        project,
        START + "model: old\npositive: a\ntargets: &t {recall: 0.5}\nclasses: [{label: a, targets: *t}]",
        "model=2.10",
        "title=Run #3: a=b, c",
        "positive=null",
        "targets.recall=0.7",
        "gate.min={items: 5}",
        "predictions.files={date}/p.csv",
        "predictions.columns.scores={class}_p",
        "output.formats=html,md",
        "slices=[x, y]",
    )
    assert (config.model, config.title, config.positive) == ("2.10", "Run #3: a=b, c", None)
    assert (config.targets.recall, config.classes[0].targets.recall, config.gate.min.items) == (0.7, 0.5, 5)
    assert (config.predictions.files, config.predictions.columns.scores) == (("{date}/p.csv",), "{class}_p")
    assert (config.output.formats, config.slices) == (("html", "md"), ("x", "y"))


@pytest.mark.parametrize(
    ("override", "phrases"),
    [
        ("model", ["key.path=value"]),
        ("modle=2", ["with --set: modle", "Did you mean 'model'?"]),
        ("gate.min.accuracy=", ["with --set: gate.min.accuracy", "empty"]),
        ("predictions.files.first=x", ["`files` holds no keys"]),
        ("slices=[a", ["--set slices", "not valid YAML"]),
    ],
)
def test_a_mistake_in_set_says_so(project, override, phrases):
    assert_says(mistake(project, START, override), *phrases)


def test_a_mistake_in_the_file_keeps_its_line_beside_set(project):
    assert_says(mistake(project, START + "  days: x", "predictions.encoding=cp1252"), "line 3")


def test_any_value_at_any_key_loads_or_gets_a_message(project):
    rng = random.Random(0)
    values = ["", "x", "-1", 0.5, 1e400, True, None, [], {}, ["x"], [None], [[]], {"x": "y"}, [{"label": {}}]]
    refused = 0
    for path in key_paths():
        for value in rng.sample(values, 4):
            for key in reversed(path):
                value = [{key: value}] if key in ("label", "aliases", "cost") else {key: value}
            text = yaml.safe_dump({"predictions": {"files": "p.csv"}} | value)
            try:
                load(project, text)
            except InputError as error:
                refused += 1
                assert_says(str(error), "router.yaml")
    assert refused > 300
