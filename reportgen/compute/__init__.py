"""In: a Tally and the config. Out: a Result. No I/O and no wording."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from reportgen.compute import comparison, scores
from reportgen.compute.accounting import account
from reportgen.compute.core import Core
from reportgen.compute.costs import costs
from reportgen.compute.gate import judge_gate
from reportgen.compute.ladder import ladders
from reportgen.compute.matrix import Matrix
from reportgen.compute.mix import expected_shares, mix
from reportgen.compute.slices import slices
from reportgen.compute.thresholds import thresholds
from reportgen.compute.trends import trend
from reportgen.config import Config
from reportgen.result import (
    FORMAT_VERSION,
    About,
    Comparison,
    Estimate,
    Example,
    InputFile,
    Mix,
    Notice,
    PastRun,
    Result,
    Scores,
)  # fmt: skip
from reportgen.tally import Counted

CURVES_SHOWN = 5
MIX_UPS_WITH_EXAMPLES = 6


@dataclass(frozen=True)
class Past:
    """What was stored before this run."""

    baseline: Result | None = None
    runs: Sequence[PastRun] | None = None  # None without a history


def compute(counted: Counted, config: Config, about: About, past: Past) -> Result:
    core = Core(counted, config)
    positive = core.labels[counted.named[config.positive]] if config.positive else None
    result = Result(
        FORMAT_VERSION,
        replace(about, positive=positive, weighted=core.weighted),
        int(core.rates.total),
        core.overall(),
        core.classes(),
        core.cells(),
        tuple(Notice(code, params) for code, params in counted.warnings),
        tuple(InputFile(**asdict(each)) for each in counted.inputs),
        account(counted.tally),
        spot_check=core.audit(),
        slices=slices(counted, config.slices, core.matrix, core.judgement, core.level)
        if config.slices
        else (),
        examples=_examples(core),
        class_mix=_mix(core, config),
        costs=costs(config, counted.named, core.population, core.labels, core.complete)
        if config.costs
        else None,
    )
    result = _with_scores(result, core, config)
    result = replace(result, comparison=_comparison(result, core, config, past.baseline))
    if config.gate:
        result = replace(result, gate=judge_gate(config.gate, result, counted.named))
    return result if past.runs is None else replace(result, history=trend(result, past.runs))


def _comparison(result: Result, core: Core, config: Config, stored: Result | None) -> Comparison | None:
    counted, source = core.counted, config.baseline
    if source and stored:
        if stored.spot_check or stored.report.weighted:
            message = "that result holds estimates, but the tests of a change need counts. Choose another."
            raise config.origin.error(("baseline",), message)
        found = comparison.unpaired(result, stored, "history" if source.history else "result")
        return replace(found, model=source.model or found.model)
    if not source or (pairs := counted.tally.tables.get("pairs")) is None:
        return None
    pairs = pairs.sort_by([(name, "ascending") for name in ("actual", "predicted", "baseline")])
    new, old = Matrix.of(counted, pairs), Matrix.of(counted, pairs, "baseline")
    strangers = pairs["baseline"].filter(old.predicted > old.k).unique().to_pylist()

    def ids(kind: str) -> tuple[str, ...]:
        """Ids are a row's content, which stays out of reports unless `example` lets it in."""
        allowed = config.predictions and config.predictions.columns.example
        return tuple(row["id"] for row in counted.tally.oddities(kind)) if allowed else ()

    return replace(
        comparison.paired(new, old, core.labels, core.judgement.aims, core.level),
        model=source.model,
        items_only_here=result.items - int(new.count.total),
        items_only_in_baseline=counted.tally.notes["join", "only_baseline"],
        ids_only_here=ids("only_model"),
        ids_only_in_baseline=ids("only_baseline"),
        classes_only_here=tuple(
            core.labels[c] for c in np.flatnonzero((new.count.called > 0) & (old.count.called == 0))
        ),
        classes_only_in_baseline=tuple(sorted(counted.spelling.get(key, key) for key in strangers)),
    )


def _with_scores(result: Result, core: Core, config: Config) -> Result:
    counted, level = core.counted, core.level
    if not (table := counted.tally.tables.get("confidence")):
        return result
    by_answer, answers = ladders(counted, table)
    assert config.predictions
    stated = config.predictions.min_confidence
    if isinstance(stated, dict):
        in_force = {core.labels[counted.named[label]]: at for label, at in stated.items()}
    else:
        in_force = {} if stated is None else dict.fromkeys(core.labels, stated)
    result = replace(
        result,
        thresholds=thresholds(by_answer, answers, core.matrix, core.judgement, core.labels, in_force, level),
    )

    by_class, pooled = (
        ladders(counted, table) if (table := counted.tally.tables.get("scores")) else ({}, answers)
    )
    areas = {c: scores.areas(ladder) for c, ladder in by_class.items()}
    drawable = [c for c in areas if areas[c][0].value is not None]
    drawable.sort(key=lambda c: (core.labels[c] != result.report.positive, areas[c][1].value))
    sole = next(iter(by_class)) if len(by_class) == 1 else None
    claims = answers if sole is None else pooled
    is_probability = scores.is_probability(claims) and (
        bool(config.predictions.columns.confidence) or scores.is_probability(pooled)
    )
    if not drawable and not is_probability:
        return result

    def mean(which: int) -> Estimate:
        values = [value for pair in areas.values() if (value := pair[which].value) is not None]
        return Estimate(sum(values) / len(values) if values else None)

    return replace(
        result,
        classes=tuple(
            replace(own, roc_auc=areas[c][0], average_precision=areas[c][1]) if c in areas else own
            for c, own in enumerate(result.classes)
        ),
        scores=Scores(
            mean(0),
            mean(1),
            scores.top_k(counted, len(by_class), level) if len(by_class) > 1 else {},
            tuple(scores.curve(core.labels[c], by_class[c]) for c in drawable[:CURVES_SHOWN]),
            scores.calibration(claims, level) if is_probability else (),
            None if sole is None else core.labels[sole],
        ),
    )


def _examples(core: Core) -> tuple[Example, ...]:
    if not (table := core.counted.tally.tables.get("examples")):
        return ()
    matrix = core.matrix.take(core.matrix.answered & ~core.matrix.right)
    actual, predicted = (core.counted.places(table[name]) for name in ("actual", "predicted"))
    return tuple(
        Example(
            core.labels[matrix.actual[n]], core.labels[matrix.predicted[n]], row["id"] or "",
            0.0 - row["doubt"] if np.isfinite(row["doubt"]) else None, row["example"] or "",
        )
        for n in np.argsort(-matrix.w, kind="stable")[:MIX_UPS_WITH_EXAMPLES]
        for row in table.filter((actual == matrix.actual[n]) & (predicted == matrix.predicted[n])).to_pylist()
    )  # fmt: skip


def _mix(core: Core, config: Config) -> Mix | None:
    if not config.class_mix:
        return None
    stated = {core.counted.named[label]: own for label, own in config.class_mix.items()}
    try:
        shares = expected_shares(core.matrix.count.real, stated, core.labels)
    except ValueError as error:
        raise config.origin.error(("class_mix",), str(error)) from None
    return mix(core.matrix, core.judgement, shares, core.labels, core.level)
