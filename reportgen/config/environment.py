"""${NAME} in an address, read from the environment when it is used, and the secrets that it may bring."""

import os
import re
from collections.abc import Iterator
from urllib.parse import quote, quote_plus, unquote

from reportgen.config.origin import Key, Origin
from reportgen.errors import HIDDEN, SECRET_PARAMETER, masked

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
PASSWORD = re.compile(r"(?s)://[^:/]*:(.*)@")  # it may hold any character, encoded or not
LONG = 6  # a shorter secret is hidden only where it is a whole word


def expanded(written: str, origin: Origin, key: Key) -> str:
    """With each ${NAME} replaced. Never keep the result in anything that is shown or stored."""
    if "${" in VARIABLE.sub("", written):
        raise origin.error(key, "write a variable as ${NAME}, with letters, digits and _ only.")
    for name in VARIABLE.findall(written):
        if not os.environ.get(name, "").strip():
            state = "empty" if name in os.environ else "not set"
            raise origin.error(key, f"the environment variable {name} is {state}. Set it for this run.")
    return _filled(written)


def _filled(written: str) -> str:
    """A variable in the place of a URL's password is percent-encoded, unless it already is."""
    start, end = password.span(1) if (password := PASSWORD.search(written)) else (0, 0)

    def value(variable: re.Match[str]) -> str:
        text = os.environ.get(variable[1], "").strip("\r\n")
        return quote(unquote(text), safe="") if start <= variable.start() < end else text

    return VARIABLE.sub(value, written).strip()


def without_secrets(message: str, written: str = "", *, all_secret: bool = False) -> str:
    """The message without the password and tokens of this address, or of any other URL in it.

    With `all_secret`, as for a webhook, every part after the scheme counts as a token.
    """
    secrets = {form for secret in _secrets(_filled(written), all_secret) for form in _forms(secret)}
    patterns = [
        re.escape(secret) if len(secret) >= LONG else rf"(?<!\w){re.escape(secret)}(?!\w)"
        for secret in sorted(filter(str.strip, secrets), key=len, reverse=True)
    ]
    return masked(re.sub("|".join(patterns), HIDDEN, message) if patterns else message)


def _secrets(address: str, all_secret: bool) -> Iterator[str]:
    """Also in pieces, since a parser may cut a secret at a mark that should have been encoded."""
    found = [*PASSWORD.findall(address), *(match[2] for match in SECRET_PARAMETER.finditer(unquote(address)))]
    found += [match[2] for match in SECRET_PARAMETER.finditer(address)]
    for secret in [address.split("://", 1)[-1], *found] if all_secret else found:
        yield from (secret, *re.split(r"""[@/:?#&=,;'"\[\]]""", secret))


def _forms(secret: str) -> set[str]:
    raw = unquote(secret)
    return {secret, raw, repr(raw)[1:-1], quote(raw, errors="replace"), quote_plus(raw, errors="replace")}
