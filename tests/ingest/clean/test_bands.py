"""Numeric slices."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
import yaml

import reportgen
from reportgen.config import config_from
from reportgen.config.origin import Origin
from tests.ingest.shortcuts import assert_says, config, read, refusal, table

HEADER = "actual,predicted,km"
ROWS = table("a,a,1500 / a,b,499.9 / a,a,500 / b,b,-3 / b,b, / b,a,1e4 / a,a,NA", HEADER)
BANDS = {"slices": [{"column": "km", "edges": [500, 1500]}]}
EXPECTED = [("under 500", 2), ("500 to under 1,500", 1), ("1,500 or more", 2), ("", 2)]


def sizes(metrics):
    return [(group["value"], group["items"]) for group in metrics["slices"]]


def test_bands_include_their_lower_edge_and_come_in_order(project):
    metrics = read(project, ROWS, top=BANDS)
    assert sizes(metrics) == EXPECTED
    assert [group["band"] for group in metrics["slices"]] == [
        {"low": None, "high": 500}, {"low": 500, "high": 1500}, {"low": 1500, "high": None}, None,
    ]  # fmt: skip
    assert not metrics["warnings"]


def test_bands_from_the_command_line_and_from_python(project):
    path = project.write("p.csv", ROWS)
    assert sizes(project.build(config(), "--set", "slices=[{column: km, edges: [500, 1500]}]")) == EXPECTED
    slices = {"column": "km", "edges": np.array([500, 1500])}
    assert sizes(reportgen.evaluate(pd.read_csv(path), slices=slices).to_dict()) == EXPECTED


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", ["under 500", "500 to under 1,500", "1,500 or more"]),
        ("zh", ["低于500", "500至不足1,500", "1,500及以上"]),
    ],
)
def test_the_page_names_the_bands_in_order(project, language, names):
    project.write("p.csv", ROWS)
    project.build(config(top=BANDS | {"language": language}), formats="html")
    page = (project.folder / "out/report.html").read_text("utf-8")
    places = [page.index(f">{name}<") for name in names]
    assert places == sorted(places)


def test_names_and_edges_travel_to_a_worker():
    slices = [{"column": "year", "edges": 2020}, {"column": "p", "edges": [-0.00001, 1e6]}]
    loaded = config_from({"name": "x", "predictions": {}, "slices": slices}, Origin())
    assert [list(column.bands) for column in pickle.loads(pickle.dumps(loaded.slices))] == [
        ["under 2020", "2020 or more"],
        ["under -0.00001", "-0.00001 to under 1,000,000", "1,000,000 or more"],
    ]


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        ("{column: km, edges: [500, 1,500]}", "1 comes after 500"),
        ("{column: km, edges: [5, 5]}", "each edge once"),
        ("{column: km, edges: [far]}", "a number"),
        ("{column: km, edges: [.inf]}", "a number"),
        ("{column: km, edges: []}", "edges"),
        ("{column: km}", "edges: this key is missing"),
        ("{column: km, edge: [1]}", "Did you mean 'edges'"),
    ],
)
def test_bad_edges(project, entry, says):
    assert_says(project.refuses(f"predictions: {{files: p.csv}}\nslices: [{entry}]"), "line 2", says)


@pytest.mark.parametrize(
    ("cell", "says"), [("far", "is not a number"), ('"1,500"', "thousands or a decimal")]
)
def test_a_cell_that_is_no_clear_number(project, cell, says):
    assert_says(refusal(project, table(f"a,a,1 / b,b,{cell}", HEADER), top=BANDS), "line 3", "'km'", says)


def test_a_point_beside_semicolons(project):
    content = "actual;predicted;km\na;a;1.600\nb;b;"
    assert_says(refusal(project, content + "12,5\n", top=BANDS), "line 2", "thousands or a decimal")
    assert sizes(read(project, content + "12.5\n", top=BANDS)) == [("under 500", 2)]


@pytest.mark.parametrize("scale", [0.001, 1, 5000])
def test_too_many_numbers_get_round_edges_that_work(project, scale):
    values = np.random.default_rng(0).lognormal(size=3000) * scale
    content = table(" / ".join(f"a,a,{value}" for value in values), HEADER)
    message = " ".join(refusal(project, content, top={"slices": ["km"]}).split())
    entry = yaml.safe_load(re.search(r"`(\{column.*?)`", message)[1])
    assert all(float(f"{edge:.2g}") == edge for edge in entry["edges"])
    assert all(400 < n < 1200 for _, n in sizes(read(project, content, top={"slices": [entry]})))


def test_flights_by_distance(project, data):
    top = {"slices": [{"column": "distance", "edges": [500, 1500]}]}
    groups = project.build(config(str(data / "flights_log/predictions.csv.gz"), top))["slices"]
    assert [(round(group["accuracy"]["value"] * group["items"]), group["items"]) for group in groups] == [
        (15_951, 17_779), (36_661, 42_199), (14_379, 17_022),
    ]  # fmt: skip
