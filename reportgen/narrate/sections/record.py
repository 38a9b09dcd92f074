"""For the record: every metric, the inputs, what became of each row, the method and a glossary."""

import math
from collections.abc import Iterator, Sequence

from reportgen.compute.label_sets import SET_FIGURES
from reportgen.narrate import figures
from reportgen.narrate.basis import assumptions
from reportgen.narrate.corrections import corrections_account, repeated_truth
from reportgen.narrate.story import Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Section, Table, Value
from reportgen.narrate.warnings import is_decisive, needs_a_look
from reportgen.result.classes import ClassResult
from reportgen.result.values import CLASS_RATES

RATES = (
    "accuracy", "coverage", "accuracy_when_answered", "macro_precision", "macro_recall", "macro_f1",
    "weighted_precision", "weighted_recall", "weighted_f1",
)  # fmt: skip
TERMS = (*CLASS_RATES, "averages", "agreement")
SET_TERMS = (*CLASS_RATES, "averages", "micro", "samples", "hamming")
MUCH_LEFT_OUT, MANY_BLANKS = 0.2, 0.05


def section(story: Story) -> Section:
    words, is_judged = story.words, not story.result.traffic
    return Section(
        "record",
        words("record.heading"),
        warnings=[notice.text for notice in story.result.warnings],
        classes=_classes(story) if is_judged else None,
        overall=_overall(story) if is_judged else None,
        rows=_rows(story),
        inputs=_inputs(story) if story.result.inputs else None,
        provenance=words.joined(_provenance(story)),
        method=words.joined(_method(story)) if is_judged else words("traffic.method"),
        glossary=[
            words(f"glossary.{term}")
            for term in (SET_TERMS if story.result.multi_label else TERMS)
            if is_judged
        ],
    )


def findings(story: Story) -> Iterator[Finding]:
    result = story.result
    for notice in filter(is_decisive, result.warnings):
        text = story.words(f"caution.{notice.code}")
        yield Finding(math.inf, text, "record", ("input", notice.code), story.about.positive, urgent=True)
    if n := sum(needs_a_look(notice) and notice.code != result.basis.reason for notice in result.warnings):
        yield Finding(0, story.words("record.finding_warning", n=n), "record", ("input",), urgent=True)
    missing, is_sheet = 1 - result.rows.labelled_share, result.spot_check is not None
    if missing >= MANY_BLANKS if is_sheet else missing >= MUCH_LEFT_OUT and not story.estimated:
        key = "record.finding_blanks" if is_sheet else "record.finding_unlabelled"
        yield Finding(missing, story.words(key, share=figures.percent(missing)), "record", ("no_truth",))


def _classes(story: Story) -> Table:
    total = len(story.classes)
    most = (60 if total <= 60 else 25) if story.paper else 1000
    shown = story.result.classes if total <= most else story.by_need[:most]
    rows: list[list[Entry]] = [
        [
            story.link(class_.label, 26), story.amount(class_.support), figures.count(class_.predicted),
            story.value(class_.precision, class_.targets.precision),
            story.value(class_.recall, class_.targets.recall),
            story.value(class_.f1), story.value(class_.specificity), story.value(class_.npv),
        ]
        for class_ in shown
    ]  # fmt: skip
    header = story.columns("class", "support", "predicted", *CLASS_RATES)
    return Table(header, rows, 1, list(_class_notes(story, shown)))


def _class_notes(story: Story, shown: Sequence[ClassResult]) -> Iterator[Sentence]:
    yield story.words("record.ranges", level=figures.stated(story.about.interval_level))
    yield from story.only("left_out.classes" if story.paper else "left_out.metrics", shown)
    for metric in CLASS_RATES:
        if undefined := [class_.label for class_ in shown if getattr(class_, metric).value is None]:
            key = "record.undefined.unchecked" if story.estimated else f"record.undefined.{metric}"
            yield story.words(key, names=story.names(undefined, 3), metric=story.words(f"column.{metric}"))


def overall_figures(story: Story) -> tuple[Sequence[str], Sequence[str]]:
    """The names of the overall rates that this result has, and of its coefficients."""
    if story.result.multi_label:
        return (*RATES[:3], *SET_FIGURES, *RATES[3:]), ()
    return RATES, ("kappa", "mcc")


def _overall(story: Story) -> Table:
    words, overall = story.words, story.result.overall
    rows: list[list[Entry]] = []
    rates, coefficients = overall_figures(story)
    for metric in rates:
        value = story.value(getattr(overall, metric))
        rows.append([story.subject(metric, None), value.text, value.range])
    for metric in coefficients:
        rows.append([story.subject(metric, None), figures.decimal(getattr(overall, metric).value), ""])
    if commonest := overall.commonest:
        accuracy = figures.percent(commonest.accuracy, places=1)
        rows.append([story.subject("commonest", commonest.label), accuracy, ""])
    notes = [
        words("record.macro_left_out", n=n, metric=words(f"column.{metric}"))
        for metric, n in overall.macro_left_out.items()
        if n and metric in TERMS
    ]
    if any(row[1] == figures.DASH for row in rows):
        notes.append(words("record.undefined.overall"))
    return Table(story.columns("measure", "value", "range"), rows, 1, notes)


def _rows(story: Story) -> Table:
    words, account, items = story.words, story.result.rows, story.result.items

    def line(key: str, n: int) -> list[Entry]:
        return [words(f"rows.{key}"), Value(figures.count(n))]

    left_out = dict(account.left_out)
    unlabelled = left_out.pop("no_truth", 0) if story.result.traffic else None
    renamed = {"no_truth": "estimated"} if story.estimated else {}
    rows = [
        line("read", account.read),
        *[line("added", account.added)] * bool(account.added),
        *(line(renamed.get(cause, f"left_out.{cause}"), n) for cause, n in left_out.items()),
        line("judged", account.judged) if unlabelled is None else line("unlabelled", unlabelled),
        *[line("unanswered", account.unanswered)] * bool(account.unanswered),
        *[line("items", items)] * (items != account.judged and not story.estimated),
        *[line("by_default", account.truth_by_default)] * bool(account.truth_by_default),
        *(line(f"truth.{cause}", n) for cause, n in account.truth_left_out.items()),
        *(line(f"skipped.{cause}", n) for cause, n in account.skipped.items()),
    ]
    causes = [words(f"rows.no_answer.{cause}", n=n) for cause, n in account.no_answer_causes.items()]
    notes = [words("rows.causes", causes=words.listed(causes, 9))] if causes else []
    notes += [*repeated_truth(story), *corrections_account(story)]
    return Table(story.columns("fate", "rows"), rows, 1, notes)


def _inputs(story: Story) -> Table:
    shown, notes = story.first(story.result.inputs, 15)
    rows: list[list[Entry]] = [
        [
            shortened(file.path, 70), story.words(f"role.{file.role}"), (file.sha256 or figures.DASH)[:16],
            figures.count(file.bytes), figures.count(file.rows),
        ]
        for file in shown
    ]  # fmt: skip
    return Table(story.columns("file", "role", "checksum", "bytes", "rows"), rows, 3, notes)


def _provenance(story: Story) -> Iterator[Sentence]:
    words, about = story.words, story.about
    key = "record.config" if about.config else "record.version"
    yield words(key, version=about.version, config=about.config, checksum=(about.config_sha256 or "")[:16])
    if about.overridden:
        yield words("record.overridden", keys=words.listed(about.overridden, 12))


def _method(story: Story) -> Iterator[Sentence]:
    words, about = story.words, story.about
    yield story.with_targets("method.verdicts", about.targets)
    yield from assumptions(story)
    if comparison := story.result.comparison:
        yield words("method.paired" if comparison.source == "files" else "method.unpaired")
        if not story.basis.exact:
            yield words("method.effective")
    yield words("method.limits")
