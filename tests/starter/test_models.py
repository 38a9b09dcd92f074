"""`init` on several models, and on what only looks like them."""

import pandas as pd
import pytest

from tests.starter.shortcuts import asked, built, init, rerun
from tests.test_models import NAMES, discordant, pairs_in, synthetic, write_layouts

TABLES = {name: table[["id", "actual", "predicted"]] for name, table in synthetic().items()}
FILES = [f"runs/{name}.csv" for name in NAMES]


def assert_ranked(project, outcome):
    found = pairs_in(built(project, outcome))
    assert len(found) == 3 and found == {pair: discordant(TABLES, *pair) for pair in found}
    assert "It gives 3 models, with 'elm' first" in outcome.out


@pytest.mark.parametrize("arguments", [FILES, ["runs"], ["runs/*.csv"], ["runs/{model}.csv"], ["wide.csv"]])
def test_a_file_or_a_column_for_each_model(project, arguments):
    write_layouts(project, TABLES)
    assert_ranked(project, rerun(project, *arguments))


@pytest.mark.parametrize("truth", [[], ["--truth", "truth.csv"]])
def test_one_long_table(project, truth):
    long = pd.concat([table.assign(model_name=name) for name, table in TABLES.items()])
    project.write("truth.csv", TABLES["ash"][["id", "actual"]].to_csv(index=False))
    assert_ranked(
        project, init(project, long.drop(columns=["actual"] * bool(truth)).to_csv(index=False), *truth)
    )


@pytest.mark.parametrize("ids", [[], ["id"]])
@pytest.mark.parametrize("truth", [[], ["--truth", "runs/truth.csv"]])
def test_files_with_or_without_ids_and_truth(project, ids, truth):
    for name, table in TABLES.items():
        rows = table[[*ids, *["actual"] * (not truth), "predicted"]].rename(
            columns={"predicted": f"pred_{name}"}
        )
        project.write(f"runs/{name}/test.csv", rows.to_csv(index=False))
    if truth:
        project.write("runs/truth.csv", table[[*ids, "actual"]].to_csv(index=False))
    assert_ranked(project, rerun(project, "runs", *truth))


@pytest.mark.parametrize("ids", ["own", "afresh", "none"])
def test_parts_of_one_set_are_read_as_one(project, ids):
    for n, path in enumerate(FILES):
        part = TABLES["elm"][80 * n : 80 * n + 80]
        part = {"own": part, "afresh": part.assign(id=range(80)), "none": part.drop(columns="id")}[ids]
        project.write(path, part.to_csv(index=False))
    result = built(project, rerun(project, *FILES))
    assert result["items"] == 240 and not result["ranking"]


def test_folds_with_the_same_order_of_classes_are_parts(project):
    for n, table in enumerate(TABLES.values()):
        project.write(f"cv/fold_{n}.csv", table.drop(columns="id").to_csv(index=False))
    assert built(project, rerun(project, "cv"))["items"] == 720


def test_a_log_of_releases_is_one_model(project):
    log = TABLES["elm"].assign(model=["v1"] * 120 + ["v2"] * 120)
    assert not built(project, init(project, log.to_csv(index=False)))["ranking"]


def test_a_models_second_guess_is_no_model(project):
    rows = (
        TABLES["elm"].rename(columns={"predicted": "pred_top1"}).assign(pred_top2=TABLES["ash"]["predicted"])
    )
    assert "--predicted pred_top1" in asked(project, init(project, rows.to_csv(index=False)))


def test_the_digits_models(project, data):
    outcome = rerun(project, *sorted((data / "digits_models").glob("*.csv")))
    assert pairs_in(built(project, outcome))["svm", "forest_b"] == (20, 2)
