"""Whether the model saves money, and which mistake costs most."""

import pytest

from tests.narrate.reading import read

ROWS = "a,a,420 / a,b,80 / b,b,480 / b,a,20"  # at $10 a mistake, $1,000


@pytest.mark.parametrize(
    ("by_hand", "english", "chinese"),
    [
        (
            3,
            "saves $2,000 per 1,000 items: it costs $1,000, against $3,000",
            "节省$2,000：使用模型的成本为$1,000，全部人工处理则为$3,000",
        ),
        (
            1.1,
            "It costs $1,000…against $1,100: too close to call",
            "成本为$1,000，人工为$1,100，还分不出哪个更省",
        ),
        (
            0.4,
            "by hand: that is cheaper. It costs $400 per 1,000 items, against $1,000",
            "人工处理，这样反而更省。每1,000条记录的成本为$400…则为$1,000",
        ),
    ],
)
def test_the_model_against_doing_it_by_hand(project, by_hand, english, chinese):
    costs = {"unit": "$", "wrong": 10, "by_hand": by_hand}
    read(project, "costs", ROWS, costs=costs).says(english, chinese)
    page_one = read(project, "summary", ROWS, costs=costs)
    (page_one.says if by_hand < 1 else page_one.never_says)(english, chinese)


def test_the_dearest_mistake_need_not_be_the_commonest(project):
    costs = {
        "unit": "$",
        "wrong": 10,
        "by_hand": 9,
        "mistakes": [{"actual": "b", "predicted": "a", "cost": 160}],
    }
    page = read(project, "costs", ROWS, costs=costs)
    page.says("| “b” taken for “a” | $160 | $3,200 | 80%", "| “b”被判成“a” | $160 | $3,200 | 80%")
    page = read(project, "summary", ROWS, costs=costs)
    page.says(
        "Guard against “b” being taken for “a”…80% of the $4,000", "防范“b”被判成“a”…损失$4,000，它占80%"
    )


def test_a_dear_mistake_that_was_not_seen_may_yet_undo_the_saving(project):
    costs = {"wrong": 1, "by_hand": 0.5, "mistakes": [{"actual": "b", "predicted": "a", "cost": 100}]}
    page = read(project, "costs", "a,a,45 / a,b,5 / b,b,50", costs=costs)
    page.says("too close to call…true cost is probably", "还分不出哪个更省…真实成本很可能为")
    page.never_says("It saves", "可节省")


@pytest.mark.parametrize(("other", "is_clear"), [(20, True), (70, False)])
def test_a_mistake_costs_most_only_with_a_clear_lead(project, other, is_clear):
    page = read(project, "summary", f"a,a,420 / a,b,80 / b,b,480 / b,a,{other}", costs={"wrong": 10})
    page.says("Guard against “a” being taken for “b”", "防范“a”被判成“b”")
    (page.says if is_clear else page.never_says)("costs most", "代价最大")
