"""Several models, from their files to metrics.json."""

import datetime as dt
import json

import numpy as np
import pandas as pd
import pytest

from reportgen.config import load_config
from reportgen.ingest import Job
from reportgen.ingest.candidates import ingest_candidates
from reportgen.ingest.count import align, buckets

NAMES = ["ash", "elm", "oak"]
LAYOUTS = {
    "files": {"predictions": {"files": "runs/{model}.csv"}},
    "listed": {"models": [{"model": name, "files": f"runs/{name}.csv"} for name in NAMES]},
    "columns": {
        "predictions": {"files": "wide.csv"},
        "models": [{"model": name, "columns": {"predicted": name}} for name in NAMES],
    },
    "long": {"predictions": {"files": "long.csv", "columns": {"model": "name"}}},
}


def write_layouts(project, tables):
    """Each model's file has its rows in another order."""
    for seed, (name, table) in enumerate(tables.items()):
        project.write(f"runs/{name}.csv", table.sample(frac=1, random_state=seed).to_csv(index=False))
    long = pd.concat([table.assign(name=name) for name, table in tables.items()])
    project.write("long.csv", long.sample(frac=1, random_state=0).to_csv(index=False))
    wide = next(iter(tables.values())).drop(columns="predicted")
    wide = wide.assign(**{name: table["predicted"] for name, table in tables.items()})
    project.write("wide.csv", wide.to_csv(index=False))


def synthetic(n=240, prefix="i"):
    random, classes = np.random.default_rng(1), np.array(["Cat", "Dog", "Fox"])
    truth = random.integers(3, size=n)

    def answers(skill):
        return classes[np.where(random.random(n) < skill, truth, random.integers(3, size=n))]

    items = pd.DataFrame({
        "id": [f"{prefix}{i}" for i in range(n)], "actual": classes[truth], "fold": np.arange(n) % 3,
        "w": random.integers(1, 5, n), "user": random.integers(30, size=n), "old": answers(0.5),
        "day": [f"2025-01-{1 + i % 6:02}" for i in range(n)], "sure": random.random(n).round(2),
    })  # fmt: skip
    return {name: items.assign(predicted=answers(p)) for name, p in zip(NAMES, (0.4, 0.9, 0.6), strict=True)}


def joined(*configs):
    total = {}
    for config in configs:
        for key, value in config.items():
            total[key] = joined(total.get(key, {}), value) if isinstance(value, dict) else value
    return total


def pairs_in(result):
    return {(pair["a"], pair["b"]): (pair["only_a"], pair["only_b"]) for pair in result["ranking"]["pairs"]}


def discordant(tables, a, b):
    right = {name: set(table["id"][table["actual"] == table["predicted"]]) for name, table in tables.items()}
    return len(right[a] - right[b]), len(right[b] - right[a])


@pytest.mark.parametrize("layout", ["files", "columns", "long"])
def test_the_digits_models_give_the_published_pairs(project, data, layout):
    expected = json.loads((data / "digits_models/expected.json").read_text())
    tables = {name: pd.read_csv(data / f"digits_models/{name}.csv") for name in expected["models"]}
    write_layouts(project, tables)
    columns = {"models": [{"model": name, "columns": {"predicted": name}} for name in tables]}
    result = project.build(LAYOUTS[layout] | (columns if layout == "columns" else {}))
    models = result["ranking"]["models"]
    assert [model["model"] for model in models] == expected["rank_by_accuracy"]
    assert not any(model["tied_with_best"] for model in models[1:])
    assert result["report"]["model"] == "svm"
    assert result["overall"]["macro_f1"]["value"] == pytest.approx(expected["models"]["svm"]["macro_f1"])
    found = {(pair["a"], pair["b"]): pair for pair in result["ranking"]["pairs"]}
    assert len(found) == len(expected["pairs"])
    for pair in expected["pairs"]:
        ours = [found[pair["a"], pair["b"]][key] for key in ("only_a", "only_b", "p", "p_adjusted")]
        assert ours == pytest.approx(
            [pair[key] for key in ("only_a", "only_b", "p_mid", "p_mid_holm")], rel=1e-9, abs=0
        )


def test_without_the_svm_three_digits_models_are_tied(project, data):
    names = ["forest_a", "forest_b", "logistic", "tree", "naive_bayes"]
    result = project.build({"predictions": {"files": f"{data}/digits_models/{{model}}.csv"}, "models": names})
    models = result["ranking"]["models"]
    assert models[0]["model"] == "forest_b"
    assert {model["model"] for model in models[1:] if model["tied_with_best"]} == {"forest_a", "logistic"}


FEATURES = {
    "slices": {"slices": ["fold"], "predictions": {"columns": {"confidence": "sure", "example": "day"}}},
    "weights": {"predictions": {"columns": {"weight": "w"}}, "costs": {"wrong": 3}},
    "groups": {"predictions": {"columns": {"group": "user"}}, "slices": ["fold"]},
    "time": {"predictions": {"columns": {"time": "day"}}, "time": {"window": 2}},
    "baseline": {"baseline": {"files": "old.csv"}, "gate": {"max_drop": 0.5}},
    "baseline column": {"baseline": {"columns": {"predicted": "old"}}},
    "truth": {"truth": {"files": "truth.csv", "unmatched": "no_answer"}},
    "corrections": {"corrections": {"files": "mended.csv"}},
}


@pytest.mark.parametrize("prefix", ["i", ""])
@pytest.mark.parametrize("feature", FEATURES)
def test_the_rest_of_the_result_is_that_of_the_winner_alone(project, feature, prefix):
    write_layouts(project, tables := synthetic(prefix=prefix))
    items = tables["ash"]
    project.write("old.csv", items[["id"]].assign(predicted=items["old"])[9:].to_csv(index=False))
    project.write("truth.csv", items[["id", "actual"]][5:].to_csv(index=False) + "extra,Cat\n")
    project.write("mended.csv", f"id,actual\n{prefix}1,Cat\n{prefix}2,Cat\n{prefix}3,Dog\n")

    def figures(result):
        return {key: value for key, value in result.items() if key not in ("report", "inputs", "ranking")}

    def build(config):
        return project.build(joined(config, FEATURES[feature]), "--date", "2025-01-06")

    single = build({"predictions": {"files": "runs/elm.csv"}})
    rankings = []
    for layout in ("files", "columns", "long"):
        result = build(LAYOUTS[layout])
        result["warnings"] = [notice for notice in result["warnings"] if "of_model" not in notice["params"]]
        assert rounded(figures(result)) == rounded(figures(single)), layout
        rankings.append(rounded(result["ranking"]))
    assert rankings[0] == rankings[1] == rankings[2]


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 9))


@pytest.mark.parametrize("prefix", ["i", ""])
@pytest.mark.parametrize("layout", ["listed", "long"])
def test_an_item_that_a_model_lacks_is_its_no_answer(project, monkeypatch, layout, prefix):
    monkeypatch.setattr(buckets, "RUN_BYTES", 8_000)
    monkeypatch.setattr(buckets, "BUCKET_BYTES", 30_000)
    monkeypatch.setattr(align, "CHUNK_ROWS", 50)
    tables = synthetic(prefix=prefix)
    ash = tables["ash"] = tables["ash"].query("actual == predicted and actual != 'Fox'")
    write_layouts(project, tables)
    result = project.build(LAYOUTS[layout] | {"model": "ash", "slices": ["fold"]})
    assert result["ranking"]["models"][-1]["model"] == result["report"]["model"] == "ash"
    assert result["overall"]["accuracy"]["value"] == len(ash) / 240
    assert result["rows"]["no_answer_causes"] == {"no_prediction": 240 - len(ash)}
    assert (result["rows"]["read"], result["rows"]["added"]) == (len(ash), 240 - len(ash))
    assert [entry["label"] for entry in result["classes"]] == ["Cat", "Dog", "Fox"]
    assert pairs_in(result) == {pair: discordant(tables, *pair) for pair in pairs_in(result)}


@pytest.mark.parametrize("run_bytes", [8_000, buckets.RUN_BYTES])
def test_one_models_ids_may_all_be_numbers_and_anothers_not(project, monkeypatch, run_bytes):
    monkeypatch.setattr(buckets, "RUN_BYTES", run_bytes)
    tables = synthetic(prefix="")
    tables["elm"] = pd.concat(
        [tables["elm"], tables["elm"][:1].assign(id="007", actual="Cat", predicted="Cat")], ignore_index=True
    )
    write_layouts(project, tables)
    found = pairs_in(project.build(LAYOUTS["files"]))
    assert found == {pair: discordant(tables, *pair) for pair in found} and len(found) == 3
    write_layouts(
        project, tables | {"oak": pd.concat([tables["oak"], tables["oak"][7:8]], ignore_index=True)}
    )
    assert "the id '7' is also in runs/oak.csv" in project.refuses(LAYOUTS["files"])


def test_models_are_paired_by_position_with_a_truth_file(project):
    tables = synthetic()
    for name, table in tables.items():
        project.write(f"runs/{name}.csv", table[["predicted"]].to_csv(index=False))
    project.write("runs/truth.csv", table[["actual"]].to_csv(index=False))
    config = LAYOUTS["files"] | {"truth": {"files": "runs/truth.csv", "match": "position"}}
    found = pairs_in(project.build(config))
    assert found == {pair: discordant(tables, *pair) for pair in found} and len(found) == 3
    project.write("runs/oak.csv", table[["predicted"]][1:].to_csv(index=False))
    assert "runs/ash.csv has 240 and runs/oak.csv has 239" in project.refuses(config)


@pytest.mark.parametrize(("layout", "prefix"), [("files", "i"), ("long", "")])
def test_repeated_runs_pair_in_turn_and_are_no_new_evidence(project, layout, prefix):
    write_layouts(project, tables := synthetic(prefix=prefix))
    once = project.build(LAYOUTS[layout])
    write_layouts(project, {name: pd.concat([table] * 4) for name, table in tables.items()})
    assert "name its id as `columns.group`" in project.refuses(LAYOUTS[layout])
    result = project.build(joined(LAYOUTS[layout], {"predictions": {"columns": {"group": "id"}}}))
    assert pairs_in(result) == {pair: (4 * a, 4 * b) for pair, (a, b) in pairs_in(once).items()}
    ours, theirs = (run["overall"]["accuracy"] for run in (result, once))
    assert ours["low"] == pytest.approx(theirs["low"], abs=0.01)


def test_a_later_row_revises_an_earlier_one(project):
    write_layouts(project, tables := synthetic())
    project.write("runs/elm.csv", pd.concat([tables["ash"][:7], tables["elm"]]).to_csv(index=False))
    result = project.build(joined(LAYOUTS["files"], {"predictions": {"repeated": "last"}}))
    assert result["rows"]["left_out"] == {"revised": 7}
    assert pairs_in(result)["elm", "ash"] == discordant(tables, "elm", "ash")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_of_the_models_may_be_the_baseline(project, layout):
    write_layouts(project, tables := synthetic())
    result = project.build(LAYOUTS[layout] | {"baseline": {"model": "oak"}, "gate": {"max_drop": 0.01}})
    found = result["comparison"]
    assert (found["model"], found["fixed"], found["broken"]) == ("oak", *discordant(tables, "elm", "oak"))


def test_the_baseline_inherits_from_the_predictions_and_not_from_a_model(project):
    write_layouts(project, tables := synthetic())
    project.write("runs/elm.csv", tables["elm"].drop(columns="old").to_csv(index=False))
    models = ["ash", {"model": "elm", "files": "runs/elm.csv", "abstain": "Fox"}]
    config = {"predictions": {"files": "runs/ash.csv"}, "baseline": {"columns": {"predicted": "old"}}}
    result = project.build(config | {"models": models, "model": "elm"})
    tables["old"] = tables["ash"].assign(predicted=tables["ash"]["old"])
    tables["elm"] = tables["elm"].query("predicted != 'Fox'")
    assert (result["comparison"]["fixed"], result["comparison"]["broken"]) == discordant(tables, "elm", "old")


@pytest.mark.parametrize(
    "files",
    [
        "parts/{model}",
        "parts/{model}/*.csv",
        "*/{model}/**/?.csv",
        "file://HERE/parts/{model}",
        "./parts/{model}/",
    ],
)
def test_each_model_may_have_a_folder(project, files):
    for name, table in (tables := synthetic()).items():
        project.write(f"parts/{name}/1.csv", table[:50].to_csv(index=False))
        project.write(f"parts/{name}/2.csv", table[50:].to_csv(index=False))
    found = pairs_in(project.build({"predictions": {"files": files.replace("HERE", str(project.folder))}}))
    assert found == {pair: discordant(tables, *pair) for pair in found} and len(found) == 3


@pytest.mark.parametrize("layout", ["files", "long"])
def test_counting_finds_the_shared_items_and_those_that_no_model_gets_right(project, layout):
    tables = synthetic()
    tables["oak"] = tables["oak"][30:]
    write_layouts(project, tables)
    config = load_config(project.write("report.yaml", LAYOUTS[layout]))
    found, _ = ingest_candidates(config, Job(dt.date(2025, 1, 6)))
    said = pd.DataFrame({name: table["predicted"] for name, table in tables.items()})
    right = said.eq(tables["ash"]["actual"], axis=0)
    assert found.lacking == [0, 0, 30]
    for name, counted in zip(NAMES, found.shared, strict=True):
        cells = counted.cells.to_pandas()
        assert cells["items"].sum() == 210
        assert cells.query("actual == predicted")["items"].sum() == right[name][30:].sum()
    hard = said[~right.any(axis=1)]
    assert found.hard_items == len(hard) > 0
    votes = {f"i{row}": answers.value_counts() for row, answers in hard.iterrows()}
    assert [item.models for item in found.hard_sample] == sorted(map(max, votes.values()), reverse=True)
    assert all(votes[item.id][item.answer.title()] == item.models for item in found.hard_sample)


def test_models_may_be_thresholds_on_one_score_beside_a_file_of_labels(project):
    project.write("a.csv", "id,actual,p\n" + "".join(f"{i},{int(i > 60)},{i / 100}\n" for i in range(100)))
    project.write("b.csv", "id,actual,said\n" + "".join(f"{i},{int(i > 60)},{i > 90}\n" for i in range(100)))
    scored = [{"model": at, "columns": {"scores": "p"}, "threshold": at} for at in (0.5, 0.6)]
    models = [*scored, {"model": "rule", "files": "b.csv", "columns": {"predicted": "said"}}]
    config = {"predictions": {"files": "a.csv"}, "positive": 1, "models": models, "rank_by": "accuracy"}
    result = project.build(config)
    values = {model["model"]: model["value"]["value"] for model in result["ranking"]["models"]}
    assert values == {"0.6": 0.99, "0.5": 0.89, "rule": 0.7}
    assert result["threshold"] == 0.6
    assert [file["path"] for file in result["inputs"]] == ["a.csv", "b.csv"]


def test_a_doubt_about_any_model_is_told_with_its_name(project):
    tables = synthetic()
    tables["ash"].loc[:9, "predicted"] = "unknown"
    write_layouts(project, tables)
    (notice,) = project.build(LAYOUTS["files"])["warnings"]
    assert notice["text"].startswith("In the model “ash”: ") and "unknown" in notice["text"]


def test_rows_of_models_that_are_not_listed_are_accounted_for(project):
    write_layouts(project, synthetic())
    result = project.build(LAYOUTS["long"] | {"models": ["ash", "oak"]})
    assert result["rows"]["skipped"] == {"other_models": 240} and list(pairs_in(result)) == [("oak", "ash")]


def test_mistakes_are_listed_for_the_model_that_is_named(project):
    write_layouts(project, tables := synthetic())
    project.write("r.yaml", LAYOUTS["long"])
    assert "--set model=NAME" in project.run("mistakes", "r.yaml", "--out", "m.csv").err
    assert project.run("mistakes", "r.yaml", "--out", "m.csv", "--set", "model=oak").code == 0
    assert set(pd.read_csv("m.csv")["id"]) == set(tables["oak"].query("actual != predicted")["id"])


@pytest.mark.parametrize(
    ("layout", "keys", "message"),
    [
        ("files", {"model": "elms"}, "model: 'elms' is not a model. Did you mean 'elm'?"),
        ("listed", {"baseline": {"model": "fir"}}, "baseline.model: 'fir' is not a model"),
        ("listed", {"models": [{"model": "a", "files": "x"}]}, "list from 2 to 20 models; there are 1"),
        ("files", {"models": ["ash", "ash"]}, "models[1].model: an earlier model is also called 'ash'"),
        ("columns", {"models": ["a", "b"]}, "models[1]: this reads the same answers as 'a'"),
        ("files", {"models": ["ash", {"model": "b", "files": "no.csv"}]}, "models[1].files: no file"),
        ("files", {"models": ["ash", {"model": "elm", "columns": {"predicted": "x"}}]}, "[1].columns.pre"),
        ("files", {"models": ["ash", {"model": "elm", "threshold": 0.5}]}, "models[1].threshold: this needs"),
        ("long", {"models": ["ash", "fir"]}, "no row is of the model 'fir'"),
        ("long", {"models": ["ash", {"model": "elm", "abstain": "?"}]}, "are read alike"),
        ("long", {"predictions": {"match": "position"}}, "one long table are paired by id"),
        ("long", {"predictions": {"columns": {"model": "id"}}}, "this gives 240 models"),
        ("files", {"predictions": {"files": "runs/a{model}.csv"}}, "this gives 'sh'. Add the others"),
        ("files", {"predictions": {"match": "position"}}, "Sort them alike, or match by id"),
        ("files", {"predictions": {"columns": {"count": "w"}}}, "grouped rows have no single id"),
        ("files", {"predictions": {"unlabelled": "estimate"}}, "cannot rank several"),
        ("files", {"spot_check": {"files": "s.csv"}}, "drawn by one model's answers"),
        ("files", {"truth": "none"}, "no model is better than another"),
        ("files", {"rank_by": "macro_f2"}, "Did you mean 'macro_f1'?"),
        ("files", {"rank_by": "cost"}, "this needs `costs`"),
        ("files", {"rank_by": "Cow.recall"}, "rank_by: 'Cow' is not a class"),
        ("files", {"predictions": {"files": "wide.csv"}, "rank_by": "accuracy"}, "this needs several models"),
    ],
)
def test_a_config_is_refused_with_its_reason(project, layout, keys, message):
    write_layouts(project, synthetic(240))
    assert message in project.refuses(joined(LAYOUTS[layout], keys))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.assign(actual="Cat"), "must be judged on the same items"),
        (lambda table: table.assign(id="x" + table["id"]), "no judged item has a row for every model"),
        (lambda table: table.assign(predicted=table["fold"]), "This concerns the model 'oak'"),
        (lambda table: table[:0], "runs/oak.csv: there are no rows"),
    ],
)
def test_files_that_do_not_fit_together_are_refused(project, change, message):
    tables = synthetic()
    write_layouts(project, tables | {"oak": change(tables["oak"])})
    assert message in project.refuses(LAYOUTS["files"])


def test_labels_that_go_by_one_models_answers_are_refused(project):
    tables = synthetic(900)
    known = (tables["elm"]["predicted"] == "Cat") | (tables["elm"].index % 10 == 0)
    write_layouts(project, {name: rows.assign(actual=rows["actual"][known]) for name, rows in tables.items()})
    assert "labelled far more often" in project.refuses(LAYOUTS["files"])
    result = project.build(joined(LAYOUTS["files"], {"predictions": {"unlabelled": "leave_out"}}))
    assert result["items"] == known.sum()
