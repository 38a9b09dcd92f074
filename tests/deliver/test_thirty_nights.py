"""A month of a scheduled job, from a PostgreSQL table with late labels to a mail server and a webhook."""

import datetime as dt
import random
import re
from pathlib import Path

from tests.nights import day
from tests.postgres import PASSWORD

FIRST, LAG, BAD, MISSING = dt.date(2027, 1, 1), 2, 17, 23
WHEN = ("always", "failed", "changed")
TEAMS = ("billing", "delivery", "technical")


def score(postgres, today):
    """Add that day's answers, and the labels that have arrived by then."""
    n = (today - FIRST).days + 1
    chance, rows = random.Random(n), []
    for team in TEAMS * 300 * (n != MISSING):
        is_wrong = chance.random() < (0.4 if (n, team) == (BAD, "billing") else 0.02)
        rows.append(f"{today} 12:00,{TEAMS[TEAMS.index(team) - is_wrong]},{team}\n")
    arrival = f"update nightly set actual = to_come where at::date = date '{today}' - {LAG}"
    postgres.run(f"copy nightly (at, predicted, to_come) from stdin csv; {arrival}", "".join(rows))


def told(heading):
    alarm, n = re.match(r"(?:\[(.*?)\] )?Router, (\d+) January 2027", heading).groups()
    return int(n), alarm


def test_the_right_messages_arrive_and_no_others(project, postgres, inbox, webhook, monkeypatch):
    postgres.run("create table nightly (at timestamp, predicted text, actual text, to_come text)")
    for name, url in {
        "WAREHOUSE": postgres.url,
        "SMTP": inbox.url,
        "CHAT": f"json://{webhook.place}",
    }.items():
        monkeypatch.setenv(f"{name}_URL", url)
    mail, link = {"from": "reports@example.org", "server": "${SMTP_URL}"}, "https://example.org/{date}/"
    config = {
        "title": "Router",
        "predictions": {
            "database": "${WAREHOUSE_URL}",
            "query": "select actual, predicted from nightly where at::date = '{date}'",
        },
        "time": {"lag": LAG},
        "history": {"path": "history.sqlite"},
        "baseline": {"history": "usual"},
        "gate": {"max_drop": 0.05},
        "deliver": [{"mail": mail | {"to": f"{when}@example.org"}, "when": when} for when in WHEN]
        + [{"chat": f"${{CHAT_URL}}/{when}", "when": when, "link": link} for when in WHEN],
    }
    project.write("job.yaml", config)
    codes = {}
    for n in range(1 - LAG, 31):  # the day that tonight's run judges
        score(postgres, today := FIRST + dt.timedelta(n - 1 + LAG))
        if n >= 1:
            formats = "pdf" if n == BAD else "json"
            codes[n] = project.run("build", "job.yaml", "--send", "--date", today, "--format", formats).code
    assert codes == dict.fromkeys(range(1, 31), 0) | {BAD: 1, MISSING: 2}

    alarms = {BAD: "FAILED", MISSING: "NO REPORT"}
    for when, nights in {"always": codes, "failed": alarms, "changed": [1, BAD, BAD + 1, MISSING]}.items():
        mails = [mail for mail in inbox.mails if mail["To"] == f"{when}@example.org"]
        posts = [post for path, post in webhook.posts if path == f"/{when}"]
        expected = [(n, alarms.get(n)) for n in nights]
        assert (
            [told(mail["Subject"]) for mail in mails] == [told(post["title"]) for post in posts] == expected
        )
        bad, missing = (list(nights).index(n) for n in alarms)
        [attached] = mails[bad].iter_attachments()
        assert attached.get_content() == Path("output/job", day(BAD), "report.pdf").read_bytes()
        assert "billing" in posts[bad]["message"] and posts[bad]["message"].endswith(f"/{day(BAD)}/")
        assert f"= '{day(MISSING)}'" in mails[missing].get_body("plain").get_content()
    assert len(inbox.mails) == len(webhook.posts) == 30 + 2 + 4
    said = [mail.get_body("plain").get_content() for mail in inbox.mails] + [str(webhook.posts)]
    assert PASSWORD.partition("@")[0] not in "".join(said)
