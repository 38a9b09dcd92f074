"""What is said of items that have no truth, or only a presumed one."""

from collections import Counter
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.plan.model import Plan
from reportgen.tally import NO_TRUTH, WHOLE, Tally, Warning

SHOWN = 5


def labelled_by_answer(cells: pa.Table) -> tuple[Counter[str], Counter[str]]:
    """Each answer's labelled items, and all its items."""
    labelled, items = Counter[str](), Counter[str]()
    for cell in cells.filter(pc.field("slice") == WHOLE).select(["actual", "predicted", "items"]).to_pylist():
        items[cell["predicted"]] += int(cell["items"])
        labelled[cell["predicted"]] += int(cell["items"]) * (cell["actual"] != NO_TRUTH)
    return labelled, items


def uneven_warnings(cells: pa.Table, spelling: dict[str, str], was_asked: bool) -> Iterator[Warning]:
    """For a run whose figures are estimated from unevenly labelled items."""
    labelled, items = labelled_by_answer(cells)
    if unknown := sorted((key for key in items if not labelled[key]), key=lambda key: (-items[key], key)):
        names = [spelling.get(key, key) for key in unknown if key][:SHOWN]
        n = sum(items[key] for key in unknown)
        yield ("unlabelled_answers", {"labels": names, "n": n}) if names else ("unlabelled_silence", {"n": n})
    if not was_asked:
        by_share = sorted(items, key=lambda key: (labelled[key] / items[key], -items[key], key))
        ends = (("least", by_share[0]), ("most", by_share[-1]))
        counts = {
            f"{end}_{name}": n[key]
            for end, key in ends
            for name, n in (("labelled", labelled), ("items", items))
        }
        yield "uneven_labels", counts


def presumed_answer(plan: Plan | None, tally: Tally) -> str | None:
    """The default class, if the truth files hold no item with that answer, and so could show no miss.

    Sets of labels are then refused, as their ranges cannot be widened for it.
    """
    if not plan or not plan.default or tally.pairings["checked_default"]:
        return None
    if plan.multi_label and tally.pairings["presumed"]:
        raise plan.origin.error(
            ("truth", "default"),
            "the truth files hold no item that the model gave just these labels, so all such items would "
            "count as right, and recall would be overstated. Label a random sample, and remove this key; "
            "or, if the files are known to hold every other label, give each id a row.",
        )
    return (
        plan.default
        if not plan.multi_label and labelled_by_answer(tally.cells.table())[1][plan.default]
        else None
    )
