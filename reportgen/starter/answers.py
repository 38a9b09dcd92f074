"""The keys that turn a reading's columns into classes: a threshold, `extract`, aliases and `no_truth`."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from reportgen.config.patterns import BY_LABEL
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest.classes.census import NULL_LIKE
from reportgen.ingest.clean.labels import folded, is_fraction
from reportgen.ingest.plan.model import SEPARATOR
from reportgen.ingest.sources.files import natural
from reportgen.result import Result
from reportgen.starter import labels, names, questions
from reportgen.starter.draft import Draft
from reportgen.starter.preview import Preview
from reportgen.starter.roles import Roles

MOST_CODES = 2_000
BY_MEANING = "by what the words mean"
BY_AGREEMENT = "only because they mostly go together. Check that they mean the same"

Prove = Callable[[Draft], Result]  # what a draft's config gives


def with_scores(draft: Draft, answers: Preview, truths: Preview, roles: Roles, positive: str | None) -> Draft:
    """Where scores give the answer. `positive` is what the flag says."""
    counts = truths.labels(roles.actual, everywhere=True)
    columns = set(map(folded, answers.columns))
    scored = [label for label in counts if folded(roles.answer.replace("{class}", label)) in columns]
    unknown = labels.meaning_no_truth(counts, scored if roles.kind == "pattern" else None)
    draft = _with_no_truth(draft, unknown).setting({"predictions.columns.scores": roles.answer})
    classes = _in_order(set(counts) - set(unknown))
    if roles.kind == "list":
        return _with_list_order(draft, classes, answers.list_length(roles.answer), roles.answer)
    if roles.kind == "pattern":
        return draft
    if positive and folded(positive) not in map(folded, classes):
        raise InputError(
            f"--positive: {quoted(positive)} is not a class. {suggestion(positive, classes, 'classes')}"
        )
    if not (positive := positive or _named_by(roles.answer, classes) or labels.positive_of(classes)):
        raise questions.which_positive(answers, roles, classes)
    threshold = answers.midpoint(roles.answer)
    notes = [f"{quoted(roles.answer)} is no probability from 0 to 1, so check its `threshold`."] * (
        threshold != 0.5
    )
    return draft.setting({"predictions.threshold": threshold, "positive": positive}, *notes)


def _named_by(score: str, classes: Collection[str]) -> str | None:
    """The class in a name such as `p_spam`; the longer, of `spam` and `not spam`."""
    name = f" {' '.join(names.words(score))} "
    found = [
        label for label in classes if f" {' '.join(names.words(label))} " in name and label not in ("y", "-1")
    ]
    is_denied = len(found) == 1 and any(
        f" {word} {found[0].lower()} " in name for word in ("not", "non", "no")
    )
    return max(found, key=len) if found and not is_denied else None


def _with_list_order(draft: Draft, classes: list[str], length: int, column: str) -> Draft:
    numbered = [str(n) for n in range(length)]
    order = (
        numbered
        if set(classes) <= set(numbered)
        else classes
        if all(map(str.isdigit, classes))
        else sorted(classes)
    )
    note = f"The scores in {quoted(column)} were taken to be in the order of `classes`: {listing(order, 5)}."
    return draft.setting({"classes": order}, note)


def with_sets(draft: Draft, roles: Roles) -> Draft:
    """Where an item has several labels."""
    keys = {
        "multi_label": "true",
        "predictions.separator": None if roles.separator == SEPARATOR else roles.separator,
    }
    note = "Items seem to have several labels, so each class is judged as a yes-or-no question."
    if roles.kind != "pattern":
        return draft.setting(keys | {"predictions.columns.predicted": roles.answer}, note)
    scores = {"predictions.columns.scores": roles.answer, "predictions.threshold": 0.5}
    return draft.setting(
        keys | scores, note, "A class is given at a score of 0.5 or more. Check `threshold`."
    )


def with_labels(draft: Draft, answers: Preview, truths: Preview, roles: Roles, prove: Prove) -> Draft:
    """Where a column holds the answer, as a label, as another code for it, or among other words."""
    counts = truths.labels(roles.actual, everywhere=True)
    said = answers.labels(roles.answer, everywhere=True)
    draft = draft.setting({"predictions.columns.predicted": roles.answer})
    if mark := labels.label_separator(counts):
        return with_sets(draft, replace(roles, separator=mark))
    known = set(map(folded, counts))
    silent = sorted(text for text in said if folded(text) in NULL_LIKE and folded(text) not in known)
    spoken = [text for text, _ in said.most_common() if text not in silent]
    strangers = [text for text in spoken if folded(text) not in known]
    if not counts or 2 * sum(map(is_fraction, strangers)) > len(strangers):
        return draft  # the evaluation says what is wrong
    named = [*filter(None, labels.named_in(strangers, counts).values())]
    pattern = labels.unwrapping(strangers, counts) if strangers and strangers == spoken else None
    meant = None if pattern or labels.positive_of(spoken) else [*spoken, *named]
    unknown = [label for label in labels.meaning_no_truth(counts, meant) if label not in said]
    draft, classes = _with_no_truth(draft, unknown), _in_order(set(counts) - set(unknown))
    declining = draft.setting({"predictions.abstain": silent or None})
    if pattern:
        note = f"Each answer wraps its class, as {quoted(strangers[0])} does; `extract` takes it out."
        return declining.setting({"predictions.extract": pattern}, note)
    is_text = labels.are_free_text(strangers, counts)
    may_be_codes = not is_text or (not named and strangers == spoken and len(spoken) <= len(classes))
    mended = _with_aliases(declining, classes, spoken, prove) if strangers and may_be_codes else None
    if not (mended or is_text):
        return draft.offering({"predictions.abstain": silent or ["unknown"]})
    _require_classes(truths, roles.actual, counts)
    return mended or _with_extract(draft, classes, spoken)


def _with_extract(draft: Draft, classes: list[str], answers: list[str]) -> Draft:
    aliases = labels.aliases_in_text(classes, answers)
    note = "The answers are free text: each is read as the one true class that it names, or as no answer."
    if not (aliases or labels.names_classes(answers, classes)):
        note += " If the model has other words for a class, add them as its `aliases`."
    draft = draft.setting({"predictions.extract": BY_LABEL, "predictions.unlisted": "abstain"}, note)
    return _listing(draft, classes, aliases, BY_MEANING)


def _with_aliases(draft: Draft, classes: list[str], answers: list[str], prove: Prove) -> Draft | None:
    """None unless the answers are other codes for the classes."""
    known, said = set(map(folded, classes)), set(map(folded, answers))
    strangers = [text for text in answers if folded(text) not in known]
    aliases, why = labels.aliases_by_meaning(classes, answers), BY_MEANING
    if not aliases and known - said and len(known | said) <= MOST_CODES:
        cells = prove(draft.setting({"classes": [*classes, *strangers]})).confusion  # listed, they stay apart
        items = {(cell.actual, cell.predicted): cell.count for cell in cells if cell.predicted is not None}
        aliases, why = labels.aliases_by_agreement(items), BY_AGREEMENT
    if not aliases or any(map(labels.ADDRESS.search, aliases)):
        return None
    draft = draft.setting({"predictions.unlisted": "abstain" if set(strangers) - set(aliases) else None})
    return _listing(draft, classes, aliases, why)


def _listing(draft: Draft, classes: list[str], aliases: Mapping[str, str], why: str) -> Draft:
    """With `classes`. `aliases` gives the class of some answers."""
    by_class = {label: {"label": label, "aliases": [answer]} for answer, label in aliases.items()}
    pairs = ", ".join(f"{quoted(answer)} as {quoted(label)}" for answer, label in sorted(aliases.items())[:5])
    more = f" and {len(aliases) - 5:,} more" * (len(aliases) > 5)
    notes = [f"The two sides use different codes. `aliases` read {pairs}{more}, {why}."] * bool(aliases)
    return draft.setting({"classes": [by_class.get(label, label) for label in classes]}, *notes)


def _with_no_truth(draft: Draft, unknown: list[str]) -> Draft:
    if not unknown:
        return draft
    section = "truth" if "truth.files" in draft.keys else "predictions"
    note = (
        f'A truth of {listing(unknown)} was taken to mean "not known". If that is a class, remove `no_truth`.'
    )
    return draft.setting({f"{section}.no_truth": unknown}, note)


def _require_classes(truths: Preview, column: str, counts: Counter[str]) -> None:
    texts = sum(labels.is_row_text(label, rows) for label, rows in counts.items())
    if texts or len(counts) > max(20, 0.6 * counts.total()):
        cause = (
            f"{texts:,} of its values read as free text" if texts else "most of its values occur only once"
        )
        raise InputError(
            f"{truths.name}: the classes cannot be taken from {quoted(column)}, as {cause}. Give each row "
            "one class there or leave it empty, or name another column with --actual."
        )


def _in_order(classes: Collection[str]) -> list[str]:
    return sorted(classes, key=natural)
