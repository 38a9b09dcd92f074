"""In: a Result. Out: which findings matter, and their sentences in the report's language."""

from dataclasses import replace

from reportgen.errors import InputError, quoted, suggestion
from reportgen.narrate.warnings import gravity, worded
from reportgen.narrate.words import Words, languages
from reportgen.result import Result


def require_language(code: str, place: str) -> None:
    """Refuse a language that has no catalog; `place` says where it was asked for."""
    if code not in languages():
        raise InputError(
            f"{place}: there is no catalog for {quoted(code)}. {suggestion(code, languages(), 'languages')}"
        )


def with_warning_texts(result: Result) -> Result:
    """The result, with its warnings worded in its language, and the gravest first."""
    words = Words(result.report.language, result.report.item)
    notices = sorted(result.warnings, key=gravity)
    return replace(result, warnings=tuple(worded(notice, words) for notice in notices))
