"""What counting hands on when several models answered the same items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reportgen.tally import Counted

HARD_ITEMS_KEPT = 20


@dataclass(frozen=True)
class HardItem:
    """An item that no model gets right."""

    id: str  # or its place in a file, where there are no ids
    actual: str  # a class's key
    answer: str  # the commonest answer's key; NO_ANSWER only if no model gave another
    models: int  # how many gave that answer
    example: str | None = None


@dataclass(frozen=True)
class Candidates:
    """Every sequence is in the order of `names`. An item that a model lacks is that model's no answer.

    There is no table of all the models' answers together, which would grow with the rows.
    """

    names: Sequence[str]
    counted: Sequence[Counted]  # as a run of that model alone has it, with the baseline if there is one
    # For a < b, over the whole and each slice: a's answer is `predicted`, and b's is `baseline`, never null.
    # Only cells and groups are counted, and the classes are those of all the models together.
    pairs: Mapping[tuple[int, int], Counted]
    lacking: Sequence[int]  # judged items that the model has no row for
    shared: Sequence[Counted] = ()  # on the judged items that all have; empty if that is all of them
    hard_items: int = 0  # judged items that no model gets right
    hard_sample: Sequence[HardItem] = ()  # those on which most models agree come first
