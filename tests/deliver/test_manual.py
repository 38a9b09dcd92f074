"""docs/delivery.md works as it is written."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.conftest import ROOT
from tests.nights import dump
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
