"""The ranking on paper."""

import json
import re

import pytest

from tests.narrate.reading import rendered
from tests.narrate.sections.test_ranking import MANY, store
from tests.rankings import wrong_on
from tests.render.paper import Paper


@pytest.mark.parametrize("language", ["en", "zh"])
def test_twenty_long_names_fit_page_one_and_stay_distinct(project, require_fonts, language):
    require_fonts("zh-cn")
    names = [
        f"experiments/2027/gradient-boosted-trees/run-{n:02}/欺诈识别/{'final-' * 6}model" for n in range(20)
    ]
    answers = {name: wrong_on(range(n, 40 + 4 * n), lacks=[999] * (n == 7)) for n, name in enumerate(names)}
    rows = {"baseline": wrong_on(MANY)}
    store(project, answers, ["summary", "ranking"], rows=rows, gate={"min": {"accuracy": 0.93}})
    pdf = rendered(project, language, "pdf") / "report.pdf"
    paper = Paper(pdf.read_bytes())
    assert paper.faults() == {}
    attached = json.loads(paper.attachments()["metrics.json"])["ranking"]
    assert (attached["hard_items"], attached["hard_sample"]) == (21, [])
    assert len({word.text for word in paper.pages[0] if re.search(r"run-\d\d|#\d", word.text)}) >= 6
    assert paper.text(2).startswith("Howtheothermodels" if language == "en" else "其他模型与")
