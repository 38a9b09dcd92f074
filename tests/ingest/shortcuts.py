"""Short ways to write an input and to look at what was counted."""

import json

PREDICTIONS = {"predictions": {"files": "p.csv"}}


def table(rows, header="actual,predicted"):
    """CSV text from rows that are parted by ` / `."""
    return "\n".join([header, *rows.split(" / "), ""])


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def config(name="p.csv", top=None, **keys):
    return {"predictions": {"files": name, **keys}, **(top or {})}


def read(project, content, name="p.csv", top=None, **keys):
    """metrics.json for one prediction file. `keys` go under `predictions`, and `top` beside it."""
    project.write(name, content)
    return project.build(config(name, top, **keys))


def refusal(project, content, name="p.csv", top=None, **keys):
    project.write(name, content)
    return project.refuses(config(name, top, **keys))


def cells(metrics):
    return {(cell["actual"], cell["predicted"]): cell["count"] for cell in metrics["confusion"]}


def labels(metrics):
    return [each["label"] for each in metrics["classes"]]


def by_label(metrics):
    return {each["label"]: each for each in metrics["classes"]}


def accuracy(metrics):
    return metrics["overall"]["accuracy"]["value"]


def warnings(metrics):
    return {each["code"]: each["params"] for each in metrics["warnings"]}


def assert_says(message, *phrases):
    assert "Traceback" not in message
    assert [phrase for phrase in phrases if phrase not in message] == [], message


def assert_accounted(metrics):
    rows = metrics["rows"]
    read_from = [each for each in metrics["inputs"] if each["role"] in ("predictions", "matrix")]
    assert rows["read"] == sum(each["rows"] for each in read_from)
    assert rows["read"] + rows["added"] == rows["judged"] + sum(rows["left_out"].values())
    assert metrics["items"] == sum(cells(metrics).values())
    unanswered = sum(n for (_, predicted), n in cells(metrics).items() if predicted is None)
    assert unanswered == sum(rows["no_answer_causes"].values())


def times(rows):
    """Rows for `table`, from rows that each start with how often they occur."""
    return " / ".join(
        row for part in rows.split(" / ") for n, row in [part.split(" ", 1)] for _ in range(int(n))
    )
