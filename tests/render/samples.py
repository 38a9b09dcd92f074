"""Seeded synthetic inputs for whole reports. Each writes its files to a folder and returns a config."""

import csv
import random
from collections import Counter
from functools import partial

import yaml

import reportgen

DATE = "2027-01-09"
NOUNS = ("heron", "spaniel", "teapot", "mountain bike", "violin", "lighthouse", "oak", "garden spider")
LONG = [
    "Billing / Invoices and statements / Duplicate charge after a change of plan (business accounts)",
    "Billing / Invoices and statements / Duplicate charge after a change of plan (private accounts)",
    "WAREHOUSE_MANAGEMENT_WRONG_MEMBER_WAS_WARNED_WHEN_MOVING_WOODWORK_BETWEEN_WAREHOUSES",
    "com.example.support.tickets.routing.categories.delivery.international.customs.Held",
    "Complaint about the conduct of a member of staff, made in writing by a third party",
    "Other",
]
LONG_CHINESE = [
    "账单与发票问题：更改套餐之后被重复扣款，需要核对明细并办理退款（企业账户）",
    "账单与发票问题：更改套餐之后被重复扣款，需要核对明细并办理退款（个人账户）",
    *LONG[2:4],
    "第三方以书面形式提出的关于工作人员服务态度以及处理时效的正式投诉",
    "其他",
]
SCRIPTS = {
    "Arabic": "فاتورة",
    "Hebrew": "חשבונית",
    "Thai": "ใบแจ้งหนี้",
    "Devanagari": "शिकायत",
    "CJK": "退款申请",
}
MARKUP = [
    "<script>window.ran = 1</script>",
    '"><img src=x onerror=ran=1>',
    "**a** _b_ `c` [d](e) | ~~f~~",
    "{{ 7 * 7 }} {n} &amp; \\",
    "</style></title><!--",
    "=SUM(1,2)",
]


def write_rows(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def counted(folder, cells):
    write_rows(folder / "counts.csv", ["actual", "predicted", "n"], [(*pair, n) for pair, n in cells.items()])
    return {"predictions": {"files": "counts.csv", "columns": {"count": "n"}}}


def named(names, folder):
    """Classes of every size and quality, each taken mostly for its neighbours."""
    rng, cells = random.Random(len(names)), Counter()
    for n, name in enumerate(names):
        support, recall = rng.choice([9, 60, 400, 3000]), rng.choice([0.55, 0.85, 0.97, 0.99])
        cells[name, name] = right = int(support * recall)
        for step, share in ((1, 0.5), (-1, 0.2), (rng.randrange(len(names)), 0.1), (None, 0.2)):
            answer = "" if step is None else names[(n + step) % len(names)]
            cells[name, answer] += 1 + int(share * (support - right))
    return counted(folder, cells)


def sized(classes, folder):
    return named([f"{NOUNS[n % len(NOUNS)]} {n}" for n in range(classes)], folder)


def billion(folder):
    """About a billion items, 99.99% of them right."""
    names = ["sound", "scratched", "dented", "cracked"]
    cells = {(actual, answer): 8_000 for actual in names for answer in names}
    return counted(folder, cells | {(name, name): 262_345_678 for name in names})


def spot_check(names, folder):
    rng = random.Random(1)
    rows = [(n, name, name if n % 9 else rng.choice(names)) for n, name in enumerate(names * 40)]
    write_rows(folder / "checked.csv", ["id", "predicted", "actual"], rows)
    population = {name: 123_456_789 // (n + 1) for n, name in enumerate(names)}
    return {"spot_check": {"files": "checked.csv", "population": population}}


def everything(names, folder, each=1):
    """Every section but a spot check's, with `names` wherever a user's text can go."""
    header = ["id", "actual", "predicted", "old", names[0], "text", "n", *(f"p_{name}" for name in names)]
    for day in ("2027-01-07", "2027-01-08", DATE):
        rng, rows = random.Random(day), []
        for n in range(1500):
            actual = rng.choices(range(len(names)), range(len(names), 0, -1))[0]
            group = rng.randrange(3)
            skill = 0.98 - 0.05 * actual - 0.25 * (group == 0) - 0.2 * (day == DATE and actual == 1)
            is_right = rng.random() < skill
            answer = actual if is_right else (actual + rng.choice([1, 1, 2])) % len(names)
            top = rng.uniform(0.6, 1) if is_right else rng.uniform(0.4, 0.85)
            scores = [top if k == answer else (1 - top) / (len(names) - 1) for k in range(len(names))]
            old = names[actual if rng.random() < 0.9 else answer - 1]
            answered = names[answer] if n % 40 else ""
            text = f"{names[n % len(names)]} {names[0]}"
            rows.append(
                [f"{n:08}-aaaa-bbbb", names[actual], answered, old, names[group], text, each, *scores]
            )
        write_rows(folder / f"{day}.csv", header, rows)
    config = {
        "name": "everything",
        "title": names[0],
        "model": names[1],
        "classes": names,
        "predictions": {
            "files": "{date}.csv",
            "columns": {"id": "id", "scores": "p_{class}", "example": "text", "count": "n"},
        },
        "baseline": {"columns": {"predicted": "old"}, "model": names[2]},
        "gate": {
            "min": {"accuracy": 0.9999, "coverage": 0.9},
            "classes": {name: {"recall": 0.8} for name in names},
            "max_drop": 0.01,
        },
        "history": {"path": "history.sqlite"},
        "slices": [names[0]],
        "class_mix": {names[0]: 0.01},
        "costs": {"wrong": 1500, "by_hand": 200, "unit": names[1][:27]},
        "output": {"note": " ".join(names[:3])},
    }
    for day in ("2027-01-07", "2027-01-08"):
        build(folder, config, ["json"], day)
    return config


def with_markup(folder):
    return everything(MARKUP, folder) | {"item": {"one": "<i>one", "many": "<i>many"}}


SAMPLES = {
    **{str(classes): partial(sized, classes) for classes in (1, 2, 10, 25, 56, 1000)},
    "long names": partial(everything, LONG, each=700_001),
    "long Chinese names": partial(everything, LONG_CHINESE, each=700_001),
    "billion": billion,
    "spot check": partial(spot_check, LONG),
    "scripts": partial(named, list(SCRIPTS.values())),
    "markup": with_markup,
}


def build(folder, config, formats, date=DATE):
    path = folder / "report.yaml"
    path.write_text(yaml.safe_dump(config, allow_unicode=True), encoding="utf-8")
    reportgen.build(path, out=folder / "out", formats=formats, date=date)
    return folder / "out"
