"""In: a Tally and the settings. Out: a Result. No I/O, and of words only the messages of bad settings."""

from dataclasses import asdict, replace

from reportgen.compute.accounting import account
from reportgen.compute.compare.class_lists import class_warnings, starts_anew
from reportgen.compute.compare.gate import judge_gate
from reportgen.compute.compare.models import comparison, guarded_labels
from reportgen.compute.compare.usual import against_usual
from reportgen.compute.corrections import corrections
from reportgen.compute.costs import costs
from reportgen.compute.evaluation import Evaluation
from reportgen.compute.examples import examples
from reportgen.compute.gaps import gaps
from reportgen.compute.label_sets import SetMatrix
from reportgen.compute.mix import mix
from reportgen.compute.ordinal import ordinal
from reportgen.compute.parents import with_parents
from reportgen.compute.review import review
from reportgen.compute.scores.ladder import Answers, ClassLadders
from reportgen.compute.scores.ranking import with_scores
from reportgen.compute.scores.thresholds import thresholds
from reportgen.compute.settings import Settings
from reportgen.compute.slices import slices
from reportgen.compute.swaps import label_sets
from reportgen.compute.timeline import timeline, trend
from reportgen.compute.timeline.column import column_periods, in_period
from reportgen.compute.timeline.periods import Periods, period_of
from reportgen.compute.timeline.replay import Replay, Rule
from reportgen.compute.unlabelled import with_traffic, without_judging, without_sets
from reportgen.config.gate import Gate
from reportgen.result import Past, Result
from reportgen.result.past import Period
from reportgen.result.record import About, InputFile, Notice
from reportgen.result.values import FORMAT_VERSION, HISTORY_SHOWN
from reportgen.tally import Counted


def compute(counted: Counted, settings: Settings, about: About, past: Past) -> Result:
    """Estimate once, and then draw every conclusion that the settings ask for."""
    if counted.sampling == "no_truth":
        return _unjudged(counted, settings, about, past)
    model = Evaluation(counted, settings)
    result = with_parents(_figures(model, settings, about, past), model)
    if settings.ordered:
        result = replace(result, ordinal=ordinal(model, settings.origin))
    return _concluded(result, model, settings, past, compares=settings.against_usual)


def _unjudged(counted: Counted, settings: Settings, about: About, past: Past) -> Result:
    """With no truth there is the traffic, and the earlier periods that had one. Nothing is compared."""
    settings, past = without_judging(settings, past)
    model = Evaluation(without_sets(counted), settings)
    result = _concluded(_figures(model, settings, about, past), model, settings, past, compares=False)
    return with_traffic(result, counted, settings, past)


def _figures(model: Evaluation, settings: Settings, about: About, past: Past) -> Result:
    """All that the items of this run say by themselves, or beside a baseline."""
    counted = model.counted
    place = counted.named[settings.positive] if settings.positive else None
    positive = None if place is None else model.labels[place]
    class_mix = mix(model, settings.class_mix, settings.origin) if settings.class_mix else None
    answers = Answers.of(model)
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
        corrections=corrections(model),
        class_mix=class_mix,
        costs=costs(model, settings.costs, class_mix, settings.origin, place) if settings.costs else None,
        review=review(model, settings.review, place, bool(settings.columns.amount), settings.origin)
        if settings.review and place is not None
        else None,
        threshold=settings.threshold,
    )
    if isinstance(model.matrix, SetMatrix):
        result = _with_label_sets(result, model, model.matrix, settings)
    return with_scores(result, model, answers, bool(settings.columns.confidence))


def _concluded(result: Result, model: Evaluation, settings: Settings, past: Past, compares: bool) -> Result:
    """With what follows from the figures and the past. `compares` says to hold them to the usual range."""
    if runs := _periods(result, model, settings, past):
        periods = Periods(runs, settings.time.every, settings.level)
        result = _with_timeline(result, model, settings, periods, compares)
    result = replace(
        result,
        gaps=gaps(model, settings, result.comparison, past.baseline),
        warnings=class_warnings(result.comparison, result.warnings),
    )
    result = _with_gate(result, model, settings, past)
    return result if past.periods is None else replace(result, history=trend(result, runs))


def _with_label_sets(result: Result, model: Evaluation, matrix: SetMatrix, settings: Settings) -> Result:
    """Each class is given by its own score, so that is what its cut-off is on."""
    scores = ClassLadders(model)
    cut_offs = thresholds(model, scores, settings.thresholds or settings.threshold) if scores else None
    return replace(result, multi_label=label_sets(model.counted, matrix), thresholds=cut_offs)


def _periods(result: Result, model: Evaluation, settings: Settings, past: Past) -> list[Period]:
    """Those of the time column; or else the history's, and this run."""
    if settings.unlabelled:
        return []
    about, earlier = result.report, past.periods or ()
    if settings.columns.time:
        accepted = [run.start for run in earlier if run.accepted]
        return column_periods(model, settings.time.every, about.date, accepted)
    if past.periods is None:
        return []
    share = result.rows.labelled_share
    now = period_of(about.date, model.estimates, model.labels, result.basis, share, result.items)
    return [*earlier, replace(now, model=about.model)]


def _with_timeline(
    result: Result, model: Evaluation, settings: Settings, periods: Periods, compares: bool
) -> Result:
    """Judge the last of the periods against the rest; if the baseline is `usual`, that is the comparison."""
    replay = Replay(periods, _rule(model, settings))
    if compares:
        judged = in_period(model, periods.starts[-1]) if settings.columns.time else model
        result = replace(result, comparison=against_usual(judged, settings, replay))
    if starts_anew(result.comparison):
        replay = Replay(periods, replace(replay.rule, since=periods.starts[-1]))
    by_f1 = sorted((row for row in result.classes if row.support), key=lambda row: row.f1.value or 0)
    wanted = [*filter(None, [result.report.positive]), *(row.label for row in by_f1)]
    zone, most = (settings.time.zone, None) if settings.columns.time else (None, HISTORY_SHOWN)
    return replace(result, timeline=timeline(replay, wanted, zone, most))


def _rule(model: Evaluation, settings: Settings) -> Rule:
    rule = Rule(guarded=guarded_labels(model, settings), since=settings.time.since)
    if not (settings.gate and settings.against_usual):
        return rule
    parts = {None: settings.gate.min} | {
        model.labels[model.counted.named[text]]: floors for text, floors in settings.gate.classes.items()
    }
    floors = {(metric, label): at for label, part in parts.items() for metric, at in part if at is not None}
    return replace(rule, max_drop=settings.gate.max_drop, floors=floors)


def _with_gate(result: Result, model: Evaluation, settings: Settings, past: Past) -> Result:
    if not (settings.gate or settings.history_required):
        return result
    is_timed = bool(settings.columns.time and result.timeline and result.timeline.periods[1:])
    has_standard = (past.has_standard or is_timed) if settings.history_required else None
    gate = judge_gate(
        settings.gate or Gate(), result, model.counted.named, settings.against_usual, has_standard
    )
    return replace(result, gate=gate)
