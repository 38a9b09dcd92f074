"""How classes are written on a sheet: by the names that a checker knows, or by their labels."""

from collections import defaultdict
from collections.abc import Collection

from reportgen.config.fields import tidy
from reportgen.errors import listing, quoted, suggestion
from reportgen.headers import loose
from reportgen.ingest.clean.labels import Labels, folded

# In the form that `loose` gives. Each catalog's sheet.cannot_tell must be among them.
CANNOT_TELL = {"cannottell", "canttell", "can'ttell", "can’ttell", "无法判断"}


class Choices:
    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.in_full = {spec.label: f"{spec.name or spec.label} ({spec.label})" for spec in labels.listed}
        self._exact = {tidy(text): label for label, text in self.in_full.items()}
        self._named: dict[str, set[str]] = defaultdict(set)
        for spec in labels.listed:
            for text in filter(None, (spec.name, self.in_full[spec.label])):
                self._named[folded(text)].add(spec.label)

    def meanings(self, text: str) -> list[str]:
        """The keys of the classes that this may stand for. A name can be shared, or be another's label."""
        if tidy(text) in self._exact and not self.labels.lists(text):
            return [self._exact[tidy(text)]]
        return sorted(filter(None, self._named.get(folded(text), set()) | {self.labels.key(text)}))

    def offered(self) -> dict[str, str]:
        """Each listed class's label, to a text that can mean no other class."""
        short = {spec.label: spec.name or spec.label for spec in self.labels.listed}
        return {
            label: text if self.meanings(text) == [label] else self.in_full[label]
            for label, text in short.items()
        }

    def is_cannot_tell(self, text: str) -> bool:
        return loose(text) in CANNOT_TELL and not (self.labels.listed and self.meanings(text))

    def no_one_class(self, text: str, keys: Collection[str], otherwise: str = "no answer") -> str:
        """What to say of a text whose `meanings` are these keys, and not one."""
        if keys:
            in_full = listing(self.in_full[key] for key in keys)
            return f"{quoted(text)} could mean more than one class. Write one of {in_full}."
        hint = suggestion(text, list(self.offered().values()), "classes")
        return f"{quoted(text)} is not a class. {hint} Write one of them, or `{otherwise}`."
