"""Reading a file without a whole build."""

import datetime as dt

from reportgen.config import load_config
from reportgen.config.sources import Reading
from reportgen.ingest.formats import Part, open_table
from reportgen.ingest.formats.table import naming
from reportgen.ingest.sources.files import find_files


def found(project, pattern):
    config = load_config(project.write("report.yaml", {"predictions": {"files": pattern}}))
    return find_files(config.predictions, "predictions", config.origin, dt.date(2027, 1, 4))


def read_while(file, change):
    """Reads a file that `change` alters after the first chunk, and returns its warnings."""
    with open_table(Part(file.hashing()), Reading(), naming(["actual"])) as (table, _):
        chunks = table.chunks([0, 1])
        next(chunks)
        change()
        list(chunks)
    return table.warnings
