"""Only a group that does worse is called weak."""

import pytest

from tests.narrate.reading import read, read_printed, read_scaled


def by_shop(project, section, **right):
    """Each shop has 500 of a, of which so many are right, and 500 of b, all right."""
    rows = (f"a,a,{n},{shop} / a,b,{500 - n},{shop} / b,b,500,{shop}" for shop, n in right.items())
    return read(project, section, " / ".join(rows), {"shop": None}, slices=["shop"])


@pytest.mark.parametrize(("weak", "strong"), [("east", "west"), ("west", "east")])
def test_the_group_that_does_worse_is_the_weak_one(project, weak, strong):
    page = by_shop(project, "slices", **{weak: 300, strong: 490})
    page.says(f"## It does worse where shop is “{weak}”", f"shop为“{weak}”时，模型表现较差")
    page.says(
        "only 80% of those 1,000 right, against 99% of the rest", "这1,000条只判对了80%，其余的判对了99%"
    )
    page.says(f"| {weak} | <bad>Weak | 1,000 | 80.0%", f"| {weak} | <bad>薄弱 | 1,000 | 80.0%")
    page.says(f"| {strong} | | 1,000 | 99.0%", f"| {strong} | | 1,000 | 99.0%")


def test_the_weakest_of_two_weak_groups_leads(project):
    page = by_shop(project, "summary", north=300, east=200, west=490, south=490)
    page.says("Look into the items where shop is “east”", "请排查shop为“east”的记录")


def test_a_small_gap_is_not_called_weak(project):
    page = by_shop(project, "slices", east=485, west=490)
    page.says("## No group does clearly worse", "## 没有哪个分组明显较差")
    page.never_says("<bad>", "<bad>")
    page.says("| east |", "| east |")
    read_printed(project, page).never_says("| east |", "| east |")


def test_paper_has_the_weakest_groups_and_counts_the_rest(project):
    page = by_shop(project, "slices", **{f"s{n}": 490 for n in range(9)}, weak=300)
    page = read_printed(project, page)
    page.says("| weak | <bad>Weak", "| weak | <bad>薄弱")
    page.says("4 more are not printed", "另有4项未印出")


def test_a_verdict_that_is_worse_in_one_group_is_named(project):
    # Each shop gets as much right, but the east misses its a, and the west some of its many b.
    rows = "a,a,100,east / a,,100,east / b,b,5000,east / a,a,1000,west / b,b,4100,west / b,,100,west"
    page = read(project, "summary", rows, {"shop": None}, slices=["shop"])
    page.says(
        "Where shop is “east”, treat “a” as “Right when it says so”",
        "“east”时，“a”请按“判出即可信”",
    )
    page = read(project, "slices", rows, {"shop": None}, slices=["shop"])
    page.says(
        "| shop: east | a | Can be relied on | Right when it says so |",
        "| shop：east | a | 可放心使用 | 判出即可信 |",
    )


def test_estimated_counts_are_marked(project):
    page = read_scaled(project, by_shop(project, "slices", east=300, west=490))
    page.says("of those ≈1,000 right", "这≈1,000条")
    page.says("Weak | ≈1,000 |", "薄弱 | ≈1,000 |")
    page.says("| shop: east | a |…| ≈500", "| shop：east | a |…| ≈500")
