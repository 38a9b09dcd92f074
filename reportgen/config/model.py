"""Every key of a config. docs/config.md describes them for users."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from reportgen.config import fields
from reportgen.config.corrections import Corrections
from reportgen.config.deliver import Destinations
from reportgen.config.fields import Amount, Filled, Label, Scalar, Section, Share, Text, Texts, listed
from reportgen.config.gate import Gate
from reportgen.config.origin import Origin
from reportgen.config.periods import History, Time
from reportgen.config.review import Review
from reportgen.config.slices import Slices
from reportgen.config.sources import Baseline, Candidate, ClassFile, Matrix, Predictions, SpotCheck, Truth

OutputFormat = Literal["html", "pdf", "json", "md", "xlsx", "junit"]
SectionName = Literal[
    "summary", "ranking", "review", "changes", "trends", "audit", "parents", "order", "mistakes", "slices",
    "examples", "classes", "thresholds", "scores", "mix", "costs", "record",
]  # fmt: skip
SECTIONS: tuple[SectionName, ...] = get_args(SectionName)
Color = Annotated[str, fields.matching(r"#([0-9a-fA-F]{3}){1,2}", 'a colour such as "#1f4e79"')]


def _noun(value: Any) -> Any:
    """One word is enough in a language without plurals."""
    if isinstance(value, str) and value.isascii():
        raise ValueError("give the singular and the plural, such as {one: ticket, many: tickets}")
    return {"one": value, "many": value} if isinstance(value, str) else value


def _class(value: Any) -> Any:
    return value if isinstance(value, dict) else {"label": value}


def _candidate(value: Any) -> Any:
    return value if isinstance(value, dict) else {"model": value}


def _no_files(value: Any) -> Any:
    return None if value == "none" else value


class Item(Section):
    one: Label
    many: Label
    measure: Label | None = None
    """The noun's measure word, in languages that have them."""


class Targets(Section):
    precision: Share | None = None
    recall: Share | None = None


class ClassSpec(Section):
    label: Label
    name: Label | None = None
    aliases: Texts = ()
    parent: Label | None = None
    """The family that it belongs to. The report then judges both levels."""
    targets: Targets = Field(default_factory=Targets)


ClassEntry = Annotated[ClassSpec, BeforeValidator(_class, json_schema_input_type=Scalar | ClassSpec)]


ModelEntry = Annotated[Candidate, BeforeValidator(_candidate, json_schema_input_type=Scalar | Candidate)]


class Mistake(Section):
    actual: Label
    predicted: Label
    cost: Amount


class Costs(Section):
    wrong: Amount
    no_answer: Amount | None = None
    """Defaults to by_hand: someone has to do what the model left."""
    by_hand: Amount | None = None
    """What one item costs a person. Defaults to no_answer."""
    unit: Label | None = None
    mistakes: tuple[Mistake, ...] = ()


class Engine(Section):
    kind: Literal["local", "dask"] = "local"
    address: Text | None = None


class Output(Section):
    dir: Text | None = None
    formats: Annotated[tuple[OutputFormat, ...], Filled, listed(OutputFormat)] = ("html", "pdf")
    page: Literal["A4", "Letter"] = "A4"
    archive: bool = False
    """Write PDF/A-3."""
    logo: Text | None = None
    color: Color | None = None
    font: Label | None = None
    note: Text | None = None
    """A few words from the author, on page one."""
    sections: Annotated[tuple[SectionName, ...], Filled, listed(SectionName)] = SECTIONS
    templates: Text | None = None
    """A folder of templates, each named after the section that it replaces."""


class Config(Section):
    name: Label
    title: Label | None = None
    model: Label | None = None
    language: str = "en"
    item: Annotated[Item, BeforeValidator(_noun, json_schema_input_type=str | Item)] | None = None
    predictions: Predictions | None = None
    models: tuple[ModelEntry, ...] | None = None
    """Several models to rank. Each inherits the keys of `predictions`."""
    rank_by: Label | None = None
    """A rate such as macro_f1 or fraud.recall, or cost, or review."""
    truth: Annotated[
        Truth | None, BeforeValidator(_no_files, json_schema_input_type=Truth | Literal["none"] | None)
    ] = None
    corrections: Corrections | None = None
    matrix: Matrix | None = None
    classes: fields.PlainOrMapping[tuple[ClassEntry, ...], ClassFile] | None = None
    multi_label: bool = False
    """An item has any number of labels, and each class is a yes-or-no question."""
    ordered: bool = False
    """`classes` runs from low to high."""
    positive: Label | None = None
    """The class that matters most; the report leads with it."""
    targets: Targets = Field(default_factory=Targets)
    interval_level: Annotated[fields.Number, Field(ge=0.5, le=0.9999)] = 0.95
    spot_check: SpotCheck | None = None
    baseline: Baseline | None = None
    gate: Gate | None = None
    history: History | None = None
    time: Time = Field(default_factory=Time)
    slices: Slices = ()
    class_mix: fields.ByClass[Share] | None = None
    costs: Costs | None = None
    review: Review | None = None
    engine: Engine = Field(default_factory=Engine)
    output: Output = Field(default_factory=Output)
    deliver: Destinations = ()
    """Who hears of each report, by mail or chat. It acts only with --send."""

    _origin: Origin = PrivateAttr(default_factory=Origin)
    _unlabelled: bool = PrivateAttr(False)

    @model_validator(mode="wrap")
    @classmethod
    def _note_no_truth(cls, value: Any, validate: Callable[[Any], "Config"]) -> "Config":
        if isinstance(value, dict) and value.get("models") is not None and value.get("predictions") is None:
            value = value | {"predictions": {}}  # there is then nothing to inherit
        config = validate(value)
        config._unlabelled |= isinstance(value, dict) and value.get("truth") == "none"
        return config

    @property
    def unlabelled(self) -> bool:
        """Whether it says `truth: none`."""
        return self._unlabelled

    @property
    def has_models(self) -> bool:
        """Whether there are several to rank."""
        source = self.predictions
        return self.models is not None or bool(source and (source.columns.model or source.by_model))

    @property
    def window(self) -> int | None:
        """How many periods of a time column the main figures cover; None for all."""
        return self.time.window or (1 if self.baseline and self.baseline.history else None)

    @property
    def origin(self) -> Origin:
        return self._origin

    @property
    def sources(
        self,
    ) -> dict[str, Predictions | Truth | Matrix | ClassFile | SpotCheck | Baseline | Corrections]:
        """The sections that name files, by key."""
        keys = ("predictions", "truth", "matrix", "classes", "spot_check", "baseline", "corrections")
        return {key: source for key in keys if hasattr(source := getattr(self, key), "files")}

    @property
    def nightly(self) -> bool:
        """Whether each date has its own report."""
        is_kept = self.history is not None or self.states("baseline.history")
        return is_kept or any(source.dated for source in (*self.sources.values(), *(self.models or ())))

    @property
    def joins(self) -> dict[str, str]:
        """The sections whose rows are joined to those of the predictions, each with its `match`."""
        joins: dict[str, str] = {"truth": self.truth.match} if self.truth else {}
        baseline, predictions = self.baseline, self.predictions
        if baseline and predictions and not baseline.stored and baseline.has_own_rows(predictions):
            joins["baseline"] = baseline.match
        return joins

    @property
    def idle_keys(self) -> list[tuple[str, str]]:
        """Each dotted key that is accepted but has no effect, with a code for the reason."""
        from reportgen.config.rules import idle_when  # the rules import this module

        return [(key, reason) for key, reason, holds in idle_when(self) if holds and self.states(key)]


def json_schema() -> dict[str, Any]:
    schema = Config.model_json_schema()
    del schema["required"]  # `name` defaults to the file's name
    return schema
