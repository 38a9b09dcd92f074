"""The examples in configs/, and fixtures that build a report once for all tests, in whichever worker."""

import os
import re
import shutil
from pathlib import Path

import pytest
import yaml
from filelock import FileLock

import reportgen

CONFIGS = Path(__file__).parent.parent / "configs"
EXAMPLES = sorted(path.stem for path in CONFIGS.glob("*.yaml"))


def days(path):
    """The nights to replay, if the example reads a file a night; otherwise one fixed day."""
    files = str(yaml.safe_load(path.read_bytes()).get("predictions", {}).get("files"))
    if "{date}" not in files:
        return ["2026-03-02"]
    nights = path.parent.glob(files.replace("{date}", "*"))
    return sorted({re.findall(r"\d{4}-\d\d-\d\d", night.as_posix())[-1] for night in nights})


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """The folder out/ that `count(folder)` fills, drawn in these formats. It is for reading only."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def drawn(key, count, formats):
        folder = root / f"once {key}"
        with FileLock(root / f"once {key}.lock"):
            if not (folder / "out").exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                count(folder)
            if not (folder / formats).exists():
                reportgen.load(folder / "out").save(folder / formats, [formats])
        return folder / formats

    return drawn


@pytest.fixture(scope="session")
def example(once):
    """The output folder of one of EXAMPLES, such as example("router", "pdf")."""

    def built(name, formats):
        def count(folder):
            path = shutil.copytree(CONFIGS, folder / "configs") / f"{name}.yaml"
            for day in days(path):
                reportgen.build(path, out=folder / "out", formats=["json"], date=day)

        return once(f"example {name}", count, formats)

    return built
