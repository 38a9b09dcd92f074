"""Warnings: their wording, and which of them could change the decision."""

import re
from dataclasses import replace
from typing import Any

import yaml

from reportgen.narrate import figures
from reportgen.narrate.words import Words
from reportgen.result import Result
from reportgen.result.merge import CLASSES_CHANGED
from reportgen.result.record import Notice

# The figures may be about something else than was meant. The gravest comes first.
DECISIVE = (
    "looks_counted", "looks_multi_label", "codings_differ", "looks_swapped", "extract_would_read",
    "null_like_truth", "scores_reversed", "repeated_ids", "matrix_rows",
)  # fmt: skip
HOUSEKEEPING = (
    "case_merged", "case_merged_more", "similar_labels", "similar_values", "true_is_one", "class_absent",
    "empty_files", "no_effect", "missing_font",
)  # fmt: skip
SLIGHT = 0.01  # a warning whose `share` of the rows is below this changes no decision
SHARES = ("accuracy", "mended_accuracy", "chance", "share")
ENTRIES_SHOWN = 10


def is_decisive(notice: Notice) -> bool:
    """Whether it could change the decision."""
    return notice.code in DECISIVE and notice.params.get("share", 1) >= SLIGHT


def decisive(result: Result) -> list[Notice]:
    """Less those that a baseline sets off only by its old names for classes that have changed."""
    have_changed = result.comparison and result.comparison.classes_changed
    found = filter(is_decisive, result.warnings)
    return [notice for notice in found if not (have_changed and notice.params.get("side") == "baseline")]


def needs_a_look(notice: Notice) -> bool:
    """Whether page one should point to it, though it is not known to change the decision."""
    return notice.code not in (*DECISIVE, *HOUSEKEEPING, CLASSES_CHANGED)


def gravity(notice: Notice) -> tuple[int, int]:
    """A key that sorts the gravest first."""
    return (0, DECISIVE.index(notice.code)) if is_decisive(notice) else (1, notice.code in HOUSEKEEPING)


def worded(notice: Notice, words: Words) -> Notice:
    """With its text in this language."""

    def shown(name: str, value: Any) -> Any:
        if name == "mend":
            return _as_config(value)
        if isinstance(value, list):
            return words.listed([words("name", name=text) for text in value])
        return figures.percent(value) if name in SHARES and isinstance(value, float) else value

    code, params = notice.code, {name: shown(name, value) for name, value in notice.params.items()}
    try:
        text = words(f"warning.{code}.{params['case']}" if "case" in params else f"warning.{code}", **params)
    except KeyError:  # a stored warning that this version does not know keeps its own text
        return notice
    if params.get("side") == "baseline":
        text = words("warning.of_baseline", text=text)
    if "of_model" in params:
        text = words("warning.of_model", model=params["of_model"], text=text)
    return replace(notice, text=text.plain)


def _as_config(mend: dict[str, Any]) -> str:
    """As it is typed in its section of the config."""
    lines = []
    for key, value in mend.items():
        is_cut = isinstance(value, list) and len(value) > ENTRIES_SHOWN
        entry = {key.rpartition(".")[2]: [*value[:3], "…"] if is_cut else value}
        text = yaml.safe_dump(
            entry, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
        )
        lines.append(re.sub(r"^\{|\}\s*$", "", text))
    return ", ".join(lines)
