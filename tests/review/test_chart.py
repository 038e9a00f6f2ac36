from datetime import date

from review.chart import BOTTOM, LEFT, RIGHT, TOP, returns_chart


def test_the_line_climbs_on_each_day_that_returns_came():
    arrivals = {date(2026, 9, 8): 50.0, date(2026, 9, 22): 50.0}
    chart = returns_chart(arrivals, 50, date(2026, 9, 1), None, date(2026, 9, 22))
    assert chart.steps.startswith(f"{LEFT},{BOTTOM} 262,{BOTTOM} 262,{chart.target_y} ")
    assert chart.end == (RIGHT, TOP)
    assert [day.day for _, day in chart.day_ticks] == [1, 8, 15, 22]


def test_a_closing_months_away_is_left_off():
    today = date(2026, 9, 1)
    assert returns_chart({}, 80, None, date(2026, 10, 1), today).closing_x == RIGHT
    assert returns_chart({}, 80, None, date(2027, 3, 1), today).closing_x is None
