"""In: a Config with several models. Out: each one's counts, and each pair's. Every table is read once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from reportgen.config import Config
from reportgen.config.candidates import UNEVEN, alone
from reportgen.config.sources import PLACE_KEYS
from reportgen.errors import InputError, quoted
from reportgen.ingest import Job, sampling_of, settled
from reportgen.ingest.classes.listed import listed_classes
from reportgen.ingest.clean.labels import Labels
from reportgen.ingest.clean.rows import place_of
from reportgen.ingest.corrections import Corrections
from reportgen.ingest.count.engine import count_rows, require_whole
from reportgen.ingest.count.models import tally_of
from reportgen.ingest.plan.model import Plan
from reportgen.ingest.plan.models import find_models, joint_plan
from reportgen.ingest.plan.planner import make_plan, no_truth_values, planned_classes, truth_separator
from reportgen.tally import Counted, Input, Tally, labelled_in
from reportgen.tally.candidates import Candidates, HardItem


def ingest_candidates(config: Config, job: Job) -> tuple[Candidates, list[Config]]:
    """Also gives the config that each model would have alone."""
    entries = find_models(config, job.date, job.frame)
    singles, inputs = [alone(config, entry) for entry in entries], list[Input]()
    labels = listed_classes(config.classes, config.origin, job.date, inputs)
    return _ingest(config, [entry.model for entry in entries], singles, job, labels, inputs), singles


def _ingest(
    config: Config, names: Sequence[str], singles: Sequence[Config], job: Job, labels: Labels,
    inputs: list[Input],
) -> Candidates:  # fmt: skip
    corrections = config.corrections and Corrections(
        config.corrections, labels, no_truth_values(config), truth_separator(config)
    )
    mended = corrections.read(config.origin, job.date, inputs) if corrections else None
    plans = [replace(_plan(single, job, labels), mended=mended) for single in singles]
    whole = count_rows(joint_plan(config, names, singles, plans), config.engine, job.progress)
    tallies, files = [tally_of(n, whole) for n in range(len(names))], [[*inputs] for _ in names]
    for plan, tally, read in zip(plans, tallies, files, strict=True):
        require_whole(plan, tally, read)
    _share_spellings(tallies)
    counted: list[Counted] = []
    for name, single, plan, tally, read in zip(names, singles, plans, tallies, files, strict=True):
        _require_even_labels(single, plan, tally, job, read)
        if corrections:
            corrections.require_fit(tally, planned_classes(plan), is_spot_check=False)
        _require_shared_items(config, whole, tally)
        try:
            outcome = settled(single, job, labels, plan, tally, read)
        except InputError as error:
            raise InputError(f"{error} This concerns the model {quoted(name)}.") from None
        if isinstance(outcome, Labels):
            return _ingest(config, names, singles, job, outcome, [])
        counted.append(outcome)
    return _assembled(names, counted, whole, plans[0])


def _plan(single: Config, job: Job, labels: Labels) -> Plan:
    """A frame stands in for the files of `predictions`, and not for those that a model names itself."""
    has_own_files = any(
        single.origin.written(("predictions", key))[0] == "models" and single.states(f"predictions.{key}")
        for key in PLACE_KEYS
    )
    frames = job.frames | ({"predictions": None} if has_own_files else {})
    return make_plan(single, labels, job.date, frames, None, job.mistakes)


def _share_spellings(tallies: Sequence[Tally]) -> None:
    """A model that lacks every item of a class has not seen how that class is written."""
    written = {key: text for tally in tallies for _, key, text in sorted(tally.spellings)}
    for tally in tallies:
        for key in written.keys() - {key for _, key, _ in tally.spellings}:
            tally.spellings["actual", key, written[key]] = 0


def _require_even_labels(single: Config, plan: Plan, tally: Tally, job: Job, inputs: list[Input]) -> None:
    assert single.predictions
    sampling = sampling_of(plan, tally, single.predictions.unlabelled, job, inputs[-1].path)
    if sampling == "uneven_labels":
        message = f"some answers are labelled far more often than others, and {UNEVEN}."
        raise single.origin.error(("predictions", "unlabelled"), message)
    if sampling:
        message = "no item of the period has a truth yet, so there is nothing to rank by. Set `time.lag`."
        raise single.origin.error(("time",), message)


def _require_shared_items(config: Config, whole: Tally, tally: Tally) -> None:
    if tally.items["judged"] and not whole.apart["shared", 0].items["judged"]:
        raise config.origin.error(
            ("models",) if config.models else ("predictions",),
            "no judged item has a row for every model. Check that the id columns hold the same kind of id, "
            "written the same way.",
        )


def _assembled(names: Sequence[str], counted: Sequence[Counted], whole: Tally, first: Plan) -> Candidates:
    def part(model: Counted, tally: Tally) -> Counted:
        return replace(model, tally=tally, cells=labelled_in(tally.cells.table()))

    classes = {info.key: info for model in counted for info in model.classes}  # the first's keep their places
    common = replace(counted[0], classes=list(classes.values()), warnings=())
    lacking = [model.tally.items["lacking"] for model in counted]
    return Candidates(
        names,
        counted,
        {(a, b): part(common, whole.apart["pair", a, b]) for a, b in combinations(range(len(names)), 2)},
        lacking,
        [part(model, whole.apart["shared", n]) for n, model in enumerate(counted)] if any(lacking) else (),
        whole.items["hard"],
        [
            HardItem(
                row["id"] or place_of(first.sides["predictions"], row["order"] or 0, counted[0].tally.units),
                row["actual"], row["answer"], row["models"], row["example"],
            )
            for row in whole.hard.rows()
        ],
    )  # fmt: skip
