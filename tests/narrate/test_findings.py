"""What a section offers page one is short, and says first what to do."""

import re

import pytest

from reportgen.narrate.view import mix_up
from reportgen.narrate.words import catalog

MOST_WORDS = 22
LONG = {"verdict": 5, "group": 3, "other": 3, "since": 3, "per": 3, "names": 3}  # words that fill these in
FINDINGS = {
    key: forms
    for key, forms in catalog("en").items()
    if re.search(
        r"\.finding|^mix\.(changed|shifted)|^slices\.weak|^audit\.next_[sn][ea]|\.loses|find_out", key
    )
    and forms["other"].startswith("**")
}
ACTIONS = (
    "Ask|Change|Check|Collect|Consider|Do|Expect|Find|Finish|Get|Give|Guard|Have|Look|Test|Work|"
    "(In use|Where .*), (provisionally )?(treat|expect)"
)


@pytest.mark.parametrize("key", FINDINGS)
def test_a_finding_opens_with_its_action_and_is_short(key):
    for text in FINDINGS[key].values():
        assert re.match(rf"\*\*({ACTIONS}) ", text)
        more = sum(LONG.get(name, 1) - 1 for name in re.findall(r"\{(\w+)\}", text))
        assert len(text.split()) + more <= MOST_WORDS


def test_two_classes_that_are_confused_are_one_cause_whichever_way_round():
    assert mix_up("a", "b") == mix_up("b", "a") != mix_up("a", "c")
    assert mix_up("a", None) == mix_up(None, None) != mix_up("a", "b")
