"""Dates, lists and short numbers, as Unicode's locale data has them for en_GB and zh_Hans_CN."""

import datetime as dt

import pytest

from reportgen.narrate.words import Words

EN, ZH = Words("en", None), Words("zh", None)


def test_dates():
    for day in (dt.date(2027, month, 2 * month) for month in range(1, 13)):
        assert EN.date(day.isoformat()) == f"{day.day} {day:%B} 2027"
    assert (ZH.date("2027-01-05"), ZH.date("2026-12-31")) == ("2027年1月5日", "2026年12月31日")


@pytest.mark.parametrize(
    ("parts", "english", "chinese"),
    [
        ("", "", ""),
        ("a", "a", "a"),
        ("ab", "a and b", "a和b"),
        ("abcd", "a, b, c and d", "a、b、c和d"),
        ("abcdef", "a, b, c, d and 2 others", "a、b、c、d和另外2个"),
    ],
)
def test_lists(parts, english, chinese):
    assert [words.listed(list(parts)).plain for words in (EN, ZH)] == [english, chinese]


@pytest.mark.parametrize(
    ("number", "written"),
    [
        (1000, "1k 1k 1000 1000"),
        (1234.56, "1.2k 1k 1235 1235"),
        (9999, "10k 10k 9999 9999"),
        (999_499, "999.5k 999k 99.9万 100万"),
        (1.6e6, "1.6m 2m 160万 160万"),
        (2.7e9, "2.7bn 3bn 27亿 27亿"),
        (1e15, "1000tn 1000tn 1000万亿 1000万亿"),
    ],
)
def test_short_numbers(number, written):
    assert [words.compact(number, decimals) for words in (EN, ZH) for decimals in (1, 0)] == written.split()
