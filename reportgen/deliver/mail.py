"""A message as mail, and its way to an SMTP server."""

import base64
import ipaddress
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email import errors, policy, utils
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from urllib.parse import unquote, urlsplit

import jinja2

from reportgen.config.deliver import Mail
from reportgen.config.environment import expanded
from reportgen.config.origin import Key, Origin
from reportgen.deliver.message import Message, Undelivered
from reportgen.errors import quoted
from reportgen.render import palette
from reportgen.render.pages import FOLDER

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
TIMEOUT_SECONDS = 20  # for each step
URL_FORM = (
    "write it as smtp://, smtp+starttls:// or smtps://, and then user:password@host:port, with the user and "
    "the password percent-encoded. Only the host is needed."
)
# Headers go out as they are set: folding them again would decode, and then obey, what a title holds.
POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
TYPES = {".pdf": ("application", "pdf"), ".html": ("text", "html")}


@dataclass(frozen=True)
class Server:
    scheme: str
    host: str
    port: int
    user: str = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def at(cls, url: str) -> "Server":
        """A ValueError says what is wrong, and quotes none of the URL."""
        try:
            parts = urlsplit(url)
            host, port = parts.hostname or "", parts.port or PORTS[parts.scheme]
            host.encode("idna")
        except (ValueError, KeyError):
            raise ValueError(URL_FORM) from None
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        has_more = parts.path.strip("/") or parts.query or parts.fragment or " " in host
        if parts.scheme not in PORTS or not host or has_more or bool(user) != bool(password):
            raise ValueError(URL_FORM)
        if password and parts.scheme == "smtp" and not _is_this_machine(host):
            raise ValueError(
                "smtp:// would send the password in the clear. Use smtp+starttls:// or smtps://."
            )
        return cls(parts.scheme, host, port, user, password)

    def send(self, mail: EmailMessage, sender: str, to: list[str]) -> dict[str, tuple[int, bytes]]:
        """The recipients that it refused, each with its reply."""
        tls = ssl.create_default_context()
        if self.scheme == "smtps":
            smtp: smtplib.SMTP = smtplib.SMTP_SSL(self.host, self.port, timeout=TIMEOUT_SECONDS, context=tls)
        else:
            smtp = smtplib.SMTP(self.host, self.port, timeout=TIMEOUT_SECONDS)
        with closing(smtp):
            if self.scheme == "smtp+starttls":
                smtp.starttls(context=tls)
            if self.user:
                self._log_in(smtp)
            try:
                refused = smtp.send_message(mail, sender, to)
            except smtplib.SMTPRecipientsRefused as error:
                return {address: error.recipients.get(address, (421, b"not tried")) for address in to}
            with suppress(OSError):  # the mail is accepted by now
                smtp.quit()
        return refused

    def _log_in(self, smtp: smtplib.SMTP) -> None:
        if (plain := f"\0{self.user}\0{self.password}").isascii():
            smtp.login(self.user, self.password)
            return
        smtp.ehlo_or_helo_if_needed()  # smtplib's own login takes only ASCII
        code, reply = smtp.docmd("AUTH", f"PLAIN {base64.b64encode(plain.encode()).decode()}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Mailer:
    """One `mail` destination, whose values are sound."""

    def __init__(self, mail: Mail, origin: Origin, key: Key) -> None:
        to = [address for text in mail.to for address in _addresses(text, origin, (*key, "to"))]
        self.to = {address.addr_spec: address for address in to}
        self.sender, *others = _addresses(mail.sender, origin, (*key, "from"))
        if others:
            raise origin.error((*key, "from"), "mail has one sender. Keep one address.")
        try:
            self.server = Server.at(expanded(mail.server, origin, (*key, "server")))
        except ValueError as error:
            raise origin.error((*key, "server"), str(error)) from None
        self.name = f"mail to {', '.join(self.to)}"

    def send(self, message: Message) -> None:
        try:
            refused = self.server.send(self._composed(message), self.sender.addr_spec, list(self.to))
        except OSError as error:
            raise Undelivered(f"{self.name} was not sent: {_cause(error, self.server)}") from None
        if refused:
            replies = "; ".join(f"{address} ({_reply(*reply)})" for address, reply in refused.items())
            accepted = ", ".join(address for address in self.to if address not in refused) or "nobody"
            raise Undelivered(f"the mail server refused {replies}. The mail went to {accepted}.")

    def _composed(self, message: Message) -> EmailMessage:
        is_plain = message.subject.isascii() and "=?" not in message.subject
        headers = {
            "From": _as_header(self.sender),
            "To": ",\n ".join(map(_as_header, self.to.values())),
            "Subject": Header(
                message.subject, "ascii" if is_plain else "utf-8", header_name="Subject"
            ).encode(),
            "Date": utils.formatdate(localtime=True),
            "Message-ID": utils.make_msgid(domain=self.sender.domain),
            "Auto-Submitted": "auto-generated",  # no out-of-office replies
        }
        mail = EmailMessage(POLICY)
        for name, value in headers.items():
            mail.set_raw(name, value)
        mail.set_content(_filled("mail.txt", message))
        mail.add_alternative(_filled("mail.html", message), subtype="html")
        if file := message.attachment:
            kind, subtype = TYPES[file.suffix]
            name = message.file_stem + file.suffix
            mail.add_attachment(file.read_bytes(), maintype=kind, subtype=subtype, filename=name)
        return mail


def _filled(template: str, message: Message) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER), autoescape=jinja2.select_autoescape(), trim_blocks=True,
        lstrip_blocks=True,
    )  # fmt: skip
    return environment.get_template(template).render(vars(message), palette=palette)


def _addresses(written: str, origin: Origin, key: Key) -> list[Address]:
    """One or several, with commas; a domain in another script is put into ASCII."""
    text = expanded(written, origin, key)
    with suppress(Exception):  # the parser raises all kinds for what it cannot read
        header = policy.default.header_factory("to", text)
        harmless = (errors.NonASCIILocalPartDefect, errors.ObsoleteHeaderDefect)
        found = [
            Address(each.display_name, each.username, each.domain.encode("idna").decode())
            for each in header.addresses
        ]
        is_whole = all(each.username and each.domain for each in found)
        if found and is_whole and "\n" not in text and all(isinstance(d, harmless) for d in header.defects):
            return found
    form = 'lead@example.org or "Lee, Ann" <lead@example.org>'
    raise origin.error(key, f"{quoted(written)} is not a mail address. Write it as {form}.")


def _as_header(address: Address) -> str:
    is_ascii = address.addr_spec.isascii()
    return utils.formataddr((address.display_name, address.addr_spec)) if is_ascii else str(address)


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"[:300]


def _cause(error: OSError, server: Server) -> str:
    place = f"{server.host}:{server.port}"
    if isinstance(error, ssl.SSLCertVerificationError):
        advice = "For a private authority, set SSL_CERT_FILE."
        return f"the certificate of {place} cannot be trusted ({error.verify_message}). {advice}"
    if isinstance(error, ssl.SSLError):
        return f"no TLS with {place} ({error.reason}). That port may need smtp+starttls://."
    if isinstance(error, smtplib.SMTPAuthenticationError):  # its reply may quote what was sent
        return f"{place} refused the user or the password ({error.smtp_code})."
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{place} answered {_reply(error.smtp_code, error.smtp_error)}"
    if "timed out" in str(error):
        return (
            f"{place} gave no answer in {TIMEOUT_SECONDS} seconds. Check the port, and if it needs smtps://."
        )
    return f"{place}: {(error.strerror or str(error)).rstrip('.')}."
