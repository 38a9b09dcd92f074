"""The record's tables hold the figures under their own headings, and the method is the one used."""

from tests.narrate.reading import read, read_checked, read_compared, read_scaled


def test_each_figure_stands_under_its_heading(project):
    page = read(project, "record", "a,a,600 / a,b,300 / a,,100 / b,a,200 / b,b,800 / ,a,7")
    page.says("| Real | Predicted | Precision | Recall |", "| 实际数量 | 判出数量 | 精确率 | 召回率 |")
    page.says("| a | 1,000 | 800 | 75.0% 71.9–77.9 | 60.0%", "| a | 1,000 | 800 | 75.0% 71.9–77.9 | 60.0%")
    page.says("(accuracy) | 70.0%", "（准确率） | 70.0%")
    page.says("(coverage) | 95.0%", "（覆盖率） | 95.0%")
    page.says(
        "| Read | 6\n| Left out: no truth | 1\n| Judged | 5",
        "| 读入 | 6\n| 未计入：缺少真实类别 | 1\n| 参与评估 | 5",
    )


def test_a_dash_is_explained_by_what_is_missing(project):
    page = read(project, "record", "a,a,500 / b,c,500", classes=["a", "b", "c"])
    page.says("Precision is undefined (–) for “b”", "从未判出过“b”，其精确率")
    page.says("Recall is undefined (–) for “c”", "没有实为“c”的记录，其召回率")


def test_the_method_is_the_one_that_was_used(project):
    page = read_compared(project, "record", "a,a,90,a / b,b,90,a")
    page.says("Wilson…McNemar", "Wilson…McNemar")
    page.never_says("effective", "有效样本量")
    read(project, "record", "a,a,90,2 / b,b,90,1", {"w": "weight"}).says("Wilson…Kish", "Wilson…Kish")
    page = read_checked(project, "record", "a,90,10 / b,20,80", {"a": 1000, "b": 3000})
    page.says("sampled separately", "分别抽样")
    page.never_says("Wilson", "Wilson")


def test_changes_in_estimates_are_said_to_be_tested_on_effective_numbers(project):
    page = read_scaled(project, read_compared(project, "record", "a,a,90,a / b,b,90,a"))
    page.says("McNemar…effective number of items", "McNemar…检验按有效样本量进行")
