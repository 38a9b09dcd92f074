"""What a cut-off gains and what it gives up."""

from tests.narrate.reading import read, read_scaled

CONFIDENCE = {"p": "confidence"}
# The answer a is right 600 times in 600 at 0.9, and 200 times in 400 at 0.6.
CURABLE = "a,a,600,0.9 / a,a,200,0.6 / b,a,200,0.6 / b,b,1000,0.9"


def test_a_cut_off_buys_precision_with_recall(project):
    page = read(project, "thresholds", CURABLE, CONFIDENCE)
    page.says("would make its “a” answers trustworthy", "“a”的判定即可采信")
    page.says(
        "Right with it | Found as it is | Found with it…\n| a | … | 80% | 100% | 100% | 75% | 600 of 600",
        "| 现在属实 | 届时属实 | 现在找出 | 届时找出…\n| a | … | 80% | 100% | 100% | 75% | 600/600",
    )
    page.says(
        "answer 80% of the items and be right on 100% of those, against 90.0%",
        "判定80%的记录，其中100%判对（现为90.0%）",
    )
    page.says("| As now | 100% | 90.0%…| 200", "| 现状 | 100% | 90.0%…| 200")
    page = read(project, "summary", CURABLE, CONFIDENCE)
    page.says("100% right, and find 75% of them instead of 100%", "有100%属实，能找出的比例从100%变为75%")


def test_no_cut_off_helps_when_the_mistakes_are_the_confident_answers(project):
    page = read(project, "thresholds", "a,a,800,0.6 / b,a,200,0.9 / b,b,1000,0.9", CONFIDENCE)
    page.says("## No confidence cut-off is shown to make", "## 未找到能让薄弱类别")
    page.says("meet the target for “a”", "对于“a”，找不到")


def test_estimated_counts_are_marked(project):
    page = read_scaled(project, read(project, "thresholds", CURABLE, CONFIDENCE))
    page.says("≈600 of ≈600", "≈600/≈600")
    page.says("| As now |…| ≈200", "| 现状 |…| ≈200")
