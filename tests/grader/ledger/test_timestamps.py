import pytest

from grader.ledger.timestamps import Clock


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("1/10/2026 9:00:00", "1/9/2026 10:00:00"),
        ("2026/01/09 1:00:00 PM GMT+1", "2026/01/09 9:00:00 AM GMT+1"),
        ("01.02.2026 09:00", "02.01.2026 09:00"),
        ("2026-10-01T08:00:00.5Z", "2026-09-30 23:59:59 UTC"),
        ("Thursday, 1 October 2026, 5:08 AM", "30 September 2026  11:08 PM"),
        ("Oct 1, 2026 1005 AM", "Oct 1, 2026 1226 AM"),
    ],
)
def test_timestamps_are_compared_as_times(later, earlier):
    clock = Clock.of([later, earlier])
    assert (clock.compare(later, earlier), clock.compare(earlier, later)) == (1, -1)


@pytest.mark.parametrize(
    ("other", "order"), [("", 0), ("13/01/2026 9:00:00", -1), ("01/13/2026 9:00:00", 1)]
)
def test_day_and_month_are_told_apart_only_by_another_timestamp(other, order):
    pair = ("02/01/2026 9:00:00", "01/02/2026 9:00:00")
    assert Clock.of([*pair, other]).compare(*pair) == order
