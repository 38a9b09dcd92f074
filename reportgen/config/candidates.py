"""Several models in one config: what is refused, and the config that each would have alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reportgen import limits
from reportgen.config.gate import RANKED_CLASS_RATES, RANKED_RATES, ranked_class
from reportgen.config.model import Config
from reportgen.config.origin import Key
from reportgen.config.sources import FILE_KEYS, MODEL, Answers, Baseline, Candidate, Predictions
from reportgen.config.sql import with_model
from reportgen.errors import quoted, suggestion

Problem = tuple[str | Key, str]
HOW = "Add `models`, `predictions.columns.model`, or {model} in `predictions.files`."
UNEVEN = (
    "labels that depend on one model's answers cannot rank several. Set `unlabelled: leave_out` to rank on "
    "the labelled items as they are, or compare two at a time with `baseline`"
)
# (key, why it cannot be combined with several models)
CONFLICTS = [
    ("matrix", "counts have no items to pair"),
    ("spot_check", "the checks were drawn by one model's answers, and say too little of the others'"),
]


def candidate_problems(config: Config) -> Iterator[Problem]:
    """Each key that is refused because there are several models, or because there are not."""
    if not config.has_models:
        for key in filter(config.states, ("rank_by", "predictions.match")):
            yield key, f"this needs several models. {HOW}"
        return
    for key, why in CONFLICTS:
        if config.states(key):
            yield key, f"this cannot be combined with several models: {why}. Remove it, or keep one model."
    if config.unlabelled:
        yield "truth", "with `truth: none` no model is better than another. Give the truth, or keep one."
    if config.predictions and config.predictions.unlabelled == "estimate":
        yield "predictions.unlabelled", f"{UNEVEN}."
    if config.predictions and MODEL in (config.predictions.query or "") and config.models is None:
        message = "a query cannot tell which models there are. List them in `models`"
        yield "predictions.query", f"{message}, or select them all and name `columns.model`."
    yield from _names(config) if config.models is not None else ()
    yield from _long_table(config) if config.states("predictions.columns.model") else ()
    yield from _pairing(config)
    yield from _rank_by(config, config.rank_by) if config.rank_by else ()


def _names(config: Config) -> Iterator[Problem]:
    names = [entry.model for entry in config.models or ()]
    if not 2 <= len(names) <= limits.MODELS:
        yield "models", f"list from 2 to {limits.MODELS} models; there are {len(names)}."
    for n, name in enumerate(names):
        if name in names[:n]:
            yield ("models", n, "model"), f"an earlier model is also called {quoted(name)}. Rename one."
    yield from unknown_names(config, names)
    if not config.states("predictions.columns.model"):
        sources = [source_of(config, entry).model_dump(exclude={"match"}) for entry in config.models or ()]
        for n, source in enumerate(sources):
            if source in sources[:n]:
                twin = quoted(names[sources.index(source)])
                yield ("models", n), f"this reads the same answers as {twin}. Give it `files` or `columns`."


def unknown_names(config: Config, names: list[str]) -> Iterator[Problem]:
    """The keys that must name one of the models, and do not."""
    for key, name, purpose in (
        ("model", config.model, "With several models, this names the one that the report describes."),
        ("baseline.model", baseline_model(config), "A baseline with no `files` or `columns` is one of them."),
    ):
        if name is not None and name not in names:
            yield key, f"{quoted(name)} is not a model. {suggestion(name, names, 'models')} {purpose}"


def _long_table(config: Config) -> Iterator[Problem]:
    assert config.predictions
    if config.predictions.by_model:
        yield "predictions.columns.model", "{model} already names the models. Remove one of them."
    if models_match(config) == "position":
        key = "truth.match" if config.truth and config.truth.match == "position" else "predictions.match"
        yield key, "the models of one long table are paired by id. Remove this key, and give each item an id."
    for n, entry in enumerate(config.models or ()):
        for key in sorted(entry.model_fields_set - {"model"}):
            yield (
                ("models", n, key),
                "the models of one long table are read alike. Move this to `predictions`.",
            )


def _pairing(config: Config) -> Iterator[Problem]:
    match = models_match(config)
    for n, entry in enumerate(config.models or ()):
        if entry.states("match") and entry.match != match:
            yield ("models", n, "match"), f"another key pairs the models by {match}. Pair them all alike."
    if on_same_rows(config):
        return
    if config.states("predictions.columns.count"):
        message = "grouped rows have no single id or position to pair. Give each model a column of one table."
        yield "predictions.columns.count", message
    for key in ("truth", "baseline"):
        if match == "id" and config.states(f"{key}.match") and getattr(config, key).match == "position":
            message = "the models are paired by id, so their rows have no one order."
            yield f"{key}.match", f"{message} Match this by id too, or set `predictions.match: position`."


def _rank_by(config: Config, figure: str) -> Iterator[Problem]:
    if (section := {"cost": "costs", "review": "review"}.get(figure)) and not config.states(section):
        yield "rank_by", f"this needs `{section}`, which says how that is counted. Add it."
    elif not (section or figure in RANKED_RATES or ranked_class(figure)):
        known = suggestion(figure, [*RANKED_RATES, "cost", "review"], "choices")
        rates = ", ".join(RANKED_CLASS_RATES)
        yield (
            "rank_by",
            f"cannot rank by {quoted(figure)}. {known} Of one class, as in fraud.recall: {rates}.",
        )


def models_match(config: Config) -> str:
    """How the models' rows are paired: as the config says, or else as the truth is."""
    stated: list[Any] = [config.predictions, *(config.models or ()), config.truth]
    return next((str(part.match) for part in stated if part and part.states("match")), "id")


def on_same_rows(config: Config) -> bool:
    """Whether every model is a column of one table."""
    if config.states("predictions.columns.model") or not config.models:
        return False
    return len({rows_of(source_of(config, entry)) for entry in config.models}) == 1


def rows_of(source: Predictions) -> tuple[object, ...]:
    """What is equal for models whose answers are on the same rows."""
    reading = (*source.place.values(), source.days, source.sheet, source.header_row, source.repeated)
    return (
        *reading,
        source.format,
        source.encoding,
        source.delimiter,
        source.columns.id,
        source.columns.actual,
    )


def baseline_model(config: Config) -> str | None:
    """The model that is the baseline, if `baseline` does no more than name it."""
    baseline = config.baseline
    is_bare = baseline and not set(filter(baseline.states, Baseline.model_fields)) - {"model", "merge"}
    return baseline.model if baseline and is_bare else None


def source_of(config: Config, entry: Candidate) -> Predictions:
    """The keys of `predictions`, with the entry's in their place and its name in the place of {model}."""
    assert config.predictions
    source = entry.inheriting(config.predictions)
    name = "".join(f"[{mark}]" if mark in "*?[" else mark for mark in entry.model)
    files = tuple(path.replace(MODEL, name) for path in source.files)
    try:
        query = source.query and with_model(source.query, entry.model)
    except ValueError as error:
        raise config.origin.error(("models", (config.models or ()).index(entry)), str(error)) from None
    return source.model_copy(update={"files": files, "query": query})


def alone(config: Config, entry: Candidate) -> Config:
    """The config of one model. Its messages point at the model's own keys, where it has them."""
    assert config.predictions
    source, baseline = source_of(config, entry), config.baseline
    columns = source.columns.model_copy(update={"model": None})
    match = None if on_same_rows(config) else models_match(config)
    source = source.model_copy(update={"columns": columns, "match": match})
    if baseline and not baseline.stored:
        baseline = None if baseline_model(config) else _spelt_out(baseline, config.predictions, source)
    single = config.model_copy(update={"predictions": source, "baseline": baseline, "models": None})
    keys: list[Key] = [(key,) for key in entry.model_fields_set - {"model", "columns"}]
    keys += [("columns", role) for role in entry.columns.model_fields_set]
    keys += [] if config.predictions.files or config.predictions.query else [("files",), ("query",)]
    if entry in (config.models or ()):
        place = ("models", (config.models or ()).index(entry))
        single._origin = replace(config.origin, moved={("predictions", *key): (*place, *key) for key in keys})
    return single


def _spelt_out(baseline: Baseline, common: Predictions, source: Predictions) -> Baseline:
    """The baseline inherits from `predictions`, and so must not take on what one model sets otherwise."""
    wanted, would = baseline.inheriting(common), baseline.inheriting(source)
    if not (wanted.files or wanted.query) or wanted.by_model:  # it is a column beside each model's answers
        wanted = wanted.model_copy(update=source.place)

    def differing(ours: Any, theirs: Any, keys: Any) -> dict[str, Any]:
        return {key: getattr(ours, key) for key in keys if getattr(ours, key) != getattr(theirs, key)}

    roles = differing(wanted.columns, would.columns, type(baseline.columns).model_fields)
    keys = differing(wanted, would, Answers.model_fields)
    is_common = (common.files or common.query) and not (common.by_model or common.columns.model)
    if source.match and is_common and not baseline.has_place:
        keys |= common.place | ({} if baseline.states("match") else {"match": source.match})
    if wanted.query:
        keys = {key: value for key, value in keys.items() if key not in FILE_KEYS}
    return baseline.model_copy(update=keys | {"columns": baseline.columns.model_copy(update=roles)})


def each_alone(config: Config) -> list[Config]:
    """The configs that the rules for one model are held against."""
    if not config.has_models:
        return [config]
    singles = [alone(config, entry) for entry in config.models or [Candidate(model="model")]]
    if config.baseline and baseline_model(config):  # to the rules, any baseline that needs no rows
        stand_in = {"baseline": config.baseline.model_copy(update={"result": ""})}
        return [single.model_copy(update=stand_in) for single in singles]
    return singles
