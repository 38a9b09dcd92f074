"""Files that are small by nature and are read whole: class names, matrices, checked sheets."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence

from reportgen import limits
from reportgen.config import Config
from reportgen.config.fields import tidy
from reportgen.config.model import ClassSpec
from reportgen.config.origin import Key
from reportgen.config.sources import ClassFile, Reading
from reportgen.errors import InputError
from reportgen.ingest.files import File, find_files
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import Judge, Row, Table, naming
from reportgen.ingest.labels import Labels, as_text, spelling
from reportgen.ingest.sides import locate
from reportgen.tally import Input


def whole_rows(
    file: File, role: str, reading: Reading, judge: Judge, choose: Callable[[Table], Sequence[int]],
    inputs: list[Input], sole: str | None = None,
) -> Iterator[tuple[Table, int, Row]]:  # fmt: skip
    """Each row as text with its place. The file is added to `inputs` once it has been read."""
    count = 0
    with open_table(Part(file), reading, judge, sole) as (table, _):
        for chunk in table.chunks(choose(table)):
            columns = [as_text(column).to_pylist() for column in chunk.columns]
            for place, *row in zip(chunk.places.tolist(), *columns, strict=True):
                count += 1
                yield table, place, row
    if not count:
        raise InputError(f"{file.name}: there are no rows below the header. Check the job that writes it.")
    size, digest = file.checksum()
    inputs.append(Input(role, file.name, size, count, digest))


def listed_classes(config: Config, date: dt.date, inputs: list[Input]) -> Labels:
    if not isinstance(config.classes, ClassFile):
        labels = Labels(config.classes or ())
        if clash := labels.clash():
            raise config.origin.error(("classes", clash[0]), clash[1])
        return labels
    source = config.classes
    label, name = source.columns.label or "label", source.columns.name or "name"

    def choose(table: Table) -> list[int]:
        columns: dict[str, Key] = {label: ("classes", "columns", "label")}
        if source.columns.name or table.find(name) is not None:
            columns[name] = ("classes", "columns", "name")
        return locate(table, columns, config.origin)

    specs: list[ClassSpec] = []
    places = []
    sole = None if source.columns.name else label
    for file in find_files(source, "classes", config.origin, date):
        for table, place, row in whole_rows(
            file, "classes", source, naming([label, name]), choose, inputs, sole
        ):
            if not tidy(row[0]) or max(map(len, row)) > limits.LABEL_LENGTH:
                raise table.error(
                    place, f"a class needs a label of 1 to {limits.LABEL_LENGTH:,} characters. Mend it."
                )
            if len(specs) == limits.CLASSES:
                raise table.error(
                    place, f"there are over {limits.CLASSES:,} classes, which is the limit. List fewer."
                )
            specs.append(ClassSpec(label=spelling(row[0]), name=(tidy(row[1]) or None) if row[1:] else None))
            places.append((table, place))
    labels = Labels(specs)
    if clash := labels.clash():
        table, place = places[clash[0]]
        raise table.error(place, clash[1])
    return labels
