"""Seeded, synthetic reports of the kinds that need files or earlier runs, each in an empty folder."""

import datetime as dt

import numpy as np
import pandas as pd
import yaml

import reportgen
from reportgen import cli

LABELS = ["Billing", "Refund", "Fraud", "Legal", "Delivery", "Account", "Outage", "Sales", "Press", "Other"]
DAY = dt.date(2026, 3, 2)


class Case:
    def __init__(self, folder, seed):
        self.folder, self.rng = folder, np.random.default_rng(seed)
        self.labels = LABELS[: self.one_of(2, 2, 3, 5, 10)]
        self.mix = self.rng.dirichlet(np.full(len(self.labels), self.one_of(0.5, 5)))
        self.skill = pd.Series(self.rng.choice([0.5, 0.9, 0.98, 0.98, 1], len(self.labels)), self.labels)
        self.silence = self.one_of(0, 0, 0.04)
        self.keys = {"item": {"one": "ticket", "many": "tickets"}} | self.maybe(positive=self.labels[-1])

    def one_of(self, *options):
        return options[self.rng.integers(len(options))]

    def maybe(self, **keys):
        return self.one_of(keys, {}, {})

    def answers(self, actual, loss=0):
        """By a model that finds that much less of the first class."""
        chance = self.skill[actual].to_numpy() - loss * (actual == self.labels[0])
        given = np.where(
            self.rng.random(len(actual)) < chance, actual, self.rng.choice(self.labels, len(actual))
        )
        return np.where(self.rng.random(len(actual)) < self.silence, "", given)

    def rows(self, items, loss=0):
        """With every class among the truth and the answers."""
        actual = self.rng.choice(self.labels, items, p=self.mix)
        columns = {
            "actual": [*self.labels, *actual],
            "predicted": [*self.labels, *self.answers(actual, loss)],
        }
        return pd.DataFrame(columns).rename(index="t{}".format).rename_axis("id")

    def files(self, name, frame):
        frame.to_csv(self.folder / name)
        return {"files": name}

    def config(self, **keys):
        path = self.folder / "report.yaml"
        path.write_text(yaml.safe_dump(self.keys | keys))
        return path

    def built(self, day=DAY, out="out", **keys):
        return reportgen.build(self.config(**keys), out=self.folder / out, formats=["json"], date=str(day))

    def checked(self, actual):
        """As a checker leaves the sheet, whose first row is always filled in."""
        blank, unsure = self.one_of((0, 0), (0, 0), (0.3, 0), (0, 0.2), (0.5, 0.3))
        lot = np.append(1, self.rng.random(len(actual) - 1))
        return np.select([lot < blank, lot < blank + unsure], ["", "cannot tell"], np.asarray(actual, str))


def spot_check(case):
    rows = case.rows(case.one_of(60, 3000))
    keys = {"classes": case.labels, "predictions": case.files("p.csv", rows[["predicted"]])}
    rounds = [["--per-class", str(case.one_of(1, 3, 20, 150))], ["--size", "60", "--extend"]]
    for n, flags in enumerate(rounds[: case.one_of(1, 2)]):
        path = case.folder / f"round-{n}.csv"
        assert cli.run(["sample", str(case.config(**keys)), "--out", str(path), *flags]) == 0
        if not path.exists():
            break  # nothing is left to draw
        sheet = pd.read_csv(path, index_col="id")
        case.files(path.name, sheet.assign(actual=case.checked(rows.actual[sheet.index])))
        keys["spot_check"] = {"files": "round-*.csv"}
    return case.built(**keys, **case.maybe(gate={"min": {"accuracy": 0.85}}))


def population(case):
    rows = case.rows(case.one_of(60, 5000)).query("predicted != ''")
    sheet = rows.sample(frac=1, random_state=case.rng).groupby("predicted").head(case.one_of(2, 8, 30, 200))
    checks = case.files("checks.csv", sheet.assign(actual=case.checked(sheet.actual)))
    checks["population"] = rows.predicted.value_counts().to_dict()
    return case.built(spot_check=checks, classes=case.labels, **case.maybe(gate={"min": {"accuracy": 0.85}}))


def required_history(case):
    """A history that is lost, or holds only failed runs, or is sound."""
    items, earlier = case.one_of(30, 2000), case.one_of(0, 0, 1, 3)
    keys = {"gate": {"min": {"accuracy": case.one_of(0.5, 0.9)}}}
    if baseline := case.one_of(None, "usual", "previous"):
        keys = {"gate": keys["gate"] | {"max_drop": 0.02}, "baseline": {"history": baseline}}
    for ago in range(earlier, -1, -1):
        rows = case.files("p.csv", case.rows(items, 0 if ago else case.one_of(0, 0.3)))
        history = {"path": "history.sqlite", "required": not ago or case.one_of(True, False)}
        report = case.built(DAY - dt.timedelta(ago), predictions=rows, history=history, **keys)
    return report


def changed_classes(case):
    """The first class is renamed, split, joined with the second, or new since the baseline."""
    first, second = case.labels[:2]
    rows = case.rows(case.one_of(40, 3000, 3000), case.one_of(0, 0, 0.3, 1))
    old = rows.assign(predicted=case.answers(rows.actual.to_numpy()))
    change = case.one_of("renamed", "split", "merged", "new") if len(case.labels) > 2 else "renamed"
    if change == "merged":
        rows, merge = rows.replace({first: "Money", second: "Money"}), {"Money": [first, second]}
        case.keys.pop("positive", None)
    elif change == "new":
        old, merge = old[old.actual != first].replace({first: second}), None
    else:
        merge = {"Money": [first, second] if change == "split" else [first]}
        old = old.replace(dict.fromkeys(merge["Money"], "Money"))
    if case.one_of("stored", "paired") == "stored":
        reportgen.evaluate(old, date="2026-03-01").save(case.folder / "old", ["json"])
        baseline = {"result": "old/metrics.json"}
    else:
        baseline = case.files("old.csv", old.assign(actual=rows.actual))
    baseline |= case.one_of({"merge": merge}, {}) if merge else {}
    gate = case.one_of({"gate": {"max_drop": 0.02}}, {})
    return case.built(predictions=case.files("p.csv", rows), baseline=baseline, **gate)


def corrections(case):
    true = case.rows(case.one_of(20, 400, 3000))
    lot = case.rng.random(len(true))
    noise = case.rng.choice([*case.labels, *case.one_of([], [""])], len(true))
    rows = true.assign(actual=np.where(lot < case.one_of(0.01, 0.15), noise, true.actual))
    wrong = true[(rows.actual != rows.predicted) | (true.index == "t0")]
    sheet = case.one_of(wrong, wrong.head(2), true.sample(frac=0.3, random_state=case.rng), true)
    mended = case.files("mended.csv", sheet[[]].assign(actual=case.checked(sheet.actual)))
    keys = case.maybe(gate={"min": {"accuracy": 0.9}}) | case.maybe(
        baseline={"columns": {"predicted": "old"}}
    )
    predictions = case.files("p.csv", rows.assign(old=case.answers(true.actual.to_numpy())))
    return case.built(predictions=predictions, corrections=mended, classes=case.labels, **keys)


KINDS = (spot_check, population, required_history, changed_classes, corrections)
