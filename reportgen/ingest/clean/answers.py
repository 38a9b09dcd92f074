"""What a model answered on each row: its label, its highest score, a threshold, or no answer."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.ingest.plan.model import Answer
from reportgen.tally import NO_ANSWER, Flags, Floats, Ints

UNLISTED, EXTRACTED = "unlisted:", "extracted:"  # each is followed by the answer's text


@dataclass(frozen=True)
class Coded:
    """A column as an index per row into a few values, so that each value is worked on once."""

    codes: Ints
    values: list[str]

    def where(self, rows: Flags, value: str) -> "Coded":
        return (
            Coded(np.where(rows, len(self.values), self.codes), [*self.values, value]) if rows.any() else self
        )

    def equals(self, value: str) -> Flags:
        return np.array([text == value for text in self.values])[self.codes]

    def array(self) -> pa.DictionaryArray:
        codes = pa.array(self.codes.astype(np.int32, copy=False))
        return pa.DictionaryArray.from_arrays(codes, pa.array(self.values, pa.string()), safe=False)


@dataclass(frozen=True)
class Decided:
    predicted: Coded
    why: Coded  # why a row has no answer, or what its answer was extracted from
    confidence: Floats | None


def from_scores(answer: Answer, scores: Floats) -> tuple[Coded, Coded]:
    """`scores` has a column per class, in the order of `answer.scores`. A tie goes to the first."""
    keys = list(answer.scores)
    if answer.threshold:
        at, positive, negative = answer.threshold
        predicted = Coded((scores[:, keys.index(positive)] >= at).astype(np.int64), [negative, positive])
    else:
        is_highest = scores == scores.max(axis=1, keepdims=True)  # argmax alone would copy the scores
        predicted = Coded(is_highest.argmax(axis=1), keys)
    missing = np.isnan(scores[:, 0])
    return predicted.where(missing, NO_ANSWER), Coded(missing.astype(np.int64), ["", "empty"])


def decide(
    answer: Answer, predicted: Coded, why: Coded, confidence: Floats | None, scores: Floats | None
) -> Decided:
    if confidence is None and scores is not None:
        place = {key: n for n, key in enumerate(answer.scores)}
        columns = np.array([place.get(key, -1) for key in predicted.values])[predicted.codes]
        confidence = np.where(columns >= 0, scores[np.arange(len(scores)), columns], np.nan)
        if answer.complement and answer.min_confidence is not None:
            score = scores[:, 0]
            # Rounded, so that 1 − 0.9 is not just under a cut-off of 0.1.
            rest = np.where((score >= 0) & (score <= 1), np.round(1 - score.clip(0, 1), 15), np.nan)
            confidence = np.where(predicted.equals(answer.complement), rest, confidence)
    cut_off = answer.min_confidence
    if cut_off is not None and confidence is not None:
        by_class = cut_off if isinstance(cut_off, dict) else dict.fromkeys(predicted.values, cut_off)
        floors = np.array([by_class.get(key, np.nan) if key else np.nan for key in predicted.values])[
            predicted.codes
        ]
        unsure, unknown = confidence < floors, np.isnan(confidence) & ~np.isnan(floors)
        predicted = predicted.where(unsure | unknown, NO_ANSWER)
        why = why.where(unsure, "unsure").where(unknown, "no_confidence")
    return Decided(predicted, why, confidence)
