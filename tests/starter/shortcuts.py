"""Short ways to run `init`, and to build from what it wrote."""

import json
import re
import shlex

from reportgen.config import load_config


def init(project, content, *arguments, name="p.csv"):
    project.write(name, content)
    return rerun(project, name, *arguments)


def rerun(project, *arguments):
    (project.folder / "made.yaml").unlink(missing_ok=True)
    return project.run("init", *arguments, "--out", "made.yaml")


def built(project, outcome):
    """metrics.json of the config, whose figures must be those that `init` printed."""
    assert outcome.code == 0, outcome.err
    metrics = project.build(project.folder / "made.yaml")
    items, classes, right = re.search(
        r"([\d,]+) items?, ([\d,]+) class(?:es)?, ([\d.]+)% right", outcome.out
    ).groups()
    assert (items, classes) == (f"{metrics['items']:,}", f"{len(metrics['classes']):,}")
    assert abs(float(right) - 100 * metrics["overall"]["accuracy"]["value"]) <= 0.5
    assert all(warning["text"] in outcome.err for warning in metrics["warnings"])
    return metrics


def asked(project, outcome):
    """The message of an `init` that must write nothing."""
    assert outcome.code == 2, outcome
    assert not (project.folder / "made.yaml").exists()
    return outcome.err


def offered_flags(message):
    """The arguments on each line of a question."""
    return [shlex.split(line.split("  ")[1]) for line in message.splitlines() if line.startswith("  --")]


def made(project):
    return load_config(project.folder / "made.yaml")


def written(project):
    return (project.folder / "made.yaml").read_text(encoding="utf-8")


def switch_on(project):
    """Take the # from every commented key."""
    return project.write("made.yaml", re.sub(r"(?m)^( *)# (?=[a-z_]+: )", r"\1", written(project)))


def expected(file):
    return json.loads(file.with_name("expected.json").read_text(encoding="utf-8"))
