import numpy as np
import pytest

from tests.compute.helpers import scored_frame

EVERYTHING = {
    "slices": ["region"],
    "costs": {"wrong": 5, "no_answer": 1},
    "gate": {"min": {"macro_f1": 0.5}},
}


@pytest.mark.parametrize(
    ("columns", "keys"),
    [
        ({"example": "text"}, {"baseline": {"columns": {"predicted": "old"}}, "class_mix": {"a": 0.1}}),
        ({"weight": "w"}, {}),  # quarters, which add up exactly in any order
    ],
)
def test_the_order_of_rows_and_files_changes_nothing(project, columns, keys):
    rng = np.random.default_rng(0)
    frame = scored_frame(rng, 1500).round(2).replace({"predicted": {"d": ""}})
    frame = frame.assign(
        old=rng.permutation(frame.predicted), text="about " + frame.id, sure=frame.sure.round(1)
    )
    project.write("whole.csv", frame.to_csv(index=False))
    shuffled = frame.sample(frac=1, random_state=0)
    for n in range(3):
        project.write(f"part-{n}.csv", shuffled[n::3].to_csv(index=False))
    columns = {"id": "id", "scores": "p_{class}", "confidence": "sure", **columns}
    first, *others = (
        project.build({"predictions": {"files": files, "columns": columns}, **EVERYTHING, **keys})
        for files in ("whole.csv", "part-*.csv", ["part-2.csv", "part-0.csv", "part-1.csv"])
    )
    for other in others:
        assert [key for key in first if first[key] != other[key]] == ["report", "inputs"]
