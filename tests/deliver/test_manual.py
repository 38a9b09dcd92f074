"""docs/delivery.md works as it is written."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.conftest import ROOT
from tests.nights import dump
from tests.servers import held_port
from tests.test_interface_docs import blocks

DATA = Path("configs/data")


def test_a_newcomer_gets_a_mail_from_the_table_that_the_script_makes(project, inbox, monkeypatch):
    DATA.mkdir(parents=True)
    subprocess.run([sys.executable, shutil.copy(ROOT / DATA / "make_warehouse.py", DATA)], check=True)
    assert dump(DATA / "warehouse.sqlite") == dump(ROOT / DATA / "warehouse.sqlite")
    project.write("job.yaml", blocks("delivery.md", "yaml")[0])
    monkeypatch.setenv("SMTP_URL", inbox.url)
    check, build = (
        line.split("#")[0].split()[1:] for line in blocks("delivery.md", "sh")[0].splitlines()[1:]
    )
    assert (project.run(*check).code, inbox.mails) == (0, [])
    assert project.run(*build, "--format", "json").code == 1
    [received] = inbox.mails
    assert received["Subject"].startswith("[FAILED] Ticket routing, 28 February 2026: ")


def test_news_that_did_not_go_is_sent_again_after_a_later_night(project, inbox, monkeypatch):
    DATA.mkdir(parents=True)
    shutil.copy(ROOT / DATA / "warehouse.sqlite", DATA)
    project.write("job.yaml", blocks("delivery.md", "yaml")[0].replace("when: failed", "when: changed"))
    *command, _ = blocks("delivery.md", "sh")[1].split("#")[0].split()[1:]

    def night(date, server):
        monkeypatch.setenv("SMTP_URL", server)
        return project.run(*command, date, "--format", "json")

    with held_port() as port:
        down = f"smtp://127.0.0.1:{port}"
        night("2026-02-28", down)
        turned = night("2026-03-01", down)
    assert (turned.code, night("2026-03-02", inbox.url).code, inbox.mails) == (3, 1, [])
    assert "run this command with --date 2026-03-01." in turned.err
    night("2026-03-01", inbox.url)
    [received] = inbox.mails
    assert received["Subject"].startswith("[FAILED] Ticket routing, 27 February 2026: ")
