"""What the tests of spot checks share: predictions to draw from, and someone to fill in the sheet."""

import csv
import io
import json

import openpyxl

CONFIG = {"predictions": {"files": "predictions.csv"}, "spot_check": {"files": "sheet.csv"}}


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def pile(project, cells, ids="item_{}".format):
    """Write predictions.csv from {(predicted, actual): items}, and return each id's truth."""
    pairs = [pair for pair, n in cells.items() for _ in range(n)]
    rows = [(ids(n), predicted) for n, (predicted, _) in enumerate(pairs)]
    project.write("predictions.csv", as_csv([("id", "predicted"), *rows]))
    return {ids(n): actual for n, (_, actual) in enumerate(pairs)}


def sample(project, *arguments, out="sheet.csv", config=CONFIG, code=0):
    outcome = project.run("sample", project.write("report.yaml", config), "--out", out, *arguments)
    assert outcome.code == code, outcome.err
    return outcome


def rows_of(project, name="sheet.csv"):
    """The header and the rows."""
    path = project.folder / name
    if path.suffix == ".xlsx":
        return [[cell or "" for cell in row] for row in openpyxl.load_workbook(path).active.values]
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def fill(project, truth, name="sheet.csv"):
    rows = rows_of(project, name)
    column = rows[0].index("actual")
    for row in rows[1:]:
        row[column] = truth[row[0]]
    if name.endswith(".xlsx"):
        book = openpyxl.load_workbook(project.folder / name)
        for n, row in enumerate(rows, 1):
            book.active.cell(n, column + 1, row[column])
        book.save(project.folder / name)
    else:
        project.write(name, as_csv(rows))
    return rows


def drawn(project, name="sheet"):
    """The ids in a draw record, by the model's answer."""
    record = json.loads((project.folder / f"{name}.draw.json").read_bytes())
    return {stratum["label"]: stratum["ids"] for stratum in record["strata"]}


def counts(ids):
    return {label: len(own) for label, own in ids.items()}


def audited(project, population, checked, **keys):
    """metrics.json for a matrix of checks, {predicted: {actual: items}}."""
    labels = list(dict.fromkeys(label for row in checked.values() for label in row))
    rows = [[answer, *(row.get(label, 0) for label in labels)] for answer, row in checked.items()]
    project.write("checks.csv", as_csv([["", *labels], *rows]))
    matrix = {"files": "checks.csv", "rows": "predicted"}
    code = keys.pop("code", 0)
    return project.build({"matrix": matrix, "spot_check": {"population": population}} | keys, code=code)


def by_label(entries):
    return {each["label"]: each for each in entries}


def checked_cells(metrics):
    return {(cell["predicted"], cell["actual"]): cell["checked"] for cell in metrics["confusion"]}
