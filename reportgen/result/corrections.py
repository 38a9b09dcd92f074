"""What mended labels did to the truth, and to the accuracy."""

from dataclasses import dataclass

from reportgen.result.values import Count


@dataclass(frozen=True, slots=True)
class Corrections:
    """In items. rechecked = changed + removed + confirmed + undecided."""

    rechecked: Count  # had a truth, and have a filled cell
    mistakes_rechecked: Count  # of those, the ones that the model did not get right by that truth
    only_mistakes: bool
    changed: Count
    removed: Count
    confirmed: Count
    undecided: Count
    gained: Count  # had no truth
    unmatched: Count  # ids that are not in the predictions
    accuracy_before: float | None
    accuracy_after: float | None
