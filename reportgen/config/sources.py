"""The config's sections that name files or a query, and say how to read them."""

import io
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from reportgen.config import dates, fields
from reportgen.config.fields import Cell, Cells, Count, Filled, Label, Number, Section, Text, Texts, matching
from reportgen.config.merge import Merge
from reportgen.config.patterns import Extract
from reportgen.config.sql import MODEL as MODEL

Format = Literal["csv", "tsv", "json", "parquet", "arrow", "excel", "lines"]
CLASS = "{class}"
PLACE_KEYS = ("files", "database", "query")
FILE_KEYS = ("format", "encoding", "delimiter", "sheet", "header_row")
SUFFIXES = {
    "tsv": ("tsv", "tab"),
    "json": ("json", "jsonl", "ndjson"),
    "parquet": ("parquet", "pq", "parq"),
    "arrow": ("arrow", "feather", "ipc", "arrows"),
    "excel": ("xlsx", "xlsm", "xlsb", "xls", "ods"),
}


def suffix_format(suffix: Any) -> Any:
    """The format that a file name's ending stands for; anything else, as it is."""
    return next((name for name, suffixes in SUFFIXES.items() if suffix in suffixes), suffix)


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=name)
    except LookupError:
        raise ValueError(f"{name!r} is not a text encoding; try cp1252, gb18030 or utf-16") from None
    return name


def _header_row(value: Any) -> Any:
    if str(value).lower() == "none":
        return "none"
    if not re.fullmatch(r"[1-9][0-9]{0,3}", str(value)):
        raise ValueError("write the header's row number, counted from 1, or `none`")
    return int(value)


SpeltTab = BeforeValidator(lambda value: "\t" if value in ("tab", "\\t") else value)
Delimiter = Annotated[str, SpeltTab, matching(r"[\t !#-~]", "one character, or `tab`")]

Separator = Annotated[str, SpeltTab, Filled]

StoredRun = Annotated[Text, matching(r"usual|previous|\d{4}-\d\d-\d\d", "`usual`, `previous` or a date")]


class Reading(Section):
    files: Texts = ()
    """A path, a glob or a list of them, relative to the config; may hold {date}."""
    database: Text | None = Field(default=None, repr=False)
    """In the place of `files`: sqlite:///path, postgresql://… or a SQLAlchemy URL; may hold ${NAME}."""
    query: Text | None = None
    """One select statement; may hold {date}."""
    days: Annotated[int, Field(ge=1, le=3660)] = 1
    """Read this many days of {date}, ending on the report's date."""
    format: Annotated[Format, BeforeValidator(suffix_format, json_schema_input_type=str)] | None = None
    encoding: Annotated[str, AfterValidator(_encoding)] = "utf-8"
    delimiter: Delimiter | None = None
    sheet: Text | None = None
    header_row: Annotated[int | Literal["none"], BeforeValidator(_header_row)] | None = None

    @property
    def dated(self) -> bool:
        return any("{date" in path for path in self.files) or bool(dates.PLACEHOLDER.search(self.query or ""))

    @property
    def place(self) -> dict[str, Any]:
        """The keys that say where its rows are."""
        return {key: getattr(self, key) for key in PLACE_KEYS}

    @property
    def has_place(self) -> bool:
        return any(self.place.values())

    def without(self, *keys: str) -> Self:
        """As if these had not been written."""
        return self.model_construct(**{key: getattr(self, key) for key in self.model_fields_set - set(keys)})


class TruthColumns(Section):
    id: Text | None = None
    actual: Text | None = None


class CheckColumns(TruthColumns):
    predicted: Text | None = None


class AnswerColumns(CheckColumns):
    confidence: Text | None = None
    """The score of the predicted class."""
    scores: fields.PlainOrMapping[Text, fields.ByClass[Text]] | None = None
    """A pattern such as "p_{class}", a mapping by class, a list column, or the positive class's column."""


class Columns(AnswerColumns):
    count: Text | None = None
    """The row stands for this many items."""
    weight: Text | None = None
    group: Text | None = None
    """Items that share it, such as one customer's, are not independent."""
    time: Text | None = None
    """A date or a timestamp."""
    amount: Text | None = None
    """What an item is worth, for `review`."""
    model: Text | None = None
    """One long table holds several models, and this column names each row's."""
    example: Text | None = None
    """Shown with mistakes. No row's content reaches any output unless this is named."""


class Answers(Reading):
    abstain: Cells = ()
    """Predictions that mean "no answer". An empty prediction always does."""
    extract: Extract | None = None
    """`label` takes the one class that each answer names; a regular expression takes its first group."""
    unlisted: Literal["error", "abstain"] = "error"
    min_confidence: fields.PlainOrMapping[Number, fields.ByClass[Number]] | None = None
    """Below this, a prediction counts as no answer."""
    threshold: fields.PlainOrMapping[Number, fields.ByClass[Number]] | None = None
    """At or above this score, `positive` of two classes is predicted; with `multi_label`, any class."""
    separator: Separator | None = None
    """With `multi_label`, what stands between the labels in a cell: | by default."""
    repeated: Literal["error", "last"] = "error"


class Predictions(Answers):
    columns: Columns = Field(default_factory=Columns)
    no_truth: Cells = ()
    """Values of `actual` that mean "not known". An empty cell always does."""
    unlabelled: Literal["auto", "leave_out", "estimate"] = "auto"
    """Whether items with no truth are left out, or estimated from the labelled ones with the same answer."""
    match: Literal["id", "position"] | None = None
    """How the rows of several models are paired."""

    @property
    def by_model(self) -> bool:
        """Whether each model has its own files or query, under its name."""
        return any(MODEL in text for text in (*self.files, self.query or ""))


class Truth(Reading):
    columns: TruthColumns = Field(default_factory=TruthColumns)
    match: Literal["id", "position"] = "id"
    unmatched: Literal["no_answer", "ignore"] | None = None
    """What an id with truth but no prediction means."""
    default: Label | None = None
    """The truth of ids that these files lack."""
    no_truth: Cells = ()
    """Values of `actual` that mean "not known". An empty cell always does."""
    repeated: Literal["error", "last", "majority"] = "error"
    """Rows that share an id: refuse them, let the last revise the others, or take their vote."""
    separator: Separator | None = None
    """With `multi_label`, what stands between the labels in a cell: that of `predictions` by default."""


class Matrix(Reading):
    rows: Literal["actual", "predicted"]
    labels: Literal["both", "header", "none"] = "both"
    """Where the labels are: on both axes, in the header alone, or nowhere."""
    abstain: Texts = ()
    """Names of the no-answer row or column, beside "no answer" itself."""


class NameColumns(Section):
    label: Text | None = None
    name: Text | None = None
    parent: Text | None = None


class ClassFile(Reading):
    columns: NameColumns = Field(default_factory=NameColumns)
    numbered_from: Count | None = None
    """The file holds only names; the first is that of the class with this number, and so on."""


class SpotCheck(Reading):
    columns: CheckColumns = Field(default_factory=CheckColumns)
    population: Annotated[dict[Cell, Count], Filled] | None = None
    """How many items got each answer, when there is no prediction file to count."""


class OtherAnswers(Answers):
    """A model that inherits the keys of `predictions`."""

    columns: AnswerColumns = Field(default_factory=AnswerColumns)
    match: Literal["id", "position"] = "id"

    @model_validator(mode="before")
    @classmethod
    def _null_ends_inheriting(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        nulls = [key for key in ("abstain", "unlisted", "encoding") if value.get(key, "") is None]
        return value | {key: Answers.model_fields[key].default for key in nulls}

    def inheriting(self, predictions: Predictions) -> Predictions:
        """The predictions' keys, with each that this section sets put in its place."""
        columns = {key: getattr(self.columns, key) for key in self.columns.model_fields_set}
        keys = {key: getattr(self, key) for key in self.model_fields_set & set(Answers.model_fields)}
        if self.columns.predicted:
            keys.setdefault("threshold", None)
        elif self.columns.scores or self.threshold is not None:
            columns["predicted"] = None
        if (self.files or self.query) and not self.dated:
            keys.setdefault("days", 1)
        if self.files:
            predictions = predictions.without("database", "query")
        elif self.has_place:
            predictions = predictions.without("files", *FILE_KEYS)
        keys["columns"] = predictions.columns.model_copy(update=columns)
        return predictions.model_copy(update=keys)


class Candidate(OtherAnswers):
    model: Label
    """Its name in the report."""


class Baseline(OtherAnswers):
    model: Text | None = None
    result: Text | None = None
    """A stored metrics.json."""
    history: StoredRun | None = None
    merge: Merge | None = None
    """Classes to take as one on both sides, such as {billing: [invoice, refund]}."""

    @property
    def stored(self) -> bool:
        return self.result is not None or self.history is not None

    def has_own_rows(self, predictions: Predictions) -> bool:
        """Whether its answers are on other rows than the predictions, and so must be joined to them."""
        if self.has_place and predictions.match:  # of several models, it is joined to all
            return True
        inherited = self.inheriting(predictions)
        return any(
            getattr(inherited, key) != getattr(predictions, key) for key in (*PLACE_KEYS, "sheet", "days")
        )
