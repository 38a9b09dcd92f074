"""`reportgen init`: a short config for a file, proved by evaluating the very text that is written.

`roles` and `join` say which readings fit the data, `questions` asks when that is not exactly one, and
`answers` and `extras` turn a reading into the keys of a `draft`.
"""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from reportgen.config import Config
from reportgen.errors import InputError
from reportgen.result import Result
from reportgen.starter import questions
from reportgen.starter.draft import Draft
from reportgen.starter.inputs import drafted
from reportgen.starter.labels import is_row_text
from reportgen.starter.request import Request, require_sense
from reportgen.store.folder import write_new

__all__ = ["Request", "Started", "start"]

CLASSES_LISTED = 30


@dataclass(frozen=True)
class Started:
    path: Path
    choices: dict[str, str]  # each role in words, with what plays it
    notes: tuple[str, ...]  # what was found or assumed
    result: Result  # what the config gives


def start(request: Request, date: dt.date, evaluate: Callable[[Config], Result]) -> Started:
    """Write the config, or raise the question that the data leaves open."""
    require_sense(request)
    out, results = request.config, dict[str, Result]()

    def prove(draft: Draft) -> Result:
        try:
            config = draft.config(out)
            if (keys := repr(config)) not in results:  # a text that differs only in comments is not run again
                results[keys] = evaluate(config)
        except InputError as error:
            raise questions.Unproved(str(error), draft.brief(out.parent)) from None
        return results[keys]

    with _folder_made(out.parent):
        try:
            draft = drafted(request, date, prove)
            result = prove(draft := _with_advice(draft, prove(draft)))
        except questions.Unproved as error:
            raise error.with_config(out) from None
        write_new({out: draft.text(out.parent).encode(errors="replace")})
    return Started(out, draft.choices(), draft.notes, result)


@contextmanager
def _folder_made(folder: Path) -> Iterator[None]:
    """Paths in a config start from its folder, so that must exist first. It stays only on success."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        for path in missing:
            with suppress(OSError):
                path.rmdir()
        raise


def _with_advice(draft: Draft, result: Result) -> Draft:
    """With the keys that most people want next, as comments."""
    silent = draft.offered.get("predictions.abstain", ())
    found = [entry for entry in result.classes if entry.support or entry.label not in silent]
    has_text = any(
        is_row_text(entry.label, int(entry.support or 0)) or (not entry.support and 0 < entry.predicted < 3)
        for entry in found
    )
    if len(found) <= CLASSES_LISTED and not has_text:
        draft = draft.offering({"classes": [entry.label for entry in found]})
    advice = {
        "targets": {"precision": 0.9, "recall": 0.8},
        "baseline": {"history": "usual"},
        "gate": {"max_drop": 0.02},
    }
    is_timed = "predictions.columns.time" in draft.keys
    return draft.offering(advice | ({} if is_timed else {"history": {"path": "history.sqlite"}}))
