import shutil
import subprocess
from functools import cache

import pytest

from reportgen.errors import SetupError
from reportgen.render.pdf import load_weasyprint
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
def sample(tmp_path_factory):
    """The output folder of one of SAMPLES, built once."""

    @cache
    def built(name, formats, language="en"):
        folder = tmp_path_factory.mktemp("sample")
        return build(folder, SAMPLES[name](folder) | {"language": language}, formats.split(","))

    return built
