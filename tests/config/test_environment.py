import pytest

from reportgen.config.environment import expanded, without_secrets
from reportgen.config.origin import Origin
from reportgen.errors import InputError, quoted


def expand(written):
    return expanded(written, Origin(), ("predictions", "database"))


def test_a_variable_is_read_once_and_encoded_only_as_a_password(monkeypatch):
    monkeypatch.setenv("URL", "x://u:p%40@h/${OTHER}\n")
    monkeypatch.setenv("RAW", "p@ss/w%rd")
    monkeypatch.setenv("ENCODED", "p%40ss")
    assert expand("${URL}") == "x://u:p%40@h/${OTHER}"
    assert expand("x://u:${RAW}@h/${RAW}").startswith("x://u:p%40ss%2Fw%25rd@h/p@ss/")
    assert expand("x://u:${ENCODED}@h/$HOME") == "x://u:p%40ss@h/$HOME"


@pytest.mark.parametrize(
    ("written", "says"),
    [("${NO_SUCH}", "NO_SUCH is not set"), ("${BLANK}", "BLANK is empty"), ("${A:-b}", "as ..NAME")],
)
def test_a_variable_must_have_a_value(monkeypatch, written, says):
    monkeypatch.setenv("BLANK", "")
    with pytest.raises(InputError, match=f"predictions.database: .*{says}"):
        expand(written)


@pytest.mark.parametrize(
    ("address", "message", "left"),
    [
        ("x://u:hun%40ter2@h/d", "no hun@ter2 or hun%40ter2 at h", "no *** or *** at h"),
        ("x://u:hun@ter2@h/d", 'no host "ter2@h"', 'no host "***@h"'),
        ("x://h/d?password=hunter2&sslmode=require", "hunter2, require", "***, require"),
        ("x:///?odbc_connect=UID%3Du%3BPWD%3Dhunter2", "bad hunter2", "bad ***"),
        ("x://u:a@h/d", "a bad name", "*** bad name"),
        ("", "see y://u:p w@h/d?token=t0k&n=1 now", "see y://u:***@h/d?token=***&n=1 now"),
        ("x://h:5432/d", "x://h:5432/d is down", "x://h:5432/d is down"),
    ],
)
def test_secrets_are_taken_out_of_a_message(monkeypatch, address, message, left):
    monkeypatch.setenv("URL", address)
    assert without_secrets(message, "${URL}") == without_secrets(message, address) == left


def test_all_of_a_webhook_is_secret():
    assert without_secrets("404 for /T01/B02", "slack://T01/B02", all_secret=True) == "404 for /***"


def test_a_url_is_masked_before_it_is_cut_short():
    assert quoted(f"x://user:{'hunter2' * 20}@host") == "'x://user:***@host'"
