"""What `init` asks when the data fits several readings, or none. Each question gives the flag to add."""

from collections.abc import Sequence
from pathlib import Path

from reportgen.errors import InputError, listing, quoted, shell_word
from reportgen.headers import loose
from reportgen.ingest.clean.labels import folded
from reportgen.starter import names
from reportgen.starter.draft import Draft
from reportgen.starter.preview import Preview
from reportgen.starter.roles import Roles

SHOWN = 8


class Unproved(InputError):
    """The evaluation of a draft was refused."""

    def __init__(self, message: str, keys: str) -> None:
        super().__init__(message)
        self.keys = keys

    def with_config(self, out: Path) -> InputError:
        """Such a message speaks of config keys, so it comes with the config to put them in."""
        return InputError(
            f"{self}\nNothing was written. To mend the config, save this as {out}:\n\n{self.keys}"
        )


def flag(name: str, value: str) -> str:
    """As it is typed in a shell."""
    return f"--{name}{'=' if value.startswith('-') else ' '}{shell_word(value)}"


def which_rows(file: Path) -> InputError:
    """For a matrix whose corner does not say which way round it is."""
    return InputError(
        f"{file}: this is a confusion matrix, and it does not say which way round. The wrong way swaps "
        "precision and recall. Add one of these:\n"
        "  --rows actual     each row is a true class, as scikit-learn writes it\n"
        "  --rows predicted  each row is an answer of the model, as caret and yardstick write it"
    )


def which_columns(answers: Preview, truths: Preview, readings: Sequence[Roles]) -> InputError:
    """For no reading, several, or one that the cells alone suggest."""
    columns = f"The columns are {listing(answers.columns, 30)}"
    if truths is not answers:
        columns += f", and in {truths.name} {listing(truths.columns, 30)}"
    start = f"{answers.name}: cannot tell which column is the truth and which the prediction. {columns}."
    if not readings:
        return InputError(
            f"{start} Name them with --actual and --predicted, or give their numbers if the file has no "
            "header. If the truth is in another file, add --truth FILE; if this is a confusion matrix, "
            "--rows actual or --rows predicted."
        )
    readings = sorted(
        readings, key=lambda roles: -len({*names.words(roles.actual)} & {*names.words(roles.answer)})
    )
    lines = [
        f"  {_flags(roles)}{_agreement(answers, roles) if truths is answers else ''}"
        for roles in readings[:SHOWN]
    ]
    more = [f"  and {len(readings) - SHOWN:,} more"] * (len(readings) > SHOWN)
    ask = "Add the flags that are right:" if readings[1:] else "If this is right, add it:"
    elsewhere = ["If none of the columns is the truth, add --truth FILE."] * (truths is answers)
    return InputError("\n".join([f"{start} {ask}", *lines, *more, *elsewhere]))


def _flags(roles: Roles) -> str:
    return flag("actual", roles.actual) + (
        f" {flag('predicted', roles.answer)}" if roles.kind != "pattern" else ""
    )


def _agreement(preview: Preview, roles: Roles) -> str:
    if roles.kind != "label":
        return ""
    pairs = zip(preview.cells(roles.actual), preview.cells(roles.answer), strict=True)
    same = sum(folded(truth) == folded(answer) != "" for truth, answer in pairs)
    return f"  (the same in {same:,} of {'' if preview.is_whole else 'the first '}{preview.rows:,} rows)"


def which_positive(preview: Preview, roles: Roles, classes: Sequence[str]) -> InputError:
    """For one probability beside two classes, of which neither plainly means yes."""
    first, second = (flag("positive", label) for label in classes)
    return InputError(
        f"{preview.name}: {quoted(roles.answer)} is the score of one of the two classes in "
        f"{quoted(roles.actual)}, and nothing says which. Add {first} or {second}."
    )


def own_answer(preview: Preview) -> str | None:
    """The column that holds a model's answers, in a file where nothing fits as their truth."""
    if any(names.hints("actual", name) and preview.labels(name) for name in preview.columns):
        return None
    scores = [
        name for name in preview.columns if names.is_score(name) or names.CONFIDENCE.fullmatch(loose(name))
    ]
    labels = [name for name in preview.columns if preview.labels(name) and not preview.holds_fractions(name)]
    found = [name for name in labels if names.states("predicted", name) or names.hints("predicted", name)]
    is_scored = any(map(preview.holds_probabilities, scores))
    found += [name for name in labels if is_scored and loose(name) in names.EITHER]
    found += [
        name for name in preview.columns if names.is_output(name) or names.states("predicted", name)
    ] + scores
    return found[0] if found else None


def no_truth(preview: Preview, answer: str, out: Path, why: str = "") -> InputError:
    """For a file of answers alone. `why` says what shows that this column is the model's."""
    source = preview.source
    ids = [
        name for name in preview.columns if names.is_id(name) and len(preview.labels(name)) == preview.rows
    ]
    lines = [
        f"{preview.name}: there is no truth here, so the model cannot be judged from this file alone. "
        f"{quoted(answer)} looks like the model's own output{why}.",
        "If the truth is in another file, add --truth FILE.",
        f"If it is one of these columns, add --actual and its name: {listing(preview.columns, 30)}.",
    ]
    if why:
        lines[-1] = f"If it is the truth all the same, add {flag('actual', answer)}."
    if not preview.holds_labels(answer):
        return InputError(
            "\n".join([*lines, "If nobody has labelled the items, see docs/spot-checks.md for a spot check."])
        )
    keys = {
        "files": source.path,
        **source.keys,
        "columns.id": ids[0] if ids else "id",
        "columns.predicted": answer,
    }
    draft = Draft({f"predictions.{key}": value for key, value in keys.items()})
    sheet = out.with_name("checks.xlsx")
    lines += [
        "If nobody has labelled the items, a spot check of a few hundred is enough. "
        f"{'Save' if ids else 'Give the file a column `id`, save'} the config below as {out}, and run "
        f"`reportgen sample {shell_word(str(out))} --size 300 --out {shell_word(str(sheet))}`.",
        "",
        draft.setting({"spot_check.files": sheet}).brief(out.parent),
    ]
    return InputError("\n".join(lines))
