"""For the engineer: warnings, every metric, what became of each row, the inputs and the method."""

import math
from collections.abc import Iterator, Sequence

from reportgen.compute.label_sets import SET_FIGURES
from reportgen.narrate import figures
from reportgen.narrate.basis import assumptions, rests_on
from reportgen.narrate.corrections import corrections_account, repeated_truth
from reportgen.narrate.sections import order
from reportgen.narrate.story import MOST_CARDS, Story
from reportgen.narrate.text import Sentence, shortened
from reportgen.narrate.view import Entry, Finding, Recipe, Section, Table, Value
from reportgen.narrate.warnings import decisive, needs_a_look
from reportgen.result.classes import ClassResult
from reportgen.result.record import InputFile
from reportgen.result.values import CLASS_RATES

ANSWERING = ("coverage", "accuracy_when_answered")
WEIGHTED = ("weighted_precision", "weighted_recall", "weighted_f1")
RATES = ("accuracy", *ANSWERING, "macro_precision", "macro_recall", "macro_f1", *WEIGHTED)
TERMS = (*CLASS_RATES, "averages", "agreement")
SET_TERMS = (*CLASS_RATES, "averages", "micro", "samples", "hamming")
CLASSES_PRINTED, INPUTS_PRINTED = 20, 5
LONGEST_QUERY = 600  # characters, on paper
MUCH_LEFT_OUT, MANY_BLANKS = 0.2, 0.05


def section(story: Story) -> Section:
    words, is_judged = story.words, not story.result.traffic
    return Section(
        "record",
        words("record.heading"),
        warnings=[notice.text for notice in story.result.warnings],
        recipes=[Recipe(words(f"record.how.{way}")) for way in _ways_to_a_verdict(story)],
        queries=list(_queries(story)),
        basis=words.joined(rests_on(story)) if is_judged else None,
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


def _ways_to_a_verdict(story: Story) -> list[str]:
    """What a run with no labels can do about that, and about having nothing to compare with."""
    if not (traffic := story.result.traffic):
        return []
    return [
        *(["lag"] if traffic.awaited else ["labels", "spot_check"]),
        *["history"] * (not traffic.reference),
    ]


def _queries(story: Story) -> Iterator[Recipe]:
    for n, (query, role) in enumerate(
        {file.query: file.role for file in story.result.inputs if file.query}.items()
    ):
        is_printed = n < INPUTS_PRINTED and len(query) <= LONGEST_QUERY
        text = story.words("record.query", role=story.words(f"role.{role}"))
        yield Recipe(text, query.strip(), "" if is_printed else "screen")


def findings(story: Story) -> Iterator[Finding]:
    result = story.result
    for notice in decisive(result):
        text = story.words(f"caution.{notice.code}")
        yield Finding(math.inf, text, "record", ("input", notice.code), story.about.positive, urgent=True)
    if n := sum(needs_a_look(notice) and notice.code != result.basis.reason for notice in result.warnings):
        yield Finding(0, story.words("record.finding_warning", n=n), "record", ("input",), urgent=True)
    missing, is_sheet = 1 - result.rows.labelled_share, result.spot_check is not None
    if missing >= MANY_BLANKS if is_sheet else missing >= MUCH_LEFT_OUT and not story.estimated:
        key = "record.finding_blanks" if is_sheet else "record.finding_unlabelled"
        yield Finding(missing, story.words(key, share=figures.percent(missing)), "record", ("no_truth",))


def _classes(story: Story) -> Table:
    """Paper has all the classes or none: of many, it has the neediest ones' cards."""
    classes = story.result.classes
    shown, more = story.first(classes if len(classes) <= MOST_CARDS else story.by_need, MOST_CARDS)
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
    notes = [*_class_notes(story, shown), *more]
    return Table(header, rows, 1, notes, only="" if len(rows) <= CLASSES_PRINTED else "screen")


def _class_notes(story: Story, shown: Sequence[ClassResult]) -> Iterator[Sentence]:
    yield story.words("record.ranges", level=figures.stated(story.about.interval_level))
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
    """Paper leaves out the weighted averages, what `order` tells, and coverage if it is whole."""
    words, overall, ordinal = story.words, story.result.overall, story.result.ordinal
    rates, coefficients = overall_figures(story)
    values = {metric: story.value(getattr(overall, metric)) for metric in rates}
    values |= {metric: Value(figures.decimal(getattr(overall, metric).value)) for metric in coefficients}
    if ordinal:
        values |= {metric: story.value(getattr(ordinal, metric)) for metric in order.SHARES}
        values |= {metric: Value(figures.decimal(getattr(ordinal, metric).value)) for metric in order.MEANS}
    if commonest := overall.commonest:
        values["commonest"] = Value(figures.percent(commonest.accuracy, places=1))
    unprinted = (
        *(ANSWERING if overall.coverage.value == 1 else ()),
        *WEIGHTED,
        *(order.SHARES if ordinal else ()),
    )
    rows: list[list[Entry]] = [
        [
            story.subject(metric, commonest.label if commonest else None),
            values[metric].text,
            values[metric].range,
        ]
        for metric in sorted(values, key=unprinted.__contains__)
    ]
    notes = [
        words("record.macro_left_out", n=n, metric=words(f"column.{metric}"))
        for metric, n in overall.macro_left_out.items()
        if n and metric in TERMS
    ]
    if any(row[1] == figures.DASH for row in rows):
        notes.append(words("record.undefined.overall"))
    notes += [words("order.note")] if ordinal else []
    return Table(
        story.columns("measure", "value", "range"), rows, 1, notes, printed=len(rows) - len(unprinted)
    )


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
    if (repeats := account.repeated_truth) and not repeats.disagreeing:  # or else the figures rest on it
        notes += repeated_truth(story)
    notes += corrections_account(story)
    return Table(story.columns("fate", "rows"), rows, 1, notes)


def _inputs(story: Story) -> Table:
    shown, notes = story.first(story.result.inputs)

    def row(file: InputFile) -> list[Entry]:
        facts = [
            *[story.words("record.bytes", n=file.bytes)] * (file.bytes is not None),
            *[story.words("record.checksum", checksum=(file.sha256 or "")[:16])] * bool(file.sha256),
        ]
        name = Value(shortened(file.path, 70), " · ".join(map(str, facts)))
        return [name, story.words(f"role.{file.role}"), figures.count(file.rows)]

    return story.cut(
        Table(story.columns("file", "role", "rows"), list(map(row, shown)), 2, notes), INPUTS_PRINTED
    )


def _provenance(story: Story) -> Iterator[Sentence]:
    words, about = story.words, story.about
    key = "record.config" if about.config else "record.version"
    yield words(key, version=about.version, config=about.config, checksum=(about.config_sha256 or "")[:16])
    if about.overridden:
        yield words("record.overridden", keys=words.listed(about.overridden, 12))


def _method(story: Story) -> Iterator[Sentence]:
    yield story.words("method.verdicts")
    yield from assumptions(story)
    yield story.words("method.limits")
    if comparison := story.result.comparison:
        yield story.words("method.paired" if comparison.source == "files" else "method.unpaired")
        if not story.basis.exact:
            yield story.words("method.effective")
