"""Scores to bins. Equal widths fail near 0 and 1, so a bin keeps three significant digits instead."""

import numpy as np

from reportgen.tally import Floats

POWERS = np.array([float(f"1e{n}") for n in range(309)])
TINY = 1e-300


def bin_edges(scores: Floats) -> Floats:
    """Round down to three significant digits; above 0.5 and up to 1, those of the distance to 1.

    Whole numbers stay exact. An edge is the double that its decimal parses to, so `score >= edge`
    holds for exactly the scores in that bin and above, and a printed cut-off gives the promised counts.
    """
    near_one = (scores > 0.5) & (scores <= 1)
    distance = np.abs(scores - near_one)
    digits = np.clip(2 - np.floor(np.log10(np.maximum(distance, TINY))), 0, 302).astype(np.intp)
    scale = POWERS[digits]
    with np.errstate(over="ignore"):
        steps = np.floor(scores * scale)
        # The product can land a hair to the wrong side of a whole number.
        steps += (steps + 1) / scale <= scores
        steps -= steps / scale > scores
        steps /= scale
    too_fine = (distance < TINY) | (near_one & (digits > 15))
    np.copyto(steps, scores, where=too_fine)
    return steps + 0.0  # which makes -0.0 the same bin as 0.0
