"""What differs on Windows, as far as another system can show it."""

import datetime as dt
import sys

import pytest

from reportgen.config.dates import dated
from reportgen.errors import shell_word
from reportgen.settings import default_folder


class StrictDate(dt.date):
    """Refuses `%-d`, as Windows does."""

    def strftime(self, form):
        assert "%-" not in form.replace("%%", "")
        return super().strftime(form)


def test_a_date_without_leading_zeros_needs_no_help_from_the_system():
    assert dated("{date:%Y/%-m/%-d %d %%-d}/{date-1d:%-j}", StrictDate(2027, 1, 5)) == "2027/1/5 05 %-d/4"


@pytest.mark.parametrize(
    ("name", "on_windows"), [("aux", "_aux"), ("NUL.v2", "_NUL.v2"), ("com1", "_com1"), ("contracts",) * 2]
)
def test_a_report_is_not_written_to_a_device(monkeypatch, name, on_windows):
    for platform, folder in (("linux", name), ("win32", on_windows)):
        monkeypatch.setattr(sys, "platform", platform)
        assert default_folder(name).name == folder


@pytest.mark.parametrize(
    ("platform", "text", "typed"),
    [("linux", "a b.yaml", "'a b.yaml'"), ("win32", "a b.yaml", '"a b.yaml"'), ("win32", r"a\b", r"a\b")],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, platform, text, typed):
    monkeypatch.setattr(sys, "platform", platform)
    assert shell_word(text) == typed
