"""Write the synthetic data of configs/banknotes.yaml: python configs/data/make_banknotes.py

A note is real if it has a watermark. The sorter calls 2,000 notes real and 8,000 fake, and 98% and
90% of them are real, both in the whole pile and among the 100 of each that seed 0 draws.
"""

import csv
import random
import sys
from pathlib import Path

from reportgen.cli import run

HERE = Path(__file__).parent
NOTES, SHEET, RECORD = (HERE / f"banknotes{end}" for end in (".csv", "-checked.csv", "-checked.draw.json"))
CALLED = {"real": 2000, "fake": 8000}
FORGED_IN_100 = {"real": 2, "fake": 10}


def write(path, header, rows):
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main():
    chance = random.Random(0)
    answers = [answer for answer, n in CALLED.items() for _ in range(n)]
    chance.shuffle(answers)
    notes = {f"N{n:05}": answer for n, answer in enumerate(answers, 1)}
    write(NOTES, ["id", "predicted"], notes.items())

    SHEET.unlink(missing_ok=True)
    RECORD.unlink(missing_ok=True)
    config = HERE.parent / "banknotes.yaml"
    if code := run(
        ["sample", str(config), "--per-class", "100", "--date", "2026-12-01", "--out", str(SHEET)]
    ):
        sys.exit(code)
    drawn = [row["id"] for row in csv.DictReader(SHEET.read_text().splitlines())]

    forged = set()
    for answer, rate in FORGED_IN_100.items():
        for group in (set(drawn), notes.keys() - drawn):
            pile = sorted(note for note in group if notes[note] == answer)
            forged.update(chance.sample(pile, len(pile) * rate // 100))
    watermark = {note: "no" if note in forged else "yes" for note in notes}
    write(NOTES, ["id", "predicted", "watermark"], ([note, notes[note], watermark[note]] for note in notes))
    write(SHEET, ["id", "actual"], ([note, "fake" if note in forged else "real"] for note in drawn))


if __name__ == "__main__":
    main()
