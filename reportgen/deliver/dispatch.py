"""Who hears of a night, and what came of telling them. No destination's trouble reaches another."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from urllib.parse import quote

from reportgen.config import Config, dates
from reportgen.config.deliver import Destination
from reportgen.config.environment import expanded, without_secrets
from reportgen.config.origin import Key, Origin
from reportgen.deliver.message import Message, Undelivered
from reportgen.errors import InputError, SetupError

if TYPE_CHECKING:
    from reportgen.deliver.chat import Chat
    from reportgen.deliver.mail import Mailer

HELD = {"failed": "no gate failed", "changed": "nothing has changed"}


@dataclass(frozen=True)
class Receipt:
    text: str
    failed: bool = False


def check(config: Config, date: dt.date) -> list[str]:
    """Each destination in words; or else an error that lists all that is wrong. Nothing is contacted."""
    names, errors = [], []
    for n, destination in enumerate(config.deliver):
        try:
            channel, _ = _opened(destination, config.origin, ("deliver", n), date)
            names.append(f"  {channel.name} (when: {destination.when})")
        except (InputError, SetupError) as error:
            errors.append(error)
    if errors:
        kind = InputError if any(isinstance(error, InputError) for error in errors) else SetupError
        raise kind("\n".join(map(str, errors)))
    return names


def send(config: Config, message: Message) -> Iterator[Receipt]:
    """One receipt for each destination. One that is not due is checked too, so it works when it is."""
    for n, destination in enumerate(config.deliver):
        key, server = ("deliver", n), destination.mail.server if destination.mail else ""
        try:
            receipt = Receipt(_sent(destination, config.origin, key, message))
        except (InputError, SetupError) as error:
            receipt = Receipt(str(error), failed=True)
        except Undelivered as error:
            receipt = Receipt(f"{config.origin.place(key)}: {without_secrets(str(error), server)}", True)
        except Exception as error:  # with no traceback, since a library's may quote the address
            cause = without_secrets(str(error), server or destination.chat or "", all_secret=True)
            receipt = Receipt(
                f"{config.origin.place(key)}: not sent ({type(error).__name__}: {cause}).", True
            )
        yield receipt


def _sent(destination: Destination, origin: Origin, key: Key, message: Message) -> str:
    channel, link = _opened(destination, origin, key, message.date)
    is_due = {"always": True, "failed": message.alarm, "changed": message.news or message.cause}
    if not is_due[destination.when]:
        return f"Held back {channel.name}: {HELD[destination.when]}."
    news = message.news if destination.when == "changed" else ()
    channel.send(replace(message, news=news, link="" if message.cause else link))
    if message.cause:
        return f"Sent {channel.name}: there is no report."
    if destination.mail and not (message.attachment and message.attachment.suffix == ".pdf"):
        attached = "the HTML report" if message.attachment else "nothing"
        return f"Sent {channel.name}, with {attached} attached: this run wrote no PDF."
    return f"Sent {channel.name}."


def _opened(destination: Destination, origin: Origin, key: Key, date: dt.date) -> tuple["Mailer | Chat", str]:
    """The way there and the link, from the config and the environment."""
    link = _link(destination.link, origin, (*key, "link"), date) if destination.link else ""
    if destination.mail:
        from reportgen.deliver.mail import Mailer

        return Mailer(destination.mail, origin, (*key, "mail")), link
    from reportgen.deliver.chat import Chat

    return Chat(destination.chat or "", origin, (*key, "chat")), link


def _link(written: str, origin: Origin, key: Key, date: dt.date) -> str:
    link = dates.dated(expanded(written, origin, key), date)
    if re.search("[{}]", link):
        raise origin.error(
            key, "the only placeholder here is the date: {date}, {date-1d} or {date:%Y/%m/%d}."
        )
    if not re.match(r"(?i)(https?|file|smb)://\S", link):
        raise origin.error(key, "a link starts with https://, http://, file:// or smb://.")
    return quote(link, safe="%/:?#[]@!$&+,;=")  # what is left out could end the link in a chat
