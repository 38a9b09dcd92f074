"""What the report advises for a class: its verdict, unless how rare or common it is makes that mislead."""

from dataclasses import replace

from reportgen.compute.verdicts import LEAST_PRECISION
from reportgen.narrate.view import Advice
from reportgen.result import Result
from reportgen.result.classes import ClassResult, Targets, Verdict
from reportgen.result.values import Estimate

MANY_TIMES = 3  # the least lift that the interval must show
RARE = 0.2  # of the commonest class's share
MAJORITY = 0.8
# The precision that a majority class must keep if it were half of the items. The lesser praise needs less.
EARNED = {"both": 0.9, "label": 2 / 3}


def advice(
    class_: ClassResult,
    verdict: Verdict,
    precision: Estimate,
    share: float,
    commonest: float,
    is_positive: bool,
) -> Advice:
    """For the class when it is this share of the items, and the commonest class that share."""
    is_rare = is_positive or share <= RARE * commonest
    if verdict.use == "manual" and is_rare and concentrates(precision, share):
        return "first"
    is_usual = verdict.use in EARNED and share >= max(MAJORITY, class_.targets.precision)
    recall, specificity = class_.recall.value or 0, class_.specificity.value
    if is_usual and specificity is not None and recall < EARNED[verdict.use] * (recall + 1 - specificity):
        return "usual"
    return verdict.use


def concentrates(rate: Estimate, by_chance: float | None) -> bool:
    """Whether a rate is surely many times what chance would give."""
    return bool(by_chance) and (rate.low or 0) >= MANY_TIMES * (by_chance or 0)


def with_applied_targets(result: Result) -> Result:
    """With each precision target as verdicts apply it; a stored verdict that trusts too much is mended."""
    stated = [result.report.targets, *(class_.targets for class_ in result.classes)]
    if all(targets.precision >= LEAST_PRECISION for targets in stated):
        return result

    def applied(targets: Targets) -> Targets:
        return replace(targets, precision=max(targets.precision, LEAST_PRECISION))

    def mended(class_: ClassResult) -> ClassResult:
        verdict = class_.verdict
        if verdict.can_label and (class_.precision.value or 0) < LEAST_PRECISION:
            verdict = replace(verdict, use="screen" if verdict.can_screen else "manual", can_label=False)
        return replace(class_, targets=applied(class_.targets), verdict=verdict)

    about = replace(result.report, targets=applied(result.report.targets))
    return replace(result, report=about, classes=tuple(map(mended, result.classes)))
