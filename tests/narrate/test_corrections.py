"""The report says what corrections and votes did, and calls it flattery only when it is."""

from tests.ingest.shortcuts import PREDICTIONS, table
from tests.narrate.reading import read_built

FLATTERS = "flatters", "高估"


def page(project, sheet, section="record", **keys):
    """Of 100 items, the model gets the first 20 wrong."""
    rows = (f"{n},{'ab'[n % 2]},{'ab'[(n + (n < 20)) % 2]},a" for n in range(100))
    project.write("p.csv", table(" / ".join(rows), "id,actual,predicted,old"))
    project.write("m.csv", table(sheet, "id,actual"))
    return read_built(project, section, PREDICTIONS | {"corrections": {"files": "m.csv"}} | keys)


def test_rechecking_only_mistakes_flatters(project):
    said = page(project, "0,b / 1,a / 2,a")
    said.says("80.0% before corrections and 82.0% after…truth of 2 items", "更正前为80.0%，更正后为82.0%")
    said.says("Only the model's mistakes were rechecked, which flatters it", "只复核了模型的错判")
    said.never_says("baseline", "基线")
    assert said.metrics["corrections"]["only_mistakes"]
    said = page(project, "0,b / 1,a / 2,a", "summary")
    said.says("The corrections flatter it", "更正高估了模型")
    said.says("2 corrected labels took accuracy from 80.0% to 82.0%", "更正2个标注后，准确率由80.0%变为82.0%")


def test_a_few_right_answers_among_them_do_not_mend_that(project):
    said = page(project, "0,b / 1,a / 2,a / 50,a", baseline={"columns": {"predicted": "old"}})
    said.says("Of the 4 rechecked, 3 were the model's mistakes…baseline may lean", "复核的4条中，有3条…基线")
    said.never_says("Only the model's", "只复核")


def test_a_fair_recheck_is_not_called_flattery(project):
    said = page(project, "0,b / 50,a / 51,b / 52,a / 53,b")
    said.says("80.0% before corrections and 81.0% after", "更正后为81.0%")
    said.never_says(*FLATTERS)
    page(project, "0,b / 50,a / 51,b / 52,a / 53,b", "summary").never_says("flatter", "高估")


def test_a_recheck_that_raises_nothing_is_not_called_flattery(project):
    said = page(project, "0,a / 1,")
    said.says("The corrections change no label", "没有改动任何标注")
    said.never_says(*FLATTERS)


def test_the_record_accounts_for_the_corrections(project):
    said = page(project, "0,b / 1,a / 2,a / 3,cannot tell", "record")
    said.says(
        "label changed (2), label confirmed (1)…keeps the label (1)",
        "改为其他类别（2条）…确认原标注（1条）",
    )
    said.says("m.csv…| Corrections", "m.csv…| 更正表")


def votes(project, section, truth, rule):
    project.write("p.csv", table("1,a / 2,a / 3,b / 4,b", "id,predicted"))
    project.write("t.csv", table(truth, "id,actual"))
    return read_built(project, section, PREDICTIONS | {"truth": {"files": "t.csv", "repeated": rule}})


def test_it_says_how_many_repeated_truths_disagree(project):
    truth = "1,a / 1,a / 2,a / 2,b / 3,b / 3,a / 3,b / 4,b"
    votes(project, "summary", truth, "majority").says(
        "Labellers disagreed on 2 items", "有2条记录的标注存在分歧"
    )
    said = votes(project, "record", truth, "majority")
    said.says(
        "3 ids have…for 2 of them…majority decides. 1 item with a tied vote",
        "有3个编号…其中2个…多数票…持平的1条",
    )
    said = votes(project, "record", truth, "last")
    said.says("for 2 of them the labels disagree; the last row counts", "以最后一行为准")
    said.never_says("tied", "持平")


def test_repeats_that_agree_are_only_for_the_record(project):
    truth = "1,a / 1,a / 3,b"
    votes(project, "summary", truth, "majority").never_says("disagree", "分歧")
    votes(project, "record", truth, "majority").says("they do not disagree", "没有分歧")
