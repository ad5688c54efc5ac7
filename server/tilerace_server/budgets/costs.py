"""What requests are charged. Each figure is an estimate, a little above what was measured."""

from typing import NamedTuple

from tilerace_protocol.practice import PracticeSolve


class Cost(NamedTuple):
    """Bytes of `writes` and `storage`, and milliseconds of `work`. See `ledger.Resource`."""

    writes: float = 0
    storage: float = 0
    work: float = 0


# With their first daily, which no budget refuses: 1,200 bytes in PostgreSQL, and less in SQLite.
GUEST = Cost(storage=1500)
AUDIT_ENTRY = Cost(storage=300)
REPORT = Cost(storage=400)
LEAGUE = Cost(storage=400)
PAST_DAY = Cost(storage=600, work=10)
BETTER_BOARD = Cost(work=500)
PRACTICE_RACK = Cost(work=50)
# An empty one takes 6 KB of Redis, mostly for its log, and is not trimmed as moves are.
ROOM = Cost(writes=10_000)
# Its room and round, and its row and replay.
ATTEMPT = Cost(writes=ROOM.writes + 4000, storage=1600)
# A join, a new name or a change of options: an event in the room's log.
ROOM_CHANGE = Cost(writes=300)

# A move's share of a log entry, beside its event. A small board that it may carry is not counted.
MOVE_OVERHEAD_BYTES = 24
LIGHT_MOVE_BYTES = 64
# A replay keeps about this much of the space that its moves took in the log.
REPLAY_SHARE = 1 / 12

_STEP_BYTES_RENDERED_PER_MS = 4000
_LONGEST_KNOCKOUT = 10
_STEP_BYTES_READ_PER_MS = 100_000
_LOG_BYTES_PER_STEP_BYTE = 4


def round_with(people: int, bots: int, pieces: int, ghost_bytes: int = 0) -> Cost:
    """A round's events, replay and records, and the moves of those who are not people.

    A bot is paid for as on a Slide board of that many pieces, and a ghost by its steps' size.
    """
    bot_moves = bots * 2 * pieces**1.5
    ghost_log = ghost_bytes * _LOG_BYTES_PER_STEP_BYTE
    return Cost(
        writes=3000 + 1000 * (people + bots) + ghost_log,
        storage=700
        + 300 * (people + bots)
        + (bot_moves * LIGHT_MOVE_BYTES + ghost_log) * REPLAY_SHARE,
        work=bot_moves / 10 + ghost_bytes / _STEP_BYTES_RENDERED_PER_MS,
    )


def tournament(rounds: int | None) -> Cost:
    return Cost(storage=2000 + 500 * (rounds or _LONGEST_KNOCKOUT))


def tournament_entry(rounds: int | None) -> Cost:
    """An entrant's row, and their share of each round's draw, results and replay."""
    return Cost(storage=400 + 400 * (rounds or _LONGEST_KNOCKOUT))


def challenge(puzzles: int) -> Cost:
    return Cost(storage=600 + 500 * puzzles, work=20 * puzzles)


def standings(places: int) -> Cost:
    """Ranking or sending a tournament's table."""
    return Cost(work=1 + places / 100)


def reading(step_bytes: int) -> Cost:
    """Fetching a replay from the store, and sending it."""
    return Cost(work=1 + step_bytes / _STEP_BYTES_READ_PER_MS)


def checking_practice(solves: list[PracticeSolve]) -> Cost:
    return Cost(work=3 + sum(0.2 + len(solve.pauses) / 300 for solve in solves))


def sending_practice(solves: list[PracticeSolve]) -> Cost:
    return Cost(work=sum(0.02 + len(solve.pauses) / 10_000 for solve in solves))


def solving(cells: int) -> Cost:
    return Cost(work=10 if cells <= 9 else 700)


def hint(tiles: int) -> Cost:
    return Cost(work=20 * tiles)


def rendering(step_bytes: int) -> Cost:
    return Cost(work=step_bytes / _STEP_BYTES_RENDERED_PER_MS)
