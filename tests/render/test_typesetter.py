"""The second process that draws the program's PDF."""

import subprocess
import sys

import psutil
import pytest

from reportgen import typesetter
from reportgen.errors import SetupError

pytestmark = pytest.mark.usefixtures("pango")
JOB = typesetter.Job('<html lang="en"><title>a</title><p id="b" style="font-family: Noto Sans">b <b>c</b>')
PARENT = """
import sys
from reportgen import typesetter
with typesetter.second_process(True):
    typesetter.submit(typesetter.Job("<p>a"))()
    typesetter.submit(typesetter.Job("<p>a long job" * 100_000))
    print(flush=True)
    sys.stdin.read()
"""


def second_processes():
    children = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in children if typesetter.SERVE in child.cmdline()]


def test_it_gives_each_job_the_bytes_that_this_process_would_and_says_when_it_has_died(monkeypatch):
    expected = typesetter.typeset(JOB)
    monkeypatch.delitem(sys.modules, "weasyprint")
    with typesetter.second_process(True):
        typesetter.submit(JOB._replace(html="<p>one whose answer nobody reads"))
        with pytest.raises(RuntimeError, match="Invalid isoformat"):
            typesetter.submit(JOB._replace(date="never"))()
        assert typesetter.submit(JOB)() == expected
        (child,) = second_processes()
        child.kill()
        with pytest.raises(SetupError, match="ended early"):
            typesetter.submit(JOB)()
    assert not child.is_running()


def test_none_is_started_where_it_would_not_help(monkeypatch):
    with typesetter.second_process(True):
        assert second_processes() == []
    monkeypatch.delitem(sys.modules, "weasyprint")
    with typesetter.second_process(False):
        assert second_processes() == []


def test_it_ends_in_the_middle_of_a_job_when_its_parent_is_killed():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        parent.stdout.readline()
        assert len(psutil.Process(parent.pid).children()) == 1
        parent.kill()
        assert parent.communicate(timeout=20)[1] == b""  # which waits for all who hold its standard error
