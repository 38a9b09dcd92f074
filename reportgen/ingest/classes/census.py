"""Once everything is counted: which classes there are, in what order, and what looks doubtful."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import pyarrow as pa

from reportgen.config import Config
from reportgen.config.gate import ranked_class
from reportgen.config.model import ClassSpec
from reportgen.config.origin import Key
from reportgen.errors import InputError, nearest, quoted, suggestion
from reportgen.ingest.classes import plausibility
from reportgen.ingest.clean import extract
from reportgen.ingest.clean.labels import Labels, folded, is_fraction, look_alikes, spelling
from reportgen.ingest.sources.files import natural
from reportgen.tally import NO_ANSWER, ClassInfo, Tally, Warning
from reportgen.tally.bounded import Extracted

# What tools write for a missing value, and then what people and models write for one.
NULLS = {"na", "n/a", "nan", "null", "<na>", "\\n", "?", "#n/a", "#div/0!", "#ref!", "#value!", "#name?"}
NULL_LIKE = NULLS | {"none", "nil", "unknown", "abstain", "no answer", "-"}
ROLES = ("id", "actual", "predicted")
SHOWN = 5


class Census:
    """The classes of one run. `extra` are those that have scores or a stratum, even if no cell holds them."""

    def __init__(
        self, config: Config, labels: Labels, tally: Tally, cells: pa.Table, extra: dict[str, str]
    ) -> None:
        self.config, self.labels, self.tally = config, labels, tally
        self.actual, self.predicted, self.baseline = (
            set(cells[name].unique().to_pylist()) - {NO_ANSWER, None} if name in cells.column_names else set()
            for name in ("actual", "predicted", "baseline")
        )
        self.spellings: dict[str, Counter[str]] = defaultdict(Counter)
        in_truth: dict[str, Counter[str]] = defaultdict(Counter)
        for (role, key, text), rows in tally.spellings.items():
            self.spellings[key][text] += rows
            in_truth[key][text] += rows * (role == "actual")
        self.spelling = extra | {
            key: min(texts, key=lambda text: (-in_truth[key][text], -texts[text], text))
            for key, texts in self.spellings.items()
        }
        if labels.listed:
            self.keys = [spec.label for spec in labels.listed]
            self.spelling = {key: key for key in self.keys}
        elif config.matrix:
            self.keys = list(dict.fromkeys([*self.spellings, *extra]))  # the matrix's own order
        else:
            self.keys = _ordered(self.actual | self.predicted | set(extra))
        self.added: list[str] = []
        self.extra = set(extra)

    def require_sense(self, file: str) -> None:
        if self.labels.listed:
            if self.tally.unlisted and not self.predicted:
                strangers = [answer for answer, _ in self.tally.unlisted.most_common(20)]
                plausibility.require_labels_not_scores(file, self.actual, strangers)
                if self.are_codes(strangers):
                    plausibility.require_shared_label(file, self.actual, strangers, self.offer(strangers))
            return
        plausibility.require_few_classes(file, self.actual, self.predicted, self.baseline)
        for where, answers in ((file, self.predicted), ("the baseline", self.baseline)):
            if not self.config.matrix:
                plausibility.require_labels_not_scores(where, self.actual, answers)
            is_renamed = answers is self.baseline and self.config.states("baseline.merge")
            if not (self.config.spot_check or self.config.matrix or is_renamed or answers & self.actual):
                written = [self.spelling.get(key, key) for key in sorted(answers)[:200]]
                plausibility.require_shared_label(where, self.actual, answers, self.offer(written))
        if self.config.predictions and not self.config.spot_check:
            self.require_no_stray_rows(file)

    def are_codes(self, answers: Sequence[str]) -> bool:
        """Whether answers that are all unlisted look like other names for the classes, and not an outage."""
        are_numbers = set(answers) <= set(map(str, range(-1, len(self.keys) + 1)))
        return len(answers) > 1 and (are_numbers or bool(extract.wrapping(answers, self.keys)))

    def offer(self, answers: Sequence[str]) -> str:
        """The sentence that offers an `extract` for these answers, if there is none yet and one helps."""
        if not answers or self.config.multi_label or self.config.states("predictions.extract"):
            return ""
        classes = self.labels.listed or [ClassSpec(label=self.spelling.get(key, key)) for key in self.actual]
        return extract.offer(answers, classes, bool(self.labels.listed))

    def require_no_stray_rows(self, file: str) -> None:
        """A row of totals, a second header or a stray quote would each pass for a rare class."""
        sections = [source.columns for source in (self.config.predictions, self.config.truth) if source]
        headings = {"actual", "predicted"} | {
            folded(name) for columns in sections for role, name in columns if name and role in ROLES
        }
        rare = max(1, self.tally.rows["judged"] // 1000)
        for key in sorted(self.actual ^ self.predicted):
            label, rows = self.spelling.get(key, key), self.spellings[key].total()
            if key in self.actual and key in plausibility.TOTALS - {"all"} and rows == 1:
                cause = "a row of totals. Remove that row"
            elif key in headings and not key.isdigit() and rows <= rare:
                cause = "the header of a second table. Give each table its own file"
            elif rows == 1 and re.search(r"\n.*[,;\t]", label):
                cause = "several rows inside a stray pair of quotes. Remove the quotes"
            else:
                continue
            advice = "if it is a class, list it in `classes`."
            raise InputError(f"{file}: the label {quoted(label)} looks like {cause}; {advice}")

    def named(self, known: Collection[str]) -> dict[str, int]:
        """Each label that the config mentions, to its class. `known` are the labels of earlier runs."""
        places = {key: n for n, key in enumerate(self.keys)}
        earlier = set(map(folded, known))
        named: dict[str, int] = {}
        taken: dict[tuple[Key, str], str] = {}
        for label, key in _mentions(self.config):
            found = self.labels.key(label)
            if found not in places:
                present = [self.spelling.get(name, name) for name in self.keys]
                # A gated class may have no items tonight; that is a finding, unless it is a slip of the pen.
                absent = folded(label) in earlier or (key[0] == "gate" and not nearest(label, present, 0.75))
                if found is None or not absent:
                    advice = (
                        "" if self.labels.listed else " If it has no items this time, list all of `classes`."
                    )
                    hint = suggestion(label, present, "classes")
                    raise self.config.origin.error(key, f"{quoted(label)} is not a class. {hint}{advice}")
                places[found] = len(self.keys)
                self.keys.append(found)
                self.spelling.setdefault(found, spelling(label))
                self.added.append(label)
            if (first := taken.setdefault((key[:-1], found), label)) != label and key[-1] == label:
                raise self.config.origin.error(key, f"this is the same class as {quoted(first)}. Keep one.")
            named[label] = places[found]
        return named

    def classes(self) -> list[ClassInfo]:
        if not self.labels.listed:
            return [ClassInfo(key, label := self.spelling.get(key, key), label) for key in self.keys]
        uses = Counter(spec.name or spec.label for spec in self.labels.listed)
        classes = []
        for spec in self.labels.listed:
            name = f"{spec.name} ({spec.label})" if spec.name and uses[spec.name] > 1 else spec.name
            targets = spec.targets.precision, spec.targets.recall
            classes.append(ClassInfo(spec.label, spec.label, name or spec.label, *targets, spec.parent))
        return classes

    def commonest_answers(self) -> Extracted:
        """The first few of the answers that were read as each class, by its label, and in order."""
        by_class: dict[str, list[tuple[int, str]]] = {key: [] for key in self.keys}
        for (key, text), items in self.tally.extracted.items():
            by_class[key].append((-items, text))
        return Extracted(
            {
                (self.spelling.get(key, key), text): -n
                for key, texts in by_class.items()
                for n, text in sorted(texts)[:SHOWN]
            }
        )

    def warnings(self) -> Iterator[Warning]:
        merged = [
            sorted(texts) for key, texts in sorted(self.spellings.items())
            if len(texts) > len(set(map(str.lower, texts)))
        ]  # fmt: skip
        for texts in merged[:SHOWN]:
            yield "case_merged", {"spellings": texts}
        if merged[SHOWN:]:
            yield "case_merged_more", {"n": len(merged) - SHOWN}
        unlisted = self.labels.same.keys() - self.labels.forms[-1].keys()
        has_digits = "1" in (*self.labels.same, *self.labels.same.values())
        if (
            unlisted
            and has_digits
            and (not self.labels.listed or any(folded(text) in unlisted for *_, text in self.tally.spellings))
        ):
            yield "true_is_one", {}
        if self.labels.listed:
            return
        for keys in look_alikes(self.keys)[:SHOWN]:
            yield "similar_labels", {"spellings": [self.spelling.get(key, key) for key in keys[:SHOWN]]}
        abstain = self.config.predictions.abstain if self.config.predictions else ()
        doubtful = {
            "null_like_prediction": (self.predicted - self.actual) & NULL_LIKE,
            "abstain_in_truth": self.actual & set(map(folded, abstain)),
            "only_in_sheet": self.actual - self.predicted - self.extra if self.config.spot_check else set(),
        }
        for code, found in doubtful.items():
            yield from ((code, {"label": self.spelling.get(key, key)}) for key in sorted(found)[:SHOWN])
        for label in self.added:
            yield "class_absent", {"label": label}


def _ordered(keys: Collection[str]) -> list[str]:
    def number(key: str) -> float | None:
        is_number = key.removeprefix("-").isascii() and (key.removeprefix("-").isdigit() or is_fraction(key))
        return float(key.replace(",", ".").rstrip("%")) if is_number else None

    return sorted(keys, key=lambda key: ((value := number(key)) is None, value or 0, natural(key)))


def _mentions(config: Config) -> Sequence[tuple[str, Key]]:
    cut_offs = config.predictions.min_confidence if config.predictions else None
    threshold = config.predictions.threshold if config.predictions else None
    mappings: dict[Key, Any] = {
        ("predictions", "threshold"): threshold if isinstance(threshold, dict) else None,
        ("class_mix",): config.class_mix,
        ("predictions", "min_confidence"): cut_offs if isinstance(cut_offs, dict) else None,
        ("gate", "classes"): config.gate.classes if config.gate else None,
    }
    mentions: list[tuple[str, Key]] = [(config.positive, ("positive",))] if config.positive else []
    mentions += [(label, ("rank_by",))] if (label := ranked_class(config.rank_by)) else []
    for n, entry in enumerate(config.gate.max_gap if config.gate else ()):
        mentions += [(entry.label, ("gate", "max_gap", n, "class"))] if entry.label else []
    for n, mistake in enumerate(config.costs.mistakes if config.costs else ()):
        mentions += [
            (getattr(mistake, side), ("costs", "mistakes", n, side)) for side in ("actual", "predicted")
        ]
    return mentions + [(label, (*key, label)) for key, mapping in mappings.items() for label in mapping or ()]
