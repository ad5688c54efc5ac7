import pytest

from tilerace_engine.records import RECENT_ROUNDS, average_of, count_round, first_record
from tilerace_protocol.rooms import Setup
from tilerace_protocol.scores import RoundPlayed


@pytest.mark.parametrize(
    ("times", "average"),
    [
        ([10, 20, 30, 40], None),
        ([1, 50, 10, 20, 30, 40], 30),
        ([10, None, 20, 30, 70], 40),
        ([10, None, 20, None, 70], None),
    ],
)
def test_an_average_drops_the_best_and_the_worst(times, average):
    assert average_of(5, times) == average


def test_a_round_counts_once_however_late_it_is_repeated():
    setup = Setup(game="slide", width=3, height=3, custom=False, countdown_ms=0, limit_ms=1000)
    rounds = [
        RoundPlayed(replay=str(at), at=at, ms=900, moves=20, rank=1, players=1)
        for at in range(RECENT_ROUNDS + 5)
    ]
    record = first_record(setup)
    for played in [rounds[1], rounds[0], *rounds, *rounds]:
        record = count_round(record, played, tps=None)
    assert (record.rounds, record.recent) == (len(rounds), rounds[5:])
