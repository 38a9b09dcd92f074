"""A message for a chat, and its way there through apprise."""

import logging
import re
from http.client import responses

from reportgen.config.environment import expanded
from reportgen.config.origin import Key, Origin
from reportgen.deliver.message import Message, Undelivered
from reportgen.errors import SetupError
from reportgen.narrate.text import printable
from reportgen.render.markdown import LIVE, WORD_JOINER

TIMEOUT_SECONDS = 60  # in all; apprise gives each step 4, unless the URL sets `cto` or `rto`
# Services differ in their escapes, and some render what apprise calls plain text. So nothing is escaped:
# a mark that works only beside another is parted from it, and one that works alone gives way to its like.
JOINTS = re.compile(
    r"(?<=[<\\])(?=[^\d\s])|(?<=[@|])(?=[&|])|(?<=\])(?=[(\[:])|(?<=&)(?=#|\w+;)|^(?=[-+>#=/]|\d+[.)] )"
)
EMPHASIS = re.compile(r"[*`~]|(?<![^\W_])_|_(?![^\W_])")  # an underscore within a word is no markup
LIKES = {"*": "∗", "`": "ˋ", "~": "∼", "_": "＿"}
# apprise's log holds the URL, so none of it is shown. These are looked for in it instead.
CAUSES = {
    "CERTIFICATE_VERIFY_FAILED": "its certificate cannot be trusted. For a private authority, set "
    "REQUESTS_CA_BUNDLE.",
    "SSLError": "no TLS connection could be made.",
    "timed out": "it gave no answer in time.",
    "NameResolutionError": "its host name is not known.",
    "ProxyError": "the proxy could not be reached.",
    "refused": "it refused the connection.",
    "Connection": "the connection failed.",
}


def inert(text: object) -> str:
    """Text that no chat takes for a mention, a link or markup."""
    parted = JOINTS.sub(WORD_JOINER, LIVE.sub(WORD_JOINER, printable(str(text))))
    return EMPHASIS.sub(lambda mark: LIKES[mark[0]], parted)


class Chat:
    """One `chat` destination, whose URL apprise accepts."""

    def __init__(self, url: str, origin: Origin, key: Key) -> None:
        try:
            import apprise
        except ImportError:
            advice = "Install the extra from the checkout: pip install '.[chat]'"
            raise SetupError(f"{origin.place(key)}: chat needs apprise. {advice}") from None
        asset = apprise.AppriseAsset(
            app_id="reportgen", app_desc="reportgen", app_url="", image_url_mask="", image_url_logo=""
        )
        if not (service := apprise.Apprise.instantiate(expanded(url, origin, key), asset)):
            advice = "Give the service's own webhook URL, or one such as slack://, mmosts:// or jsons://."
            raise origin.error(key, f"apprise does not accept this URL. {advice}")
        if not service.verify_certificate:
            advice = "Remove `verify` from the URL; for a private authority, set REQUESTS_CA_BUNDLE."
            raise origin.error(key, f"certificates are always verified. {advice}")
        self.service, self.name = service, f"chat on {service.service_name}"

    def send(self, message: Message) -> None:
        from apprise import Apprise, LogCapture, NotifyFormat, NotifyType

        form = self.service.resolve_format(NotifyFormat.TEXT)
        form = form if form == NotifyFormat.MARKDOWN else NotifyFormat.TEXT
        title = inert(message.heading)
        body = _body(message, form == NotifyFormat.MARKDOWN, self.service.body_maxlen - len(title) - 10)
        kind = NotifyType.FAILURE if message.alarm else NotifyType.INFO
        with LogCapture(level=logging.DEBUG, fmt="%(message)s") as log:
            if not (result := Apprise(self.service).notify(body, title, kind, form, timeout=TIMEOUT_SECONDS)):
                cause = _cause("timed out" if result.timeout_count else log.getvalue())
                raise Undelivered(f"{self.name} was not sent: {cause}")


def _body(message: Message, is_markdown: bool, room: int) -> str:
    """The decision, as many of the reasons as the service has room for, and the link."""
    gap, link = "\n\n" if is_markdown else "\n", message.link
    if link and is_markdown:
        link = f"[{message.words('deliver.open')}]({link})"
    lines = [*map(inert, filter(None, (message.headline, message.why)))]
    lines += [f"• {inert(reason)}" for reason in (*message.news, *message.failures)]
    lines += map(inert, message.cause)
    text, room = gap.join(lines), room - len(gap + link)
    return gap.join(filter(None, [text if len(text) <= room else text[: max(room - 1, 0)] + "…", link]))


def _cause(log: str) -> str:
    trouble = "\n".join(line for line in log.splitlines() if "payload" not in line.lower())  # users' text
    if status := re.search(r"\berror=(\d{3})\b", trouble):
        advice = " Check the URL." * (status[1] in ("401", "403", "404"))
        return f"it answered {status[1]} {responses.get(int(status[1]), 'Error')}.{advice}"
    unknown = "apprise reports a failure. Its own command says more: apprise -vv -b test URL"
    return next((cause for sign, cause in CAUSES.items() if sign in trouble), unknown)
