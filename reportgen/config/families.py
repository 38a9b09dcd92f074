"""The rules for `parent` and `ordered`."""

from collections.abc import Iterator

from reportgen.config.gate import ORDINAL_FLOORS
from reportgen.config.model import Config
from reportgen.config.sources import ClassFile


def has_parents(config: Config) -> bool:
    """Whether the config gives its classes parents, in itself or in a file."""
    if isinstance(config.classes, ClassFile):
        return config.classes.columns.parent is not None
    return any(spec.parent for spec in config.classes or ())


def family_problems(config: Config) -> Iterator[tuple[str, str]]:
    """Each key that is refused for lack of parents or an order, or because they would mean nothing."""
    if config.ordered and not config.classes:
        yield "ordered", "this needs `classes`, to give the order. List them from low to high."
    for floor in ORDINAL_FLOORS:
        if config.states(f"gate.min.{floor}") and not config.ordered:
            yield f"gate.min.{floor}", "this needs the classes to have an order. Add `ordered: true`."
    if config.states("gate.min.accuracy_by_parent") and not has_parents(config):
        yield "gate.min.accuracy_by_parent", "no class has a parent. Give each of `classes` a `parent`."
    unjudged = "with `truth: none` no answer is right or wrong"
    if config.unlabelled and config.ordered:
        yield "ordered", f"{unjudged}, so none is too high or too low. Remove this key."
    if config.unlabelled and has_parents(config):
        yield "classes", f"{unjudged}, so the parents cannot be judged. Remove `parent`."
