"""A ranking being told: the names, figures and phrases that page one and the evidence share."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from reportgen.narrate import figures
from reportgen.narrate.slice_names import condition
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened, width
from reportgen.result.ranking import ClassUpset, Ranking, SliceUpset

LEAST_PRICE = 0.01  # what a rival gives up for its gain on a class is named from this size
NAME_EMS, NAMES_EMS = 22, 50


def _cores(names: Sequence[str]) -> list[str]:
    """With an ellipsis for the whole words that all of them begin with, and for those that all end with."""
    for _ in ("beginning", "end"):
        alike = takewhile(lambda signs: len(set(signs)) == 1, zip(*names, strict=False))
        shared = len(re.sub(r"[\w-]*$", "", "".join(signs[0] for signs in alike)))
        names = [("…" * bool(shared) + name[shared:])[::-1] for name in names]
    return list(names)


class League:
    def __init__(self, story: Story, ranking: Ranking) -> None:
        self.story, self.words, self.ranking = story, story.words, ranking
        self.models = {row.model: row for row in ranking.models}
        self.leader = self.models[ranking.choice.models[0]]
        self.is_cost = ranking.metric == "cost"
        self.subject = story.subject(ranking.metric, ranking.label)
        self._titles = self.titles(NAME_EMS)

    @classmethod
    def of(cls, story: Story) -> "League | None":
        """None for a report of one model."""
        return cls(story, story.result.ranking) if story.result.ranking else None

    def titles(self, ems: float) -> dict[str, str]:
        """Each model's name, cut to fit. If two are then alike, what all share goes, or a rank is added."""
        cut = {model: shortened(model, ems) for model in self.models}
        if len(set(cut.values())) < len(cut):
            cut = {model: shortened(core, ems) for model, core in zip(cut, _cores(list(cut)), strict=True)}
        uses = Counter(cut.values())
        return {
            model: cut[model] if uses[cut[model]] == 1 else f"{shortened(cut[model], ems - 2.5)} #{row.rank}"
            for model, row in self.models.items()
        }

    def name(self, model: str) -> Sentence:
        """Quoted for a sentence."""
        return self.words("name", name=self._titles[model])

    def names(self, models: Sequence[str]) -> Sentence:
        """As many as a sentence has room for, and a count of the others."""
        ems = max(width(self._titles[model]) + 1.5 for model in models)
        return self.words.listed(list(map(self.name, models)), max(2, min(5, int(NAMES_EMS / ems))))

    def figure(self, value: float | None, places: int = 1) -> str:
        """A value of the figure that ranks."""
        if self.is_cost and value is not None:
            return self.story.money(value).plain
        return figures.percent(value, places=places)

    def apart(self, one: float | None, other: float | None) -> tuple[str, str]:
        """Two values, with enough places to differ if they do."""
        shown = [(self.figure(one, places), self.figure(other, places)) for places in range(1, 5)]
        return next((pair for pair in shown if pair[0] != pair[1]), shown[0])

    def difference(self, size: float) -> Sentence:
        if self.is_cost:
            return self.words("ranking.cost_difference", amount=self.story.money(size))
        return self.story.points(size)

    def overtakers(self) -> list[str]:
        """The models that rank below the leader, and do at least as well on the items that all have."""
        if (mark := self.leader.shared_value) is None:
            return []
        return [
            row.model
            for row in self.ranking.models[self.leader.rank :]
            if row.shared_value is not None
            and (row.shared_value - mark) * (-1 if self.is_cost else 1) >= -figures.EXACT
        ]

    def class_upset(self, upset: ClassUpset) -> Sentence:
        """What a rival does better on a class, and what it gives up for that."""
        name, other = self.story.name(upset.label), "recall" if upset.metric == "precision" else "precision"
        theirs, ours = (figures.percent(value, places=1) for value in (upset.value, upset.leader_value))
        gain = self.words(
            f"ranking.upset.{upset.metric}", model=self.name(upset.model),
            leader=self.name(self.leader.model), name=name, theirs=theirs, ours=ours,
        )  # fmt: skip
        rival, leader = (
            next((getattr(row, other) for row in model.classes if row.label == upset.label), None)
            for model in (self.models[upset.model], self.leader)
        )
        if rival is None or leader is None or leader - rival < LEAST_PRICE:
            return gain
        theirs, ours = (figures.percent(value, places=1) for value in (rival, leader))
        price = self.words(
            f"ranking.upset.price_in_{other}",
            model=self.name(upset.model),
            name=name,
            theirs=theirs,
            ours=ours,
        )
        return self.words.joined([gain, price])

    def where(self, upset: SliceUpset) -> Sentence:
        """What follows “where”, for the slice of an upset."""
        slices = self.story.result.slices
        group = next(row for row in slices if (row.column, row.value) == (upset.column, upset.slice))
        return condition(self.story, group)

    def slice_upset(self, upset: SliceUpset) -> Sentence:
        theirs, ours = self.apart(upset.value, upset.leader_value)
        return self.words(
            "ranking.upset.slice", model=self.name(upset.model), leader=self.name(self.leader.model),
            group=self.where(upset), theirs=theirs, ours=ours,
        )  # fmt: skip
