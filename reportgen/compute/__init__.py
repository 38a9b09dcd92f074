"""In: a Tally and the settings. Out: a Result. No I/O, and of words only the messages of bad settings."""

from dataclasses import asdict, replace

from reportgen.compute.accounting import account
from reportgen.compute.compare.gate import judge_gate
from reportgen.compute.compare.models import comparison
from reportgen.compute.compare.periods import trend
from reportgen.compute.costs import costs
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.examples import examples
from reportgen.compute.mix import mix
from reportgen.compute.scores.ladder import Ladders
from reportgen.compute.scores.ranking import with_scores
from reportgen.compute.scores.thresholds import thresholds
from reportgen.compute.settings import Settings
from reportgen.compute.slices import slices
from reportgen.result import Past, Result
from reportgen.result.record import About, InputFile, Notice
from reportgen.result.values import FORMAT_VERSION
from reportgen.tally import Counted


def compute(counted: Counted, settings: Settings, about: About, past: Past) -> Result:
    """Estimate once, and then draw every conclusion that the settings ask for."""
    model = Evaluation(counted, settings)
    positive = model.labels[counted.named[settings.positive]] if settings.positive else None
    class_mix = mix(model, settings.class_mix, settings.origin) if settings.class_mix else None
    answers = Ladders.of(model, counted.tally.confidence)
    result = Result(
        format_version=FORMAT_VERSION,
        report=replace(about, positive=positive, weighted=model.weighted),
        items=model.estimator.items,
        overall=model.overall(),
        classes=model.classes(),
        confusion=model.confusion(),
        warnings=tuple(Notice(code, params) for code, params in counted.warnings),
        inputs=tuple(InputFile(**asdict(file)) for file in counted.inputs),
        rows=account(counted.tally),
        basis=model.estimator.basis,
        spot_check=model.estimator.audit(model.estimates, model.judgement, model.labels),
        comparison=comparison(model, settings, past.baseline),
        slices=slices(model, settings.slices) if settings.slices else (),
        thresholds=thresholds(model, answers, settings.min_confidence) if answers else None,
        examples=examples(model),
        class_mix=class_mix,
        costs=costs(model, settings.costs, class_mix, settings.origin) if settings.costs else None,
    )
    result = with_scores(result, model, answers, bool(settings.columns.confidence))
    if settings.gate:
        result = replace(result, gate=judge_gate(settings.gate, result, counted.named))
    return result if past.runs is None else replace(result, history=trend(result, past.runs))
