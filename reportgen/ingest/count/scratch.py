"""Room on disk for rows that wait to be joined."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from reportgen.errors import SetupError


@contextmanager
def scratch_folder(*failures: type[Exception]) -> Iterator[Path]:
    """A temporary folder. An OSError, or one of these, means that there was not enough room."""
    failures += (OSError,)
    with tempfile.TemporaryDirectory(prefix="reportgen-") as folder:
        try:
            yield Path(folder)
        except failures as error:
            raise SetupError(
                f"The join ran out of room ({str(error).splitlines()[0]}). "
                f"It works in {Path(folder).parent}: free some space there, or name another folder in TMPDIR."
            ) from None


def plain(table: pa.Table) -> pa.Table:
    """Without dictionary columns, whose dictionaries differ from chunk to chunk."""
    fields = [
        field.with_type(pa.string()) if pa.types.is_dictionary(field.type) else field
        for field in table.schema
    ]
    return table.cast(pa.schema(fields))
