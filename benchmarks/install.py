"""What each dependency costs, in megabytes and in import time: `python -m benchmarks.install`."""

import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
# What we import of each, where that is not its name.
MODULES = {
    "matplotlib": "matplotlib.figure",
    "pillow": "PIL.Image",
    "pyarrow": "pyarrow.compute",
    "pydantic": "pydantic.main",
    "python-calamine": "python_calamine",
    "pyyaml": "yaml",
    "rich": "rich.cells",
    "scipy": "scipy.special",
}


def installed_by(requirements, found=()):
    """The names of these packages and of all that they need."""
    found = set(found)
    for requirement in requirements:
        if (name := canonicalize_name(requirement.name)) not in found or requirement.extras:
            needs = [
                need
                for need in map(Requirement, metadata.requires(name) or ())
                if not need.marker
                or any(need.marker.evaluate({"extra": e}) for e in {"", *requirement.extras})
            ]
            found = installed_by(needs, found | {name})
    return found


def megabytes(names):
    paths = (file.locate() for name in names for file in metadata.files(name))
    return sum(path.stat().st_size for path in paths if path.exists()) / 1e6


def import_seconds(name):
    """The least of three. The others find numpy loaded."""
    first = "time" if name == "numpy" else "time, numpy"
    code = f"import {first}; t = time.time(); import {MODULES.get(name, name)}; print(time.time() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3))


def main():
    direct = list(map(Requirement, PROJECT["project"]["dependencies"]))
    plain = installed_by(direct)
    print(f"{megabytes(plain):.0f} MB in {len(plain)} packages. Each, with what only it needs:")
    for requirement in direct:
        own = plain - installed_by(other for other in direct if other is not requirement) | {requirement.name}
        print(f"  {requirement.name:16} {megabytes(own):6.1f} MB  {import_seconds(requirement.name):.2f} s")
    for extra, requirements in PROJECT["project"]["optional-dependencies"].items():
        if extra != "dev":
            print(
                f"  [{extra}] adds {megabytes(installed_by(map(Requirement, requirements)) - plain):.0f} MB"
            )


if __name__ == "__main__":
    main()
