import os

from tests.ingest.shortcuts import assert_accounted, assert_says, cells, config, table, warnings


def paths(metrics):
    return [(each["path"], each["rows"]) for each in metrics["inputs"]]


def test_a_file_that_is_matched_twice_counts_once(project):
    project.write("runs/p1.csv", table("a,a / a,b"))
    project.write("runs/p2.csv", table("a,b", "predicted,actual"))
    (project.folder / "runs/latest.csv").symlink_to("p2.csv")
    metrics = project.build(config(["runs/p*.csv", "./runs/../runs/p1.csv", "**/*.csv"]))
    assert cells(metrics) == {("a", "a"): 1, ("a", "b"): 1, ("b", "a"): 1}
    assert paths(metrics) == [("runs/p1.csv", 2), ("runs/p2.csv", 1)]
    assert_accounted(metrics)


def test_copies_and_files_without_rows_get_warnings(project):
    for name, content in {
        "p1.csv": table("a,a"),
        "p2.csv": table("a,a"),
        "p3.csv": "actual,predicted",
    }.items():
        project.write(name, content)
    assert warnings(project.build(config("p?.csv"))) == {"identical_files": {"n": 1}, "empty_files": {"n": 1}}


def test_a_later_file_that_lacks_a_column_is_named(project):
    project.write("p1.csv", table("a,a"))
    project.write("p2.csv", table("a,a", "actual,guess"))
    assert_says(project.refuses(config("p?.csv")), "p2.csv has no column 'predicted'", "'actual', 'guess'")


def test_paths_are_relative_to_the_config_and_may_look_like_globs(project):
    project.write("job/data/p [1].csv", table("a,a"))
    path = project.write("job/report.yaml", config("data/p [1].csv"))
    assert paths(project.build(path)) == [("data/p [1].csv", 1)]


def test_days_reads_each_day_and_refuses_a_gap(project):
    for day in ("02/27", "02/28", "03/01"):
        project.write(f"2027/{day}.csv", table("a,a"))
    keys = config("{date-1d:%Y/%m/%d}.csv", days=2)
    assert paths(project.build(keys, "--date", "2027-03-02")) == [
        ("2027/02/28.csv", 1),
        ("2027/03/01.csv", 1),
    ]
    assert_says(project.refuses(keys, "--date", "2027-03-03"), "predictions.files", "2027/03/02.csv")


def test_names_that_are_not_printable_text_stay_apart(project):
    for name in ("中".encode("gbk"), "文".encode("gbk"), rb"\xd6\xd0", b"a\n\x1b"):
        project.write(os.fsdecode(name + b".csv"), table("a,a / a,b"))
    metrics = project.build(config("*.csv"))
    names = {r"\xd6\xd0.csv", r"\xd6\xd0.csv (2)", r"\xce\xc4.csv", r"a\x0a\x1b.csv"}
    assert dict(paths(metrics)) == dict.fromkeys(names, 2)
    assert metrics["items"] == 8
