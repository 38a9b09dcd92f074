"""What a column's name suggests. Its cells have the last word."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reportgen.headers import loose

NOUN = r"(label|labels|class|category|value|name|answer|y)?"
WORDS = {
    "predicted": "(model)?(predicted|prediction|predictions|pred|preds|guess|hat|预测)",
    "actual": "(actual|true|truth|groundtruth|gt|gold|obs|observed|expected|reference|真实|实际)",
}
NAMES = {role: re.compile(f"{NOUN}{words}(标签|类别|结果)?{NOUN}") for role, words in WORDS.items()}
HINTS = {
    "predicted": re.compile(f"y?{WORDS['predicted']}|predict|yhat|(model|llm|gpt|ai)(label|class|answer)"),
    "actual": re.compile(f"y?{WORDS['actual']}|(human|manual|expert|correct|real)(label|class|answer)"),
}
# Words that make `prediction_time` or `pred_count` something about an answer, and not the answer.
ASIDES = {"id", "time", "date", "at", "ts", "timestamp", "version", "ms", "latency", "count", "reason"}
SCORE = re.compile(r"(y|pred|predicted|model)?(score|prob|proba|probability)")
SCORE_WORD = re.compile(r"p|(score|prob|proba|logit)s?|probabilit(y|ies)|risk|likelihood|概率|得分")
CONFIDENCE = re.compile(
    r".*(conf|confidence|certainty)(score)?|(max|top)(score|prob|proba|probability)|pmax|置信度"
)
COUNTS = {"count", "cnt", "n", "freq", "frequency"}
EITHER = {"label", "labels", "class", "category", "标签"}  # the truth's, or the model's
LIKELY_TRUTH = EITHER | {"target", "y", "ytest"}
OUTCOMES = {"outcome", "answer", "solution", "yval", "yvalid"}
OUTPUTS = {"output", "response", "answer", "completion", "reply", "generation", "generated", "回答", "输出"}
MODELS = re.compile(r"baseline|old|new|prev(ious)?|champion|challenger|model|llm|gpt|v|flag(ged)?|decision")
ID_WORDS = {"id", "uid", "uuid", "guid", "key", "index", "idx", "filename", "file", "path", "编号"}
TIME_WORDS = {"time", "timestamp", "ts", "date", "datetime", "dt", "day", "at", "epoch", "时间", "日期"}
OTHER_TIMES = re.compile(r"birth.*|born|dob|due|expir.*|signup|joined|registered|since|deadline|出生")


def words(name: str) -> list[str]:
    """The words of `y_pred_svm`, `PassengerId` or `Predicted Label`, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?=预测|真实|实际|时间|日期)|(?<=预测|真实|实际)", " ", name[:200])
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def states(role: str, name: str) -> bool:
    """Whether the name says that role and no more, as `y_true` and `Predicted Label` do."""
    forms = (name.rpartition(".")[2], name.replace(".", ""))
    return len(name) < 200 and any(NAMES[role].fullmatch(loose(form)) for form in forms)


def hints(role: str, name: str) -> bool:
    """Whether the name says that role among other words, as `y_pred_svm` and `gold_intent` do."""
    parts = words(name)
    asides = ASIDES - {"id"} if EITHER & set(parts) else ASIDES
    terms = [*parts, *map("".join, pairwise(parts))]
    is_aside = parts[-1:] == ["correct"] or bool(asides & set(parts))
    return not is_aside and any(map(HINTS[role].fullmatch, terms))


def may_be_labels(name: str) -> bool:
    """Whether a column of lists with this name could be the truth or a model's answer."""
    return any(hints(role, name) or states(role, name) for role in NAMES) or loose(name) in {
        *LIKELY_TRUTH,
        "tags",
    }


def is_outcome(name: str, others: Sequence[str]) -> bool:
    """Whether it names what a model would predict, as `churned` does beside `churn_score`."""
    topic = [word[:5] for word in words(name) if word not in ("is", "has", "was", "did", *EITHER)]
    about = [words(other) for other in others if other != name and may_be_scores(other)]
    is_shared = any({word[:5] for word in parts} >= set(topic) for parts in about)
    is_plain = not (is_score(name) or is_model(name) or is_id(name))
    return loose(name) in OUTCOMES or (bool(topic) and is_shared and is_plain)


def is_score(name: str) -> bool:
    """As `fraud_score`, `p_spam` and `proba` are."""
    return bool(SCORE.fullmatch(loose(name))) or any(map(SCORE_WORD.fullmatch, words(name)))


def may_be_scores(name: str) -> bool:
    """Whether a column of this name may hold a model's scores."""
    return is_score(name) or hints("predicted", name)


def is_output(name: str) -> bool:
    """As a language model's `response` or `raw_output` is."""
    return bool(OUTPUTS & set(words(name)))


def is_model(name: str) -> bool:
    """Whether it may hold any model's answers, and so is never taken for the truth unasked."""
    return hints("predicted", name) or any(map(MODELS.fullmatch, words(name)))


def is_id(name: str) -> bool:
    """As `PassengerId` and `Filename` are, and `class_id` is not."""
    parts = set(words(name))
    return bool(parts & ID_WORDS or loose(name) in ID_WORDS) and not parts & EITHER
