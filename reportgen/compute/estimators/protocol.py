"""What the rest of the stage may ask of an estimator."""

from collections.abc import Sequence
from typing import Protocol

from reportgen.compute.estimates import Estimates
from reportgen.compute.matrix import Matrix
from reportgen.compute.verdicts import Judgement
from reportgen.result.basis import Audit, Basis
from reportgen.result.values import Estimate
from reportgen.tally import Floats


class Estimator(Protocol):
    basis: Basis
    level: float
    items: int  # how many the result speaks of as judged

    def estimate(self, cells: Matrix) -> Estimates:
        """The model's rates in these cells, each with its interval and what it is worth in items."""

    def estimate_pair(self, cells: Matrix) -> tuple[Estimates, Estimates]:
        """The model's and the baseline's. Their matrices list the same items, cell for cell."""

    def pair(self, cells: Matrix) -> tuple[Matrix, Matrix]:
        """Those matrices alone, which may cost far less than their intervals."""

    def averages(self, estimates: Estimates) -> dict[str, Estimate]:
        """The figures over all classes, by their names in the result."""

    def expansion(self, cells: Matrix) -> Floats:
        """How many items each labelled one in these cells stands for."""

    def to_settle(self, estimates: Estimates, judgement: Judgement) -> Floats:
        """How much more evidence would make each verdict firm: inf if none would, 0 if that is unknown."""

    def audit(self, estimates: Estimates, judgement: Judgement, labels: Sequence[str]) -> Audit | None:
        """The account of a sample that can be drawn further."""
