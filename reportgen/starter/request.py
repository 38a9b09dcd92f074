"""What `init` was asked for."""

import re
from dataclasses import dataclass
from pathlib import Path

from reportgen.errors import InputError
from reportgen.starter.databases import require_file


@dataclass(frozen=True)
class Request:
    """The command's arguments."""

    file: Path
    out: Path | None = None
    actual: str | None = None
    predicted: str | None = None
    truth: Path | None = None
    rows: str | None = None
    positive: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    more: tuple[Path, ...] = ()  # further files

    @property
    def files(self) -> tuple[Path, ...]:
        return self.file, *self.more

    @property
    def title(self) -> str:
        """The last name in the path that is no pattern, without its endings; of several, their folder's."""
        stems = (part.partition(".")[0] for part in reversed(self.file.parts[: -1 if self.more else None]))
        return next((stem for stem in stems if stem and not re.search(r"[*?{/]", stem)), "report")

    @property
    def config(self) -> Path:
        return self.out or Path(f"{self.title}.yaml")

    @property
    def reading(self) -> dict[str, str]:
        return {key: value for key, value in (("encoding", self.encoding), ("sheet", self.sheet)) if value}


def require_sense(request: Request) -> None:
    """Refuse flags that do not go together, and a config that may not be written."""
    for path in filter(None, (*request.files, request.truth)):
        require_file(path, request.out)
    out = request.config
    if out.exists():
        raise InputError(f"{out}: this file exists, and will not be replaced. Choose another `--out`.")
    if request.rows not in (None, "actual", "predicted"):
        raise InputError("--rows: write `actual` if each row is a true class, or else `predicted`.")
    if request.rows and (request.truth or request.actual or request.predicted):
        raise InputError(
            "--rows is for a matrix, which takes no --truth, --actual or --predicted. Remove one."
        )
    if request.truth and request.truth.resolve() in map(Path.resolve, request.files):
        raise InputError(
            "--truth names the prediction file itself. Remove it, or name the file of the truth."
        )
    for folder in (*request.files, request.truth):
        if folder and folder.is_dir() and out.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{out} would lie in {folder}, and be read as data. Choose an `--out` outside it."
            )
