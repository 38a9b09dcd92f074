"""Which classes a heatmap shows, in what order, and what each cell says."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from reportgen.narrate import figures
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence
from reportgen.narrate.view import HeatCell, Heatmap, Hue
from reportgen.result.changes import CellChange
from reportgen.result.classes import Cell

MOST_IN_FULL = 50
MOST_NUMBERED = 20
WHOLE_POINTS = 0.1  # beside a change this large, tenths of a point are clutter
MOST_IN_BANDS = 150  # with only their parents named


@dataclass(frozen=True)
class Frame:
    """The classes along both axes."""

    labels: list[str]
    groups: tuple[int, ...] = ()
    parents: tuple[str, ...] = ()  # of each group, if that is what the groups are

    def place(self, cell: Cell | CellChange) -> tuple[int, int] | None:
        columns = [*self.labels, None]
        if cell.actual not in self.labels or cell.predicted not in columns:
            return None
        return self.labels.index(cell.actual), columns.index(cell.predicted)


def frame(story: Story, largest: Iterable[Cell | CellChange], most_in_full: int = MOST_IN_FULL) -> Frame:
    """Every class; or, of many, those in the largest cells, grouped by what they are taken for."""
    has_bands = bool(story.result.parents) and most_in_full == MOST_IN_FULL
    if len(story.classes) <= (MOST_IN_BANDS if has_bands else most_in_full):
        return _arranged(story, Frame(list(story.classes)))
    groups: list[list[str]] = []
    for cell in largest:
        linked = _linked(groups, [label for label in (cell.actual, cell.predicted) if label is not None])
        if sum(map(len, linked)) > MOST_NUMBERED:
            break
        groups = linked
    labels = list(chain(*groups)) or [class_.label for class_ in story.by_need[:MOST_NUMBERED]]
    return _arranged(story, Frame(labels, tuple(map(len, groups))))


def _arranged(story: Story, shown: Frame) -> Frame:
    """In the classes' order if they have one, or else by parent. Neighbours with one parent are a group."""
    result, wanted = story.result, set(shown.labels)
    if not (result.parents or result.ordinal) or not wanted <= story.classes.keys():
        return shown
    classes = [class_ for class_ in result.classes if class_.label in wanted]
    if not result.ordinal:
        places: dict[str | None, int] = {parent.label: n for n, parent in enumerate(result.parents)}
        classes.sort(key=lambda class_: places.get(class_.parent, 0))
    runs = groupby(class_.parent for class_ in classes if class_.parent)
    sized = [(parent, len(list(run))) for parent, run in runs]
    labels = [class_.label for class_ in classes]
    return Frame(labels, tuple(size for _, size in sized), tuple(parent for parent, _ in sized))


def _linked(groups: list[list[str]], labels: list[str]) -> list[list[str]]:
    """The groups, with these labels and whichever groups hold them made into one."""
    joined = [group for group in groups if set(group) & set(labels)]
    apart = [group for group in groups if group not in joined]
    at = groups.index(joined[0]) if joined else len(groups)
    return [*apart[:at], list(dict.fromkeys(chain(*joined, labels))), *apart[at:]]


def by_row(story: Story, shown: Frame) -> Heatmap:
    """The confusion matrix, shaded by the share of each actual class."""
    cells = []
    for cell, place in _placed(story, shown):
        share = story.share(cell)
        beneath = figures.percent(share, _target(story, cell, "recall")) if _hue(cell) == "right" else ""
        beneath = beneath if cell.checked is None else f"({cell.checked:,})"
        tip = _tip(story, cell, share, "row")
        cells.append(HeatCell(*place, _hue(cell), share, numbers(story, cell.count), beneath, tip))
    notes = [] if story.basis.plain else [story.words(f"heatmap.basis.{story.basis.reason}")]
    return _heatmap(story, "rows", shown, cells, notes)


def by_column(story: Story, shown: Frame) -> Heatmap:
    """The confusion matrix, shaded by the share of each predicted class."""
    predicted: dict[str | None, float] = defaultdict(float)
    for cell in story.result.confusion:
        predicted[cell.predicted] += cell.mass
    cells = []
    for cell, place in _placed(story, shown):
        share = cell.mass / predicted[cell.predicted] if cell.mass else 0
        full = figures.percent(share, _target(story, cell, "precision"))
        texts = ("<1%", "<1") if 0 < share < 0.005 else (full, full[:-1])
        cells.append(HeatCell(*place, _hue(cell), share, texts, "", _tip(story, cell, share, "column")))
    return _heatmap(story, "columns", shown, cells, [])


def of_change(story: Story, changes: Sequence[CellChange]) -> Heatmap:
    """How each cell's share of its actual class moved from the baseline."""
    shown, cells = frame(story, changes, MOST_NUMBERED), []
    scale = max(0.05, *(abs(cell.change) for cell in changes))
    for cell in changes:
        if place := shown.place(cell):
            hue: Hue = "right" if (cell.change > 0) == (cell.actual == cell.predicted) else "wrong"
            text = figures.signed(cell.change)
            whole = f"{100 * cell.change:+.0f}".replace("-", "−") if abs(cell.change) > 0.005 else ""
            tip = story.of_pair("heatmap.tip_change", cell, points=text)
            hue = "silent" if cell.predicted is None else hue
            texts = (whole,) if scale >= WHOLE_POINTS else (text, whole)
            cells.append(HeatCell(*place, hue, abs(cell.change) / scale, texts, "", tip))
    return _heatmap(story, "change", shown, cells, [])


def _placed(story: Story, shown: Frame) -> list[tuple[Cell, tuple[int, int]]]:
    rows = set(shown.labels)
    return [
        (cell, at) for cell in story.result.confusion if cell.actual in rows and (at := shown.place(cell))
    ]


def _hue(cell: Cell) -> Hue:
    return "silent" if cell.predicted is None else "right" if cell.predicted == cell.actual else "wrong"


def _target(story: Story, cell: Cell, metric: str) -> float | None:
    return getattr(story.classes[cell.actual].targets, metric) if _hue(cell) == "right" else None


def numbers(story: Story, items: float) -> tuple[str, ...]:
    """Ways to write a count in a cell, the longest first."""
    if items < 1000:
        return (story.amount(items),)
    compact = (story.words.compact(items, decimals) for decimals in (1, 0))
    return (story.amount(items), *("≈" * story.estimated + text for text in compact))


def _tip(story: Story, cell: Cell, share: float, view: str) -> Sentence:
    count, percent = story.amount(cell.count), figures.percent(share, places=1)
    return story.of_pair(f"heatmap.tip_{view}", cell, count=count, share=percent)


def _heatmap(story: Story, view: str, shown: Frame, cells: list[HeatCell], notes: list[Sentence]) -> Heatmap:
    words, size = story.words, len(shown.labels)
    rows = tuple(story.title(label, 60) for label in shown.labels)
    has_silence = any(cell.column == size for cell in cells)
    if size > MOST_NUMBERED:
        cells = [replace(cell, texts=(), beneath="") for cell in cells]
    bands = shown.parents if size > MOST_IN_FULL else ()
    boxes = [words("heatmap.bands" if bands else "heatmap.parents")] if shown.parents else []
    notes = [
        *story.only("heatmap.grouped" if shown.groups and not boxes else "heatmap.some", rows),
        *boxes,
        *notes,
    ]
    unchecked = [
        label for label, stratum in story.strata.items() if not stratum.checked and label is not None
    ]
    notes += [words("heatmap.unchecked", names=story.names(unchecked))] if unchecked else []
    hues: list[Hue] = ["right", "wrong", "silent"] if has_silence else ["right", "wrong"]
    legend = "change" if view == "change" else "answers"
    return Heatmap(
        words(f"heatmap.{view}.title"),
        words.joined([words(f"heatmap.{view}.caption"), *notes]),
        words(f"heatmap.{view}.alt", n=size),
        words("heatmap.row_title"),
        words("heatmap.column_title"),
        rows,
        rows + (story.title(None),) * has_silence,
        tuple(cells),
        tuple((hue, words(f"heatmap.legend_{legend}.{hue}")) for hue in hues),
        shown.groups,
        bands,
    )
