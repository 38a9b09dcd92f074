"""Drawing a spot check: predictions → strata → how many of each → a sheet and its record."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reportgen import narrate
from reportgen.compute import allocation
from reportgen.compute.estimators.spot_check import further_pull
from reportgen.compute.estimators.stratified import Sample
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.matrix import Matrix
from reportgen.compute.settings import Settings
from reportgen.compute.stats.intervals import defined
from reportgen.config import Config
from reportgen.errors import InputError, quoted
from reportgen.ingest import Job, Progress, Strata, ingest
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.sources.queries import one_run
from reportgen.ingest.spot_check.choices import Choices
from reportgen.narrate.words import Words
from reportgen.render.sheet import Column, Sheet, sheet_bytes
from reportgen.result.values import as_json
from reportgen.store.draws import DRAW_VERSION, find_draws, record_path
from reportgen.store.folder import write_new
from reportgen.store.sheets import require_new_sheet
from reportgen.tally import NO_ANSWER, Counted, Draw, DrawnStratum, Floats

MOST_ROWS = 1_000_000  # about what a worksheet holds

# The drawn rows of each class as predicted, and then of no answer.
Chosen = list[list[dict[str, str]]]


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
class Outlook:
    """Half the widths that a class's intervals will have once the sheet is filled in."""

    precision_margin: float  # at worst
    recall_margin: float | None  # if the model is as the checks so far say, or else as assumed
    checks_for_recall: int | None  # set if that margin is vague: how many checks in all would mend it


@dataclass(frozen=True)
class Drawn:
    name: str | None  # None for no answer
    size: int
    checked: int
    drawn: int
    outlook: Outlook | None


def draw(config: Config, request: Request, date: dt.date, progress: Progress | None = None) -> list[Drawn]:
    """Write the sheet and its record, unless a further round has nothing to settle."""
    _require_sound_request(request)
    _require_sound_config(config, request)
    with one_run(config):
        return _draw(config, request, date, progress)


def _draw(config: Config, request: Request, date: dt.date, progress: Progress | None) -> list[Drawn]:
    unused = {"truth": None, "baseline": None, "slices": ()} | (
        {} if request.extend else {"corrections": None}
    )
    config = config.model_copy(update=unused)
    level, show = config.interval_level, tuple(dict.fromkeys(request.show))
    most = request.per_class or request.size or allocation.most_for_margin(request.margin or 1, level)
    strata = Strata(seed=request.seed, draw=most, show=show)
    job = Job(date, find_draws=find_draws, draw=strata, extend=request.extend, progress=progress)
    counted = ingest(config, job)

    so_far, candidates = Sample(Matrix.whole(counted)), counted.tally.sample.table()
    pull = allocation.first_pull(so_far.sizes)
    if request.extend:
        pull = further_pull(so_far, Evaluation(counted, Settings.of(config)).judgement.targets, level)
    homes = counted.places(candidates["predicted"])
    available = np.bincount(homes, minlength=len(pull))
    wanted = allocate(request, so_far, available.astype(np.float64), pull, level)
    if wanted.sum() > MOST_ROWS:
        raise InputError(f"That is {wanted.sum():,.0f} items, more than a sheet holds. Ask for fewer.")

    if wanted.any():
        # Within a stratum the candidates are in the order of the draw.
        by_stratum = np.split(np.argsort(homes, kind="stable"), np.cumsum(available)[:-1])
        chosen = [
            candidates.take(rows[: int(n)]).to_pylist() for rows, n in zip(by_stratum, wanted, strict=True)
        ]
        _require_own_ids(candidates["id"].to_pylist(), counted)
        sheet = _sheet(config, counted, request, show, chosen, date)
        content = sheet_bytes(sheet, request.out.suffix.lower(), Words(config.language, config.item), date)
        record = Draw(DRAW_VERSION, request.seed, date.isoformat(), tuple(_recorded(counted, chosen)))
        write_new({request.out: content, record_path(request.out): as_json(record)})
    return list(_described(counted, wanted, so_far, level))


def allocate(request: Request, so_far: Sample, available: Floats, pull: Floats, level: float) -> Floats:
    """How many to draw from each stratum. A further round has pull only where it can settle a verdict."""
    sizes, checked = so_far.sizes, so_far.checked
    room = available * (pull > 0)
    if request.size:
        if not checked.any() and request.size < (strata := np.count_nonzero(room)):
            raise InputError(
                f"--size {request.size}: the model gave {strata:,} kinds of answer, and each needs a check. "
                "Raise it."
            )
        return allocation.spread(request.size, pull, checked + room, checked)
    if request.margin:
        needed = {size: allocation.for_margin(request.margin, size, level) for size in set(sizes[room > 0])}
        return np.clip(np.array([needed.get(size, 0) for size in sizes]) - checked, 0, room)
    return np.minimum(room, request.per_class or 0)


def _require_sound_request(request: Request) -> None:
    efforts = {"--per-class": request.per_class, "--size": request.size, "--margin": request.margin}
    given = [(flag, amount) for flag, amount in efforts.items() if amount is not None]
    if len(given) != 1:
        raise InputError("Say how much to check with just one of --per-class N, --size N and --margin 0.05.")
    flag, amount = given[0]
    if flag == "--margin" and not 0.001 <= amount < 0.5:
        raise InputError(
            f"{flag} {amount:g}: write a half-width from 0.001 to 0.5, such as 0.05 for 5 points."
        )
    if not 0 < amount <= MOST_ROWS:
        raise InputError(f"{flag} {amount}: write a number of items from 1 to {MOST_ROWS:,}.")
    require_new_sheet(request.out, record_path(request.out))


def _require_sound_config(config: Config, request: Request) -> None:
    narrate.require_language(config.language, config.origin.place(("language",)))
    if not config.predictions:
        raise config.origin.error((), "a draw needs `predictions`: files with one row and one id per item.")
    if config.multi_label:
        message = "drawing by sets of labels is not supported. Label a random sample, and give it as `truth`."
        raise config.origin.error(("multi_label",), message)
    if config.has_models:
        raise config.origin.error((), "a draw goes by one model's answers, and there are several. Keep one.")
    for role in (role for role in ("count", "weight") if getattr(config.predictions.columns, role)):
        message = "a spot check needs one row per item, each counting once. Remove this key."
        raise config.origin.error(("predictions", "columns", role), message)
    if request.extend and not config.spot_check:
        raise config.origin.error(
            ("spot_check",), "--extend needs the sheets checked so far. Name them here."
        )


def _require_own_ids(ids: list[str], counted: Counted) -> None:
    """Only among the candidates, which is enough to notice ids that restart in each file."""
    item, times = Counter(ids).most_common(1)[0]
    if times > 1:
        files = [file.path for file in counted.inputs if file.role == "predictions"]
        raise InputError(
            f"{files[0]}{' and the other prediction files' * (len(files) > 1)}: the id {quoted(item)} is "
            "there more than once. Give each item its own id."
        )


def _sheet(
    config: Config, counted: Counted, request: Request, show: tuple[str, ...], chosen: Chosen, date: dt.date
) -> Sheet:
    offered = Choices(listed_classes(config.classes, config.origin, date, [])).offered()
    classes = [offered.get(info.key, info.label) for info in counted.classes]
    rows = [
        row | {"answer": answer}
        for answer, stratum in zip([*classes, NO_ANSWER], chosen, strict=True)
        for row in stratum
    ]
    # Not by the draw's own rank, which would put the largest strata first.
    rows.sort(key=lambda row: hashlib.sha256(f"{request.seed}:{row['id']}".encode()).digest())
    named = config.spot_check.columns if config.spot_check else None
    columns = [
        Column((named and named.id) or "id", [row["id"] for row in rows]),
        *(Column(name, [row[f"show:{n}"] for row in rows], is_copied=True) for n, name in enumerate(show)),
        *[Column("predicted", [row["answer"] for row in rows])] * request.show_answer,
    ]
    answer = (named and named.actual) or "actual"
    return Sheet(config.title or config.name, columns, answer, classes, closed=bool(offered))


def _recorded(counted: Counted, chosen: Chosen) -> Iterator[DrawnStratum]:
    strata = {row["predicted"]: row for row in counted.tally.strata.rows()}
    answers = [*((info.key, info.label) for info in counted.classes), (NO_ANSWER, None)]
    for (key, label), rows in zip(answers, chosen, strict=True):
        if whole := strata.get(key):
            ids = tuple(row["id"] for row in rows)
            yield DrawnStratum(label, int(whole["items"]), f"{whole['hash']:016x}", ids)


def _described(counted: Counted, wanted: Floats, so_far: Sample, level: float) -> Iterator[Drawn]:
    sizes, checked, checks = so_far.sizes, so_far.checked, so_far.checked + wanted

    def outlook(c: int) -> Outlook:
        seen = (
            allocation.assumed_rates(c, sizes) if so_far.unchecked.any() else so_far.hits(c) / checked.clip(1)
        )
        plan = (c, sizes, checks, seen, level)
        margin = allocation.recall_margin(*plan)
        return Outlook(
            allocation.widest_margin(sizes[c], checks[c], level),
            defined(margin),
            allocation.checks_for_recall(*plan) if margin > allocation.VAGUE else None,
        )

    for h, name in enumerate([*(info.name for info in counted.classes), None]):
        if sizes[h]:
            ahead = outlook(h) if name and checks[h] else None
            yield Drawn(name, int(sizes[h]), int(checked[h]), int(wanted[h]), ahead)
