"""Coarse bins, for the scores of which only the rough order matters."""

import numpy as np

from reportgen.tally import Floats


def coarse(scores: Floats) -> Floats:
    """Rounded down to four steps for each doubling. What is coarse already stays as it is."""
    mantissa, exponent = np.frexp(scores)
    return np.asarray(np.ldexp(np.floor(8 * mantissa) / 8, exponent))
