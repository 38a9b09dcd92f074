"""What another mix of classes does to precision, and to the verdicts."""

from tests.narrate.reading import read

EVEN = "a,a,980 / a,b,20 / b,b,950 / b,a,50"


def test_a_class_that_will_be_rarer_loses_its_verdict(project):
    # 0.05 × 0.98 / (0.05 × 0.98 + 0.95 × 0.05) is 51%.
    changed = (
        "treat “a” as “Good for a first pass”. That answer will be right 51% of the time, not 95%",
        "“a”请按“适合做初筛”对待…约有51%属实，而不是本次的95%",
    )
    page = read(project, "mix", EVEN, class_mix={"a": 0.05, "b": 0.95})
    page.says("the verdict on “a” changes", "“a”的结论会改变")
    page.says(*changed)
    page.says(
        "| a | Can be relied on | Good for a first pass | 50.0% | 5.0% | 95.1%…| 50.8%",
        "| a | 可放心使用 | 适合做初筛 | 50.0% | 5.0%",
    )
    page.says("Accuracy would be 95.2%, against 96.5% here", "届时准确率为95.2%，本次为96.5%")
    read(project, "summary", EVEN, class_mix={"a": 0.05, "b": 0.95}).says(*changed)


def test_a_class_that_will_be_commoner_gains_precision(project):
    page = read(project, "mix", "a,a,900 / a,b,100 / b,b,18000 / b,a,2000", class_mix={"a": 0.2, "b": 0.8})
    page.says("The verdicts hold", "结论依然成立")
    page.says(
        "“a” answers to be right 69% of the time, not 31%…be 20% of the items",
        "约有69%属实，而不是本次的31%…20%",
    )


def test_few_items_leave_the_verdicts_in_use_provisional(project):
    rows = "a,a,49 / a,b,1 / b,b,48 / b,a,2"
    read(project, "mix", rows, class_mix={"a": 0.5}).says("verdicts provisionally hold", "结论暂定不变")
    page = read(project, "mix", rows, class_mix={"a": 0.22})
    page.says("verdict on “a” may change", "“a”的结论可能改变")
    page.says("provisionally treat “a” as “Good for a first pass”", "“a”暂按“适合做初筛”")
