"""Messages from a language's catalog, filled in.

A message is a whole sentence with {placeholders} and **bold** parts, or a mapping of plural forms
that the parameter `n` chooses from. {item}, {items} and {measure} are the reader's noun.
Where an item has any number of labels, a message under `multi_label` takes the place of its namesake.
"""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from babel import Locale
from babel.dates import format_date
from babel.lists import format_list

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
        self.locale = Locale.parse(self.setting("locale"))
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
        message = forms.get(self._plural(params["n"])) if len(forms) > 1 else None
        for token in filter(None, TOKEN.split(message or forms["other"])):
            value = values[token[1:-1]] if token[0] == "{" else token
            if token == "**":
                bold = not bold
            elif isinstance(value, Sentence):
                runs += [(text, bold or is_bold) for text, is_bold in value.runs]
            else:
                runs.append((f"{value:,}" if isinstance(value, int) else str(value), bold))
        return Sentence(tuple(runs))

    def _plural(self, n: float) -> str:
        """A language without plurals may still word a single thing differently."""
        return "one" if n == 1 else self.locale.plural_form(n)

    def joined(self, sentences: Iterable[Sentence | None]) -> Sentence:
        """One paragraph of the sentences that are not empty."""
        gap = (self.setting("sentence_gap"), False)
        return Sentence(tuple(run for sentence in sentences if sentence for run in (gap, *sentence.runs))[1:])

    def listed(self, parts: Sequence[Sentence | str], most: int = 5) -> Sentence:
        """The language's form of “a, b and c”; past `most`, the last part counts the others."""
        shown = list(parts) if len(parts) <= most else [*parts[: most - 1]]
        shown += [self("list.others", n=len(parts) - len(shown))] * (len(shown) < len(parts))
        runs: list[tuple[str, bool]] = []
        for token in TOKEN.split(format_list([f"{{{n}}}" for n in range(len(shown))], locale=self.locale)):
            part = shown[int(token[1:-1])] if token[:1] == "{" else token
            runs += part.runs if isinstance(part, Sentence) else [(part, False)] * bool(part)
        return Sentence(tuple(runs))

    def date(self, day: str) -> str:
        """An ISO date as the language writes it."""
        return format_date(dt.date.fromisoformat(day), self.setting("date"), self.locale)
