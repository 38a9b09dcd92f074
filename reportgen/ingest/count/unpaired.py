"""What becomes of the rows that a join could not pair: counted, left out, or an error."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, listing, quoted
from reportgen.ingest.clean.rows import RowReader, place_of
from reportgen.ingest.count.sums import coded, equal
from reportgen.ingest.plan.model import Plan
from reportgen.tally import NO_ANSWER, NO_TRUTH, Best, Flags, Pairing, Tally

FIRST_IDS = Best(("kind",), ("id",), 5)
UNREMARKABLE = ("matched", "checked_default", "presumed")  # no message names their ids


def paired_up(plan: Plan, rows: pa.Table, tally: Tally) -> pa.Table:
    """Decide what becomes of each row that one side lacks."""
    has = {role: np.asarray(rows[f"in_{role}"]) for role in plan.sides}

    def note(kind: Pairing, which: Flags) -> None:
        if which.any():
            tally.pairings[kind] += int(which.sum())
            if "id" in rows.column_names and kind not in UNREMARKABLE:
                note_ids(tally, kind, rows["id"].filter(which).drop_null().cast(pa.string()))

    keep = has["predictions"]
    if truth := plan.truth:
        alone = ~keep & has["truth"]
        usable = alone & ~equal(coded(rows["actual"]), NO_TRUTH) if alone.any() else alone
        added = usable & (truth.unmatched == "no_answer" or truth.match == "position")
        note("added", added)
        note("no_prediction", alone & ~added)
        note("unmatched", usable & ~added & (truth.unmatched is None))
        note("by_default", keep & ~has["truth"] & bool(plan.default))
        note("matched", keep & has["truth"])
        if not tally.pairings.get("matched") and "id" in rows.column_names:  # to show, should none ever match
            note_ids(tally, "only_predictions", rows["id"].filter(keep).drop_null().cast(pa.string()))
        if plan.default:
            is_default = equal(coded(rows["predicted"]), plan.default)
            note("checked_default", is_default & has["truth"])
            note("presumed", is_default & ~has["truth"])
        keep = keep | added
        rows = _filled(_filled(rows, "actual", plan.default), "why", "no_prediction")
        if "weight" in rows.column_names:
            judged = keep & ~equal(coded(rows["actual"]), NO_TRUTH)
            note("no_weight", judged & np.asarray(rows["weight"].is_null()))
    if "baseline" in has:
        if plan.sides["baseline"].by_position:
            rows = _filled(rows, "baseline", NO_ANSWER)
        else:
            note("only_baseline", has["baseline"] & ~keep)
            note("only_model", keep & ~has["baseline"])
        if {"actual", "baseline_actual"} <= set(rows.column_names):
            ours, theirs = (
                rows[name].cast(pa.string()).fill_null("") for name in ("actual", "baseline_actual")
            )
            both = np.asarray(pc.not_equal(ours, "")) & np.asarray(pc.not_equal(theirs, ""))
            note("other_truth", both & np.asarray(pc.not_equal(ours, theirs)))
    return rows if keep.all() else rows.filter(keep)


def _filled(rows: pa.Table, name: str, value: str) -> pa.Table:
    if not rows[name].null_count:
        return rows
    return rows.set_column(rows.column_names.index(name), name, rows[name].fill_null(value))


def note_ids(tally: Tally, kind: str, ids: pa.Array, first: int = 0, last: int = 0) -> None:
    if len(ids):
        ids = ids.take(pc.bottom_k_unstable(ids, FIRST_IDS.n)).to_pylist()
        table = pa.Table.from_pylist([{"kind": kind, "id": id_, "first": first, "last": last} for id_ in ids])
        tally.unpaired.add(table, FIRST_IDS)


def require_equal_length(plan: Plan, ours: RowReader, theirs: RowReader) -> None:
    if ours.length != theirs.length and ours.padded_length != theirs.padded_length:
        role = theirs.side.role
        raise plan.origin.error(
            (role, "match"),
            f"rows are paired by position, but {ours.side.parts[0].file.name} has {ours.length:,} and "
            f"{theirs.side.parts[0].file.name} has {theirs.length:,}. Make them equal, or match by id.",
        )


def _disagreement(tally: Tally) -> str:
    ids, disagreeing = tally.repeated_truth["ids"], tally.repeated_truth["disagreeing"]
    if ids == 1:
        return f"It is the only id that repeats, and its labels {'disagree' if disagreeing else 'agree'}."
    return f"In all, {ids:,} ids repeat, and the labels disagree for {disagreeing:,} of them."


def require_paired(plan: Plan, tally: Tally) -> None:
    counts = tally.pairings
    for role, side in plan.sides.items():
        for repeat in tally.unpaired.rows(kind=f"repeated_{role}")[:1]:
            first, last = (place_of(side, repeat[end], tally.units) for end in ("first", "last"))
            advice = f"Keep one, or set `repeated: last` under `{role}` if later rows revise earlier ones"
            if role == "truth":
                advice = f"{_disagreement(tally)} {advice}, or `repeated: majority` to take the vote"
            raise InputError(f"{last}: the id {quoted(repeat['id'])} is also in {first}. {advice}.")

    def ids(kind: str) -> str:
        return listing(row["id"] for row in tally.unpaired.rows(kind=kind))

    truth = plan.sides["truth"].parts[0].file.name if plan.truth else ""
    if plan.truth and not counts.get("matched") and (counts.get("added") or counts.get("no_prediction")):
        raise plan.origin.error(
            ("truth", "columns", "id"),
            f"no id in {truth} ({ids('added') or ids('no_prediction')}) is among the predictions "
            f"({ids('only_predictions')}). Check that the two id columns hold the same kind of id, "
            "written the same way.",
        )
    if n := counts.get("unmatched"):
        raise plan.origin.error(
            ("truth", "unmatched"),
            f"{n:,} of the ids in {truth} {'has' if n == 1 else 'have'} no prediction ({ids('unmatched')}). "
            "Set `unmatched: no_answer` to count that against the model, "
            "or `unmatched: ignore` to leave it out.",
        )
    if tally.rows["tied"] and not tally.rows["judged"]:
        message = "every vote is tied, so there is nothing to judge. Add a deciding vote, or `corrections`."
        raise plan.origin.error(("truth", "repeated"), message)
    if counts.get("no_weight"):
        raise plan.origin.error(
            ("predictions", "columns", "weight"),
            f"ids that one file lacks have no weight ({ids('no_weight')}). "
            "Move the column to the file that has every id.",
        )
    if (n := counts.get("other_truth")) and plan.sides["baseline"].by_position:
        raise plan.origin.error(
            ("baseline", "match"),
            f"paired by position, {n:,} rows have another truth in the baseline, so the files are in "
            "different orders. Sort them alike, or match by id.",
        )
