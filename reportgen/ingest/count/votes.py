"""Truth rows that repeat an id: how many disagree, and which label has the most votes."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.tally import NO_TRUTH, Flags, Tally


def count_votes(database: Any, tally: Tally) -> None:
    """Make the table `votes`, with a row for each id in `repeats_truth`. An empty cell does not vote."""
    database.execute(
        """CREATE TABLE votes AS
           WITH ballots AS (
               SELECT id, actual, max("order") AS last, count(*) FILTER (actual <> '') AS n
               FROM all_truth SEMI JOIN repeats_truth USING (id) GROUP BY id, actual
           ), ranked AS (SELECT *, n > 0 AND n = max(n) OVER (PARTITION BY id) AS leads FROM ballots)
           SELECT id, count(*) FILTER (n > 0) > 1 AS disagrees, count(*) FILTER (leads) > 1 AS tied,
                  coalesce(max(last) FILTER (leads), max(last)) AS winner
           FROM ranked GROUP BY id"""
    )
    ids, disagreeing, tied = database.execute(
        "SELECT count(*), count(*) FILTER (disagrees), count(*) FILTER (tied) FROM votes"
    ).fetchone()
    tally.repeated_truth.update(ids=ids, disagreeing=disagreeing, tied=tied)


def tied_in(rows: pa.Table) -> Flags:
    """The joined rows whose vote is tied, unless a correction has given them a truth since."""
    if "tied" not in rows.column_names:
        return np.zeros(len(rows), bool)
    return np.asarray(pc.and_(rows["tied"], pc.equal(rows["actual"], NO_TRUTH)).fill_null(False))


# Each id's last row among those with the winning label. A tie keeps a row, with no truth, so that
# the id is not one that the files lack.
BY_MAJORITY = """
    SELECT own.* REPLACE (CASE WHEN tied THEN '' ELSE actual END AS actual), coalesce(tied, false) AS tied
    FROM all_truth AS own LEFT JOIN votes USING (id) WHERE winner IS NULL OR winner = own."order"
"""
