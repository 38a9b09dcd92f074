"""Whether the listed classes' parents make a second level."""

from collections.abc import Sequence

from reportgen.config.model import ClassSpec
from reportgen.errors import quoted


def parent_problem(specs: Sequence[ClassSpec]) -> tuple[int, str] | None:
    """The first class whose parent is refused, and what to say about it."""
    if not any(spec.parent for spec in specs):
        return None
    taken = {text.casefold() for spec in specs for text in (spec.label, spec.name) if text}
    spellings: dict[str, str] = {}
    for n, spec in enumerate(specs):
        if not (parent := spec.parent):
            advice = f"Give it one, even if it is alone there, such as {quoted(f'{spec.label} family')}."
            return n, f"{quoted(spec.label)} has no parent, though other classes have. {advice}"
        if parent.casefold() in taken:
            advice = f"Give the parent another name, such as {quoted(f'{parent} family')}."
            return n, f"the parent {quoted(parent)} is also a class, so the two would be confused. {advice}"
        if (first := spellings.setdefault(parent.casefold(), parent)) != parent:
            return n, f"the parent {quoted(parent)} is written {quoted(first)} above. Write it one way."
    if len(spellings) == 1:
        return 0, "every class has the same parent, so no answer could miss it. Give two or more, or none."
    return None
