"""Labels are text. This decides which spellings are one class; docs/inputs.md gives the rules."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import permutations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.fields import tidy
from reportgen.config.model import ClassSpec
from reportgen.errors import quoted

# "1,000" is left alone: its comma may separate thousands.
WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))(?:\.0+|,00?)")
SCIENTIFIC = re.compile(r"-?[0-9]\.[0-9]+e\+[01][0-9]")  # as numpy.savetxt writes whole numbers
FRACTION = re.compile(r"[-+]?[0-9]*[.,][0-9]+(?:[eE][-+]?[0-9]+)?%?|[-+]?[0-9]+(?:[eE]-[0-9]+|%)")
PLAIN_ID = bytes(range(ord("!"), ord("~") + 1)).translate(None, b".,")
DIGITS = {"true": "1", "false": "0"}
BOOLEANS = {digit: word for word, digit in DIGITS.items()}
TRUTH_VALUES = (("true", "false"), ("1", "0"), ("t", "f"))  # the last are PostgreSQL's


def spelling(text: str) -> str:
    """The label as it is shown: tidy, and without the `.0` that a float column adds."""
    text = tidy(text)
    if not text[-1:].isdigit():
        return text
    if whole := WHOLE.fullmatch(text):
        return "0" if whole[1] == "-0" else whole[1]
    if SCIENTIFIC.fullmatch(text) and (number := Decimal(text)) == int(number):
        return str(int(number))
    return text


def folded(text: str) -> str:
    """Without its case, and with each run of spaces of any kind as one space."""
    return _folded(spelling(text))


def _folded(spelt: str) -> str:
    return " ".join(spelt.lower().split())


def look_alikes(texts: Iterable[str]) -> list[list[str]]:
    """The groups of texts that may be spellings of one."""
    texts, groups = list(texts), dict[str, list[str]]()
    originals = {name: text for text in texts if (name := _as_in_r(text)) != text.lower()}
    for text in texts:
        groups.setdefault(_outline(originals.get(text.lower(), text)), []).append(text)
    return [group for group in groups.values() if group[1:]]


def _as_in_r(label: str) -> str:
    """The name that R gives a column with this label, in lower case."""
    return re.sub(r"[^\w.]", ".", label if re.match(r"[^\W\d_]", label) else f"X{label}").lower()


def _outline(label: str) -> str:
    """What is left of a label without the marks that slips add. Labels that share it look alike."""
    letters = "".join(
        sign for sign in unicodedata.normalize("NFKD", label) if not "\u0300" <= sign <= "\u036f"
    )
    text = re.sub(r"^b(?=')|^=(?=\")", "", letters.casefold()).strip("'\"`‘’“”[]*").rstrip(".,;。")
    text = text.replace("\u2212", "-")
    if re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        return str(int(text))
    is_worded = not any(map(str.isdigit, text))
    return (re.sub(r"(?<=\w)[\s_-]+(?=\w)", "", text) if is_worded else text) or label


def is_fraction(label: str) -> bool:
    return FRACTION.fullmatch(spelling(label)) is not None


def same_booleans(actual: Iterable[str], predicted: Iterable[str]) -> dict[str, str]:
    """If the two sides spell true and false in different ways: each answer, to the truth's key."""
    truths, answers = set(actual), set(predicted)
    ways = (dict(zip(*pair, strict=True)) for pair in permutations(TRUTH_VALUES, 2))
    fits = (same for same in ways if answers <= {*same} and truths <= {*same.values()})
    return next(fits, {}) if truths and answers else {}


class Labels:
    """Text to the key of its class. A listed class's key is its label; any other's, its folded spelling."""

    def __init__(self, listed: Sequence[ClassSpec] = (), same: Mapping[str, str] | None = None) -> None:
        """`same` maps folded spellings to those that they stand for, as True does for 1."""
        self.listed, self.same = tuple(listed), same or {}
        self.forms: list[dict[str, str | None]] = []
        for form in (tidy, spelling, folded):
            keys: dict[str, str | None] = {}
            for spec in listed:
                for text in map(form, (spec.label, *spec.aliases)):
                    # A form that two listed classes share stands for neither.
                    keys[text] = spec.label if keys.get(text, spec.label) == spec.label else None
            self.forms.append(keys)
        if len(listed) == 2:
            self.same = next((same for same in (DIGITS, BOOLEANS) if {*same.values()} <= {*keys}), {})

    def key(self, text: str) -> str | None:
        """None if `classes` does not list it."""
        if not self.listed:
            return self.same.get(key := folded(text), key)
        exact, plain, lower = self.forms
        found = (
            exact.get(tidy(text)) or plain.get(spelt := spelling(text)) or lower.get(key := _folded(spelt))
        )
        return found or lower.get(self.same.get(key, key))

    def lists(self, text: str) -> bool:
        return tidy(text) in self.forms[0]

    def clash(self) -> tuple[int, str] | None:
        """The first listed class whose label or alias is already taken, and what to say about it."""
        seen: dict[str, int] = {}
        for n, spec in enumerate(self.listed):
            for text in map(tidy, (spec.label, *spec.aliases)):
                if seen.setdefault(text, n) != n:
                    return (
                        n,
                        f"{quoted(text)} already belongs to class number {seen[text] + 1}. List it once.",
                    )
        return None


def distinct(column: pa.Array) -> tuple[pa.Array, list[str]]:
    """Each row's index into the column's distinct values, and those as text; null and NaN are empty."""
    encoded = column.dictionary_encode(null_encoding="encode")
    values = encoded.dictionary.to_pylist()
    return encoded.indices, ["" if value is None or value != value else str(value) for value in values]


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type):
        indices, values = distinct(column)
        return pa.array(values, pa.string()).take(indices)
    return column.cast(pa.string()).fill_null("")


def text_bytes(column: pa.Array) -> bytes:
    """The text of all the cells, end to end. A look at it is many times quicker than one at each cell."""
    _, offsets, data = column.buffers()
    if not len(column) or not data:
        return b""
    start, end = np.frombuffer(offsets, np.int32)[[column.offset, column.offset + len(column)]].tolist()
    return data[start:end].to_pybytes()


def as_ids(column: pa.Array) -> pa.Array:
    """Ids lose surrounding spaces and a float column's `.0`, but their case counts."""
    ids = as_text(column)
    if not text_bytes(ids).translate(None, PLAIN_ID):  # as nearly always: nothing to trim or to drop
        return ids
    ids = pc.utf8_trim_whitespace(ids)
    if not pc.all(pc.string_is_ascii(ids), min_count=0).as_py():
        ids = pa.array([tidy(text) for text in ids.to_pylist()], pa.string())
    if pc.any(pc.ends_with(ids, ".0")).as_py() or pc.any(pc.ends_with(ids, ",0")).as_py():
        return pc.replace_substring_regex(ids, r"^(-?(?:0|[1-9][0-9]*))[.,]0$", r"\1")
    return ids
