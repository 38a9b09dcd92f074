"""Each sentence about several models is tied to the figures behind it."""

import io

import openpyxl
import pytest

from reportgen.narrate.front import ranking
from reportgen.narrate.sections.ranking import section
from reportgen.narrate.story import Story
from reportgen.result.values import as_json
from tests.narrate.front.glance import of_result
from tests.narrate.reading import _reading, rendered
from tests.rankings import TRUTH, result_of, wrong_on

FEW, MANY, OTHER_FEW = range(20), range(100), range(18, 40)
EITHER_WAY = pytest.mark.parametrize(("good", "poor"), [("x", "y"), ("y", "x")])


def store(project, answers, sections, **keys):
    result = result_of(TRUTH, dict(sorted(answers.items())), output={"sections": sections}, **keys)
    project.write("out/metrics.json", as_json(result))


def read(project, answers, section=None, **keys):
    if not section:
        return of_result(result_of(TRUTH, dict(sorted(answers.items())), **keys))
    store(project, answers, [section], **keys)
    return _reading(project, {})


@EITHER_WAY
def test_a_clear_winner_is_named(project, good, poor):
    page = read(project, {good: wrong_on(FEW), poor: wrong_on(MANY)})
    page.says(
        f"# Choose “{good}”: it comes first among the models, by more than chance",
        f"# 建议选用“{good}”：…并非偶然",
    )
    page.says(f"98.0% (probably 96.9% to 98.7%), against 90.0% for “{poor}”", f"98.0%…，“{poor}”为90.0%")
    page.says(f"> {good} 98.0% Best", f"> {good} 98.0% 最佳")
    page.says(f"The classes, with “{good}”", f"“{good}”的各类别")
    page.never_says("lacks", "缺少")


@pytest.mark.parametrize(
    ("rivals", "english", "chinese"),
    [
        ((MANY, range(200)), "“x” is clearly ahead of all 2 other", "“x”明显领先于其余2个"),
        ((MANY, OTHER_FEW), "“x” is clearly ahead of 1 of the 2 other", "其余2个模型中，“x”明显领先于1个"),
        ((OTHER_FEW,), "“x” is not clearly ahead of any", "“x”没有明显领先于"),
    ],
)
def test_the_evidence_is_headed_by_how_many_the_leader_beats(project, rivals, english, chinese):
    answers = {"x": wrong_on(FEW)} | {f"y{n}": wrong_on(rows) for n, rows in enumerate(rivals)}
    read(project, answers, "ranking").says(f"## {english}", f"## {chinese}")


def test_the_model_that_is_described_need_not_be_the_winner(project):
    page = read(project, {"x": wrong_on(FEW), "y": wrong_on(MANY)}, model="y")
    page.says("Choose “x”", "建议选用“x”")
    page.says("The classes, with “y”", "“y”的各类别")
    page = read(
        project, {"x": wrong_on(FEW), "y": wrong_on(MANY)}, model="y", gate={"min": {"accuracy": 0.95}}
    )
    page.says("# Choose “x”: it is the only model that passes the gate.", "# 建议选用“x”：只有它通过了门禁")
    page.says("“y” fails the gate: it gets 90% of the items right", "“y”未通过门禁：判对了90%")


def test_a_tie_gives_the_difference_that_remains_possible(project):
    page = read(project, {"x": wrong_on(FEW), "y": wrong_on(OTHER_FEW), "z": wrong_on(MANY)})
    page.says(
        "# Choose on other grounds: “x” and “y” cannot be told apart", "请按其他因素取舍：“x”和“y”难分高下"
    )
    page.says("differ by up to 1.4 points", "相差1.4个百分点")  # 2/1002 + 1.96 × √40/1002
    page.says("> y 97.8% Tied", "> y 97.8% 难分高下")
    page.never_says("> z…Tied", "> z…难分高下")
    page.never_says("Choose “", "建议选用")


@EITHER_WAY
def test_the_cheaper_model_wins_by_cost(project, good, poor):
    answers, costs = {good: wrong_on(FEW), poor: wrong_on(MANY)}, {"wrong": 2, "unit": "€"}
    page = read(project, answers, rank_by="cost", costs=costs)
    page.says(f"Choose “{good}”", f"建议选用“{good}”")
    page.says("scores €40…against €200", "为€40…为€200")
    page = read(project, answers, "ranking", rank_by="cost", costs=costs)
    page.says(f"| {poor} | Clearly worse | +160 +", f"| {poor} | 明显更差 | +160 +")


GATE = {"classes": {"a": {"recall": 0.99}}}
FAILS, PASSES = wrong_on(range(0, 60, 2)), wrong_on(range(1, 200, 2))


def test_the_only_model_to_pass_the_gate_is_chosen(project):
    page = read(project, {"top": FAILS, "safe": PASSES}, gate=GATE)
    page.says("Choose “safe”", "建议选用“safe”")
    page.says("it is the only model that passes", "只有它通过了门禁")
    page.says("“top” ranks higher, but fails the gate", "“top”排名更高，但未通过门禁")
    page.says("> top 97.0% Fails the gate", "> top 97.0% 未通过门禁")
    page.says("1 of 2 models passes the gate", "2个模型中有1个通过门禁")
    page = read(project, {"top": FAILS, "safe": PASSES}, "ranking", gate=GATE)
    page.says("| top | Clearly better | +7.0…| 30 | 100", "| top | 明显更好 | +7.0…| 30 | 100")


def test_the_only_model_to_pass_is_not_called_best_of_all_when_it_is_first_by_chance(project):
    page = read(project, {"safe": wrong_on(range(1, 58, 2)), "twin": FAILS}, gate=GATE)
    page.says("> safe…Best to pass", "> safe…通过者中最佳")


def test_a_lead_or_a_tie_is_said_to_be_among_those_that_pass(project):
    page = read(project, {"top": FAILS, "safe": PASSES, "slow": wrong_on(range(1, 400, 2))}, gate=GATE)
    page.says(
        "Choose “safe”: it comes first among the models that pass", "“safe”：它在通过门禁的模型中排名第一"
    )
    page = read(project, {"top": FAILS, "safe": PASSES, "twin": PASSES}, gate=GATE)
    page.says("“safe” and “twin” cannot be told apart", "“safe”和“twin”难分高下")


def test_no_model_is_recommended_if_all_fail(project):
    page = read(project, {"x": FAILS, "y": FAILS}, gate=GATE)
    page.says("Release none of these models", "这些模型都不要发布")
    page.says("“x” fails the gate: it finds 94% of the “a” items", "“x”未通过门禁：“a”能找出94%")
    page.never_says("Choose", "取舍")


@pytest.mark.parametrize(
    ("mistakes", "english", "chinese", "marks"),
    [
        (100, "# Choose “x”", "# 建议选用“x”", ("Beats the baseline", "优于基线")),
        (
            21,
            "no reason yet to leave the baseline “live”: none of the models",
            "暂无理由更换基线",
            ("Best", "最佳"),
        ),
        (
            0,
            "# Keep the baseline “live”: the models are all",
            "# 请保留基线“live”",
            ("Below the baseline", "不如基线"),
        ),
    ],
)
def test_the_baseline_is_beaten_matched_or_kept(project, mistakes, english, chinese, marks):
    answers = {"x": wrong_on(FEW), "y": wrong_on(MANY)}
    page = read(project, answers, rows={"baseline": wrong_on(range(mistakes))})
    page.says(english, chinese)
    page.says(f"> x 98.0% {marks[0]}", f"> x 98.0% {marks[1]}")
    (page.says if mistakes == 100 else page.never_says)("Choose “x”", "建议选用“x”")
    page.never_says("goes by accuracy", "以准确率为准")


@pytest.mark.parametrize(
    ("last", "english", "chinese"),
    [
        (200, "none of the models that pass the gate is clearly better", "通过门禁的模型都没有明显更好"),
        (150, "the models that pass the gate are all clearly worse", "通过门禁的模型都明显更差"),
    ],
)
def test_beating_the_baseline_does_not_excuse_a_failed_gate(project, last, english, chinese):
    rows = {"baseline": wrong_on(range(1, last, 2))}
    read(project, {"top": FAILS, "safe": PASSES}, gate=GATE, rows=rows).says(english, chinese)


def test_another_order_on_the_shared_items_leaves_no_winner(project):
    answers = {"whole": wrong_on(FEW), "part": wrong_on(lacks=range(800, 1000))}
    page = read(project, answers)
    page.says("Name no winner yet: the models were not all run", "暂勿确定优胜者：各模型")
    page.says(
        "“whole” leads…the 800 that every model has, “part” does as well",
        "“whole”领先…800条上，“part”与它持平",
    )
    page.says("“part” lacks some items", "“part”缺少部分记录")
    page = read(project, answers, "ranking")
    page.says("The order differs", "名次有变化")
    page.says("| part | 200 | 80.0% | 100%", "| part | 200 | 80.0% | 100%")
    page.says("| part | <doubt>Unsettled", "| part | <doubt>尚无定论")


def test_a_lead_that_rests_on_leaving_mistakes_out_may_be_chance(project):
    answers = {"sly": wrong_on(MANY, lacks=range(90)), "honest": wrong_on(MANY, [500])}
    page = read(project, answers, rank_by="macro_precision")
    page.says("“sly” leads…on the 910…its lead may be chance", "“sly”领先…910条上，它的领先可能只是偶然")
    read(project, answers, "ranking").says("The order is the same", "名次不变")


def test_models_that_share_no_item_have_no_winner(project):
    answers = {"x": wrong_on(lacks=range(300)), "y": wrong_on(lacks=range(300, 1000))}
    read(project, answers).says("There is no item that every model has", "没有哪条记录是所有模型都处理过的")
    read(project, answers, "ranking").says("The order cannot be checked", "无法用各模型共有的记录核对名次")


def test_a_model_with_no_figure_is_named(project):
    page = read(project, {"never": ["b"] * 1000, "x": wrong_on(FEW)}, rank_by="a.precision")
    page.says("Name no winner yet: too few", "暂勿确定优胜者：能算出")
    page.says("“never” has no such figure", "“never”算不出这项指标")


@EITHER_WAY
def test_best_overall_but_worse_on_one_class(project, good, poor):
    answers = {good: FAILS, poor: PASSES}
    read(project, answers).says(
        f"“{poor}” finds more of the “a” items than “{good}” does: 100% against 94.0%",
        f"“{poor}”找出的“a”比“{good}”多：100%对94.0%",
    )
    page = read(project, answers, "ranking")
    assert (rendered(project, "en") / "report.html").read_text("utf-8").count(" / 100*<") == 1
    page.says(f"“{good}” is not the best on every class", f"“{good}”并非在每个类别上都最好")
    page.says(
        f"When it says “b”, “{poor}” is right more often than “{good}”: 100% against 94.3%",
        f"判为“b”时，“{poor}”比“{good}”更准：100%对94.3%",
    )
    page.says(f"| {poor} | Clearly worse | −7.0…| 100 | 30", f"| {poor} | 明显更差 | −7.0…| 100 | 30")
    page.says(f"| Really | “{good}” says | “{poor}” says", f"| “{good}”的判定 | “{poor}”的判定")
    page.says("| b | <good>b (right) | a | 100", "| b | <good>b（判对） | a | 100")
    page.says("Every item gets the right answer from at least one", "每条记录都至少有一个模型判对")


def test_twins_differ_in_nothing(project):
    page = read(project, {"x": wrong_on(FEW), "y": wrong_on(FEW)}, "ranking")
    page.says("| y | <doubt>May be chance | 0", "| y | <doubt>可能是偶然 | 0")
    page.says("No model is clearly better than “x” on any class", "都没有模型明显优于“x”")
    page.says("give the same answer to every item", "判定都相同")
    page.says("There are 20 items that no model gets right", "有20条记录没有任何模型判对")
    page.says("| a | b | 2 of 2", "| a | b | 2/2")


@EITHER_WAY
def test_a_slice_in_which_the_order_changes_is_named(project, good, poor):
    keys = {"slices": ["shop"], "rows": {"slices": [["east"] * 200 + ["west"] * 800]}}
    answers = {good: wrong_on(FEW), poor: wrong_on(range(200, 300))}
    read(project, answers, **keys).says(
        f"Where shop is “east”, “{poor}” does better than “{good}”: 100% against 90.0%",
        f"shop为“east”时，“{poor}”优于“{good}”：100%对90.0%",
    )
    page = read(project, answers, "ranking", **keys)
    page.says(f"another model beats “{good}”", f"有模型优于“{good}”")
    page.says(f"“east” | {poor} | 200 | 100% | 90.0%", f"“east” | {poor} | 200 | 100% | 90.0%")
    page = read(project, answers | {good: wrong_on([0, 1])}, "ranking", **keys)
    page.says(f"No model is clearly better than “{good}” in any group", "在任何分组中，都没有模型")


def test_names_stay_text_and_every_format_carries_the_ranking(project):
    name = "=1+1 <i>|*x*"
    store(project, {name: wrong_on(FEW), "y": wrong_on(MANY)}, ["summary", "ranking"])
    folder = rendered(project, "en", "html,md,xlsx")
    assert "<i>" not in (folder / "report.html").read_text("utf-8")
    assert r"| 1 | \=1+1 \<i\>\|\*x\* | Best | 98.0% |" in (folder / "summary.md").read_text("utf-8")
    book = openpyxl.load_workbook(io.BytesIO((folder / "tables.xlsx").read_bytes()))
    assert book["Ranking"]["A2"].data_type == "s"
    assert list(book["Ranking"].values)[1][:4] == (name, 1, "Best", 0.98)
    assert list(book["Pairs of models"].values)[1][:4] == (name, "y", 80, 0)
    assert list(book["Classes by model"].values)[3][::5] == ("y", 0.9)
    assert f"Choose “{name}”:" in project.run("render", "out", "--format", "md", "--out", "md").out


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        (["short-1", "short-2"], ["short-1", "short-2"]),
        ([f"{'runs/' * 9}lr-{n}{'/best' * 9}" for n in (11, 12)], ["…lr-11…", "…lr-12…"]),
        ([f"{'a' * 40}{n}{'a' * 40}" for n in (1, 2)], ["#1", "#2"]),
    ],
)
def test_cut_names_can_still_be_told_apart(names, titles):
    result = result_of(TRUTH, dict.fromkeys(names, TRUTH))
    assert [row.name.split()[-1] for row in ranking.answer(Story(result)).picture.rows] == titles


def test_a_bar_stands_where_the_axis_says():
    shown = ranking.answer(Story(result_of(TRUTH, {"x": wrong_on(range(50)), "y": wrong_on(MANY)}))).picture
    assert shown.ticks == ["85%", "90%", "95%", "100%"]
    assert [row.places[1] for row in shown.rows] == pytest.approx([5 / 8, 3 / 8])


def test_the_grid_gives_each_verdict_and_stars_the_class_that_is_won():
    result = result_of(TRUTH, {"x": FAILS, "y": wrong_on(range(1, 240, 2))})
    rows = section(Story(result)).parts["grid"].rows
    assert [[(cell.badge.use, *cell.rates) for cell in cells] for _, cells in rows] == [
        [("both", "100", "94"), ("screen", "81", "100*")],
        [("both", "94", "100"), ("label", "100*", "76")],
    ]
