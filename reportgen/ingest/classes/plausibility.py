"""Input that reads without a fault but cannot be what was meant."""

from collections.abc import Collection, Iterable

from reportgen import limits
from reportgen.errors import InputError, listing, quoted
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


def require_shared_label(file: str, actual: Collection[str], predicted: Collection[str]) -> None:
    if predicted and not set(actual) & set(predicted):
        first = min(actual)
        raise InputError(
            f"{file}: the truth ({listing(sorted(actual), 5)}) and the predictions "
            f"({listing(sorted(predicted), 5)}) share no label. "
            "Check the columns, or say which are the same with `aliases`, such as "
            f"`classes: [{{label: {quoted(first)}, aliases: [{quoted(min(predicted))}]}}, …]`."
        )


def require_few_classes(file: str, actual: set[str], predicted: set[str], baseline: set[str]) -> None:
    if len((actual | predicted | baseline) - {""}) > limits.CLASSES:
        require_labels_not_scores(file, actual if len(actual) < limits.CLASSES else (), predicted | baseline)
        raise InputError(
            f"{file}: there are over {limits.CLASSES:,} classes, which is the limit. Check that the columns "
            "hold labels, not ids or free text; for free text, list `classes` and set `unlisted: abstain`."
        )


def require_few_values(file: str, column: str, values: int) -> None:
    if values > limits.SLICE_VALUES:
        raise InputError(
            f"{file}: the slice column {quoted(column)} has over {limits.SLICE_VALUES:,} values, which is "
            "the limit. Group them into fewer, or remove it from `slices`."
        )
