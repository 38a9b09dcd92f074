"""The keywords of `evaluate`, and where each goes in a config. They follow from the config's models."""

from typing import Any

from reportgen.api.arrays import is_array, refusal
from reportgen.config import Config
from reportgen.config.explain import key_paths
from reportgen.config.sources import Columns, Predictions, Reading
from reportgen.errors import InputError, quoted, suggestion

FILE_KEYS = {"predictions", "matrix", "history", "engine", "deliver", *Reading.model_fields}
SCIKIT_LEARN = {
    "y_true": "actual", "y_pred": "predicted", "y_score": "scores", "y_proba": "scores", "labels": "classes",
    "pos_label": "positive", "sample_weight": "weight", "groups": "group",
}  # fmt: skip


def role_keywords() -> dict[str, str]:
    """Each column role by its keyword, which ends in `_column` if a top-level key has the role's name."""
    return {f"{role}_column" if role in Config.model_fields else role: role for role in Columns.model_fields}


def dotted_keys() -> dict[str, str]:
    """Each keyword's key in a config."""
    roles = {keyword: f"predictions.columns.{role}" for keyword, role in role_keywords().items()}
    answers = {key: f"predictions.{key}" for key in Predictions.model_fields if key != "columns"}
    keys = roles | answers | {key: key for key in Config.model_fields}
    return {keyword: dotted for keyword, dotted in keys.items() if keyword not in FILE_KEYS}


def require_keyword(keyword: str, value: Any) -> None:
    """Refuse what `evaluate` does not take."""
    if keyword in FILE_KEYS:
        raise refusal(keyword, "is for reports built from files. Use build() with a config.")
    if keyword not in (keywords := [*dotted_keys(), "config", "date"]):
        hint = suggestion(SCIKIT_LEARN.get(keyword, keyword), keywords, "keywords", len(keywords))
        raise InputError(f"evaluate(): there is no keyword {quoted(keyword)}. {hint}")
    if f"{keyword}_column" in keywords and (
        is_array(value) or (isinstance(value, str) and _has_keys(keyword))
    ):
        raise refusal(keyword, f"is the config's top-level key. Give a column as `{keyword}_column`.")


def _has_keys(section: str) -> bool:
    return any(path[0] == section and path[1:] for path in key_paths())
