from datetime import UTC, date, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

import pytest

from tilerace_engine import calendar


# Havana and Santiago change their clocks at midnight, and Lord Howe by half an hour.
@pytest.mark.parametrize(
    "name", ["UTC", "Europe/Paris", "America/Havana", "America/Santiago", "Australia/Lord_Howe"]
)
def test_a_year_has_each_day_once_and_it_closes_as_the_next_begins(name):
    zone, start = ZoneInfo(name), int(datetime(2027, 1, 1, tzinfo=UTC).timestamp() * 1000)
    half_hours = range(start, start + 366 * 86_400_000, 1_800_000)
    days = [day for day, _ in groupby(calendar.day_at(instant, zone) for instant in half_hours)]
    assert days == [days[0] + n * calendar.DAY for n in range(len(days))]
    for day in days:
        closes_at = calendar.closes_at(day, zone)
        assert calendar.day_at(closes_at - 1, zone) == day != calendar.day_at(closes_at, zone)


def test_a_streak_lives_until_a_day_closes_unplayed():
    played = [date(2028, 2, day) for day in (1, 2, 3, 28, 29)]
    assert calendar.streaks(played, date(2028, 3, 1)) == (2, 3)
    assert calendar.streaks(played, date(2028, 3, 2)) == (0, 3)
    assert calendar.streaks([], date(2028, 3, 2)) == (0, 0)
