"""What became of every row."""

from collections import Counter

from reportgen.result import Answer, Rows
from reportgen.tally import Tally

LEFT_OUT = ("no_truth", "totals", "unfilled", "cannot_tell", "checked_twice")
ANSWERS_SHOWN = 10


def account(tally: Tally) -> Rows:
    rows, items, joined, revised = (
        Counter(tally.noted(kind)) for kind in ("rows", "items", "join", "revised")
    )
    left_out = +Counter({cause: rows[cause] for cause in LEFT_OUT} | {"revised": revised["predictions"]})
    skipped: Counter[str] = Counter()
    for (_, cause), n in tally.noted("skipped").items():
        skipped[cause] += n
    commonest = sorted(tally.unlisted.items(), key=lambda answer: (-answer[1], answer[0]))[:ANSWERS_SHOWN]
    seen = items["judged"] + items["no_truth"]
    return Rows(
        read=rows["judged"] + left_out.total() - joined["added"],
        added=joined["added"],
        judged=rows["judged"],
        unanswered=rows["unanswered"],
        left_out=dict(left_out),
        truth_left_out=dict(+Counter(no_prediction=joined["no_prediction"], revised=revised["truth"])),
        skipped=dict(sorted(skipped.items())),
        truth_by_default=joined["by_default"],
        no_answer_causes=dict(sorted((+Counter(tally.noted("unanswered"))).items())),
        unlisted_answers=tuple(Answer(*answer) for answer in commonest),
        labelled_share=items["judged"] / seen
        if seen
        else rows["judged"] / max(1, rows["judged"] + rows["unfilled"] + rows["cannot_tell"]),
    )
