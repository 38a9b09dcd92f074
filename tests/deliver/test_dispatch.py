"""What is sent and what is not, the exit codes, and the night with no report."""

from pathlib import Path

import pytest
import yaml

import reportgen
from reportgen import pipeline
from reportgen.config import load_config
from tests.nights import BAD, CONFIG, counts, day

WHEN = ("always", "failed", "changed")
MAIL = {"to": "lead@example.org", "from": "reports@example.org", "server": "smtp://127.0.0.1:1"}


def job(project, deliver, **keys):
    project.write(f"in/{day(1)}.csv", counts())
    project.write("job.yaml", CONFIG | {"output": {"formats": "json"}, "deliver": deliver} | keys)
    return "job.yaml", "--date", day(1)


def test_nothing_is_sent_without_the_flag(project, inbox, webhook):
    arguments = job(project, [inbox.to(), {"chat": f"json://{webhook.place}/t0ken", "when": "failed"}])
    assert "Nothing was sent" in project.run("build", *arguments).out
    assert project.run("check", *arguments).out.splitlines()[-2:] == [
        "  mail to lead@example.org (when: always)",
        "  chat on JSON (when: failed)",
    ]
    reportgen.build("job.yaml", date=day(1))
    assert project.run("build", "job.yaml", "--date", day(2)).code == 2
    ranged = project.run("build", "job.yaml", "--send", "--date", f"{day(1)}..{day(1)}")
    assert ranged.code == 2 and "range of dates" in ranged.err
    assert inbox.mails == webhook.posts == []


def test_an_unset_variable_matters_only_to_sending_and_to_check(project):
    arguments = job(project, {"chat": "${NO_SUCH_URL}", "when": "failed"})
    assert project.run("build", *arguments).code == 0
    for outcome, code in (
        (project.run("check", *arguments), 2),
        (project.run("build", *arguments, "--send"), 3),
    ):
        assert outcome.code == code and "NO_SUCH_URL is not set" in outcome.err


def test_the_flag_needs_a_destination(project):
    assert "--send needs a destination" in project.refuses(CONFIG, "--send")


def test_evaluate_takes_a_config_that_delivers_but_no_such_keyword(project):
    project.write(
        "job.yaml", {"predictions": {"files": "{date}.csv"}, "deliver": {"mail": MAIL, "when": "changed"}}
    )
    rows = {"actual": ["a", "b"], "predicted": ["a", "b"]}
    assert reportgen.evaluate(**rows, config="job.yaml").metrics["accuracy"] == 1
    with pytest.raises(reportgen.InputError, match="deliver"):
        reportgen.evaluate(**rows, deliver=[{"mail": MAIL}])


@pytest.mark.parametrize(
    ("deliver", "message"),
    [
        ("slack://t0ken/t0ken", "deliver[0]: this takes keys and values"),
        ([{"slack://t0ken": None}], "this takes keys and values"),
        ([{"mail": "smtp://t0ken"}], "deliver[0].mail: this takes keys and values"),
        ([{"when": "failed"}], "either `mail` or `chat`"),
        ([{"mail": MAIL, "chat": "slack://t0ken"}], "either `mail` or `chat`"),
        ([{"mail": MAIL, "when": "fail"}], "Did you mean 'failed'?"),
        ([{"mail": {"to": "a@example.org", "server": "smtp://t0ken"}}], "mail.from: this key is missing"),
        ([{"mail": MAIL | {"to": []}}], "nothing in it"),
        *(
            ([{"mail": MAIL | {"to": to}}], "is not a mail address")
            for to in ("lead", "a@", "a@example.org b@example.org", "a@example.org\nBcc: b@example.org", "<")
        ),
        ([{"mail": MAIL | {"from": "a@example.org, b@example.org"}}], "one sender"),
        *(
            ([{"mail": MAIL | {"server": url}}], "write it as smtp://")
            for url in (
                "t0ken:25",
                "http://t0ken:80",
                "smtp://",
                "smtps://me:t0ken/x@h",
                "smtps://t0ken@h",
                "smtp://h?tls=1",
            )
        ),
        ([{"mail": MAIL, "link": "javascript:t0ken"}], "a link starts with"),
        ([{"mail": MAIL, "link": "https://example.org/{day}"}], "the only placeholder"),
    ],
)
def test_check_names_a_mistake_and_no_secret(project, deliver, message):
    outcome = project.run("check", *job(project, deliver))
    assert outcome.code == 2 and message in outcome.err and "t0ken" not in outcome.err


def test_changed_is_refused_where_nothing_earlier_is_kept(project):
    config = {"predictions": {"files": "p.csv"}, "deliver": {"mail": MAIL, "when": "changed"}}
    assert "deliver[0].when: `changed` needs earlier reports" in project.refuses(config)


def test_no_secret_is_kept(send, inbox, webhook):
    inbox.url = inbox.url.replace("//", "//me:t0ken@")
    assert send([inbox.to(), {"chat": f"json://{webhook.place}/t0ken"}], formats="md").code == 0
    kept = [path.read_bytes() for path in (Path("history.sqlite"), *Path("output/job", day(1)).iterdir())]
    assert b"t0ken" not in b"".join(
        [*kept, inbox.envelopes[0].content, repr(load_config(Path("job.yaml"))).encode()]
    )


def test_a_failed_delivery_outranks_a_failed_gate_but_not_a_missing_report(send, inbox):
    deliver = [inbox.to("gone"), inbox.to()]
    outcome = send(deliver, "--quiet", found=BAD)
    assert (outcome.code, outcome.out) == (3, "")
    assert f"The report is in {Path('output/job', day(1))}, and its gate failed." in outcome.err
    assert not reportgen.load(f"output/job/{day(1)}").passed
    assert (send(deliver, n=2, found=None).code, len(inbox.mails)) == (2, 2)


def test_the_terminal_says_what_was_held_back(send, inbox):
    deliver = [inbox.to(when, when=when) for when in WHEN[1:]]
    send(deliver)
    assert send(deliver, n=2).out.splitlines()[-2:] == [
        "Held back mail to failed@example.org: no gate failed.",
        "Held back mail to changed@example.org: nothing has changed.",
    ]


def test_everyone_hears_of_a_missing_night_with_its_cause_and_no_dead_link(send, inbox):
    deliver = [inbox.to(when, when=when, link="https://example.org/{date}") for when in WHEN]
    assert send(deliver, n=5, found=None, time={"lag": 2}).code == 2
    assert len(inbox.mails) == 3
    for received in inbox.mails:
        body = received.get_body("plain").get_content()
        assert received["Subject"].startswith("[NO REPORT] job, 3 January 2027: ")
        assert "2027-01-03.csv" in body and "https:" not in body


def test_a_crash_is_sent_too_without_its_secrets(send, inbox, monkeypatch):
    def crash(*arguments):
        raise KeyError("postgresql://me:" + "t0ken@host/db")

    monkeypatch.setattr(pipeline, "build", crash)
    assert send([inbox.to(when="failed")], language="zh").code == 3
    [received] = inbox.mails
    body = received.get_body("plain").get_content()
    assert received["Subject"].startswith("【无报告】") and "KeyError" in body and "t0ken" not in body


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("gaet: {}\n", "unknown key"),
        ("gate: {min: {accuracy: 0.9}\n", "not valid YAML"),
        ("language: klingon\n", "klingon"),
        ("time: {lag: soon}\n", "time.lag"),
        ("- {chat: x, when: sometimes}\n", "deliver[1].when"),
    ],
)
def test_a_config_with_a_mistake_still_tells_the_destinations_that_can_be_read(
    project, inbox, mistake, cause
):
    text = yaml.safe_dump(
        {"title": "Router", "predictions": {"files": "p.csv"}, "deliver": [inbox.to()]}, sort_keys=False
    )
    assert cause in project.refuses(text + mistake, "--send")
    [received] = inbox.mails
    assert received["Subject"].startswith("[NO REPORT] Router, ")
    assert cause in received.get_body("plain").get_content()


@pytest.mark.parametrize("override", ["deliver=null", "deliver=[{broken", "deliver.when=failed"])
def test_an_override_of_the_destinations_holds_on_such_a_night_too(project, inbox, override):
    project.refuses(CONFIG | {"gaet": 1, "deliver": [inbox.to()]}, "--send", "--set", override)
    assert inbox.mails == []
