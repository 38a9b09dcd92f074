"""Where a chart's words go."""

import subprocess
import sys

import pytest

from reportgen.narrate.text import Sentence
from reportgen.narrate.view import Axis, Plot
from reportgen.render.axes import Area
from reportgen.render.drawing import FULL, PHONE


@pytest.mark.parametrize(("room", "days"), [(FULL, [1, 2, 3, 4, 5, 6, 7]), (PHONE, [1, 3, 5, 7])])
def test_dates_that_would_overlap_are_thinned_and_the_last_stays(room, days):
    x = Axis("", 0.5, 7.5, tuple((day, f"{day} October") for day in range(7, 0, -1)))
    area = Area.of(Plot("", Sentence(), x, Axis("", 0, 1, ((1, "100.00%"),)), wide=True), room, 0, 9)
    assert [label.text for label in area.labels()][1:] == [f"{day} October" for day in days]


def test_a_report_with_no_lines_to_draw_does_not_import_matplotlib(sample, tmp_path):
    code = (
        "import sys, reportgen; reportgen.load(sys.argv[1]).save(sys.argv[2], ['html']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code, sample("10", "json"), tmp_path], text=True)
    assert "matplotlib" not in loaded and "reportgen.render.scatter" in loaded
