"""Write the synthetic data of configs/payments.yaml: python configs/data/make_payments.py

Two weeks of card payments, of which about 1.5% are fraud. Fraud tends to be for larger amounts, and the
score is the true chance of fraud given a noisy signal.
"""

import csv
import datetime as dt
import math
import random
from pathlib import Path

FIRST_DAY, DAYS, PAYMENTS_A_DAY = dt.date(2026, 2, 16), 14, 500
FRAUD, SEPARATION = 0.015, 2.45


def payment(chance, day):
    is_fraud = chance.random() < FRAUD
    signal = chance.gauss(SEPARATION * is_fraud, 1)
    odds = FRAUD / (1 - FRAUD) * math.exp(SEPARATION * (signal - SEPARATION / 2))
    amount = chance.lognormvariate(4.8 if is_fraud else 3.6, 0.8)
    return day, f"{amount:.0f}", f"{odds / (1 + odds):.4f}", "Fraud" if is_fraud else "Genuine"


def main():
    chance = random.Random(3)
    days = [FIRST_DAY + dt.timedelta(n) for n in range(DAYS)]
    rows = [payment(chance, day) for day in days for _ in range(PAYMENTS_A_DAY)]
    with (Path(__file__).parent / "payments.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([["day", "euros", "risk", "outcome"], *rows])


if __name__ == "__main__":
    main()
