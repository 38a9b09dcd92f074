"""Items with several labels are counted as one would count them one by one, however they are written."""

import datetime as dt
import json

import numpy as np
import pandas as pd
import pytest

from reportgen.config.load import load_config
from reportgen.errors import InputError
from reportgen.ingest import Job, ingest
from reportgen.ingest.candidates import ingest_candidates
from tests.ingest.shortcuts import assert_says, lines, table
from tests.label_sets import counted_sets

CLASSES = ["a", "b c", "d'e", "never", "é"]
DAY = Job(dt.date(2027, 1, 31))
N = 120


def drawn(seed):
    random = np.random.default_rng(seed)
    return [{c for c in CLASSES if c != "never" and random.random() < 0.35} for _ in range(N)]


ACTUAL, PREDICTED, OLD = map(drawn, range(3))


def joined(sets):
    return ["|".join(sorted(labels)) for labels in sets]


def loaded(project, top=None, **keys):
    config = {"multi_label": True, "predictions": {"files": "p.csv", **keys}, **(top or {})}
    return load_config(project.write("report.yaml", config), {})


def counted(project, top=None, **keys):
    return ingest(loaded(project, top, **keys), DAY)


def rows_of(table):
    rows = ({key: round(it, 8) if isinstance(it, float) else it for key, it in row.items()} for row in table)
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def by_group(counts):
    """Each profile's sums over the groups, whatever the hashes are."""
    sums = pd.concat(bucket.table().to_pandas() for bucket in counts.buckets if bucket)
    sums = sums[sums.w > 0].groupby("profile").w.apply(lambda w: sorted(w.round(8)))
    return rows_of(row | {"profile": sums.get(row["profile"])} for row in counts.profiles.rows())


def table_rows(tally, name):
    if name != "scores":
        return getattr(tally, name).rows()
    return [
        {"w": row["items"], "w2": row["items"]} | row | {"place": keys[row["place"]]}
        for keys, counts in tally.scores.items()
        for row in counts.rows()
    ]


def assert_same(ours, expected, names=("cells", "set_items", "set_classes", "swaps", "scores")):
    for name in names:
        assert rows_of(table_rows(ours.tally, name)) == rows_of(table_rows(expected.tally, name)), name
    for name in ("groups", "item_groups", "class_groups") if expected.tally.groups.profiles else ():
        assert by_group(getattr(ours.tally, name)) == by_group(getattr(expected.tally, name)), name


WRITTEN = {
    "joined": lambda labels: "|".join(labels),
    "untidy": lambda labels: " | ".join([*reversed(labels), *labels[:1], ""]),
    "python": str,
    "set": lambda labels: str(set(labels)),
    "tuple": lambda labels: str(tuple(labels)),
    "numpy": lambda labels: np.array2string(np.array(labels), max_line_width=12),
    "numpy repr": lambda labels: repr(np.array(labels, object)),
    "numpy scalars": lambda labels: str(list(np.array(labels))),
    "json": json.dumps,
    "spark": lambda labels: f"[{', '.join(labels)}]",
}


@pytest.mark.parametrize("form", WRITTEN)
def test_cells_are_read_however_a_program_prints_them(project, form):
    sides = {"actual": ACTUAL, "predicted": PREDICTED}
    cells = {side: [WRITTEN[form](sorted(labels)) for labels in sets] for side, sets in sides.items()}
    pd.DataFrame(cells).to_csv("p.csv")
    ours = counted(project)
    assert_same(ours, counted_sets(ACTUAL, PREDICTED))
    assert not ours.warnings


@pytest.mark.parametrize("name", ["p.parquet", "p.jsonl"])
def test_a_null_is_no_truth_and_an_empty_list_no_label(project, name):
    actual = [None, *ACTUAL[1:]]
    records = [
        {"actual": a if a is None else sorted(a), "predicted": sorted(p) or None}
        for a, p in zip(actual, PREDICTED, strict=True)
    ]
    pd.DataFrame(records).to_parquet(name) if "parquet" in name else project.write(name, lines(records))
    assert_same(counted(project, files=name), counted_sets(actual, PREDICTED))


def test_an_empty_cell_of_a_workbook_or_in_both_columns_is_no_label(project):
    frame = pd.DataFrame({"id": range(N), "actual": joined(ACTUAL), "predicted": joined(PREDICTED)})
    frame.to_excel("p.xlsx", index=False)
    assert_same(counted(project, files="p.xlsx"), counted_sets(ACTUAL, PREDICTED))
    project.write("p.csv", frame.drop(columns="id").to_csv(index=False) + "\n\n")
    assert_same(counted(project), counted_sets(ACTUAL, PREDICTED))
    project.write("p.csv", frame.predicted.to_csv(index=False))
    project.write("truth.csv", "\n".join(["actual", *frame.actual, ""]))
    ours = counted(project, {"truth": {"files": "truth.csv", "match": "position"}})
    assert_same(ours, counted_sets(ACTUAL, PREDICTED))


def marks(prefix, sets, kind=int):
    return {f"{prefix}{c}": [kind(c in labels) for labels in sets] for c in CLASSES}


@pytest.mark.parametrize(("prefix", "kind"), [("true_", int), ("", bool), ("", float)])
def test_a_column_for_each_class(project, prefix, kind):
    pd.DataFrame({"id": range(N)} | marks(prefix, ACTUAL, kind) | marks("pred_", PREDICTED)).to_csv("p.csv")
    ours = counted(project, columns={"actual": prefix + "{class}", "predicted": "pred_{class}"})
    assert_same(ours, counted_sets(ACTUAL, PREDICTED))
    assert [info.label for info in ours.classes] == CLASSES


def test_a_list_of_marks_is_read_in_the_order_of_the_classes(project):
    sides = {"actual": ACTUAL, "predicted": PREDICTED}
    pd.DataFrame({s: [[int(c in it) for c in CLASSES] for it in sets] for s, sets in sides.items()}).to_csv(
        "p.csv"
    )
    assert_same(counted(project, {"classes": CLASSES}), counted_sets(ACTUAL, PREDICTED))
    with pytest.raises(InputError, match=r"line 2.*a 0 or a 1 for each of 5 classes"):
        counted(project)


@pytest.mark.parametrize("threshold", [0.5, dict(zip(CLASSES, [0.2, 0.4, 0.6, 0.8, 1], strict=True))])
def test_scores_give_each_class_at_or_above_its_threshold(project, threshold):
    scores = pd.DataFrame(np.random.default_rng(0).random((N, 5)).round(1), columns=CLASSES)
    scores.add_prefix("p_").assign(actual=joined(ACTUAL)).to_csv("p.csv")
    at, by_item = pd.Series(threshold, CLASSES), scores.to_dict("records")
    given = [{c for c in CLASSES if item[c] >= at[c]} for item in by_item]
    ours = counted(project, columns={"scores": "p_{class}"}, threshold=threshold)
    assert_same(ours, counted_sets(ACTUAL, given, scores=by_item))


@pytest.fixture
def items():
    random = np.random.default_rng(5)
    return pd.DataFrame(
        {
            "id": range(N),
            "region": random.choice(["north", "south"], N),
            "day": random.choice(["2027-01-01", "2027-01-02"], N),
            "customer": random.integers(30, size=N),
            "w": random.integers(4, size=N) / 2,
            "predicted": joined(PREDICTED),
        }
    )


@pytest.mark.parametrize("is_timed", [False, True])
def test_with_other_files_slices_periods_weights_and_groups(project, items, is_timed):
    items.to_csv("p.csv")
    pd.DataFrame({"id": range(N)} | marks("", ACTUAL))[:1:-1].to_csv("truth.csv", index=False)
    pd.DataFrame({"id": range(N), "predicted": joined(OLD)})[:-5].replace(r"\|", ";", regex=True).to_csv(
        "old.csv"
    )
    top = {
        "truth": {"files": "truth.csv", "columns": {"actual": "{class}"}},
        "baseline": {"files": "old.csv", "separator": ";"},
        "slices": ["region"],
    }
    ours = counted(
        project, top, columns={"weight": "w", "group": "customer"} | ({"time": "day"} if is_timed else {})
    )
    expected = counted_sets(
        [None, None, *ACTUAL[2:]], PREDICTED, baseline=OLD[:-5] + [None] * 5, slices=[items.region],
        periods=items.day if is_timed else None, weights=items.w, groups=items.customer,
    )  # fmt: skip
    assert_same(ours, expected)


@pytest.mark.parametrize("is_long", [False, True])
def test_each_of_several_models_and_each_pair(project, items, is_long):
    new = items.assign(actual=joined(ACTUAL), name="new")
    old = new.assign(predicted=joined(OLD), name="old")
    (pd.concat([new, old]) if is_long else new.assign(old=old.predicted)).to_csv("p.csv")
    models = [{"model": "new"}, {"model": "old", "columns": {"predicted": "old"}}]
    top = {"slices": ["region"]} | ({} if is_long else {"models": models})
    columns = {"group": "customer"} | ({"model": "name"} if is_long else {})
    found, _ = ingest_candidates(loaded(project, top, columns=columns), DAY)
    keys = {"slices": [items.region], "groups": items.customer}
    assert_same(found.counted[1], counted_sets(ACTUAL, OLD, **keys))
    assert_same(found.pairs[0, 1], counted_sets(ACTUAL, PREDICTED, baseline=OLD, **keys))


def test_a_label_that_is_no_class_voids_its_cell(project):
    project.write("p.csv", table("a|b,a / ?,a / a,skip / a|x,b|oops"))
    classes = ["a", {"label": "b", "aliases": ["x"]}]
    ours = counted(project, {"classes": classes}, no_truth="?", abstain="skip", unlisted="abstain")
    assert_same(ours, counted_sets([{"a", "b"}, None, {"a"}, {"a", "b"}], [{"a"}, {"a"}, None, None]))
    assert ours.tally.no_answers == {"declined": 1, "unlisted": 1}


def test_a_class_with_no_column_on_one_side_is_named(project):
    project.write("p.csv", table("1,0,1,0 / 0,1,1,1", "true_a,true_b,pred_a,pred_c"))
    ours = counted(project, columns={"actual": "true_{class}", "predicted": "pred_{class}"})
    assert [(params["case"], params["label"]) for _, params in ours.warnings] == [
        ("actual", "c"),
        ("predicted", "b"),
    ]


def test_cells_that_were_never_split_are_pointed_out(project):
    project.write("p.csv", table("haze primary,haze primary / clear primary,haze primary"))
    assert dict(counted(project).warnings) == {"never_several": {"label": "clear primary"}}
    assert not counted(project, separator=" ").warnings


MARKED = {"columns": {"actual": "t_{class}"}}
SCORED = {"columns": {"scores": "p_{class}"}}


@pytest.mark.parametrize(
    ("content", "top", "keys", "phrases"),
    [
        (table("a,a / a|z,a"), {"classes": ["a", "b"]}, {}, ["line 3", "'z' is not one of `classes`"]),
        (table("a,b / c,a;b / a;c,b;c"), {}, {}, ["3 labels are lists", 'separator: ";"']),
        (table("a,a / a,['a' ... 'b']"), {}, {}, ["line 3", "cut short"]),
        (table("a,a / a,['a' 'b"), {}, {}, ["line 3", "not a whole list"]),
        (table("a,{'a': 0.9}"), {}, {}, ["line 2", "not a whole list"]),
        (table("[0 1],[0 1] / [1 1],[1 0]"), {}, {}, ["a 0 or a 1 for each of 2 classes"]),
        (table(",a / ,b"), {}, {}, ["no item has a true label"]),
        (table("1,, / 2,,", "id,actual,predicted"), {}, {}, ["no item has a label"]),
        (table("1,0,a / 1,0.7,a", "t_a,t_b,predicted"), {}, MARKED, ["line 3", "'t_b'", "neither 0 nor 1"]),
        (table("1,0,a / 1,,a", "t_a,t_b,predicted"), {}, MARKED, ["line 3", "'t_b'", "no 0 or 1"]),
        (table("a,1,0", "actual,p_a,p_b"), {}, SCORED, ["Add `threshold: 0.5`"]),
        (table("a,1,0", "actual,p_a,p_b"), {}, SCORED | {"threshold": {"a": 0.5}}, ["none for 'b'"]),
        (
            table(" / ".join(["a,a"] * 50 + ["?,b"] * 49 + ["b,b"])),
            {},
            {"no_truth": "?"},
            ["100% of", "leave_out"],
        ),
        (table("a,a"), {"costs": {"wrong": 1}}, {}, ["costs", "cannot be combined with `multi_label`"]),
        (table("a,a"), {"ordered": True, "classes": ["a", "b"]}, {}, ["neither too high nor too low"]),
        (table("a,a"), {"multi_label": False}, {"separator": ";"}, ["separator", "Add `multi_label: true`"]),
        (table("a,a"), {"multi_label": False}, MARKED, ["actual", "Add `multi_label: true`"]),
        (table("a,a"), {"multi_label": False, "gate": {"min": {"micro_f1": 0.5}}}, {}, ["Add `multi_label"]),
    ],
)
def test_what_cannot_be_meant_is_refused_with_its_cause(project, content, top, keys, phrases):
    project.write("p.csv", content)
    with pytest.raises(InputError) as error:
        counted(project, top, **keys)
    assert_says(str(error.value), *phrases)


def test_a_draw_is_refused(project):
    project.write("p.csv", table("1,a,a|b", "id,actual,predicted"))
    loaded(project)
    outcome = project.run("sample", "report.yaml", "--per-class", 5, "--out", "sheet.csv")
    assert outcome.code == 2
    assert_says(outcome.err, "multi_label", "not supported")
