"""The floor under a build: our libraries load, and hash, parse and code a CSV file. Nothing is counted."""

import hashlib
import os
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.modules["pandas"] = None  # or pyarrow would load it
for library in ("typer", "yaml", "pydantic.main", "numpy", "pyarrow.compute"):
    import_module(library)
pa, csv = import_module("pyarrow"), import_module("pyarrow.csv")
digest, parsing = hashlib.sha256(), deque()
bytes(30_000_000)  # so that glibc keeps freed blocks, as it does in a build


def parse(block):
    types = dict.fromkeys(["id", "actual", "predicted"], "string")
    reading = csv.ReadOptions(column_names=header, use_threads=False, block_size=1 << 28)
    converting = csv.ConvertOptions(column_types=types, include_columns=list(types), check_utf8=False)
    table = csv.read_csv(pa.py_buffer(block), reading, convert_options=converting)
    return table["actual"].dictionary_encode(), table["predicted"].dictionary_encode()


with Path(sys.argv[1]).open("rb") as file, ThreadPoolExecutor(2) as pool:
    header = file.readline().decode().strip().split(",")
    while block := file.read(4_000_000) + file.readline():
        digest.update(block)
        parsing.append(pool.submit(parse, block))
        if len(parsing) > 3:
            parsing.popleft().result()
