"""What became of every row."""

from collections import Counter
from typing import Literal

from reportgen.result.record import Answer, ExtractedAnswer, RepeatedTruth, Rows
from reportgen.tally import Fate, Tally

LEFT_OUT: tuple[Fate, ...] = (
    "no_truth",
    "totals",
    "unfilled",
    "cannot_tell",
    "checked_twice",
    "tied",
    "no_time",
    "after_date",
    "before_window",
)
ANSWERS_SHOWN = 10


def account(tally: Tally) -> Rows:
    """From the tally's counters."""
    rows, items, joined, revised = tally.rows, tally.items, tally.pairings, tally.revised
    left_out = +Counter({str(cause): rows[cause] for cause in LEFT_OUT} | {"revised": revised["predictions"]})
    commonest = sorted(tally.unlisted.items(), key=lambda answer: (-answer[1], answer[0]))[:ANSWERS_SHOWN]
    seen = items["judged"] + items["no_truth"] + rows["tied"]
    return Rows(
        read=rows["judged"] + left_out.total() - joined["added"],
        added=joined["added"],
        judged=rows["judged"],
        unanswered=rows["unanswered"],
        left_out=dict(left_out),
        truth_left_out=dict(
            +Counter(
                no_prediction=joined["no_prediction"],
                revised=revised["truth"],
                votes=tally.further_votes["truth"],
            )
        ),
        skipped=dict(sorted((+tally.skipped).items())),
        truth_by_default=joined["by_default"],
        no_answer_causes=dict(sorted((+tally.no_answers).items())),
        unlisted_answers=tuple(Answer(*answer) for answer in commonest),
        extracted_answers=tuple(ExtractedAnswer(*answer, n) for answer, n in tally.extracted.items()),
        repeated_truth=_repeated_truth(tally),
        labelled_share=items["judged"] / seen
        if seen
        else rows["judged"] / max(1, rows["judged"] + rows["unfilled"] + rows["cannot_tell"]),
    )


def _repeated_truth(tally: Tally) -> RepeatedTruth | None:
    if not (repeats := tally.repeated_truth):
        return None
    rule: Literal["last", "majority"] = "majority" if tally.further_votes else "last"
    return RepeatedTruth(rule, repeats["ids"], repeats["disagreeing"], repeats["tied"])
