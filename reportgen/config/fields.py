"""The kinds of value that config keys take."""

import unicodedata
from collections.abc import Callable
from os import PathLike, fspath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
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


def matching(test: Callable[[str], object], expected: str) -> AfterValidator:
    def check(text: str) -> str:
        if not test(text):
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


class Section(BaseModel):
    """A mapping of the config: frozen, and strict about its keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        fields = cls.model_fields
        for key in value:
            if key not in fields:
                raise PydanticCustomError("unknown_key", "unknown key", {"key": key, "keys": list(fields)})
        return {key: own for key, own in value.items() if own is not None or fields[key].default is None}
