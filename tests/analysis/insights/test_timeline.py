import pytest

from stack5_widget.analysis.insights.findings import small_print
from stack5_widget.analysis.insights.timeline import read_days, timeline_of

SEVENTH_OF_MARCH = (
    "2025.03.07|2025-03-07|2025/3/7|20250307|07.03.2025|7.3.25|7. 3. 2025|7 March 2025|March 7th, 2025|"
    "7. März 2025|07-Mar-25|Fri, 7 Mar 2025|2025-03-07T19:30:00Z|2025-03-07 00:00:00|Freitag, 7. Mrz. 2025"
)


@pytest.mark.parametrize("text", SEVENTH_OF_MARCH.split("|"))
def test_usual_spellings(text):
    assert read_days([text]) == ([(2025, 3, 7)], False)


def test_parts_of_dates_and_no_dates():
    days, _ = read_days(["2025.03.??", "March 2025", "3/2025", "2025.??.??", "2025"])
    assert list(map(str, days)) == ["2025-03"] * 3 + ["2025"] * 2
    nonsense = ["", "????.??.??", "last week", "2025-02-30", "Round 12", "7.3.", "9" * 5000, "1 2 3 4", "²"]
    assert read_days(nonsense) == ([None] * len(nonsense), False)


def test_one_date_tells_how_the_others_are_meant():
    assert read_days(["3/7/2025", "3/25/2025"]) == ([(2025, 3, 7), (2025, 3, 25)], False)
    assert read_days(["3/7/2025", "25/3/2025"]) == ([(2025, 7, 3), (2025, 3, 25)], False)
    assert read_days(["3/7/2025", "4/7/2025"]) == ([(2025, 7, 3), (2025, 7, 4)], True)


@pytest.mark.parametrize("form", ["{month}/{day}/2025", "{day}/{month}/2025"])
@pytest.mark.parametrize("step", [1, -1])
def test_the_order_of_the_games_tells_how_dates_are_meant(form, step):
    days = [(2025, 1, 10), (2025, 1, 11), (2025, 2, 3), (2025, 3, 1)][::step]
    assert read_days([form.format(month=month, day=day) for _, month, day in days]) == (days, True)


def test_dates_that_fit_no_order_are_not_guessed_at():
    line = timeline_of({1: "2/3/2025", 2: "1/10/2025", 3: "3/1/2025", 4: "1/11/2025"})
    assert (line.by_date, [each.games for each in line.periods]) == (False, [(1, 2), (3, 4)])
    assert "write dates like 2025-03-04" in " ".join(small_print(line, "en"))


def test_periods_follow_the_dates_and_keep_a_day_together():
    line = timeline_of(
        {1: "2025-05-01", 2: "1.1.2025", 3: "?", 4: "2025-05-01", 5: "2025-05-01", 6: "2.1.2025"}
    )
    assert [(str(each), each.games) for each in line.periods] == [
        ("2025-01-01 – 2025-01-02", (2, 6)),
        ("2025-05-01", (1, 4, 5)),
    ]
    assert (line.by_date, line.undated) == (True, 1)


@pytest.mark.parametrize("dates", [[""] * 30, ["2025-01-01"] * 30, ["2025-01-01", "2024-01-01", *[""] * 28]])
def test_without_telling_dates_it_goes_by_the_order_of_games(dates):
    line = timeline_of(dict(enumerate(dates, 1)))
    assert (line.by_date, list(map(str, line.periods))) == (False, ["1–10", "11–20", "21–30"])
