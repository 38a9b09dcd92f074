import re
from html import unescape
from pathlib import Path
from urllib.parse import quote

import pytest

from reportgen.deliver import mail
from reportgen.narrate.digest import digest
from reportgen.store.results import load_result
from tests.nights import BAD, counts
from tests.servers import held_port

FOLDER = Path("output/job/2027-01-01")
TWO_CAUSES = {"min": {"accuracy": 0.9, "items": 5000}}
PASSWORD = "p@ss/w:rd%41"


def text(received, kind="plain"):
    return received.get_body(kind).get_content()


def through(url, inbox):
    return [{"mail": inbox.to()["mail"] | {"server": url}}]


def test_a_failed_night_says_what_page_one_says_and_carries_the_pdf(send, inbox):
    link = "https://reports.example.org/my router/{date}/report.html?a=1&b=2"
    outcome = send(
        [inbox.to(link=link)], found=BAD, formats="html,pdf", title="Router: ../EU", gate=TWO_CAUSES
    )
    assert (outcome.code, outcome.out.splitlines()[-1]) == (1, "Sent mail to lead@example.org.")
    [received], short = inbox.mails, digest(load_result(FOLDER))
    assert received["Subject"] == f"[FAILED] Router: ../EU, 1 January 2027: {short.headline}"
    assert received["Date"].datetime and received["Message-ID"].endswith("@example.org>")
    assert short.further and short.findings
    html = text(received, "html")
    shown = unescape(re.sub("<[^>]*>", "", html))
    for sentence in filter(
        None, (short.headline, short.why, *short.further, short.checks, *short.findings, short.basis)
    ):
        assert sentence.plain in text(received) and sentence.plain in shown
    assert all(
        f"- {name}: {verdict}" in text(received) and verdict in shown
        for name, verdict, *_ in short.grids[-1].rows
    )
    url = "https://reports.example.org/my%20router/2027-01-01/report.html?a=1&b=2"
    assert url in text(received).splitlines() and f'href="{url.replace("&", "&amp;")}"' in html
    assert html.count("://") == 1 and "<style" not in html
    [attached] = received.iter_attachments()
    assert (attached.get_filename(), attached.get_content_type()) == (
        "Router-EU-2027-01-01.pdf",
        "application/pdf",
    )
    assert attached.get_content() == (FOLDER / "report.pdf").read_bytes()


def test_it_speaks_of_no_marks_on_figures_that_it_leaves_out(send, inbox):
    send([inbox.to()], gate={"max_drop": 0.01})
    assert "are marked" in send([inbox.to()], n=2, found=BAD, gate={"max_drop": 0.01}).out
    assert "- cat: Failed" in text(inbox.mails[1])
    assert "marked" not in text(inbox.mails[1]) + text(inbox.mails[1], "html")


@pytest.mark.parametrize(
    ("formats", "names", "said"),
    [("html", ["job-2027-01-01.html"], "the HTML report"), ("json", [], "nothing")],
)
def test_without_a_pdf_it_attaches_what_there_is_and_says_so(send, inbox, formats, names, said):
    assert f"with {said} attached: this run wrote no PDF." in send([inbox.to()], formats=formats).out
    [received] = inbox.mails
    assert [part.get_filename() for part in received.iter_attachments()] == names
    assert ("is attached" in text(received)) == bool(names)
    assert received["Subject"].startswith("job, 1 January 2027: ")


def test_names_and_text_in_any_script_travel_as_ascii(send, inbox):
    to = ['"Müller, Jörg" <jm@bücher.example>', "王芳 <wang@example.org>, Ann B. Lee <ann@example.org>"]
    deliver = {"mail": {"to": to, "from": "报告 <reports@example.org>", "server": inbox.url}}
    assert send(deliver, found=BAD, language="zh", title="工单分流").code == 1
    [received], [envelope] = inbox.mails, inbox.envelopes
    assert envelope.content.isascii() and max(map(len, envelope.content.splitlines())) < 100
    assert envelope.rcpt_tos == ["jm@xn--bcher-kva.example", "wang@example.org", "ann@example.org"]
    assert [each.display_name for each in received["To"].addresses] == ["Müller, Jörg", "王芳", "Ann B. Lee"]
    assert (
        received["Subject"] == f"【未通过】工单分流（2027年1月1日）：{digest(load_result(FOLDER)).headline}"
    )


def test_a_mailbox_in_another_script_needs_a_server_that_takes_it(send, mail_server):
    able, unable = mail_server(enable_SMTPUTF8=True), mail_server(enable_SMTPUTF8=False)
    outcome = send([unable.to("jörg"), able.to("jörg")])
    assert (outcome.code, able.envelopes[0].rcpt_tos) == (3, ["jörg@example.org"])
    assert "SMTPUTF8" in outcome.err


@pytest.mark.parametrize("title", ["a\r\nBcc: x@example.org", "=?utf-8?q?a=0D=0ABcc:_x?=", "<b>a</b>\u2028b"])
def test_a_title_and_a_class_stay_text(send, inbox, title):
    send([inbox.to()], found=counts(BAD).replace("cat", "<img src=x>"), title=title, positive="<img src=x>")
    [received] = inbox.mails
    assert "Bcc" not in received and inbox.envelopes[0].rcpt_tos == ["lead@example.org"]
    assert " ".join(title.split()) in " ".join(received["Subject"].split())
    assert "<img src=x>" in text(received) and "&lt;img src=x&gt;" in text(received, "html")
    assert "<img" not in text(received, "html") and "<b>a" not in text(received, "html")


@pytest.mark.parametrize(("names", "went"), [(["gone", "lead"], "lead@example.org"), (["gone"], "nobody")])
def test_a_refused_recipient_is_reported(send, inbox, names, went):
    outcome = send([inbox.to(*names)])
    assert (outcome.code, len(inbox.mails)) == (3, len(names) - 1)
    assert f"refused gone@example.org (550 No such user). The mail went to {went}." in outcome.err


@pytest.mark.parametrize(
    ("scheme", "option", "password"),
    [("smtps", "ssl_context", PASSWORD), ("smtp+starttls", "tls_context", "pä5")],
)
def test_a_password_goes_only_to_a_server_that_is_trusted(
    send, mail_server, tls, trust, scheme, option, password
):
    inbox = mail_server(**{option: tls})
    deliver = through(f"{scheme}://me%40example.org:{quote(password, safe='')}@127.0.0.1:{inbox.port}", inbox)
    outcome = send(deliver)
    assert (outcome.code, inbox.logins, inbox.mails) == (3, [], [])
    assert "cannot be trusted" in outcome.err and "SSL_CERT_FILE" in outcome.err
    trust("SSL_CERT_FILE")
    assert (send(deliver).code, inbox.logins, len(inbox.mails)) == (0, [("me@example.org", password)], 1)


def test_a_certificate_for_another_name_is_refused(send, mail_server, tls, trust, authority):
    authority.issue_cert("mail.example.org").configure_cert(tls)
    trust("SSL_CERT_FILE")
    inbox = mail_server(ssl_context=tls)
    assert "mismatch" in send(through(f"smtps://127.0.0.1:{inbox.port}", inbox)).err


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [("smtp+starttls", "STARTTLS"), ("smtps", "no TLS"), ("smtp", "refused the user or the password (535)")],
)
def test_it_never_falls_back_and_never_shows_the_password(send, inbox, monkeypatch, scheme, cause):
    monkeypatch.setenv("SMTP_URL", f"{scheme}://me:wrong-horse@127.0.0.1:{inbox.port}")
    outcome = send(through("${SMTP_URL}", inbox))
    assert (outcome.code, inbox.mails, bool(inbox.logins)) == (3, [], scheme == "smtp")
    assert cause in outcome.err and "horse" not in outcome.out + outcome.err


@pytest.mark.parametrize(("listening", "cause"), [(True, "gave no answer"), (False, "refused")])
def test_a_silent_or_absent_server_does_not_stop_the_next(send, inbox, monkeypatch, listening, cause):
    monkeypatch.setattr(mail, "TIMEOUT_SECONDS", 1)
    with held_port(listening) as port:
        outcome = send([*through(f"smtp://127.0.0.1:{port}", inbox), inbox.to()])
    assert (outcome.code, len(inbox.mails)) == (3, 1) and cause in outcome.err


def test_each_scheme_has_its_port_and_a_password_never_crosses_a_network_in_the_clear():
    assert [mail.Server.at(f"{scheme}://mail.example.org").port for scheme in mail.PORTS] == [25, 587, 465]
    assert "horse" not in repr(mail.Server.at("smtp://me:horse@localhost"))
    with pytest.raises(ValueError, match="in the clear"):
        mail.Server.at("smtp://me:horse@mail.example.org")
