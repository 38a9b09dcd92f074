"""What `init` says of a database leads to a config that works."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.ingest.shortcuts import assert_says


def make(name):
    with closing(sqlite3.connect(name)) as database:
        database.executescript("create table scored as select 'a' as team, 'a' as guess")


def follow(project, *arguments, config="database.yaml"):
    """Do as the message says, and return it."""
    outcome = project.run("init", *arguments)
    assert outcome.code == 2
    assert_says(outcome.err, f"Save this as {Path(config)},")
    text = outcome.err.split("\n\n")[1]
    project.write(config, text.replace("TRUTH", "team").replace("ANSWER", "guess").replace("TABLE", "scored"))
    checked = project.run("check", config)
    assert checked.code == 0, checked.err
    return outcome.err


@pytest.mark.parametrize("name", ["scores.db", "it's.data"])
@pytest.mark.parametrize("form", ["{name}", "{whole}", "sqlite:///{name}", "sqlite:///{whole}"])
def test_a_sqlite_file_is_known_by_its_bytes_and_its_columns_are_listed(project, name, form):
    make(name)
    message = follow(project, form.format(name=name, whole=project.folder / name))
    assert_says(message, "The table 'scored' has 'team'", "'guess'")


def test_the_path_starts_from_the_config(project):
    make("scores.db")
    follow(project, "scores.db", "--out", "jobs/job.yaml", config="jobs/job.yaml")


@pytest.mark.parametrize(
    ("given", "variable"),
    [
        ("postgresql://me:s3cr3t@127.0.0.1/name", "DATABASE_URL"),
        ("snowflake://me:s3cr3t@127.0.0.1", "DATABASE_URL"),
        ("${WAREHOUSE}", "WAREHOUSE"),
    ],
)
def test_any_other_url_goes_in_the_environment(project, monkeypatch, given, variable):
    make("scores.db")
    monkeypatch.setenv(variable, "sqlite:///scores.db")
    message = follow(project, given)
    assert "environment variable" in message and "s3cr3t" not in message


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ("gone.db", "no such file"),
        ("sqlite:///gone.db", "no file 'gone.db'"),
        ("https://me:s3cr3t@127.0.0.1/p.csv", "put the URL under `files`"),
    ],
)
def test_what_is_no_database_gets_no_query(project, given, says):
    outcome = project.run("init", given)
    assert outcome.code == 2 and says in outcome.err and "s3cr3t" not in outcome.err
