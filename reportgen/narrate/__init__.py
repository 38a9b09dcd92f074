"""In: a Result. Out: which findings matter, and their sentences in the report's language."""

from dataclasses import replace

from reportgen.errors import InputError, quoted, suggestion
from reportgen.narrate.words import Words, languages
from reportgen.result import Result
from reportgen.result.record import Notice


def require_language(code: str, place: str) -> None:
    """Refuse a language that has no catalog; `place` says where it was asked for."""
    if code not in languages():
        raise InputError(
            f"{place}: there is no catalog for {quoted(code)}. {suggestion(code, languages(), 'languages')}"
        )


def with_warning_texts(result: Result) -> Result:
    """The result, with its warnings worded in its language."""
    words = Words(result.report.language, result.report.item)

    def worded(notice: Notice) -> Notice:
        params = {
            name: words.listed([words("name", name=text) for text in value])
            if isinstance(value, list)
            else value
            for name, value in notice.params.items()
        }
        try:
            return replace(notice, text=words(f"warning.{notice.code}", **params).plain)
        except KeyError:  # a stored warning that this version does not know keeps its own text
            return notice

    return replace(result, warnings=tuple(map(worded, result.warnings)))
