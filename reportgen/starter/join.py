"""How the rows of a prediction file pair with those of a truth file."""

from dataclasses import dataclass

from reportgen.headers import loose
from reportgen.ingest.clean.ids import joinable
from reportgen.ingest.clean.labels import as_ids
from reportgen.starter import names
from reportgen.starter.preview import Preview

MOST_TRIED = 50


@dataclass(frozen=True)
class Join:
    ids: tuple[str, ...] = ()  # the predictions' column and the truth's; none to pair by position
    unshared: tuple[str, ...] = ()  # two columns that are named as ids, and have none in common


def find_join(answers: Preview, truths: Preview) -> Join:
    """By the two columns of ids that match best, or else by position."""
    merits: dict[tuple[str, str], tuple[bool, bool, float, bool]] = {}
    unshared: tuple[str, ...] = ()
    their_ids = _id_columns(truths)
    for ours, cells in _id_columns(answers).items():
        for theirs, others in their_ids.items():
            these, those = set(cells) - {""}, set(others) - {""}
            shared = len(these & those) / min(len(these), len(those))
            is_named, is_namesake = names.is_id(ours) and names.is_id(theirs), loose(ours) == loose(theirs)
            is_unique = len(these) == len(cells) and len(those) == len(others)
            if cells == others and not is_unique:
                continue  # such as a customer's id, on rows that are in one order
            # The first rows of long files in different orders may share none.
            is_unseen = is_named and is_namesake and not (answers.is_whole and truths.is_whole)
            if shared >= 0.5 or (shared and (is_named or is_namesake)) or is_unseen:
                merits[ours, theirs] = is_unique, is_namesake, shared, is_named
            elif is_named:
                unshared = ours, theirs
    return Join(max(merits, key=merits.__getitem__)) if merits else Join((), unshared)


def _id_columns(preview: Preview) -> dict[str, list[str]]:
    found = {}
    for name in list(preview.columns)[:MOST_TRIED] if len(preview.columns) > 1 else ():
        is_role = any(names.hints(role, name) for role in names.NAMES) or loose(name) in names.LIKELY_TRUTH
        if is_role or name in preview.source.stated or preview.holds_fractions(name):
            continue
        if (distinct := len(preview.labels(name))) and (names.is_id(name) or distinct >= 0.9 * preview.rows):
            found[name] = joinable(as_ids(preview.columns[name])).to_pylist()
    return {name: ids for name, ids in found.items() if names.is_id(name)} | found
