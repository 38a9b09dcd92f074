"""Does the table mean what it was taken to mean? Each check warns, and none changes a count.

A warning's params hold its evidence. `case` chooses among its wordings, and `mend`, where a config
can put it right, maps dotted keys to their values, as `overrides` does.
"""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config import Config
from reportgen.ingest.checks import codes, lists, rows, scores, sets
from reportgen.ingest.checks.pairs import Pairs
from reportgen.ingest.classes.census import Census
from reportgen.ingest.plan.model import Plan
from reportgen.tally import WHOLE, Tally, Warning


def doubts(census: Census, tally: Tally, whole: pa.Table, plan: Plan | None) -> Iterator[Warning]:
    """`whole` holds the cells of the labelled items, unsliced."""
    if plan and plan.multi_label:
        yield from _of_sets(census, tally, plan)
        return
    config, names = census.config, census.spelling
    pairs = Pairs.of(whole, "predicted", names)
    answer = plan.sides["predictions"].answers[0] if plan else None
    is_listed = bool(census.labels.listed)
    found = [*codes.doubts(pairs, is_listed, by_threshold=bool(answer and answer.threshold))]
    yield from found
    if "baseline" in whole.column_names:
        for code, params in codes.doubts(Pairs.of(whole, "baseline", names), is_listed):
            if code not in dict(found):
                yield code, params | {"side": "baseline"}
    if not is_listed:
        yield from lists.looks_multi_label(pairs, has_rows=bool(plan and not plan.strata))
        explained = {label for _, params in found for label in params.get("labels", ())}
        yield from _null_like_truth(config, pairs, explained)
    for role, n in sorted((+tally.extractable).items()):
        side, section = ({"side": role}, role) if role == "baseline" else ({}, "predictions")
        share = n / max(n, tally.rows["judged"] + tally.rows["no_truth"])
        yield "extract_would_read", {"n": n, "share": share, "mend": {f"{section}.extract": "label"}} | side
    if plan and answer:
        yield from scores.doubts(tally, answer, names, census.keys)
        yield from rows.repeated_ids(tally.ids, plan)
        yield from rows.looks_counted(plan, whole)


def _of_sets(census: Census, tally: Tally, plan: Plan) -> Iterator[Warning]:
    cells = sets.label_cells(tally).filter((pc.field("slice") == WHOLE) & (pc.field("actual") != ""))
    if cells and not census.labels.listed:
        yield from _null_like_truth(census.config, Pairs.of(cells, "predicted", census.spelling), set())
    yield from sets.never_several(plan, census, tally)
    yield from sets.lacking_columns(plan, census)
    yield from rows.repeated_ids(tally.ids, plan)


def _null_like_truth(config: Config, pairs: Pairs, explained: set[str]) -> Iterator[Warning]:
    source = None if config.spot_check else config.truth or config.predictions
    key = source and ("truth.no_truth" if config.truth else "predictions.no_truth")
    return codes.null_like_truth(pairs, explained, key or None, source.no_truth if source else ())
