import json
import re
import sys
from pathlib import Path

import pytest
from apprise import Apprise
from markdown_it import MarkdownIt

from reportgen.deliver.chat import inert
from reportgen.narrate.digest import digest
from reportgen.store.results import load_result
from tests.nights import BAD, counts
from tests.servers import held_port

LINK = "https://reports.example.org/a_b/{date}/report.html"
LIVE = ["@channel", "<!channel>", "@everyone", "<@U1>", "<@&12>", "*x*", "_x_", "<b>", "[a](b)", "<at>x</at>"]
LIVE += [
    "`x`",
    "~~x~~",
    "||x||",
    "&lt;",
    "# x",
    "> x",
    "- x",
    "1. x",
    ":smile:",
    "http://a.b",
    "\\n",
    "[a]: b",
]


def test_it_gives_the_decision_the_reasons_and_the_link(send, webhook):
    outcome = send(
        {"chat": f"json://{webhook.place}/hook", "link": LINK},
        found=BAD,
        gate={"min": {"accuracy": 0.9, "items": 5000}},
    )
    assert (outcome.code, outcome.out.splitlines()[-1]) == (1, "Sent chat on JSON.")
    [(_, post)], short = webhook.posts, digest(load_result(Path("output/job/2027-01-01")))
    assert (post["title"], post["type"]) == ("[FAILED] job, 1 January 2027", "failure")
    first, *middle, last = post["message"].splitlines()
    assert (first, last) == (short.headline.plain, LINK.format(date="2027-01-01"))
    assert all(said.plain in "".join(middle) for said in (short.why, *short.further))


@pytest.mark.parametrize("text", LIVE)
def test_markup_is_text_to_a_markdown_parser(text):
    assert text not in inert(text) or inert(text).startswith("\u2060")
    block, inline, _ = MarkdownIt().enable("strikethrough").parse(inert(text))
    assert (block.type, [(token.type, token.content) for token in inline.children]) == (
        "paragraph_open", [("text", inert(text))],
    )  # fmt: skip


def test_ordinary_text_is_left_as_it_is():
    plain = "“wet_parcel” (R&D): <0.1%, >99.9%, 3.5 points - 工单。"
    assert inert(plain) == plain


@pytest.mark.parametrize(
    ("url", "attribute"),
    [
        ("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ", "webhook_url"),
        (f"discord://{'1' * 24}/{'t' * 64}", "notify_url"),
        ("tgram://123456789:abcdefg_hijklmnop/12345", "notify_url"),
        ("mmosts://{place}/token1234", None),
        ("workflows://{place}/workflow1/signature1", None),
    ],
    ids=["Slack", "Discord", "Telegram", "Mattermost", "Teams"],
)
def test_no_service_gets_a_mention_or_markup(send, web_server, tls, trust, monkeypatch, url, attribute):
    """A service with a fixed host is pointed at the webhook on loopback."""
    trust("REQUESTS_CA_BUNDLE")
    url = url.format(place=(webhook := web_server(tls)).place)
    if attribute:
        monkeypatch.setattr(
            type(Apprise.instantiate(url)),
            attribute,
            f"https://{webhook.place}/bot" if "tgram" in url else f"https://{webhook.place}",
        )
    name, title = "@everyone *x* <!here>", "@channel <@U1> <i>y</i> [a](b)\n# z"
    found = counts(BAD).replace("cat", name)
    gate = {"classes": {name: {"recall": 0.9}}}
    outcome = send({"chat": url, "link": LINK}, found=found, title=title, gate=gate)
    assert outcome.code == 1, outcome.err
    [(_, post)] = webhook.posts
    sent = json.dumps(post, ensure_ascii=False)
    assert re.findall(r"@\w|\*x|<[!@]|</?i>|\]\(b|\\n#", sent) == []
    assert "everyone" in sent and "channel" in sent and LINK.format(date="2027-01-01") in sent
    assert "github" not in sent


def test_the_link_survives_a_services_limit(send, webhook, monkeypatch):
    url = f"json://{webhook.place}"
    monkeypatch.setattr(type(Apprise.instantiate(url)), "body_maxlen", 150)
    send({"chat": url, "link": LINK}, found=BAD)
    [(_, post)] = webhook.posts
    assert len(post["title"] + post["message"]) <= 150
    assert post["message"].endswith("…\n" + LINK.format(date="2027-01-01"))


def test_each_failure_has_its_cause_and_no_token(send, webhook, web_server, tls):
    with held_port() as absent, held_port(listening=True) as silent:
        causes = {
            f"json://{webhook.place}/gone/t0ken": "it answered 404 Not Found",
            f"jsons://{web_server(tls).place}/t0ken": "its certificate cannot be trusted",
            f"json://127.0.0.1:{absent}/t0ken": "it refused the connection",
            f"json://127.0.0.1:{silent}/t0ken?rto=0.2": "it gave no answer in time",
            f"jsons://{webhook.place}/t0ken?verify=no": "certificates are always verified",
            "nothing://t0ken": "apprise does not accept this URL",
        }
        outcome = send([{"chat": url} for url in (*causes, f"json://{webhook.place}/t0ken")])
    assert (outcome.code, len(webhook.posts)) == (3, 1)
    assert "t0ken" not in outcome.out + outcome.err
    for line, cause in zip(outcome.err.splitlines()[-7:-1], causes.values(), strict=True):
        assert cause in line


def test_a_missing_extra_is_named_and_mail_still_goes(project, send, inbox, webhook, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    for outcome in send([{"chat": f"json://{webhook.place}"}, inbox.to()]), project.run("check", "job.yaml"):
        assert outcome.code == 3 and "pip install '.[chat]'" in outcome.err
    assert len(inbox.mails) == 1
