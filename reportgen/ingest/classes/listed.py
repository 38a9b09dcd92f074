"""The classes that a config lists, in itself or in a file."""

import datetime as dt
from collections.abc import Iterator, Sequence

from reportgen import limits
from reportgen.config.fields import tidy
from reportgen.config.model import ClassSpec
from reportgen.config.origin import Key, Origin
from reportgen.config.sources import ClassFile
from reportgen.errors import quoted
from reportgen.ingest.classes.parents import parent_problem
from reportgen.ingest.clean.labels import Labels, spelling
from reportgen.ingest.formats import require_used_keys
from reportgen.ingest.formats.table import Row, Table, naming
from reportgen.ingest.formats.whole_file import whole_rows
from reportgen.ingest.plan.model import locate
from reportgen.ingest.sources.files import find_files
from reportgen.tally import Input


def listed_classes(
    source: Sequence[ClassSpec] | ClassFile | None, origin: Origin, date: dt.date, inputs: list[Input]
) -> Labels:
    """From the config's `classes`. A file that it names is added to `inputs`."""
    if not isinstance(source, ClassFile):
        labels = Labels(source or ())
        if clash := labels.clash() or parent_problem(labels.listed):
            raise origin.error(("classes", clash[0]), clash[1])
        return labels
    specs: list[ClassSpec] = []
    places: list[tuple[Table, int]] = []
    for table, place, row in _rows(origin, source, date, inputs):
        if source.numbered_from is not None:
            row = [str(source.numbered_from + len(specs)), *row]
            _require_no_gap(table, place, places)
        if not tidy(row[0]) or max(map(len, row)) > limits.LABEL_LENGTH:
            message = f"a class needs a label of 1 to {limits.LABEL_LENGTH:,} characters. Mend it."
            raise table.error(place, message)
        if len(specs) == limits.CLASSES:
            message = f"there are over {limits.CLASSES:,} classes, which is the limit. List fewer."
            raise table.error(place, message)
        parent = None
        if source.columns.parent:
            row, parent = row[:-1], tidy(row[-1])
            if not parent:
                raise table.error(
                    place, f"{quoted(tidy(row[0]))} has no parent. Every class needs one; fill it in."
                )
        name = tidy(row[1]) if row[1:] else ""
        specs.append(ClassSpec(label=tidy(row[0]), name=name or None, parent=parent))
        places.append((table, place))
    labels = Labels(_without_float_endings(specs))
    if clash := labels.clash() or parent_problem(labels.listed):
        table, place = places[clash[0]]
        raise table.error(place, clash[1])
    return labels


def _rows(
    origin: Origin, source: ClassFile, date: dt.date, inputs: list[Input]
) -> Iterator[tuple[Table, int, Row]]:
    """Each class's label, unless the classes are numbered, then its name and its parent if it has them."""
    names = {"label": source.columns.label or "label", "name": source.columns.name or "name"}
    if source.columns.parent:
        names["parent"] = source.columns.parent
    if source.numbered_from is not None:
        del names["label"]
    needed = [role for n, role in enumerate(names) if n == 0 or getattr(source.columns, role)]

    def choose(table: Table) -> list[int]:
        roles = [role for role in names if role in needed or table.find(names[role]) is not None]
        columns: dict[str, Key] = {names[role]: ("classes", "columns", role) for role in roles}
        return locate(table, columns, origin)

    files = find_files(source, "classes", origin, date)
    require_used_keys(source, source.model_fields_set, files, "classes", origin)
    sole = names[needed[0]] if len(needed) == 1 else None
    for file in files:
        yield from whole_rows(file, "classes", source, naming(names.values()), choose, inputs, sole)


def _require_no_gap(table: Table, place: int, earlier: list[tuple[Table, int]]) -> None:
    if table.span:
        expected = earlier[-1][1] + 1 if earlier and earlier[-1][0] is table else table.span[0]
        if place != expected:
            raise table.error(expected, "an empty line would shift the numbers. Fill it in or remove it.")


def _without_float_endings(specs: list[ClassSpec]) -> list[ClassSpec]:
    """`1.0` is shown as `1`, unless the file lists both."""
    written = {spec.label for spec in specs}
    return [
        spec if (label := spelling(spec.label)) in written else spec.model_copy(update={"label": label})
        for spec in specs
    ]
