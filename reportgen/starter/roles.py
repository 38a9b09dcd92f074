"""For `reportgen init`: which column plays which role, where the names and first rows leave no doubt."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.config import Config
from reportgen.errors import InputError, listing, quoted, suggestion
from reportgen.ingest.clean.labels import as_text, folded, is_fraction
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import Row, Table, loose, naming
from reportgen.ingest.sources.files import find_files

NOUN = r"(label|labels|class|category|value|name|answer|y)?"
WORDS = {
    "predicted": "(model)?(predicted|prediction|predictions|pred|preds|guess|hat|预测)",
    "actual": "(actual|true|truth|groundtruth|gt|gold|obs|observed|expected|reference|真实|实际)",
}
NAMES = {role: re.compile(f"{NOUN}{words}(标签|类别|结果)?{NOUN}") for role, words in WORDS.items()}
SCORE = re.compile(r"(y|pred|predicted|model)?(score|prob|proba|probability)")
CONFIDENCE = re.compile(r"conf|confidence|(max|top)(score|prob|proba|probability)|pmax|置信度")
COUNTS = {"count", "n", "freq", "frequency"}
# The truth when a column beside it is plainly the model's; on their own they could be either.
LIKELY_TRUTH = {"label", "labels", "target", "y", "class", "category", "ytest", "标签"}
POSITIVE = {frozenset({"0", "1"}): "1", frozenset({"false", "true"}): "true"}


@dataclass(frozen=True)
class Roles:
    columns: dict[str, str]
    offered: dict[str, str]  # likely, but left for the user to switch on
    positive: str | None = None  # set when one score and a threshold give the answer


def guess_roles(config: Config, chosen: dict[str, str | None], date: dt.date) -> Roles:
    source = config.predictions
    assert source
    part = Part(find_files(source, "predictions", config.origin, date)[0])
    stated = naming(name for name in chosen.values() if name)

    def judge(rows: Sequence[Row]) -> float:
        return 3 * stated(rows) + sum(any(_fits(role, cell) for cell in rows[0][:5000]) for role in NAMES)

    with open_table(part, source, judge) as (table, _):
        columns = _by_name(table, chosen)
        if "actual" not in columns:
            raise _cannot_tell(table)
        rest = [name for name in table.header if name and name not in columns.values()]
        scored = [name for name in rest if SCORE.fullmatch(loose(name))]
        answer = columns.get("predicted") or (scored[0] if len(scored) == 1 else None)
        truths, answers = _first_values(table, [columns["actual"], answer or columns["actual"]])
    classes = set(truths) - {""}
    # With one row for each class, columns named after the classes are a confusion matrix.
    pattern = _score_pattern(rest, classes) if len(truths) > len(classes) else None
    positive = POSITIVE.get(frozenset(classes))
    if "predicted" not in columns and pattern:
        return Roles(columns | {"scores": pattern}, {})
    if answer and positive and _are_probabilities(set(answers)):
        return Roles({"actual": columns["actual"], "scores": answer}, {}, positive)
    if "predicted" not in columns:
        raise _cannot_tell(table)
    if len(rest) == 1 and loose(rest[0]) in COUNTS:  # already grouped: two labels, a count, and no more
        columns["count"] = rest[0]
    confident = [name for name in rest if CONFIDENCE.fullmatch(loose(name))]
    offered = {"scores": pattern} if pattern else {"confidence": confident[0]} if confident else {}
    return Roles({"actual": columns["actual"]} | columns, offered)


def _fits(role: str, name: str) -> bool:
    forms = (name.rpartition(".")[2], name.replace(".", ""))
    return len(name) < 200 and any(NAMES[role].fullmatch(loose(form)) for form in forms)


def _by_name(table: Table, chosen: dict[str, str | None]) -> dict[str, str]:
    columns = {role: _stated(table, name, role) for role, name in chosen.items() if name}
    for role in (role for role in NAMES if role not in columns):
        free = [name for name in table.header if name and name not in columns.values()]
        fits = [name for name in free if _fits(role, name)]
        if not fits and role == "actual" and ("predicted" in columns or _has_scores(free)):
            fits = [name for name in free if loose(name) in LIKELY_TRUTH]
        if len(fits) > 1:
            raise _cannot_tell(table)
        if fits:
            columns[role] = fits[0]
    return columns


def _has_scores(names: Sequence[str]) -> bool:
    return any(SCORE.match(loose(name)) or name.startswith("p_") for name in names)


def _stated(table: Table, name: str, role: str) -> str:
    if (index := table.find(name)) is None:
        hint = suggestion(name, [column for column in table.header if column], "columns", 30)
        raise InputError(f"--{role}: {table.name} has no column {quoted(name)}. {hint}")
    return table.header[index]


def _cannot_tell(table: Table) -> InputError:
    return InputError(
        f"{table.name}: cannot tell which column is the truth and which the prediction. The columns are "
        f"{listing(filter(None, table.header), 30)}. Name them with --actual and --predicted, or give their "
        "numbers if the file has no header. For a confusion matrix, the whole config is "
        "`matrix: {files: …, rows: actual}`, or `rows: predicted`."
    )


def _first_values(table: Table, names: list[str]) -> list[list[str]]:
    chunks = table.chunks([table.header.index(name) for name in names])
    first = next((chunk.columns for chunk in chunks if len(chunk.places)), None)
    return [list(map(folded, as_text(column).to_pylist())) for column in first] if first else [[], []]


def _are_probabilities(values: set[str]) -> bool:
    below_one = re.compile(r"0?[.,].*|.*e-.*|[0-9]{1,2}([.,][0-9]*)?%|100%")
    others = values - {"", "0", "1"}
    return bool(others) and all(is_fraction(value) and below_one.fullmatch(value) for value in others)


def _score_pattern(names: Sequence[str], classes: set[str]) -> str | None:
    """A pattern such as "p_{class}", if exactly one gives every class a column."""
    if len(classes) < 2:
        return None
    known, longest = {name.lower() for name in names}, max(sorted(classes), key=len)
    patterns = []
    for name in names:
        if (at := name.lower().rfind(longest)) >= 0:
            before, after = name[:at], name[at + len(longest) :]
            if all(f"{before}{label}{after}".lower() in known for label in classes):
                patterns.append(f"{before}{{class}}{after}")
    return patterns[0] if len(patterns) == 1 else None
