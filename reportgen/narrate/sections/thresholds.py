"""What leaving unsure items unanswered would buy."""

import json
from collections.abc import Iterator

from reportgen.compute.scores.thresholds import gives_up
from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Entry, Finding, Recipe, Section, Table, Text
from reportgen.result.scores import CutOff, Thresholds
from reportgen.result.values import Estimate

CUT_OFFS_PRINTED, LINES_PRINTED = 6, 12


def section(story: Story) -> Section | None:
    found = story.result.thresholds
    wrong = round(sum(cell.count for cell in story.mix_ups))
    if not found or not (found.cut_offs or any(step.wrong < wrong for step in found.trade_offs)):
        return None
    words, usable = story.words, _usable(story, found)
    hopeless = [cut.label for cut in found.cut_offs if cut.at is None]
    return Section(
        "thresholds",
        _heading(story, found),
        lead=words("thresholds.lead") if usable else None,
        cut_offs=_cut_offs(story, usable) if usable else None,
        ruinous=[words("thresholds.ruinous", **_facts(story, cut)) for cut in _ruinous(story, found)],
        hopeless=words("thresholds.hopeless", names=story.names(hopeless, 8)) if hopeless else None,
        overall=_overall(story, found) if found.trade_offs else None,
        trade_offs=_trade_offs(story, found) if found.trade_offs else None,
        recipes=list(_recipes(story, found)) if usable else [],
    )


def findings(story: Story) -> Iterator[Finding]:
    found, costs = story.result.thresholds, story.result.costs
    # A queue, or prices, are a better guide to where the line should be than a target for precision.
    decided = story.about.positive if story.result.review or (costs and costs.cheapest) else None
    for cut in [cut for cut in _usable(story, found) if cut.label != decided][:1] if found else ():
        text = story.words("thresholds.finding", **_facts(story, cut))
        # Doubled: unlike the other findings, this one is a remedy that needs no new model.
        stake = 2 * _avoided(story, cut) / story.population
        yield Finding(stake, text, "thresholds", ("threshold", cut.label), cut.label)


def _heading(story: Story, found: Thresholds) -> Sentence:
    if usable := _usable(story, found):
        return story.words("thresholds.heading", n=len(usable), name=story.name(usable[0].label))
    if ruinous := _ruinous(story, found):
        return story.words("thresholds.heading_ruinous", name=story.name(ruinous[0].label))
    return story.words("thresholds.heading_none" if found.cut_offs else "thresholds.heading_overall")


def _avoided(story: Story, cut: CutOff) -> float:
    """The wrong answers that the cut-off withholds, scaled by how much of the class it keeps."""
    now = story.classes[cut.label]
    withheld = now.predicted - (now.correct or 0) - ((cut.predicted or 0) - (cut.correct or 0))
    return withheld * (cut.correct or 0) / (now.correct or 1)


def _ruinous(story: Story, found: Thresholds) -> list[CutOff]:
    ruinous = [cut for cut in found.cut_offs if gives_up(cut, story.classes[cut.label].recall.value)]
    return sorted(ruinous, key=lambda cut: cut.label != story.about.positive)


def _usable(story: Story, found: Thresholds) -> list[CutOff]:
    ruinous = {cut.label for cut in _ruinous(story, found)}
    usable = [cut for cut in found.cut_offs if cut.at is not None and cut.label not in ruinous]
    return sorted(usable, key=lambda cut: (cut.label != story.about.positive, -_avoided(story, cut)))


def _facts(story: Story, cut: CutOff) -> dict[str, object]:
    now = story.classes[cut.label]
    return {
        "name": story.name(cut.label),
        "at": figures.cut_off(cut.at or 0),
        "right": figures.out_of(cut.precision.value or 0, now.targets.precision),
        "right_now": figures.out_of(now.precision.value or 0, now.targets.precision),
        "found": figures.out_of(cut.recall.value or 0, now.targets.recall),
        "found_now": figures.out_of(now.recall.value or 0, now.targets.recall),
    }


def _cut_offs(story: Story, usable: list[CutOff]) -> Table:
    def row(cut: CutOff) -> list[Entry]:
        facts = _facts(story, cut)
        rates = (f"{facts[name]}%" for name in ("right_now", "right", "found_now", "found"))
        counts = story.words(
            "thresholds.counts", correct=story.amount(cut.correct), predicted=story.amount(cut.predicted)
        )
        return [story.link(cut.label, 20), str(facts["at"]), *rates, counts]

    shown, notes = story.first(usable)
    keys = "right_now", "right_then", "found_now", "found_then", "counts"
    header = [*story.columns("class", "cut_off"), *(story.words(f"thresholds.column.{key}") for key in keys)]
    return story.cut(Table(header, list(map(row, shown)), 1, notes), CUT_OFFS_PRINTED)


def _recipes(story: Story, found: Thresholds) -> Iterator[Recipe]:
    """The config lines. `threshold`, for several labels, must name every class, so it is given whole."""
    key, ruinous = "min_confidence", {(cut.label, cut.at) for cut in _ruinous(story, found)}
    if story.result.multi_label:
        if any(
            class_.roc_auc and class_.label not in found.min_confidence for class_ in story.result.classes
        ):
            return  # the answers were not made by a threshold of the config's
        key, ruinous = "threshold", set()
    lines = [
        f"    {json.dumps(label, ensure_ascii=False)}: {figures.cut_off(at)}"
        for label, at in found.min_confidence.items()
        if (label, at) not in ruinous
    ]
    is_long, code = len(lines) > LINES_PRINTED, "\n".join(["predictions:", f"  {key}:", *lines])
    yield Recipe(story.words("thresholds.how"), code, "screen" if is_long else "")
    if is_long:
        yield Recipe(story.words("thresholds.how_in_html"), only="paper")


def _overall(story: Story, found: Thresholds) -> Sentence:
    step = found.trade_offs[min(1, len(found.trade_offs) - 1)]
    lead = story.words(
        "thresholds.overall_lead",
        at=figures.cut_off(step.at),
        coverage=figures.percent(step.coverage),
        right=figures.percent(step.accuracy_when_answered.value, places=1),
        now=figures.percent(story.result.overall.accuracy_when_answered.value, places=1),
    )
    first = next((step for step in found.trade_offs if step.gives_up), None)
    if first is None:
        return lead
    at, names = figures.cut_off(first.at), story.names(first.gives_up)
    return story.words.joined([lead, story.words("thresholds.gives_up", at=at, names=names)])


def _trade_offs(story: Story, found: Thresholds) -> Table:
    def row(at: Text, coverage: float | None, right: Estimate, wrong: float) -> list[Entry]:
        return [at, figures.percent(coverage, places=1), story.value(right), story.amount(wrong)]

    overall, as_now = story.result.overall, story.words("thresholds.as_now")
    wrong = sum(cell.count for cell in story.mix_ups)
    rows = [row(as_now, overall.coverage.value, overall.accuracy_when_answered, wrong)]
    for step in found.trade_offs:
        rows.append(row(figures.cut_off(step.at), step.coverage, step.accuracy_when_answered, step.wrong))
    columns = ("cut_off", "coverage_plain", "right_when_answered", "wrong_answers")
    return Table(story.columns(*columns), rows, only="screen" if found.cut_offs else "")
