"""The classes: a line for each, or a line for each verdict and the worst few.

Beside a failed gate a verdict would read as leave to go ahead, so the lines then say how each class fared.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reportgen.narrate import figures
from reportgen.narrate.front.causes import Cause
from reportgen.narrate.front.phrases import Shift, length, name, shift, target
from reportgen.narrate.front.view import Classes
from reportgen.narrate.league import League
from reportgen.narrate.sections import changes
from reportgen.narrate.story import ADVICE, Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Advice, Entry, Table, Tone, Value
from reportgen.result.changes import Change, Check, ClassChange
from reportgen.result.classes import ClassResult

RATES = ("precision", "recall")
WORST = 3
NAMED = 8  # words, for the classes of one verdict
TONES: dict[str, Tone] = {"better": "good", "worse": "bad", "fail": "bad", "slipped": "doubt"}
GRAVITY = {"fail": 0, "effect": 1, "slipped": 2, "unsure": 3, "pass": 4, "steady": 5, "unchecked": 6}


@dataclass(frozen=True)
class Lines:
    story: Story
    causes: Sequence[Cause]

    @cached_property
    def changes(self) -> dict[str, ClassChange]:
        """A merged class is another thing than the class whose verdict a line gives."""
        if not (comparison := self.story.result.comparison):
            return {}
        return {
            row.label: row for row in comparison.classes if self.at_gate or row.label not in comparison.merged
        }

    @cached_property
    def at_gate(self) -> dict[str, str]:
        """How each class fared, if the gate failed on any."""
        gate = self.story.result.gate
        if not gate or all(check.label is None for check in self.story.failed):
            return {}
        own = {cause.check.label for cause in self.causes}
        comparison = self.story.result.comparison
        worse = {move[:2] for move in changes.moved(comparison, "worse")} if comparison else set()
        fared = dict.fromkeys(self.story.classes, "unchecked")
        for check in gate.checks:
            status: str = "effect" if check.status == "fail" and check.label not in own else check.status
            status = "slipped" if (check.reason, check.kind) == ("noise", "drop") else status
            is_steady = check.kind == "drop" and (check.metric, check.label) not in worse
            status = "steady" if status == "pass" and is_steady else status
            for label in fared.keys() & self._judged_by(check):
                fared[label] = min(fared[label], status, key=GRAVITY.__getitem__)
        return fared

    def _judged_by(self, check: Check) -> Sequence[str | None]:
        """A drop is checked on merged classes, and a floor on the report's own."""
        return self.story.members(check.label) if check.kind == "drop" else [check.label]

    def shown(self, most: int) -> list[ClassResult]:
        """All the classes, by what is to be done with them; or the `most` that most need attention."""
        story = self.story
        if self.at_gate:
            causes = reversed(list(enumerate(self.causes)))
            first = {label: n for n, cause in causes for label in self._judged_by(cause.check)}
            ranked = story.by_need if len(story.classes) > most else story.positive_first
            return sorted(
                ranked, key=lambda row: (GRAVITY[self.at_gate[row.label]], first.get(row.label, 0))
            )[:most]
        if len(story.classes) > most:
            return story.by_need[:most]
        if story.result.ordinal:
            return story.positive_first
        return sorted(
            story.result.classes,
            key=lambda row: (row is not story.positive, ADVICE.index(story.advice[row.label])),
        )

    def standing(self, class_: ClassResult) -> Entry:
        """Its verdict, or how it fared at the gate."""
        if not self.at_gate:
            return self.story.badge(class_.verdict, class_.label)
        status = self.at_gate[class_.label]
        sources = (
            cause
            for cause in self.causes
            if any(class_.label in self._judged_by(check) for check in cause.effects)
        )
        source = name(self.story, next(sources).check.label) if status == "effect" else ""
        if status == "fail" and not any(check.label == class_.label for check in self.story.failed):
            whole = next(check for check in self.story.failed if class_.label in self._judged_by(check))
            return Value(
                self.story.words("front.fared.merged", name=name(self.story, whole.label)), tone="bad"
            )
        text = self.story.words(f"front.fared.{status}", name=source)
        return Value(text, tone="bad" if status == "effect" else TONES.get(status, ""))

    def change(self, class_: ClassResult, metric: str) -> tuple[Change, Shift] | None:
        """Against the baseline, if both have the figure."""
        change = getattr(self.changes.get(class_.label), metric, None)
        if not change or change.before is None or change.after is None:
            return None
        return change, shift(self.story, metric, class_.label, change.before, change.after)

    def _rate(self, class_: ClassResult, metric: str) -> Value:
        story, rate, aim = self.story, getattr(class_, metric), target(self.story, metric, class_.label)
        bar = None if self.at_gate else (rate, getattr(class_.targets, metric))
        value = Value(figures.percent(rate.value, aim), bar=bar)
        if (found := self.change(class_, metric)) and found[0].direction != "same":
            is_usual = story.result.comparison and story.result.comparison.periods
            moved = found[1]
            was, now = (figures.out_of(end, aim, min(1, moved.places)) for end in (moved.before, moved.after))
            earlier = story.words("front.usually" if is_usual else "front.was", rate=was)
            return replace(value, text=f"{now}%", range=earlier, tone=TONES[found[0].direction])
        return value

    def _table(self, shown: Sequence[ClassResult], first: Sentence, notes: Sequence[Sentence] = ()) -> Table:
        rows = [
            [
                self.story.link(row.label, 18),
                self.standing(row),
                *(self._rate(row, metric) for metric in RATES),
            ]
            for row in shown
        ]
        rates = (self.story.words(f"front.column.{metric}") for metric in RATES)
        return Table([first, self.standing_title, *rates], rows, 4 if self.at_gate else 2, notes)

    @property
    def marked(self) -> list[Sentence]:
        """A note on the lines at the gate, which have no bars to show what is sure."""
        return [self.story.words("front.classes.marked")] * bool(self.at_gate and self.changes)

    @property
    def standing_title(self) -> Sentence:
        return self.story.words("front.column.gate" if self.at_gate else "column.verdict")

    @property
    def heading(self) -> Sentence:
        words = self.story.words
        if league := League.of(self.story):
            key = "front.classes.of_failed" if self.story.failed else "front.classes.of_model"
            return words(key, model=league.name(self.story.about.model or league.leader.model))
        if self.story.failed and not self.at_gate:
            return words("front.classes.held")
        queue = self.story.result.review
        return words("front.classes.unqueued" if queue and queue.capacity else "front.classes.all")

    def on_page(self, most: int) -> Classes:
        """With no more than `most` lines of single classes."""
        story, words = self.story, self.story.words
        if len(story.classes) <= most:
            return Classes(
                self.heading, None, self._table(self.shown(most), words("column.class"), self.marked)
            )
        if self.at_gate:
            shown = self.shown(max(1, most))
            table = self._table(shown, words("column.class"), [self.left_out(shown), *self.marked])
            return Classes(self.heading, None, table)
        rows = [self._of_verdict(use) for use in ADVICE if story.uses[use]]
        tally = Table([words("column.verdict"), words("front.column.classes")], [row for row, _ in rows], 2)
        needy = [row for row in story.by_need[:WORST] if row.verdict.use != "both" or row is story.positive]
        needy = [] if all(is_named for _, is_named in rows) else needy[:most]
        return Classes(
            self.heading, tally, self._table(needy, words("front.column.neediest")) if needy else None
        )

    def left_out(self, shown: Sequence[ClassResult]) -> Sentence:
        """A note on the classes that have no line."""
        labels = {class_.label for class_ in shown}
        if not (n := len(self.story.classes) - len(labels)):
            return Sentence()
        if not self.at_gate:
            return self.story.words("front.classes.neediest", n=len(shown), total=len(self.story.classes))
        failed = sum(GRAVITY[fared] <= 1 for label, fared in self.at_gate.items() if label not in labels)
        return self.story.words(
            "front.classes.more_failed" if failed else "front.classes.more_held", n=n, failed=failed
        )

    def _of_verdict(self, use: Advice) -> tuple[list[Entry], bool]:
        """Its row, and whether that names the classes or only counts them."""
        story, words = self.story, self.story.words
        having = [class_ for class_ in story.result.classes if story.advice[class_.label] == use]
        n, open_ = len(having), story.provisional[use]
        counted = words(
            f"front.tally.{'all_open' if open_ == n else 'some_open' if open_ else 'counted'}",
            n=n,
            open=open_,
        )
        if n > NAMED or length(*(story.title(class_.label, 18) for class_ in having)) > NAMED:
            return [story.badge(use), counted], False
        firm, likely = (
            words.listed(
                [story.title(row.label, 18) for row in having if row.verdict.provisional == is_open], NAMED
            )
            for is_open in (False, True)
        )
        key = "both" if firm and likely else "firm" if firm else "likely"
        return [story.badge(use), words(f"front.tally.{key}", firm=firm, likely=likely)], True
