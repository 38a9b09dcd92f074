"""With `multi_label`: which 0/1 column marks which class, and at what score each class is given."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.config import Config
from reportgen.config.origin import Key
from reportgen.config.sources import CLASS
from reportgen.errors import listing, quoted
from reportgen.headers import loose
from reportgen.ingest.clean.labels import spelling
from reportgen.ingest.formats import open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.plan.columns import need
from reportgen.ingest.plan.model import Mark, Side
from reportgen.ingest.plan.scores import Classes, by_pattern, score_columns


def need_marks(side: Side, pattern: str, header: Sequence[str], classes: Classes, key: Key) -> list[Mark]:
    """Have the side read the columns that fit a pattern such as "true_{class}"."""
    taken = {*map(loose, side.columns), "id"}
    columns = by_pattern(pattern, [name for name in header if loose(name) not in taken], classes, key)
    spelt = score_columns(header, pattern)
    for column in columns.values():
        need(side, column, key)
    return [Mark(label, spelling(spelt[column]), column, pattern) for label, column in columns.items()]


def need_true_marks(side: Side, pattern: str, config: Config, classes: Classes) -> None:
    """Have the side read the truth from such columns. None that the config names otherwise is a class's."""
    sections = (config.predictions, config.truth, config.baseline, *(config.models or ()))
    given = [name for section in sections if section for _, name in section.columns if name != pattern]
    names = [name for it in given if it for name in (it.values() if isinstance(it, dict) else [it])]
    names += [*config.slices, "predicted"]
    if side.by_id:
        need(side, getattr(config, side.role).columns.id or "id", (side.role, "columns", "id"), "id")
    with open_table(side.parts[0], side.reading, naming([pattern, *names, "id"])) as (table, _):
        narrower = (name for name in names if CLASS in name and len(name) > len(pattern))
        taken = {
            *map(loose, names),
            *(loose(it) for name in narrower for it in score_columns(table.header, name)),
        }
        header = [name for name in table.header if loose(name) not in taken]
    key = (side.role, "columns", "actual")
    side.marks.extend(need_marks(side, pattern, header, replace(classes, any_column=True), key))


def cut_offs(
    given: float | dict[str, float], scored: Sequence[str], classes: Classes, key: Key
) -> list[float]:
    """The threshold of each of the scored classes."""
    if not isinstance(given, dict):
        return [given] * len(scored)
    by_key = {classes.key(label, (*key, label)): at for label, at in given.items()}
    for label in (label for label in given if classes.key(label, key) not in scored):
        raise classes.origin.error((*key, label), f"there is no score for {quoted(label)}. Check its name.")
    if lacking := [label for label in scored if label not in by_key]:
        raise classes.origin.error(
            key, f"there is none for {listing(lacking)}. Give every class a threshold."
        )
    return [by_key[label] for label in scored]
