from random import Random

import pytest

from bench.load.race import play
from bench.load.tilerace import Tilerace


class LosesOneEvent:
    """The real server's events, but for one socket's copy of seat 1's second move."""

    def __init__(self, dialect):
        self.dialect = dialect
        self.lost = False

    def __getattr__(self, name):
        return getattr(self.dialect, name)

    def read_moves(self, message):
        for move in self.dialect.read_moves(message):
            if move == (1, 2) and not self.lost:
                self.lost = True
            else:
                yield move


@pytest.mark.parametrize(("wrap", "missing"), [(lambda same: same, 0), (LosesOneEvent, 1)])
async def test_generator_counts_each_event_that_never_arrived(server, wrap, missing):
    dialect = wrap(Tilerace(int(server.url.rpartition(":")[2])))
    room = await dialect.open_room(Random(0))

    outcome = await play(dialect, [room], Random(0), seconds=0.5, warm_up=0)
    for racer in room.racers:
        racer.socket.close()

    assert outcome.moves == 16
    assert (outcome.deliveries, outcome.missing, outcome.disordered) == (64 - missing, missing, 0)
