"""index.html beside the dated folders."""

import json
import re
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from reportgen import load
from reportgen.deliver import index
from reportgen.narrate.digest import digest
from tests.conftest import ROOT
from tests.nights import BAD, CONFIG, GOOD, counts, day


class Page(HTMLParser):
    """The text and the links of each row of the table's body, and every element's name."""

    def __init__(self, path):
        super().__init__()
        self.rows, self.links, self.tags, self.inside = [], [], [], False
        self.html = path.read_text(encoding="utf-8")
        self.feed(self.html)
        self.dates = [row[0] for row in self.rows]

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.inside |= tag == "tbody"
        if self.inside and tag == "tr":
            self.rows.append([])
        elif self.inside and tag in ("th", "td"):
            self.rows[-1].append("")
        elif tag == "a":
            self.links.append(unquote(dict(attributes)["href"]))

    def handle_endtag(self, tag):
        self.inside &= tag != "tbody"

    def handle_data(self, data):
        if self.inside and self.rows and self.rows[-1]:
            self.rows[-1][-1] += data.strip("\n")


def build(project, n, found=GOOD, *arguments, config=CONFIG, formats="json"):
    project.write(f"in/{day(n)}.csv", counts(found))
    outcome = project.run(
        "build", project.write("job.yaml", config), "--date", day(n), "--format", formats, *arguments
    )
    assert outcome.code == (found == BAD), outcome.err
    return outcome


@pytest.fixture
def root(project):
    return project.folder / "output/job"


def test_every_report_is_listed_newest_first_with_its_decision_and_its_files(project, root):
    build(project, 1, formats="html")
    build(project, 3, BAD, formats="md")
    build(project, 2)
    page = Page(root / "index.html")
    assert page.dates == [day(3), day(2), day(1)]
    for row, status, right in zip(
        page.rows, ["failed", "passed", "passed"], ["80.0%", "92.5%", "92.5%"], strict=True
    ):
        headline = digest(load(root / row[0])._result).headline.plain
        assert row[1].endswith(headline) and row[1].lower().count(f"gate {status}") == 1
        assert row[2:4] == ["2,000", right]
    assert sorted(page.links) == sorted(path.relative_to(root).as_posix() for path in root.glob("*/*"))
    assert {path.name for path in root.iterdir()} == {"index.html", *page.dates}


def test_the_timeline_puts_a_worse_day_lower_and_marks_it(project, root):
    build(project, 1)
    assert "polyline" not in Page(root / "index.html").tags  # one report is no line
    build(project, 2)
    build(project, 5, BAD)
    html = Page(root / "index.html").html
    points = [
        tuple(map(float, at.split(","))) for at in re.search(r'polyline points="(.*?)"', html)[1].split()
    ]
    ticks = {float(text): float(y) for y, text in re.findall(r'y="([\d.-]+)%"[^>]*>([\d.]+)%</text>', html)}
    (x1, y1), (x2, y2), (x5, y5) = points
    assert x5 - x2 == pytest.approx(3 * (x2 - x1), abs=0.05)
    assert (y5, y1, y2) == pytest.approx((ticks[80], *[(ticks[90] + ticks[95]) / 2] * 2), abs=0.02)
    assert y5 > y1
    assert re.findall(r'<svg x="([\d.]+)%" y="([\d.]+)%">', html) == [(str(x5), str(y5))]


def test_it_follows_the_folders(project, root):
    for n in (1, 2, 3):
        build(project, n, formats="md")
    shutil.rmtree(root / day(1))
    (root / day(2) / "summary.md").unlink()
    (root / "latest").symlink_to(day(3))
    shutil.copytree(root / day(3), root / "kept")
    project.write("output/job/2020/metrics.json", '{"someone": "else"}')
    build(project, 3, BAD)
    page = Page(root / "index.html")
    assert page.links == [f"{day(3)}/metrics.json", f"{day(2)}/metrics.json"]
    assert page.rows[0][1].startswith("Gate failed")
    assert project.run("render", root / day(2), "--format", "md").code == 0
    assert f"{day(2)}/summary.md" in Page(root / "index.html").links


def test_only_a_new_result_is_opened_also_after_the_folders_were_copied(project, root, monkeypatch):
    for n in (1, 2):
        build(project, n)
    shutil.copytree(root.rename(root.with_name("moved")), root, copy_function=shutil.copy)
    opened, parse = [], index.parse_result
    monkeypatch.setattr(index, "parse_result", lambda *given: opened.append(given) or parse(*given))
    build(project, 3)
    assert len(opened) == 1
    assert len(Page(root / "index.html").rows) == 3


def test_reports_of_the_first_release_are_listed_and_a_damaged_one_is_named(project, root):
    stored = sorted((ROOT / "tests/fixtures/format-1").glob("*.json"))
    for n, path in enumerate(stored):
        project.write(f"output/job/2026-01-{n + 1:02}/metrics.json", path.read_bytes())
    later = json.loads(stored[0].read_bytes()) | {"format_version": 99}
    project.write("output/job/2026-02-01/metrics.json", json.dumps(later))
    build(project, 1)
    rows = Page(root / "index.html").rows
    assert len(rows) == len(stored) + 2
    assert [row[0] for row in rows if "later version" in row[1]] == ["2026-02-01"]


def test_what_the_page_remembers_can_be_lost(project, root):
    build(project, 1)
    path = root / "index.html"
    path.write_bytes(path.read_bytes().replace(b'"stamp"', b'"'))
    build(project, 2)
    assert Page(path).dates == [day(2), day(1)]


@pytest.mark.parametrize(
    ("stated", "where", "link"),
    [
        ("site/{date:%Y/%m/%d}", "site", "2027/01/02"),
        ("site/{date}/a #1", "site", "2027-01-02/a #1"),
        ("site/run-{date}", "site", "run-2027-01-02"),
        ("site", "site", "2027-01-02"),
    ],
)
def test_it_stands_above_the_dated_part_of_the_output_folder(project, stated, where, link):
    for n in (1, 2):
        build(project, n, config=CONFIG | {"output": {"dir": stated}})
    page = Page(project.folder / where / "index.html")
    assert (page.dates, page.links[0]) == ([day(2), day(1)], f"{link}/metrics.json")


def test_two_reports_that_share_a_folder_are_both_listed_by_title(project):
    for name in ("north", "south"):
        build(project, 1, config=CONFIG | {"name": name, "output": {"dir": f"site/{{date}}/{name}"}})
    assert [row[1][:5] for row in Page(project.folder / "site/index.html").rows] == ["south", "north"]


def test_without_dated_folders_there_is_none(project):
    build(project, 1, GOOD, "--out", "out")
    build(project, 1, config={"predictions": {"files": f"in/{day(1)}.csv", "columns": {"count": "n"}}})
    assert not list(project.folder.rglob("index.html"))


def test_an_index_that_is_not_ours_is_kept_with_a_warning(project, root):
    mine = project.write("output/job/index.html", "<h1>Mine</h1>")
    assert "index.html was not written by reportgen" in build(project, 1, GOOD, "--quiet").err
    assert mine.read_text() == "<h1>Mine</h1>"


def test_an_index_that_cannot_be_written_costs_only_a_warning(project, root):
    (root / ".index.html.reportgen-tmp").mkdir(parents=True)
    assert "could not be brought up to date" in build(project, 1).err
    assert load(root / day(1)).passed


def test_a_title_and_a_class_stay_text(project, root):
    nasty = "</script><img src=x><!--"
    classes = [{"label": "cat", "name": nasty}, "dog"]
    build(project, 1, config=CONFIG | {"title": nasty, "classes": classes, "language": "zh"})
    build(project, 2, BAD, config=CONFIG | {"title": nasty, "classes": classes, "language": "zh"})
    page = Page(root / "index.html")
    assert ("img" in page.tags, page.tags.count("script"), page.html.count("</script>")) == (False, 1, 1)
    assert page.rows[0][1].startswith("未通过")
