import shutil
import subprocess

import pytest

from reportgen.errors import SetupError
from reportgen.typesetter import load_weasyprint
from tests.render.browser import browser, open_report, visit  # noqa: F401 - fixtures
from tests.render.samples import SAMPLES, build


@pytest.fixture(scope="session")
def pango():
    try:
        load_weasyprint()
    except SetupError:
        pytest.skip("Pango is not installed")


@pytest.fixture(scope="session")
def require_fonts(pango):
    def require(*languages):
        for language in languages:
            if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])):
                pytest.skip(f"no font for '{language}' is installed")

    return require


@pytest.fixture(scope="session")
def sample(once):
    """The output folder of one of SAMPLES."""

    def built(name, formats, language="en"):
        def count(folder):
            build(folder, SAMPLES[name](folder) | {"language": language}, ["json"])

        return once(f"sample {name} {language}", count, formats)

    return built
