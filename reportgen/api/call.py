"""One call of `evaluate`: its frame, keywords and YAML file to a config, and that to a result."""

import datetime as dt
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen import pipeline
from reportgen.api.arrays import is_array, read_values, refusal
from reportgen.api.columns import Placer
from reportgen.api.keywords import dotted_keys, require_keyword, role_keywords
from reportgen.api.overlay import Overlay
from reportgen.api.report import Report
from reportgen.api.rows import FRAMES, Rows, is_frame
from reportgen.config import Config
from reportgen.config.dates import PLACEHOLDER
from reportgen.config.sources import PLACE_KEYS
from reportgen.errors import InputError
from reportgen.headers import loose
from reportgen.result import Result

ROLES = "predictions.columns"


class Call:
    """`keywords` are as they were given, and `keys` what they come to in the config."""

    def __init__(self, frame: Any, config: Any, keywords: dict[str, Any]) -> None:
        for keyword, value in keywords.items():
            require_keyword(keyword, value)
        if config is not None and not isinstance(config, str | PathLike):
            raise refusal("config", f"takes the path of a YAML file, not {type(config).__name__}.")
        self.rows, self.keywords = Rows(frame), _as_plain(keywords)
        path, dotted = None if config is None else Path(config), dotted_keys()
        self.keys = Overlay(path, {dotted[keyword]: value for keyword, value in self.keywords.items()})
        self.placer = Placer(self.rows, self.keywords.get("classes"), self.keys.value("multi_label") is True)
        self.renamed: dict[str, str] = {}  # each role whose column has lost its usual name, with that name
        self.baseline: Any = None  # a Result or a table

    def result(self, date: dt.date) -> Result:
        """Nothing is written."""
        self._place_roles()
        if self.keywords.get("slices") is not None:
            self.keys["slices"] = self.placer.slices(self.keywords["slices"])
        if (models := self.keywords.get("models")) is not None:
            self.keys["models"] = self._models(models)
        if (baseline := self.keywords.get("baseline")) is not None:
            self.keys["baseline"] = self._baseline(baseline)
            # The config's `merge` says how to compare, whatever with.
            if (merge := self.keys.in_file("baseline.merge")) and not isinstance(baseline, Mapping):
                self.keys["baseline"]["merge"] = merge
        if (table := self.rows.table()) is None:
            advice = "To read the config's files, use build()." if self.keys.path else ""
            raise InputError(
                f"evaluate() needs {FRAMES}, or arrays as `actual` and `predicted`. {advice}".strip()
            )
        self._settle_classes()
        self._give_way()
        self._pin_baseline()
        with self.keys.placing_errors():
            config = self.keys.config()
            self._require_usable(config)
            return pipeline.evaluate(config, date, table, baseline=self.baseline)

    def _column(self, role: str) -> Any:
        name = self.keys.value(f"{ROLES}.{role}")
        return role if name is None else name

    def _place_roles(self) -> None:
        """An array takes the name that its column has in files, since a baseline's rows are read by it."""
        for keyword, role in role_keywords().items():  # `actual` comes before `predicted`
            key = f"{ROLES}.{role}"
            if (given := self.keywords.get(keyword)) is not None:
                name = self.keys.in_file(key)
                name = name if name and isinstance(name, str) else role
                self.keys[key] = self.placer.role(keyword, role, given, name)
                if is_array(given) and self.keys[key] != name:
                    self.renamed[role] = name
            if role == "actual":
                self.placer.truth = self._column(role)

    def _models(self, given: Any) -> Any:
        """With `model_column`, a list picks among its values; otherwise it names columns."""
        if isinstance(given, list | tuple):
            if self.keys.value(f"{ROLES}.model") or all(isinstance(entry, Mapping) for entry in given):
                return given
            if all(isinstance(entry, str) for entry in given):
                given = {name: name for name in given}
        if not isinstance(given, Mapping) or any(map(is_frame, given.values())):
            kinds = "a list of columns' names, or a dict from each model's name to its column or its answers"
            raise refusal("models", f"takes {kinds}. Put frames into one, and name its `model_column`.")
        entries = []
        for name, answers in given.items():
            keys = dict(answers) if isinstance(answers, Mapping) else {"columns": {"predicted": answers}}
            if isinstance(columns := keys.get("columns"), Mapping):
                keys["columns"] = {
                    role: self.placer.role(f"models[{name!r}]", role, it, f"{role} of {name}")
                    for role, it in columns.items()
                }
            entries.append({"model": name} | keys)
        return entries

    def _baseline(self, given: Any) -> dict[str, Any]:
        if isinstance(given, Report):
            self.baseline = given._result
            return {"result": "Report"}
        if isinstance(given, Mapping):
            if not isinstance(columns := given.get("columns"), Mapping):
                return dict(given)
            placed = {
                role: self.placer.role("baseline", role, it, "baseline") for role, it in columns.items()
            }
            return {**given, "columns": placed}
        is_model = isinstance(given, str) and not self.rows.has(given)
        if is_model and (self.keys.value("models") or self.keys.value(f"{ROLES}.model")):
            return {"model": given}
        if is_frame(given) and not self.placer.is_matrix_of_marks(given):
            return self._baseline_frame(Rows(given, "baseline"))
        if not (is_array(given) or isinstance(given, str | int)):
            kinds = "a column's name, an array, a frame, a Report or a dict of keys"
            advice = " Open a metrics.json with load()." * isinstance(given, PathLike)
            raise refusal("baseline", f"takes {kinds}, not {type(given).__name__}.{advice}")
        return {"columns": self.placer.baseline(given)}

    def _baseline_frame(self, theirs: Rows) -> dict[str, Any]:
        """It takes the place of the config's baseline files, whose other keys still hold."""
        self.baseline = theirs.table()
        has_place = any(self.keys.in_file(f"baseline.{key}") for key in PLACE_KEYS)
        keys = dict(self.keys.in_file("baseline")) if has_place else {}
        our_id = self._column("id")
        their_id = (keys and self.keys.in_file("baseline.columns.id")) or self.renamed.get("id", our_id)
        keys.setdefault("match", "id" if self.rows.has(our_id) and theirs.has(their_id) else "position")
        if keys["match"] == "position":
            try:
                self.rows.require_paired("baseline", len(self.baseline), theirs.indexes.get("baseline"))
            except InputError as error:
                raise InputError(f"{error} Or give both a column of ids, and name it as `id`.") from None
        return keys | {"files": ["DataFrame"], "database": None, "query": None, "days": None}

    def _pin_baseline(self) -> None:
        """A baseline with rows of its own looks for its columns under their usual names."""
        baseline = self.keys.value("baseline")
        pinned = {
            role: name for role, name in self.renamed.items() if role in ("id", "predicted", "confidence")
        }
        if pinned and isinstance(baseline, dict) and any(map(baseline.get, PLACE_KEYS)):
            columns = baseline.get("columns") or {}
            if isinstance(columns, dict) and not columns.get("scores"):
                self.keys["baseline.columns"] = pinned | columns

    def _settle_classes(self) -> None:
        """Where `classes` only orders a matrix's columns, the config's keep their names and targets."""
        if not (labels := self.placer.matrix_classes):
            return
        if not (given := self.keywords.get("classes")):
            if not self.keys.value("classes"):
                self.keys["classes"] = labels
        elif self.keys.in_file("classes") and not any(isinstance(entry, Mapping) for entry in given):
            del self.keys["classes"]

    def _give_way(self) -> None:
        """Take out of the config what the rows in memory replace.

        The keys that say how to read its files stay: a frame is not read by them, and a baseline's files are.
        """
        if self.keys.in_file("matrix"):
            raise InputError(f"{self.keys.path}: this config reads a matrix, not rows. Use build().")
        if not self.keys.value("predictions") and not any(
            key.startswith("predictions.") for key in self.keys
        ):
            self.keys["predictions"] = {}
        for key in filter(self.keys.in_file, ("engine", "deliver")):
            self.keys[key] = None
        if days := self.keys.in_file("predictions.days"):  # nothing shows that the rows cover these
            self.keys["predictions.days"] = None
            place = [self.keys.in_file(f"baseline.{key}") for key in PLACE_KEYS]
            if "baseline" not in self.keys and PLACEHOLDER.search(str(place)):
                self.keys["baseline.days"] = self.keys.in_file("baseline.days") or days
        if (
            self.keywords.get("actual") is not None
            and self.keys.in_file("truth")
            and "truth" not in self.keys
        ):
            self.keys["truth"] = None
            if no_truth := self.keys.in_file("truth.no_truth"):
                self.keys.setdefault("predictions.no_truth", no_truth)
        if self.rows.frame is None:
            unneeded = ["id"] + ["predicted"] * (self.keywords.get("scores") is not None)
            for role in unneeded:
                if (key := f"{ROLES}.{role}") not in self.keys and (name := self.keys.in_file(key)):
                    self.keys[key], self.renamed[role] = None, name

    def _require_usable(self, config: Config) -> None:
        """What the pipeline would accept and ignore, or refuse in words that are meant for files."""
        assert config.predictions
        for key in sorted(config.output.model_fields_set & {"dir", "formats"}):
            if "output" in self.keys:
                raise config.origin.error(("output", key), "evaluate() writes nothing. Give this to save().")
        if config.predictions.by_model or (config.models and all(entry.has_place for entry in config.models)):
            raise InputError("evaluate(): each of these models is read from its own files. Use build().")
        columns = config.predictions.columns
        if is_array(self.keywords.get("scores")) and isinstance(columns.scores, str):
            if not config.positive:
                raise refusal("scores", "has one column. Say with `positive` whose score it is.")
            if config.predictions.threshold is None and not (columns.predicted or self.rows.has("predicted")):
                raise refusal(
                    "scores", "has one column, which gives no answer. Add `predicted`, or threshold=0.5."
                )
        by_default = not columns.predicted and config.predictions.threshold is None
        if by_default and isinstance(old := self.keywords.get("baseline"), str) and loose(old) == "predicted":
            raise refusal("baseline", "names the column that the model's answers are read from. Rename it.")
        if self.rows.frame is None:
            self._require_values(config)

    def _require_values(self, config: Config) -> None:
        """With no frame, a name names nothing."""
        assert config.predictions
        columns = config.predictions.columns
        named = {keyword: getattr(columns, role) for keyword, role in role_keywords().items()}
        if not (config.truth or config.spot_check or config.unlabelled):
            named["actual"] = columns.actual or "actual"
        if not (columns.scores or config.models):
            named["predicted"] = columns.predicted or "predicted"
        if columns.model or "id" in (config.joins.get("truth"), config.joins.get("baseline")):
            named["id"] = columns.id or "id"
        for keyword, name in named.items():
            may_be_in_truth = config.truth and keyword not in ("id", "predicted", "confidence", "scores")
            if isinstance(name, str) and not self.rows.has(name) and not may_be_in_truth:
                raise refusal(keyword, f"needs its values, since there is no frame with a column {name!r}.")


def _as_plain(keywords: dict[str, Any]) -> dict[str, Any]:
    """With lists and dicts for a model's `classes_` and a `value_counts(normalize=True)`."""
    plain = dict(keywords)
    classes: Any = plain.get("classes")
    if hasattr(classes, "tolist"):
        plain["classes"] = classes.tolist()
    elif hasattr(classes, "__next__"):
        plain["classes"] = list(classes)
    elif hasattr(classes, "__array__"):
        plain["classes"] = read_values("classes", classes).sole().tolist()
    if hasattr(plain.get("class_mix"), "to_dict"):
        plain["class_mix"] = plain["class_mix"].to_dict()
    return plain
