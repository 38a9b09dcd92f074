"""Input that reads without a fault but cannot be what was meant."""

import json
from collections.abc import Collection, Iterable

from reportgen import limits
from reportgen.errors import InputError, listing, quoted
from reportgen.ingest.clean.bands import round_edges
from reportgen.ingest.clean.labels import is_fraction

TOTALS = {
    "total", "totals", "all", "sum", "grand total", "__all__", "gesamt", "gesamtergebnis", "summe",
    "total général", "total general", "totale", "合计", "总计", "總計", "合計",
}  # fmt: skip


def looks_like_scores(values: Iterable[str]) -> str:
    return (
        f"the predictions look like scores, not classes ({listing(sorted(values)[:3])}). Name that column as "
        "`scores` under `columns`, and add `threshold: 0.5` and the `positive` class. If they are classes, "
        "list them in `classes`."
    )


def require_labels_not_scores(file: str, actual: Collection[str], predicted: Collection[str]) -> None:
    strangers = [key for key in predicted if key and key not in actual]
    fractions = [key for key in strangers if is_fraction(key)]
    # Ratings such as 3.5 can be classes, but then they occur in the truth too.
    allowed = max(20, len(actual)) if any(map(is_fraction, actual)) else 0
    if len(fractions) > allowed and 2 * len(fractions) >= len(strangers):
        raise InputError(f"{file}: {looks_like_scores(fractions)}")


def require_shared_label(
    file: str, actual: Collection[str], predicted: Collection[str], extract: str = ""
) -> None:
    """`extract` is the sentence that offers one, if one would help."""
    if predicted and not set(actual) & set(predicted):
        example = f"`classes: [{{label: {quoted(min(actual))}, aliases: [{quoted(min(predicted))}]}}, …]`"
        raise InputError(
            f"{file}: the truth ({listing(sorted(actual), 5)}) and the predictions "
            f"({listing(sorted(predicted), 5)}) share no label. "
            f"{extract}{'Or' if extract else 'Check the columns, or'} say which are the same with `aliases`, "
            f"such as {example}."
        )


def require_few_classes(file: str, actual: set[str], predicted: set[str], baseline: set[str]) -> None:
    if len((actual | predicted | baseline) - {""}) > limits.CLASSES:
        require_labels_not_scores(file, actual if len(actual) < limits.CLASSES else (), predicted | baseline)
        raise InputError(
            f"{file}: there are over {limits.CLASSES:,} classes, which is the limit. Check that the columns "
            "hold labels, not ids or free text; for free text, list `classes` and set `extract: label` and "
            "`unlisted: abstain`."
        )


def require_few_values(file: str, column: str, values: Collection[str]) -> None:
    if len(values) > limits.SLICE_VALUES:
        advice = "Group them into fewer"
        if edges := ", ".join(f"{edge:.15g}" for edge in round_edges(values)):
            name = column if column.isidentifier() else json.dumps(column, ensure_ascii=False)
            advice = f"Cut it into bands with `{{column: {name}, edges: [{edges}]}}`"
        raise InputError(
            f"{file}: the slice column {quoted(column)} has over {limits.SLICE_VALUES:,} values, which is "
            f"the limit. {advice}, or remove it from `slices`."
        )
