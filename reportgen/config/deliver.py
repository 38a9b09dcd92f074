"""The keys under `deliver`. Their values may be secrets, so no message and no repr shows one."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from reportgen.config.fields import Filled, Section, Text, Texts, listed

if TYPE_CHECKING:
    _Sender = Section
else:  # `from` is a keyword, which no class body can declare
    _Sender = create_model("_Sender", __base__=Section, **{"from": (Text, ...)})


def _keys(example: str) -> BeforeValidator:
    """The usual message would quote a URL that stands where keys belong."""

    def check(value: Any) -> Any:
        if not isinstance(value, dict) or any("://" in str(key) for key in value):
            raise ValueError(f"this takes keys and values, such as {example}")
        return value

    return BeforeValidator(check)


class Mail(_Sender):
    to: Annotated[Texts, Filled]
    server: Text = Field(repr=False)
    """smtp://, smtp+starttls:// or smtps://, then user:password@host:port."""

    @property
    def sender(self) -> str:
        return getattr(self, "from")


class Destination(Section):
    mail: Annotated[Mail, _keys('{to: …, from: …, server: "${SMTP_URL}"}')] | None = None
    chat: Text | None = Field(None, repr=False)
    """Any apprise URL."""
    when: Literal["always", "failed", "changed"] = "always"
    link: Text | None = Field(None, repr=False)
    """Where readers find the report. It may hold {date}."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.mail is None) == (self.chat is None):
            raise ValueError("a destination has either `mail` or `chat`; start each with its own `-`")
        return self


_Entry = Annotated[Destination, _keys('{chat: "${CHAT_URL}"}')]
Destinations = Annotated[tuple[_Entry, ...], listed(Destination)]
