"""Days, weeks, months and streaks of the daily. Instants are Unix milliseconds."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo

from tilerace_protocol.scores import Period

DAY = timedelta(days=1)


def day_at(instant: int, zone: tzinfo) -> date:
    day = datetime.fromtimestamp(instant / 1000, zone).date()
    # Where clocks go back across midnight, the old date shows again after its day has closed.
    return day + DAY if instant >= closes_at(day, zone) else day


def closes_at(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day + DAY, time(), zone).timestamp() * 1000)


def span(period: Period, day: date) -> tuple[date, date]:
    """The first and last day of the period that holds `day`."""
    match period:
        case Period.DAY:
            return day, day
        case Period.WEEK:
            monday = day - day.weekday() * DAY
            return monday, monday + 6 * DAY
        case Period.MONTH:
            first = day.replace(day=1)
            return first, (first + 31 * DAY).replace(day=1) - DAY


def streaks(played: Iterable[date], today: date) -> tuple[int, int]:
    """The current and the longest streak. Today, still open, breaks none."""
    length = longest = 0
    last = date.min
    for day in sorted(played):
        length = length + 1 if day - last == DAY else 1
        longest, last = max(longest, length), day
    return (length if today - last <= DAY else 0), longest
