"""Messages from a language's catalog, filled in.

A message is a whole sentence with {placeholders} and **bold** parts, or the forms `one` and `other`,
which the parameter `n` chooses from. {item}, {items} and {measure} are the reader's noun.
Where an item has any number of labels, a message under `multi_label` takes the place of its namesake.
"""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from reportgen.config.model import Item
from reportgen.narrate.text import Sentence

CATALOGS = Path(__file__).parent / "catalogs"
TOKEN = re.compile(r"(\*\*|\{\w+\})")


def languages() -> list[str]:
    """The codes of the languages that have a catalog."""
    return sorted(path.name for path in CATALOGS.iterdir() if path.is_dir())


@cache
def catalog(language: str) -> dict[str, dict[str, str]]:
    """Each dotted key's plural forms."""

    def flattened(prefix: str, node: Any) -> Iterator[tuple[str, dict[str, str]]]:
        if isinstance(node, str) or "other" in node:
            yield prefix, {"other": node} if isinstance(node, str) else node
        else:
            for key, child in node.items():
                yield from flattened(f"{prefix}.{key}".lstrip("."), child)

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    files = (yaml.load(path.read_bytes(), loader) for path in sorted((CATALOGS / language).glob("*.yaml")))
    return dict(message for file in files for message in flattened("", file))


class Words:
    def __init__(self, language: str, item: Item | None, multi_label: bool = False) -> None:
        self.messages, self.multi_label = catalog(language), multi_label
        self.nouns = {
            "item": item.one if item else self.setting("item"),
            "items": item.many if item else self.setting("items"),
            "measure": (item and item.measure) or self.setting("measure"),
        }
        self.nouns["Items"] = self.nouns["items"][:1].upper() + self.nouns["items"][1:]

    def setting(self, name: str) -> str:
        """An entry of the catalog's `language` block."""
        return self.messages[f"language.{name}"]["other"]

    def __call__(self, key: str, /, **params: Any) -> Sentence:
        variant = self.messages.get(f"multi_label.{key}") if self.multi_label else None
        forms, values = variant or self.messages[key], self.nouns | params
        runs: list[tuple[str, bool]] = []
        bold = False
        message = forms.get("one") if len(forms) > 1 and params["n"] == 1 else None
        for token in filter(None, TOKEN.split(message or forms["other"])):
            value = values[token[1:-1]] if token[0] == "{" else token
            if token == "**":
                bold = not bold
            elif isinstance(value, Sentence):
                runs += [(text, bold or is_bold) for text, is_bold in value.runs]
            else:
                runs.append((f"{value:,}" if isinstance(value, int | Decimal) else str(value), bold))
        return Sentence(tuple(runs))

    def joined(self, sentences: Iterable[Sentence | None]) -> Sentence:
        """One paragraph of the sentences that are not empty."""
        gap = (self.setting("sentence_gap"), False)
        return Sentence(tuple(run for sentence in sentences if sentence for run in (gap, *sentence.runs))[1:])

    def listed(self, parts: Sequence[Sentence | str], most: int = 5) -> Sentence:
        """The language's form of “a, b and c”; past `most`, the last part counts the others."""
        shown = list(parts) if len(parts) <= most else [*parts[: most - 1]]
        shown += [self("list.others", n=len(parts) - len(shown))] * (len(shown) < len(parts))
        runs: list[tuple[str, bool]] = []
        for n, part in enumerate(shown):
            runs += [(self.setting("and" if n == len(shown) - 1 else "comma"), False)] * (n > 0)
            runs += part.runs if isinstance(part, Sentence) else [(part, False)] * bool(part)
        return Sentence(tuple(runs))

    def date(self, day: str) -> str:
        """An ISO date as the language writes it."""
        date = dt.date.fromisoformat(day)
        month = self.setting("months").split()[date.month - 1]
        return self.setting("date").format(day=date.day, month=month, year=date.year)

    def compact(self, number: float, decimals: int) -> str:
        """In the largest unit that it fills, such as 12.3k."""
        units = {int(zeros): unit for unit, zeros in re.findall(r"(\S+)=1e(\d+)", self.setting("units"))}
        zeros = max((zeros for zeros in units if number >= 10**zeros), default=0)
        return f"{round(number / 10**zeros, decimals if zeros else 0):.15g}{units.get(zeros, '')}"
