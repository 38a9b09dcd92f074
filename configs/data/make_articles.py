"""Writes articles.csv: synthetic news articles with their topics, and a tagger's score for each topic."""

import csv
import math
import random
from pathlib import Path

# How common each topic is, and how well the tagger tells it.
TOPICS = {
    "politics": (0.34, 4.6),
    "business": (0.28, 3.2),
    "sport": (0.20, 6.5),
    "technology": (0.18, 3.4),
    "health": (0.14, 4.4),
    "science": (0.10, 2.2),
}
LOOKS_LIKE = {"science": "technology", "business": "politics"}

chance = random.Random(3)

with Path(__file__).with_name("articles.csv").open("w", encoding="utf-8", newline="") as file:
    rows = csv.writer(file, lineterminator="\n")
    rows.writerow(["id", "length", "topics", *(f"score_{topic}" for topic in TOPICS)])
    for n in range(1200):
        topics = [topic for topic, (share, _) in TOPICS.items() if chance.random() < share]
        topics = topics or chance.choices(list(TOPICS), [share for share, _ in TOPICS.values()])
        length = chance.choices(["brief", "report", "feature"], [2, 5, 3])[0]
        clarity, lures = 0.7 if length == "brief" else 1, [LOOKS_LIKE.get(topic) for topic in topics]
        logits = [
            clarity * skill * (topic in topics) - 2.3 + 1.3 * (topic in lures) + chance.gauss(0, 1)
            for topic, (_, skill) in TOPICS.items()
        ]
        scores = (f"{1 / (1 + math.exp(-logit)):.2f}" for logit in logits)
        rows.writerow([f"A{1000 + n}", length, "|".join(topics), *scores])
