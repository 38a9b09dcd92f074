"""One result being told: the lookups and small phrases that every section shares."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar, get_args

from reportgen.compute.extremes import clear_firsts
from reportgen.compute.stats.intervals import Rates
from reportgen.narrate import figures
from reportgen.narrate.advice import advice, concentrates, with_applied_targets
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Advice, Badge, Name, Table, Value
from reportgen.narrate.words import Words
from reportgen.result import Result
from reportgen.result.changes import CellChange
from reportgen.result.classes import Cell, ClassResult, Commonest, Targets, Verdict
from reportgen.result.use import CostItem
from reportgen.result.values import Estimate, Use

T = TypeVar("T")
USES: tuple[Use, ...] = get_args(Use)
ADVICE: tuple[Advice, ...] = ("both", "label", "usual", "screen", "first", "manual", "unknown")
FEW_CLASSES, MOST_CARDS = 8, 1000
NEARLY_ALL = 0.9  # of the items


@dataclass(frozen=True)
class Room:
    """How much page one may hold."""

    words: int
    spacing: Literal["airy", "tight"]


# The first nearly always fits. The others are for a page that a long note or a wide font makes spill.
ROOMS = (Room(212, "airy"), Room(212, "tight"), Room(150, "tight"), Room(0, "tight"))


class Story:
    def __init__(self, result: Result, room: Room = ROOMS[0]) -> None:
        stated, result = result, with_applied_targets(result)
        self.targets_raised = result is not stated
        self.result, self.about, self.room = result, result.report, room
        of_sets = bool(result.multi_label or (result.traffic and result.traffic.multi_label))
        self.words = Words(self.about.language, self.about.item, of_sets)
        self.classes = {class_.label: class_ for class_ in result.classes}
        self.positive = self.classes.get(self.about.positive or "")
        self.failed = [check for check in result.gate.checks if check.status == "fail"] if result.gate else []
        self.basis, self.estimated = result.basis, result.basis.scaled
        self.checked = sum(cell.checked or 0 for cell in result.confusion)
        self.population = result.basis.population or result.items  # what the cells' counts are shares of
        strata = result.spot_check.strata if result.spot_check else ()
        self.strata = {stratum.label: stratum for stratum in strata}
        sets = result.multi_label
        self.total = (sets.mass if sets else sum(cell.mass for cell in result.confusion)) or 1
        self.advice = {class_.label: self._advice(class_) for class_ in result.classes}
        self.uses = Counter(self.advice.values())
        self.provisional = Counter(
            self.advice[class_.label] for class_ in result.classes if class_.verdict.provisional
        )
        self.positive_first = sorted(result.classes, key=lambda class_: class_ is not self.positive)
        self._badges = {use: self.words(f"use.{use}") for use in ADVICE}
        self._provisional = self.words("use.provisional")

    def _advice(self, class_: ClassResult) -> Advice:
        queue, commonest, verdict = self.result.review, self.result.overall.commonest, class_.verdict
        is_positive = class_ is self.positive
        if (
            queue
            and is_positive
            and verdict.use == "manual"
            and concentrates(queue.recall, queue.recall_at_random)
        ):
            return "first"
        if not (commonest or self.result.multi_label):  # the classes' shares are unknown
            return verdict.use
        share = self.masses[class_.label] / self.total
        largest = commonest.accuracy if commonest else self._largest_share
        return advice(class_, verdict, class_.precision, share, largest, is_positive)

    @cached_property
    def _largest_share(self) -> float:
        return max(self.masses.values()) / self.total

    @cached_property
    def threshold(self) -> float | None:
        """The score from which the answer is `positive`: as stated, or else as the answers show it."""
        implied = self.result.scores.implied_threshold if self.result.scores else None
        return implied if self.result.threshold is None else self.result.threshold

    @cached_property
    def sole(self) -> ClassResult | None:
        """The one class that occurs, if it is known that no other does."""
        occurring = [class_ for class_ in self.result.classes if class_.support != 0]
        return (
            occurring[0] if len(occurring) == 1 and not (self.estimated or self.result.multi_label) else None
        )

    @cached_property
    def titles(self) -> dict[str, str]:
        """Names, with the label added where two classes share one."""
        uses = Counter(class_.name for class_ in self.result.classes)
        return {
            class_.label: class_.name if uses[class_.name] == 1 else f"{class_.name} ({class_.label})"
            for class_ in self.result.classes
        }

    @cached_property
    def masses(self) -> dict[str, float]:
        """How much of each class there actually is, with any weights."""
        if sets := self.result.multi_label:
            return {row.label: row.actual_mass for row in sets.classes}
        masses = dict.fromkeys(self.classes, 0.0)
        for cell in self.result.confusion:
            masses[cell.actual] += cell.mass
        return masses

    @cached_property
    def mix_ups(self) -> list[Cell]:
        """The cells of wrong answers, the largest first."""
        wrong = [cell for cell in self.result.confusion if cell.predicted not in (None, cell.actual)]
        return sorted(wrong, key=lambda cell: -cell.mass)

    @cached_property
    def taken_for(self) -> dict[str, list[Cell]]:
        """Each class's mix-ups, the largest first."""
        cells: dict[str, list[Cell]] = {label: [] for label in self.classes}
        for cell in self.mix_ups:
            cells[cell.actual].append(cell)
        return cells

    @cached_property
    def _worth(self) -> float:
        """What an item seen is worth in independent ones of equal weight, going by accuracy's interval."""
        if self.basis.kind in ("counted", "stratified"):
            return 1
        seen = self.checked or self.result.items
        accuracy = Rates.of([self.result.overall.accuracy], [seen])
        return float(accuracy.sized_by_width(self.about.interval_level).n[0]) / seen

    def clear_firsts(self, amounts: Sequence[float], seen: Sequence[float], most: int = 1) -> int:
        """How many of these amounts, the largest first, stand clear of the rest; 0 if over `most`."""
        worth = [items * self._worth for items in seen]
        return len(clear_firsts([*amounts, 0], [*worth, 1], self.about.interval_level, most))

    def commonest(self, cells: Sequence[Cell], most: int = 1) -> Sequence[Cell]:
        """The first few of these cells, if they are clearly larger than the rest."""
        return cells[: self.clear_firsts([cell.mass for cell in cells], [cell.seen for cell in cells], most)]

    @cached_property
    def by_need(self) -> list[ClassResult]:
        """The class that matters most, then those short of a target, the lowest F1 first.

        A class with too few items for a verdict is placed by the best that it may be.
        """

        def need(class_: ClassResult) -> tuple[bool, bool, float, float]:
            f1 = class_.f1.high if class_.verdict.use == "unknown" else class_.f1.value
            mistakes = (class_.support or 0) + class_.predicted - 2 * (class_.correct or 0)
            quality = 1 if f1 is None or class_.support == 0 else f1
            return class_ is not self.positive, class_.verdict.use == "both", quality, -mistakes

        return sorted(self.result.classes, key=need)

    @cached_property
    def carded(self) -> list[ClassResult]:
        """The classes that get a paragraph of their own: a few in their order, and more by need."""
        return self.positive_first if len(self.classes) <= FEW_CLASSES else self.by_need[:MOST_CARDS]

    @cached_property
    def anchors(self) -> dict[str, str]:
        """Where in the page each class's paragraph is."""
        carded = self.carded if "classes" in self.about.look.sections else []
        numbers = {label: n for n, label in enumerate(self.classes, 1)}
        return {class_.label: f"class-{numbers[class_.label]}" for class_ in carded}

    @cached_property
    def given(self) -> dict[str | None, float]:
        """The share of the items that get each answer."""
        if sets := self.result.multi_label:
            return {row.label: row.predicted_mass / self.total for row in sets.classes}
        masses: dict[str | None, float] = dict.fromkeys([*self.classes, None], 0.0)
        for cell in self.result.confusion:
            masses[cell.predicted] += cell.mass
        return {label: mass / self.total for label, mass in masses.items()}

    def members(self, label: str | None) -> Sequence[str | None]:
        """The labels that the comparison takes as this one class."""
        comparison = self.result.comparison
        return comparison.merged.get(label or "", (label,)) if comparison else (label,)

    def seen(self, metric: str, labels: Sequence[str | None]) -> int:
        """How many items with a truth a rate of these classes rests on. An overall rate rests on all."""
        if metric not in ("precision", "recall"):
            return round(self.checked if self.estimated else self.result.items)
        if self.result.multi_label:
            classes = (class_ for class_ in self.result.classes if class_.label in labels)
            return round(sum((row.support or 0) if metric == "recall" else row.predicted for row in classes))
        side = "actual" if metric == "recall" else "predicted"
        return round(sum(cell.seen for cell in self.result.confusion if getattr(cell, side) in labels))

    @cached_property
    def dominant(self) -> Commonest | None:
        """The class that is so nearly everything that a high accuracy says little of the others."""
        commonest = self.result.overall.commonest
        is_dominant = commonest and (commonest.accuracy >= NEARLY_ALL or self.uses["usual"])
        return commonest if is_dominant and not self.sole else None

    def share(self, cell: Cell) -> float:
        """How much of its actual class a cell holds."""
        return cell.mass / (self.masses[cell.actual] or 1)

    def title(self, label: str | None, ems: float = 30) -> str:
        """A class's name, cut to fit; None is no answer."""
        if label is None:
            return self.words("no_answer").plain
        return shortened(self.titles.get(label, label), ems)

    def name(self, label: str | None) -> Sentence:
        """A class's name, quoted for a sentence."""
        return self.words("name", name=self.title(label, 24))

    def names(self, labels: Iterable[str | None], most: int = 5) -> Sentence:
        labels = list(labels)
        return self.words.listed([*map(self.name, labels[:most]), *map(str, labels[most:])], most)

    def link(self, label: str, ems: float = 44) -> Name:
        return Name(self.title(label, ems), self.anchors.get(label))

    def advised(self, use: Advice, label: str | None) -> Advice:
        """What a verdict reads as for this class: the advice on the class, if that is the class's verdict."""
        class_ = self.classes.get(label or "")
        return self.advice[class_.label] if class_ and class_.verdict.use == use else use

    def badge(self, verdict: Verdict | Advice, label: str | None = None, linked: bool = True) -> Badge:
        """A verdict for a table; with `label`, as it reads for that class, and linked to its paragraph."""
        use, is_open = (verdict, False) if isinstance(verdict, str) else (verdict.use, verdict.provisional)
        use = self.advised(use, label)
        mark = self._provisional if is_open else ""
        return Badge(use, self._badges[use], mark, self.anchors.get(label or "") if linked else None)

    def value(self, rate: Estimate, target: float | None = None, places: int = 1) -> Value:
        """A rate for a table, with its range."""
        ends = figures.limits(rate, target, places)
        return Value(figures.percent(rate.value, target, places), "–".join(ends or ()), rate.value)

    def amount(self, items: float | None) -> str:
        """A count of items, with ≈ if counts are estimates."""
        return figures.count(items, self.estimated)

    def money(self, value: float) -> Sentence:
        """A cost or an amount, in the unit of `costs` if that has one."""
        unit, shown = self.result.costs.unit if self.result.costs else None, figures.amount(value)
        if unit and unicodedata.category(unit[-1]) != "Sc":
            return self.words("costs.amount", amount=shown, unit=shortened(unit, 10))
        return Sentence(((f"{unit or ''}{shown}", False),))

    def points(self, change: float, limit: float | None = None) -> Sentence:
        """The size of a change, in points."""
        shown = figures.points(change, limit)
        return self.words("points", n=1 if shown == "1" else 2, points=shown)

    def probably(self, rate: Estimate, target: float | None = None, base: int | None = None) -> Sentence:
        """The range in brackets: out of `base`, or else in percent."""
        if not (ends := figures.limits(rate, target, base=base or 100)):
            return Sentence()
        return self.words("range.counts" if base else "range.percent", low=ends[0], high=ends[1])

    def subject(self, metric: str, label: str | None) -> Sentence:
        """What a metric is called, for this class if it has one."""
        return self.words(f"subject.{metric}", name=self.name(label) if label is not None else "")

    def columns(self, *names: str) -> list[Sentence]:
        """The headings of a table."""
        return [self.words(f"column.{name}") for name in names]

    def with_targets(self, key: str, targets: Targets) -> Sentence:
        """A message about a pair of targets."""
        precision, recall = figures.stated(targets.precision), figures.stated(targets.recall)
        return self.words(key, precision=precision, recall=recall)

    def of_pair(self, key: str, pair: Cell | CellChange | CostItem, **params: object) -> Sentence:
        """A message about an actual class and the class predicted for it."""
        return self.words(key, actual=self.name(pair.actual), predicted=self.name(pair.predicted), **params)

    def of_misses(self, key: str, class_: ClassResult, **params: object) -> Sentence:
        """A message about the two ways in which a class's items are missed."""
        unanswered, misjudged = self.amount(class_.missed.abstained), self.amount(class_.missed.misjudged)
        return self.words(key, unanswered=unanswered, misjudged=misjudged, **params)

    def concerned(self, pair: Cell | CostItem) -> str | None:
        """The class that a finding about this pair is filed under."""
        return self.about.positive if self.about.positive in (pair.actual, pair.predicted) else pair.actual

    def only(self, key: str, shown: Sequence[object]) -> list[Sentence]:
        """A note that only these of the classes are shown, unless they all are."""
        total = len(self.classes)
        return [self.words(key, n=len(shown), total=total)] if len(shown) < total else []

    def first(self, rows: Sequence[T], most: int = 1000) -> tuple[Sequence[T], list[Sentence]]:
        """As many rows as a screen should hold, and a note on the rest."""
        if len(rows) <= most:
            return rows, []
        return rows[:most], [self.words("left_out.rows", n=len(rows) - most)]

    def cut(self, table: Table, printed: int) -> Table:
        """The table, with only its first rows on paper. A note on one more row would save no room."""
        if not printed:
            return replace(table, only="screen")
        if (rest := len(table.rows) - printed) <= 1:
            return table
        return replace(table, printed=printed, paper_notes=[self.words("left_out.unprinted", n=rest)])
