"""A reading plan: plain values that say what to read, and that can be sent to another machine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from reportgen.config.origin import Key, Origin
from reportgen.config.sources import Reading, Truth
from reportgen.errors import InputError, nearest, quoted, suggestion
from reportgen.ingest.clean.labels import Labels
from reportgen.ingest.count.periods import Calendar
from reportgen.ingest.count.queue import QueuePlan
from reportgen.ingest.formats import Part
from reportgen.ingest.formats.table import Table
from reportgen.tally import PERIOD, Warning

# Told a file's name, the rows read from it so far, and the share of it that those are.
Progress = Callable[[str, int, float], None]


SEPARATOR = "|"


@dataclass(frozen=True)
class Mark:
    """A column that says with 0 or 1 whether an item has a class."""

    key: str
    spelling: str
    column: str
    pattern: str  # that found it


@dataclass(frozen=True)
class Answer:
    """How one model's answer is got from a row."""

    role: str  # predicted or baseline
    predicted: str | None
    confidence: str | None = None
    scores: dict[str, str] = field(default_factory=dict)  # class key to column
    pattern: str | None = None  # what found the score columns, if the classes are not listed
    threshold: tuple[float, str, str] | None = None  # at or above it the first key, below it the second
    min_confidence: float | dict[str, float] | None = None
    abstain: frozenset[str] = frozenset()
    unlisted: str = "error"
    extract: str | None = None
    retired: frozenset[str] = frozenset()  # folded labels that it may give though they are not listed
    in_lists: bool = False  # one column holds every class's score, in the order of `scores`
    # With several labels on an item, one of these gives them:
    separator: str = SEPARATOR  # in `predicted`
    marks: Sequence[Mark] = ()
    cut_offs: Sequence[float] = ()  # in the order of `scores`

    @property
    def complement(self) -> str | None:
        """The class that has no score of its own, so that the confidence in it is 1 − p."""
        is_share = self.threshold and len(self.scores) == 1 and 0 <= self.threshold[0] <= 1
        return self.threshold[2] if self.threshold and is_share else None


@dataclass(frozen=True)
class Side:
    """The files of one section of the config, and what is taken from them."""

    role: str
    parts: Sequence[Part]
    reading: Reading
    columns: dict[str, Key]  # every column to read, with the config key that names it
    fields: dict[str, str]  # id, actual, count, weight, example, slice:0, show:0 and so on, to their columns
    answers: Sequence[Answer] = ()
    by_id: bool = False
    by_position: bool = False
    repeated: str = "error"  # what is done with rows that share an id
    warnings: Sequence[Warning] = ()  # of files that were left out
    no_truth: frozenset[str] = frozenset()
    watched_id: str | None = None  # a column that is read, where there is one, to see whether ids repeat
    unused: Sequence[str] = ()  # the first file's other columns
    models: Sequence[int] = ()  # of several, those whose answers are on these rows
    multi_label: bool = False
    separator: str = SEPARATOR  # between the labels of the truth
    marks: list[Mark] = field(default_factory=list)  # the truth, in the place of the field `actual`

    @property
    def label_sets(self) -> set[str]:
        """The columns whose cells hold any number of labels."""
        truths = (self.fields.get(field) for field in ("actual", "baseline_actual"))
        names = (*truths, *(answer.predicted for answer in self.answers))
        return {name for name in names if name and self.multi_label}

    @property
    def numeric(self) -> set[str]:
        """The columns that are read as scores, and as nothing else."""
        scores = {
            name for answer in self.answers for name in (*answer.scores.values(), answer.confidence) if name
        }
        return scores - {*self.fields.values(), *(answer.predicted for answer in self.answers)}

    @property
    def sole(self) -> str | None:
        return next(iter(self.columns)) if len(self.columns) == 1 else None


@dataclass(frozen=True)
class Strata:
    """For a spot check: take the truth from the sheets, and perhaps draw other items."""

    truths: dict[str, str] = field(default_factory=dict)  # each id on a sheet, to its class's key or none
    seed: int = 0
    draw: int = 0  # how many candidates to keep in each stratum
    show: Sequence[str] = ()


@dataclass(frozen=True)
class Mended:
    """The corrections, side by side. Each has an id or, where a spreadsheet changed that, a ref."""

    ids: pa.Array
    refs: pa.Array
    truths: pa.Array  # a class's key, NO_TRUTH or UNDECIDED


@dataclass(frozen=True)
class Models:
    """Several models. Their answers are brought onto one row per item, which then stands as `predictions`."""

    names: Sequence[str]
    plans: Sequence["Plan"]  # as each would be read alone
    tables: Sequence[Side] = ()  # to be aligned; none if every model is a column of one table
    column: str | None = None  # that names each row's model, in a long table
    in_runs: bool = False  # an id may repeat, and its nth rows belong together
    baseline: int | None = None  # the one that is also the baseline


@dataclass(frozen=True)
class Plan:
    origin: Origin
    labels: Labels
    sides: dict[str, Side]
    truth: Truth | None = None
    default: str = ""  # the key of `truth.default`, or the text of its set
    slices: Sequence[str] = ()
    score_keys: Sequence[str] = ()  # in the order that breaks ties for top-k
    strata: Strata | None = None
    scores_by_answer: bool = False  # what a sample needs, and what is dear with many score columns
    queue: QueuePlan | None = None
    calendar: Calendar | None = None
    unlabelled: bool = False  # there is no truth at all
    weight_shift: int | None = None  # weights are multiplied by 2 to this power
    mended: Mended | None = None
    lists_mistakes: bool = False
    models: Models | None = None
    default_classes: dict[str, str] = field(default_factory=dict)  # those of `default`, with their spelling

    @property
    def multi_label(self) -> bool:
        return self.sides["predictions"].multi_label

    @property
    def is_aligned(self) -> bool:
        """Whether several models have rows of their own."""
        return bool(self.models and self.models.tables)

    @property
    def is_joined(self) -> bool:
        """Whether rows must be brought together before they are counted."""
        return len(self.sides) > 1 or self.sides["predictions"].by_id or self.is_aligned

    @property
    def truth_slices(self) -> frozenset[int]:
        """The slice columns that are read from the truth's files."""
        fields = self.sides["truth"].fields if self.truth else {}
        names = {PERIOD: "time"} | {n: f"slice:{n}" for n in range(len(self.slices))}
        return frozenset(n for n, name in names.items() if name in fields)


def locate(table: Table, columns: dict[str, Key], origin: Origin) -> list[int]:
    """Each column's index, or an error that lists the columns found."""
    return [
        index if (index := table.find(name)) is not None else _missing(table, name, key, origin)
        for name, key in columns.items()
    ]


def _missing(table: Table, name: str, key: Key, origin: Origin) -> int:
    found = [column for column in table.header if column]
    advice = "Name the right one here."
    if table.delimiter and len(found) == 1:
        advice = "Name the right one here, or set `delimiter` or `format` if the file has more columns."
    elif table.delimiter and table.has_header and not nearest(name, found):
        advice = "Name the right one here, or add `header_row: none` if the file has no header."
    raise InputError(
        f"{origin.place(key)}: {table.name} has no column {quoted(name)}. "
        f"{suggestion(name, found, 'columns found', most=30)} {advice}"
    )
