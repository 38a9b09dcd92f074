"""Drawing a spot check: predictions → strata → how many of each → a sheet and its record."""

import datetime as dt
import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reportgen import narrate
from reportgen.compute import allocation
from reportgen.compute.core import Core, stratum_sizes
from reportgen.config import Config
from reportgen.errors import InputError
from reportgen.ingest import Job, Progress, Strata, ingest
from reportgen.ingest.checks import reference
from reportgen.narrate.words import Words
from reportgen.render.sheet import Sheet, SheetRow, sheet_bytes
from reportgen.store.draws import DRAW_VERSION, find_draws, record_path
from reportgen.store.folder import write_new
from reportgen.store.results import as_json
from reportgen.tally import NO_ANSWER, Counted, Draw, DrawnStratum, Floats

MOST_ROWS = 1_000_000  # about what a worksheet holds


@dataclass(frozen=True)
class Request:
    out: Path
    per_class: int | None = None
    size: int | None = None
    margin: float | None = None
    seed: int = 0
    show: tuple[str, ...] = ()
    show_answer: bool = False
    extend: bool = False


@dataclass(frozen=True)
class Drawn:
    name: str | None  # None for no answer
    size: int
    checked: int
    drawn: int
    outlook: allocation.Outlook | None


def draw(config: Config, request: Request, date: dt.date, progress: Progress | None = None) -> list[Drawn]:
    """Write the sheet, unless a further round has nothing to settle."""
    _require_sense(config, request)
    config = config.model_copy(update={"truth": None, "baseline": None, "slices": ()})
    level = config.interval_level
    most = request.per_class or request.size or allocation.most_for_margin(request.margin or 1, level)
    strata = Strata(seed=request.seed, draw=most, show=request.show)
    counted = ingest(
        config, Job(date, find_draws=find_draws, draw=strata, extend=request.extend, progress=progress)
    )

    sizes, keys = stratum_sizes(counted), [*(info.key for info in counted.classes), NO_ANSWER]
    core = Core(counted, config) if request.extend else None
    checked = core.spot.checked if core and core.spot else np.zeros(len(sizes))
    pull = core.spot.pull(core.judgement) if core and core.spot else allocation.first_pull(sizes)
    candidates = counted.tally.tables["sample"]
    homes = counted.places(candidates["predicted"])
    room = np.bincount(homes, minlength=len(sizes)) * (pull > 0)
    wanted = _wanted(request, pull, sizes, checked, room, level)
    if wanted.sum() > MOST_ROWS:
        raise InputError(f"That is {wanted.sum():,.0f} items, more than a sheet holds. Ask for fewer.")
    chosen = [
        candidates.filter(homes == h).slice(0, int(n)).to_pylist() if n else [] for h, n in enumerate(wanted)
    ]

    if wanted.any():
        hashes = {row["predicted"]: row["hash"] for row in counted.tally.tables["strata"].to_pylist()}
        labels = [*(info.label for info in counted.classes), None]
        record = Draw(
            DRAW_VERSION, request.seed, date.isoformat(),
            tuple(
                DrawnStratum(labels[h], int(sizes[h]), f"{hashes[key]:016x}", tuple(row["id"] for row in chosen[h]))
                for h, key in enumerate(keys) if sizes[h]
            ),
        )  # fmt: skip
        sheet = sheet_bytes(
            _sheet(config, counted, request, chosen),
            request.out.suffix.lower(),
            Words(config.language, config.item),
            date,
        )
        write_new({request.out: sheet, record_path(request.out): as_json(record)})
    names, total = [*(info.name for info in counted.classes), None], checked + wanted
    return [
        Drawn(
            name,
            int(sizes[h]),
            int(checked[h]),
            int(wanted[h]),
            allocation.outlook(h, sizes, total, level) if name and total[h] else None,
        )
        for h, name in enumerate(names)
        if sizes[h]
    ]


def _wanted(
    request: Request, pull: Floats, sizes: Floats, checked: Floats, room: Floats, level: float
) -> Floats:
    if request.size:
        if request.size < (strata := np.count_nonzero(room)) and not request.extend:
            raise InputError(
                f"--size {request.size}: the model gave {strata:,} kinds of answer, and each needs a check. Raise it."
            )
        return allocation.spread(request.size, pull, checked + room, checked)
    if request.margin:
        needed = {size: allocation.for_margin(request.margin, size, level) for size in set(sizes[room > 0])}
        return np.clip(np.array([needed.get(size, 0) for size in sizes]) - checked, 0, room)
    return np.minimum(room, request.per_class or 0)


def _require_sense(config: Config, request: Request) -> None:
    narrate.require_language(config.language, config.origin.place(("language",)))
    efforts = [each for each in (request.per_class, request.size, request.margin) if each is not None]
    if len(efforts) != 1 or not 0 < efforts[0] <= MOST_ROWS:
        raise InputError(
            "Say how much to check with one of --per-class N, --size N or --margin 0.05, above 0."
        )
    if request.margin and not 0.001 <= request.margin < 0.5:
        raise InputError(
            f"--margin {request.margin:g}: write a half-width from 0.001 to 0.5, such as 0.05 for 5 points."
        )
    if request.out.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{request.out}: a sheet is .xlsx or .csv. Change the name's ending.")
    for path in (path for path in (request.out, record_path(request.out)) if path.exists()):
        raise InputError(
            f"{path}: this file exists and may hold someone's work. Choose another name for `--out`."
        )
    if not config.predictions or config.predictions.columns.count:
        raise config.origin.error(
            ("predictions",), "a draw needs prediction files with one row and one id per item."
        )
    if request.extend and not config.spot_check:
        raise config.origin.error(
            ("spot_check",), "--extend needs the sheets checked so far. Name them here."
        )


def _sheet(config: Config, counted: Counted, request: Request, chosen: list[list[dict[str, str]]]) -> Sheet:
    names = [*(info.name for info in counted.classes), ""]
    rows = [
        SheetRow(
            row["id"],
            reference(row["id"]),
            names[h],
            tuple(row[f"show:{n}"] for n in range(len(request.show))),
        )
        for h, stratum in enumerate(chosen)
        for row in stratum
    ]
    seen: set[str] = set()
    for row in rows:
        if row.id in seen:
            raise InputError(
                f"{counted.inputs[0].path}: the id {row.id!r} is there more than once. Give each item its own id."
            )
        seen.add(row.id)
    # Not by the draw's own rank, which would put the largest strata first.
    rows.sort(key=lambda row: hashlib.sha256(f"{request.seed}:{row.id}".encode()).digest())
    # Names are what a checker knows; without a list of classes they are the labels themselves.
    return Sheet(
        config.title or config.name, rows, request.show, request.show_answer, names[:-1], bool(config.classes)
    )
