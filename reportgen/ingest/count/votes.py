"""Truth rows that repeat an id: how many disagree, and which label has the most votes."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.tally import NO_TRUTH, Flags, Ints, Tally


def by_majority(truth: pa.Table, ids: Ints, tally: Tally) -> pa.Table:
    """Each id's last row among those with the winning label. `ids` numbers the rows' ids.

    An empty cell does not vote. A tie keeps a row, with no truth, so that the id is not one that the
    files lack.
    """
    actual = truth["actual"].cast(pa.string()).combine_chunks()
    labels = actual.dictionary_encode(null_encoding="encode").indices.to_numpy()
    # A ballot is one id's rows with one label.
    _, ballots, sizes = np.unique(ids * len(ids) + labels, return_inverse=True, return_counts=True)
    votes = sizes[ballots] * np.asarray(
        pc.not_equal(actual, NO_TRUTH).fill_null(False)
    )  # for the row's label
    most, winner = np.zeros((2, ids.max() + 1), np.int64)
    np.maximum.at(most, ids, votes)
    leads = votes == most[ids]
    np.maximum.at(winner, ids[leads], np.flatnonzero(leads))
    rows, cast, leading = (
        np.bincount(some, minlength=len(most)) for some in (ids, ids[votes > 0], ids[leads & (votes > 0)])
    )
    is_tied = leading > most
    found = {"ids": rows > 1, "disagreeing": cast > most, "tied": is_tied}
    tally.repeated_truth.update({name: int(which.sum()) for name, which in found.items()})
    tied = pa.array(is_tied[ids])
    truth = truth.set_column(truth.column_names.index("actual"), "actual", pc.if_else(tied, NO_TRUTH, actual))
    return truth.append_column("tied", tied).take(np.sort(winner[rows > 0]))


def tied_in(rows: pa.Table) -> Flags:
    """The joined rows whose vote is tied, unless a correction has given them a truth since."""
    if "tied" not in rows.column_names:
        return np.zeros(len(rows), bool)
    return np.asarray(pc.and_(rows["tied"], pc.equal(rows["actual"], NO_TRUTH)).fill_null(False))
