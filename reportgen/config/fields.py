"""The kinds of value that config keys take."""

import ast
import inspect
import re
import sys
import unicodedata
from itertools import pairwise
from os import PathLike, fspath
from typing import Annotated, Any, TypeVar

import pydantic
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Discriminator, Field, Tag, model_validator
from pydantic_core import PydanticCustomError

from reportgen import limits


def tidy(text: str) -> str:
    """Text without what never counts: surrounding spaces and Unicode composition."""
    return unicodedata.normalize("NFC", text.strip().strip("\ufeff\u200b").strip())


def _typed(value: Any) -> Any:
    if isinstance(value, PathLike):
        return fspath(value)
    return value if value is None or isinstance(value, str | list | tuple | dict) else str(value)


def _filled(text: str) -> str:
    if not tidy(text):
        raise ValueError("this cannot be empty")
    return text


def _label(text: str) -> str:
    if len(text) > limits.LABEL_LENGTH:
        raise ValueError(f"this may have {limits.LABEL_LENGTH:,} characters at most; shorten it")
    return tidy(text)


def listed(entry: Any) -> BeforeValidator:
    """Lets one entry stand for a list of one."""

    def as_list(value: Any) -> Any:
        return [value] if isinstance(value, str | dict) or not hasattr(value, "__iter__") else list(value)

    return BeforeValidator(as_list, json_schema_input_type=entry | list[entry])


def matching(pattern: str, expected: str) -> AfterValidator:
    """Refuses text that does not fit the pattern, and says what is expected."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text!r} is not valid here; write {expected}")
        return text

    return AfterValidator(check)


Scalar = str | float | bool
Cell = Annotated[str, BeforeValidator(_typed, json_schema_input_type=Scalar)]
Text = Annotated[Cell, AfterValidator(_filled)]
Label = Annotated[Text, AfterValidator(_label)]
Texts = Annotated[tuple[Text, ...], listed(Scalar)]
Cells = Annotated[tuple[Cell, ...], listed(Scalar)]
Filled = Field(min_length=1)
Number = Annotated[float, Field(allow_inf_nan=False)]
Share = Annotated[Number, Field(ge=0, le=1)]
Amount = Annotated[Number, Field(ge=0, le=1e15)]
Count = Annotated[int, Field(ge=0, le=10**15)]

T = TypeVar("T")
M = TypeVar("M")
ByClass = Annotated[dict[Label, T], Filled]
# Tags start with a NUL so that messages can leave them out of the key's path.
ByShape = Discriminator(lambda value: "\0mapping" if isinstance(value, dict) else "\0plain")
PlainOrMapping = Annotated[Annotated[T, Tag("\0plain")] | Annotated[M, Tag("\0mapping")], ByShape]


def _describe(schema: dict[str, Any], section: type) -> None:
    """Each key by the string under it. Pydantic's option for this would read the source at every start."""
    for kind in reversed(section.__mro__[: section.__mro__.index(Section)]):
        module = ast.parse(inspect.getsource(sys.modules[kind.__module__]))
        bodies = {node.name: node.body for node in module.body if isinstance(node, ast.ClassDef)}
        for pair in pairwise(bodies.get(kind.__name__, ())):
            match pair:
                case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                    schema["properties"][key]["description"] = inspect.cleandoc(text)


class Section(pydantic.BaseModel):
    """A mapping of the config: frozen, and strict about its keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, json_schema_extra=_describe)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        fields = cls.model_fields
        for key in value:
            if key not in fields:
                raise PydanticCustomError("unknown_key", "unknown key", {"key": key, "keys": list(fields)})
        return {
            key: given for key, given in value.items() if given is not None or fields[key].default is None
        }

    def states(self, dotted: str) -> bool:
        """Whether a value was written for this key, such as "columns.id"."""
        key, _, rest = dotted.partition(".")
        value = getattr(self, key) if key in self.model_fields_set else None
        return isinstance(value, Section) and value.states(rest) if rest else value not in (None, ())
