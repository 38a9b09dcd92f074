"""What `multi_label` needs, what needs it, and what cannot be combined with it."""

from collections.abc import Iterator

from reportgen.config.families import has_parents
from reportgen.config.gate import MULTI_LABEL_RATES
from reportgen.config.model import Config
from reportgen.config.origin import Key
from reportgen.config.sources import CLASS, Answers, Baseline, Candidate, Predictions

ONE_ANSWER = "it is about an item's one answer, and here each class has its own. Use `scores` and `threshold`"
ALONE = "Judge a class alone, from a yes-or-no column"
# (key, why it cannot be combined with `multi_label`, and what to do); docs/multi-label.md lists the same.
CONFLICTS = [
    ("matrix", "a matrix counts each item under one class. Name `predictions`"),
    ("spot_check", "drawing by sets of labels is not supported. Give a random sample as `truth`"),
    ("class_mix", "an item is in several classes, so no share can change alone. Use `columns.weight`"),
    ("costs", f"prices for missed and wrong labels are not supported. {ALONE}"),
    ("review", f"a queue for one label among several is not supported. {ALONE}"),
    ("baseline.merge", "merging labels for the comparison alone is not supported. Use `aliases`"),
    ("predictions.columns.example",
     "quoting items in the report is not supported. Remove it, and use `reportgen mistakes --show`"),
]  # fmt: skip
ANSWER_CONFLICTS = [
    ("columns.confidence", ONE_ANSWER),
    ("min_confidence", ONE_ANSWER),
    ("extract", "taking several labels out of free text is not supported. Have the model write a list"),
]


def multi_label_problems(config: Config) -> Iterator[tuple[str | Key, str]]:
    """Each key that is refused because an item has any number of labels, or because it has one."""
    sections: dict[Key, Predictions | Baseline | Candidate | None] = {
        ("predictions",): config.predictions,
        ("baseline",): config.baseline,
    }
    sections |= {("models", n): entry for n, entry in enumerate(config.models or ())}
    answers = {key: section for key, section in sections.items() if section}
    if not config.multi_label:
        for key in _needing_it(config, answers):
            yield key, "this is for items with several labels. Add `multi_label: true`, or change this key."
        return
    found: list[tuple[str | Key, str]] = [(key, why) for key, why in CONFLICTS if config.states(key)]
    for place, section in answers.items():
        found += [((*place, *key.split(".")), why) for key, why in ANSWER_CONFLICTS if section.states(key)]
    if config.ordered:
        found.append(("ordered", "a set of labels is neither too high nor too low. Remove it"))
    if has_parents(config):
        found.append(
            ("classes", "adding labels up by `parent` is not supported. To judge parents, use `aliases`")
        )
    if config.truth and config.truth.repeated == "majority":
        found.append(("truth.repeated", "a vote on each label is not supported. Give each id one row"))
    if config.predictions and config.predictions.unlabelled == "estimate":
        found.append(("predictions.unlabelled", f"estimating by sets of labels is not supported. {ALONE}"))
    for place_or_key, why in found:
        yield place_or_key, f"this cannot be combined with `multi_label`: {why}."


def _needing_it(
    config: Config, answers: dict[Key, Predictions | Baseline | Candidate]
) -> Iterator[str | Key]:
    yield from (key for rate in MULTI_LABEL_RATES if config.states(key := f"gate.min.{rate}"))
    yield from ["rank_by"] * (config.rank_by in MULTI_LABEL_RATES)
    for place, section in (*answers.items(), *([(("truth",), config.truth)] if config.truth else [])):
        if section.separator:
            yield (*place, "separator")
        if isinstance(section, Answers) and isinstance(section.threshold, dict):
            yield (*place, "threshold")
        for role in ("actual", "predicted"):
            if CLASS in (getattr(section.columns, role, None) or ""):
                yield (*place, "columns", role)
