"""The class that an answer in free text names, and the `extract` that would read a given answer."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.fields import tidy
from reportgen.config.model import ClassSpec
from reportgen.config.patterns import BY_LABEL, GROUP, for_arrow
from reportgen.ingest.clean.labels import folded, spelling
from reportgen.tally import NO_ANSWER

ANSWER_LENGTH = 80
REMEMBERED_TERMS = 10_000
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
LETTER = rf"[^\W_{UNSPACED}]"
GAP = re.compile(r"(?<=\w)[\s_-]+(?=\w)|\s+")
# What may not stand next to a word. One hyphen or underscore joins two words, as in "non-toxic".
WORD_START, WORD_END = rf"(?<!{LETTER})(?<!{LETTER}[-_])", rf"(?![-_]?{LETTER})"
# A number is not part of another, as 1 is of -1, 0.1, 1.5 and 1,000.
NUMBER_START, NUMBER_END = r"(?<![-−])(?<![0-9][.,])(?<!\s\.)(?<!^\.)", r"(?:\.0+)?(?![.,][0-9])"
SPLIT_WORD = rf"{LETTER}\x00{LETTER}|[-.]\x00[0-9]|[0-9]\x00[.,][0-9]"  # a NUL marks each cut


def _lower(text: str) -> str:
    """Of the same length, so that a place in one is a place in the other."""
    return text.replace("İ", "i").replace("’", "'").replace("−", "-").lower()


class Finder:
    """Looks in an answer for each class's label, name and aliases, and for refusals, as whole words."""

    def __init__(self, classes: Sequence[ClassSpec], refusals: Iterable[str] = ()) -> None:
        terms = {text: {NO_ANSWER} for text in refusals if any(map(str.isalnum, text))}
        for spec in classes:
            terms.setdefault(spec.name or spec.label, set()).add(spec.label)
        terms |= {text: {spec.label} for spec in classes for text in (spec.label, *spec.aliases)}
        self.terms: dict[str, dict[str, set[str]]] = {}  # in lower case, then as written, to class keys
        for text, keys in terms.items():
            written = GAP.sub(" ", unicodedata.normalize("NFKC", spelling(text)))
            self.terms.setdefault(_lower(written), {}).setdefault(written, set()).update(keys)
        # Those with the same kind of start share its test, which is most of the work.
        starts: dict[str, list[str]] = {}
        for term in sorted(self.terms, key=len, reverse=True):
            start, end = _bounds(term)
            gap = r"[\s_-]+" if re.search(r"\w \w", term) else r"\s+"
            starts.setdefault(start, []).append(gap.join(map(re.escape, term.split(" "))) + end)
        self._meant = lru_cache(REMEMBERED_TERMS)(self._keys_of)  # answers differ, but their terms recur
        self.initials = re.compile(f"[{''.join(re.escape(term[0]) for term in self.terms)}]")
        self.pattern = re.compile("|".join(f"{start}(?:{'|'.join(rest)})" for start, rest in starts.items()))

    def find(self, answer: str) -> tuple[str | None, int]:
        """The one class named, NO_ANSWER for a refusal, or None; and where the last mention ends."""
        text = unicodedata.normalize("NFKC", answer)
        named, reach = set[str](), 0
        for match in self._matches(_lower(text)):
            if match.end() > reach and (keys := self._meant(text[match.start() : match.end()])):
                named |= keys
                reach = match.end()  # so a shorter term inside this one does not count
        if NO_ANSWER in named:
            return NO_ANSWER, reach
        return (named.pop() if len(named) == 1 else None), reach

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        """The longest term at each place; they may overlap."""
        at = 0
        while (initial := self.initials.search(text, at)) and (
            match := self.pattern.search(text, initial.start())
        ):
            yield match
            at = match.start() + 1

    def _keys_of(self, found: str) -> set[str]:
        written = GAP.sub(" ", found)
        if _lower(written) not in self.terms:
            written = re.sub(r"\.0+$", "", written)
        spellings = self.terms.get(_lower(written), {})
        if written in spellings or len(written) == 1:
            return spellings.get(written, set())
        return set().union(*spellings.values())


def _bounds(term: str) -> tuple[str, str]:
    start = WORD_START if re.match(rf"{LETTER}|-[0-9]", term) else ""
    end = WORD_END if re.match(LETTER, term[-1]) else ""
    start += NUMBER_START if term[0] in "0123456789" else ""
    if len(term) == 1 and end:
        end = rf"(?<!{LETTER}'.)" + end if term.isalpha() else end  # the d of "I'd"
    return start, (NUMBER_END if term[-1] in "0123456789" else "") + end


def first_groups(pattern: str, answers: Sequence[str]) -> list[str]:
    """What the pattern's first group takes from each answer; empty where it does not match."""
    found = pc.extract_regex(pa.array(map(tidy, answers), pa.string()), for_arrow(pattern))
    return pc.struct_field(found, GROUP).fill_null("").to_pylist()


def excerpt(answer: str, end: int = 0) -> str:
    """An answer on one short line: its start, or else the part that leads up to `end`."""
    if end <= ANSWER_LENGTH:
        return " ".join(tidy(answer).split())[:ANSWER_LENGTH]
    return "…" + " ".join(answer[max(0, end - ANSWER_LENGTH + 20) : end + 15].split())


def wrapping(answers: Collection[str], labels: Collection[str]) -> str | None:
    """A pattern that takes off what every answer has round its label, as `tensor(1)` does."""
    known = set(map(folded, labels))
    for answer in sorted(text for text in answers if len(text) <= ANSWER_LENGTH)[:20]:
        cuts = [(start, end) for end in range(len(answer), 0, -1) for start in range(end)]
        for start, end in sorted(cuts, key=lambda cut: cut[0] - cut[1]):
            before, label, after = answer[:start], answer[start:end], answer[end:]
            is_wrapped = (before or after) and label == label.strip() and folded(label) in known
            if not is_wrapped or re.search(SPLIT_WORD, f"{before}\0{label}\0{after}"):
                continue
            if all(text.startswith(before) and text.endswith(after) for text in answers):
                return f"^{_escaped(before)}(.+){_escaped(after)}$"
    return None


def _escaped(text: str) -> str:
    return re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text).replace("\n", r"\n")


def offer(answers: Collection[str], classes: Sequence[ClassSpec], are_listed: bool) -> str:
    """A sentence with the `extract` that reads these answers, or nothing if none does."""
    finder, labels = Finder(classes), [spec.label for spec in classes]
    readable = sum(bool(finder.find(answer)[0]) for answer in answers) / len(answers)
    pattern = wrapping(answers, [*labels, *(alias for spec in classes for alias in spec.aliases)])
    if pattern and not (readable == 1 and are_listed):
        mark = '"' if "'" in pattern and not set(pattern) & set('"\\') else "'"
        key = f"`extract: {mark}{pattern.replace(mark, mark * 2)}{mark}`"
    elif readable >= 0.5:
        key = f"`extract: {BY_LABEL}`" if are_listed else f"`extract: {BY_LABEL}`, with `classes` listed,"
    else:
        return ""
    return f"To take the class out of each answer, add {key} beside `files`. "
