import zipfile

import numpy as np
import pytest

from tests.compute.helpers import evaluated, scored_frame


@pytest.fixture
def frame():
    return scored_frame(np.random.default_rng(0)).assign(text=lambda own: "private words of " + own.id)


def test_examples_are_the_most_confident_mistakes_of_the_commonest_mix_ups(frame):
    found = evaluated(frame, id="id", confidence="sure", example="text")["examples"]
    mistakes = frame[frame.actual != frame.predicted].groupby(["actual", "predicted"])
    commonest = mistakes.size().sort_values(ascending=False, kind="stable").index[:6]
    assert [tuple(each.values()) for each in found] == [
        (row.actual, row.predicted, row.id, row.sure, row.text)
        for pair in commonest
        for row in mistakes.get_group(pair).nlargest(3, "sure").itertuples()
    ]


def test_examples_need_no_confidence_and_skip_unanswered_items():
    frame = {"id": [1, 2, 3], "actual": list("aab"), "predicted": ["b", "", "b"], "text": list("xyz")}
    assert evaluated(frame, id="id", example="text")["examples"] == [
        {"actual": "a", "predicted": "b", "id": "1", "confidence": None, "text": "x"}
    ]


@pytest.mark.parametrize("example", [{}, {"example": "text"}])
def test_ids_and_row_content_reach_the_outputs_only_with_example(project, frame, example):
    project.write("new.csv", frame[5:].to_csv(index=False))
    project.write("old.csv", frame[:-5].to_csv(index=False))
    config = {
        "predictions": {"files": "new.csv", "columns": {"id": "id", "scores": "p_{class}", **example}},
        "baseline": {"files": "old.csv"},
        "gate": {"max_drop": 0.01},
        "history": {"path": "out/history.sqlite"},
        "slices": ["region"],
    }
    project.build(config, formats="html,md,xlsx,junit")
    written = b"".join(path.read_bytes() for path in (project.folder / "out").iterdir())
    with zipfile.ZipFile(project.folder / "out/tables.xlsx") as workbook:
        written += b"".join(map(workbook.read, workbook.namelist()))
    assert any(f"item-{n}".encode() in written for n in range(10)) == bool(example)
    assert (b"private words" in written) == bool(example)
