from datetime import date

from review.templatetags.desk import short_day


def test_only_a_near_day_of_this_year_goes_without_its_year(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.localdate", lambda: date(2026, 12, 20))
    days = [date(2026, 12, 1), date(2026, 1, 15), date(2027, 1, 15), None]
    assert list(map(short_day, days)) == ["Dec 1", "Jan 15, 2026", "Jan 15, 2027", ""]
