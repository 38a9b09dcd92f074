"""Write the synthetic data of configs/models.yaml: python configs/data/make_models.py

Five models sort the same 1,500 insurance claims. Some claims are hard for all of them, and a few have a
wrong label. The best model overall misses more fraud than the second.
"""

import csv
import random
from pathlib import Path

CLAIMS, MISLABELLED = 1500, 0.008
SHARES = {"Routine": 0.55, "Injury": 0.2, "Theft": 0.15, "Fraud": 0.1}
SUBJECTS = {
    "Routine": "Cracked windscreen",
    "Injury": "Whiplash",
    "Theft": "Stolen bicycle",
    "Fraud": "Invoice altered",
}
SKILLS = {"transformer": 2.9, "boosted": 1.4, "forest": 1.3, "logistic": 1.1, "keywords": 0.8}
HANDICAPS = {("transformer", "Fraud"): 1.8, ("boosted", "Fraud"): -0.9}


def claim(chance, number):
    def other_than(kind):
        return chance.choice([other for other in SHARES if other != kind])

    (kind,) = chance.choices(list(SHARES), list(SHARES.values()))
    (channel,) = chance.choices(["web", "broker", "phone"], [5, 3, 1.5])
    hardness, answers = chance.gauss(0, 0.7), []
    for model, skill in SKILLS.items():
        handicap = HANDICAPS.get((model, kind), 0)
        answers.append(kind if chance.gauss(skill - handicap, 0.7) > hardness else other_than(kind))
    label = other_than(kind) if chance.random() < MISLABELLED else kind
    return f"C{number:04}", channel, SUBJECTS[kind], label, *answers


def main():
    chance = random.Random(1)
    rows = [claim(chance, number) for number in range(1, CLAIMS + 1)]
    with (Path(__file__).parent / "claims.csv").open("w", newline="") as file:
        header = ["claim", "channel", "subject", "kind", *SKILLS]
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    main()
