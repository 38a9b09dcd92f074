"""In: a Tally and the config. Out: a Result. No I/O and no wording."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from reportgen.compute.accounting import account
from reportgen.compute.compare.gate import judge_gate
from reportgen.compute.compare.models import comparison
from reportgen.compute.compare.periods import trend
from reportgen.compute.core import Core
from reportgen.compute.costs import costs
from reportgen.compute.examples import examples
from reportgen.compute.mix import mix
from reportgen.compute.scores.ladder import Ladders
from reportgen.compute.scores.ranking import with_scores
from reportgen.compute.scores.thresholds import thresholds
from reportgen.compute.slices import slices
from reportgen.config import Config
from reportgen.result import FORMAT_VERSION, About, Basis, InputFile, Notice, Past, Result
from reportgen.tally import Counted


def compute(counted: Counted, config: Config, about: About, past: Past) -> Result:
    core = Core(counted, config)
    positive = core.labels[counted.named[config.positive]] if config.positive else None
    class_mix = mix(core, config)
    result = Result(
        format_version=FORMAT_VERSION,
        report=replace(about, positive=positive, weighted=core.weighted),
        items=int(core.rates.total),
        overall=core.overall(),
        classes=core.classes(),
        confusion=core.cells(),
        warnings=tuple(Notice(code, params) for code, params in counted.warnings),
        inputs=tuple(InputFile(**asdict(each)) for each in counted.inputs),
        rows=account(counted.tally),
        basis=Basis("stratified", "spot_check", True)
        if core.spot
        else Basis("weighted", "weights")
        if core.weighted
        else Basis(),
        spot_check=core.audit(),
        comparison=comparison(core, config, past.baseline),
        examples=examples(core),
        class_mix=class_mix,
        costs=costs(core, config, class_mix),
    )
    if config.slices:
        result = replace(
            result, slices=slices(counted, config.slices, core.matrix, core.judgement, core.level)
        )
    if source := config.predictions:
        table = counted.tally.tables.get("confidence")
        answers = Ladders.of(counted, table) if table else None
        result = with_scores(result, core, answers, bool(source.columns.confidence))
        if answers:
            result = replace(result, thresholds=thresholds(core, answers, source.min_confidence))
    if config.gate:
        result = replace(result, gate=judge_gate(config.gate, result, counted.named))
    return result if past.runs is None else replace(result, history=trend(result, past.runs))
