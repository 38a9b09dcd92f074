"""The columns beside the truth and the answer: a count, a probability, a time."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from reportgen.errors import InputError, listing, quoted
from reportgen.headers import loose
from reportgen.ingest.checks.rows import count_column
from reportgen.ingest.clean.labels import folded, spelling
from reportgen.ingest.clean.times import looks_like_times
from reportgen.result import Result
from reportgen.starter import labels, names
from reportgen.starter.answers import Prove
from reportgen.starter.draft import UNWRITTEN, Draft
from reportgen.starter.preview import Preview
from reportgen.starter.roles import Roles, score_pattern

MOST_TRIED = 50


def with_count(draft: Draft, preview: Preview, roles: Roles) -> Draft:
    """If the rows are already counted."""
    rest = [name for name in _unused(draft, preview, roles)[:MOST_TRIED] if not preview.holds_fractions(name)]
    cells = {name: preview.cells(name) for name in [roles.actual, roles.answer, *rest]}
    found = count_column(cells, roles.actual, roles.answer, rest) if rest else None
    for name in (name for name in rest if not found and loose(name) in names.COUNTS):
        if all(re.fullmatch(r"[\d,. ]+", spelling(cell)) for cell in cells[name]):
            if rest != [name]:
                note = f"Each row is one item. If {quoted(name)} says how many it is, switch on `count`."
                return draft.offering({"predictions.columns.count": name}, note)
            found = name
    return draft.setting({"predictions.columns.count": found})


def with_probability(
    draft: Draft, preview: Preview, roles: Roles, classes: Collection[str], prove: Prove
) -> Draft:
    """Beside a label: a score for each class, the score of one, or the confidence in the answer."""
    rest = _unused(draft, preview, roles)
    if pattern := score_pattern(rest, classes):
        return draft.offering({"predictions.columns.scores": pattern})
    confident = [
        name for name in rest if names.CONFIDENCE.fullmatch(loose(name)) and preview.numbers(name) is not None
    ]
    scores = [name for name in rest if names.may_be_scores(name)]
    found = confident or [name for name in scores if preview.holds_probabilities(name)]
    if len(found) != 1:
        return draft.offering({"predictions.columns.confidence": confident[0]}) if confident else draft
    (name,), values = found, preview.numbers(found[0])
    if label := _scored_class(preview, roles.answer, name):
        label = _class_of(label, draft)
        is_yes = folded(label) in labels.YES
        keys = {"predictions.columns.scores": name, "positive": label}
        return _if_harmless(
            draft,
            keys
            if is_yes and "positive" not in draft.keys
            else {"predictions.columns.scores": {label: name}},
            prove,
        )
    # The likeliest of k classes has a probability of at least 1/k.
    if confident or (values is not None and np.nanmin(values) >= 1 / max(2, len(classes))):
        return _if_harmless(draft, {"predictions.columns.confidence": name}, prove)
    return draft


def _scored_class(answers: Preview, predicted: str, score: str) -> str | None:
    """Of two answers, the one that is given where this probability is high, and the other where it is low."""
    values, said = answers.numbers(score), np.array([folded(cell) for cell in answers.cells(predicted)])
    two = answers.labels(predicted)
    if values is None or len(two) != 2 or np.nanmin(values) >= 0.5:
        return None
    groups = {label: values[(said == folded(label)) & ~np.isnan(values)] for label in two}
    if not all(map(len, groups.values())):
        return None
    low, high = sorted(groups, key=lambda label: groups[label].mean())
    return high if np.quantile(groups[low], 0.95) <= np.quantile(groups[high], 0.05) else None


def _class_of(answer: str, draft: Draft) -> str:
    listed = [entry for entry in draft.keys.get("classes", ()) if isinstance(entry, dict)]
    return next((entry["label"] for entry in listed if answer in entry["aliases"]), answer)


def with_time(draft: Draft, preview: Preview, roles: Roles, prove: Prove) -> Draft:
    """The one column of times, if it changes no figure; else it is offered."""
    found = [name for name in _unused(draft, preview, roles)[:MOST_TRIED] if _holds_times(preview, name)]
    likely = [name for name in found if not any(map(names.OTHER_TIMES.fullmatch, names.words(name)))]
    if len(likely) == 1:
        return _if_harmless(draft, {"predictions.columns.time": likely[0]}, prove)
    if not found:
        return draft
    note = f"For a timeline, switch on `time`, if the prediction's is among {listing(found, 5)}."
    return draft.offering({"predictions.columns.time": (likely or found)[0]}, note)


def _holds_times(preview: Preview, name: str) -> bool:
    is_named = bool(names.TIME_WORDS & set(names.words(name)))
    if not any(preview.cells(name, 1000)) or (preview.numbers(name) is not None and not is_named):
        return False  # a plain number may be an id
    return looks_like_times(preview.columns[name])


def _if_harmless(draft: Draft, keys: Mapping[str, Any], prove: Prove) -> Draft:
    """With these keys if the config then gives the same figures; else with them as comments, and why."""
    before, fuller = prove(draft), draft.setting(keys)
    try:
        why = _harm(before, prove(fuller))
    except InputError as error:
        why = f"the build would stop: {str(error).removeprefix(f'{UNWRITTEN}: ').rstrip('.')}"
    if not why:
        return fuller
    return draft.offering(
        keys, f"`{next(iter(keys)).rpartition('.')[2]}` is left as a comment, since with it {why}."
    )


def _harm(before: Result, after: Result) -> str:
    if after.items != before.items:
        return f"{after.items:,} of the {before.items:,} items would be judged"
    if after.overall.accuracy.value != before.overall.accuracy.value:
        return "the accuracy would change"
    is_reversed = any(notice.code == "scores_reversed" for notice in after.warnings)
    return "the scores would contradict the answers" * is_reversed


def _unused(draft: Draft, preview: Preview, roles: Roles) -> list[str]:
    used = [value for key, value in draft.keys.items() if key.startswith("predictions.columns.")]
    return [name for name in preview.columns if name not in used and name != roles.answer]
