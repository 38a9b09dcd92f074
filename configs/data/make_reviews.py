"""Writes reviews.jsonl: synthetic answers of a language model that was asked for each review's sentiment."""

import json
import random
from pathlib import Path

SHARES = {"positive": 50, "neutral": 20, "negative": 30}
FORMS = {
    "{label}": 30,
    "{Label}.": 24,
    "**{Label}**": 16,
    "The sentiment of this review is {label}.": 14,
    '{{"sentiment": "{label}"}}': 8,
    "Overall I would call it {label}, going by the last sentence.": 4,
}
OTHER_WORDS = {
    "positive": "The customer takes a favourable view.",
    "neutral": "The feelings here are mixed.",
    "negative": "This review is not positive.",
}
REFUSALS = ["I cannot judge this review.", "I am unable to help with that request."]
UNREADABLE = ["Somewhere between neutral and negative.", "Let me think step by step. First, the", "Error 429"]

chance = random.Random(7)


def response(actual: str, words: int) -> str:
    fate = chance.choices(["answer", "refusal", "unreadable", "empty"], [89, 4, 6, 1])[0]
    if fate != "answer":
        return chance.choice({"refusal": REFUSALS, "unreadable": UNREADABLE, "empty": [""]}[fate])
    slips = (0.08 if actual == "neutral" else 0.02) * (4 if words >= 100 else 1)
    label = (
        chance.choice([other for other in SHARES if other != actual]) if chance.random() < slips else actual
    )
    if chance.random() < 0.06:
        return OTHER_WORDS[label]
    return chance.choices(list(FORMS), list(FORMS.values()))[0].format(label=label, Label=label.title())


with Path(__file__).with_name("reviews.jsonl").open("w", encoding="utf-8", newline="\n") as file:
    for n in range(900):
        actual = chance.choices(list(SHARES), list(SHARES.values()))[0]
        words = 3 + int(chance.lognormvariate(3.6, 1))
        record = {
            "id": f"R{1000 + n}",
            "length": words,
            "sentiment": actual,
            "response": response(actual, words),
        }
        file.write(json.dumps(record) + "\n")
