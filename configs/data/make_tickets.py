"""Writes tickets.csv: a synthetic ticket router that earns every verdict."""

import csv
import random
from pathlib import Path

CLASSES = ["Billing", "Delivery", "Refund", "Fraud", "Complaint", "Legal"]
# For each true class: how many tickets get each answer above, and then none.
ANSWERS = {
    "Billing": [940, 7, 4, 20, 17, 0, 12],
    "Delivery": [8, 705, 4, 11, 14, 0, 8],
    "Refund": [15, 6, 256, 9, 14, 0, 100],
    "Fraud": [3, 1, 1, 113, 2, 0, 0],
    "Complaint": [24, 37, 4, 16, 139, 0, 30],
    "Legal": [1, 0, 0, 0, 2, 4, 0],
}
PHRASES = {
    "Billing": [
        "I was charged twice",
        "Where is my invoice?",
        "Please update my card",
        "The total looks wrong",
    ],
    "Delivery": ["My parcel is late", "Can you change the address?", "Tracking has not moved", "Nobody rang"],
    "Refund": [
        "I want my money back",
        "I sent it back last week",
        "Cancel it and repay me",
        "Still no credit",
    ],
    "Fraud": ["I never placed this order", "Someone used my account", "This charge is not mine"],
    "Complaint": [
        "Your driver was rude",
        "The box came crushed again",
        "Third time that I have had to write",
    ],
    "Legal": ["Send me all the data that you hold", "My solicitor will be in touch"],
}
chance = random.Random(24)
rows = []
for actual, counts in ANSWERS.items():
    for predicted, count in zip([*CLASSES, "unknown"], counts, strict=True):
        for _ in range(count):
            is_right = predicted == actual
            channel = chance.choices(["email", "chat", "phone"], [55, 35, 10] if is_right else [42, 28, 30])[
                0
            ]
            confidence = 0.3 + 0.7 * (chance.betavariate(7, 1.6) if is_right else chance.betavariate(2, 3))
            shown = "" if predicted == "unknown" else f"{confidence:.2f}"
            rows.append([actual, predicted, shown, channel, chance.choice(PHRASES[actual])])
chance.shuffle(rows)
with Path(__file__).with_name("tickets.csv").open("w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["ticket", "team", "routed_to", "confidence", "channel", "subject"])
    writer.writerows([f"T{10_000 + n}", *row] for n, row in enumerate(rows))
