"""Rankings, their histograms, and each player's history. See `lua/set_score.lua`."""

from collections.abc import Sequence
from datetime import UTC, date
from typing import NamedTuple

import msgpack

from tilerace_engine import calendar
from tilerace_protocol.scores import Period
from tilerace_server.store.database import Database, Script
from tilerace_server.store.days import Par, decode_par
from tilerace_server.store.notices import Notice, Topic

# Long enough for every node to have closed a banned or deleted player's sockets.
_BAR_MS = 86_400_000
_SET = Script("set_score")
_READ = Script("read_scores")


class Standing(NamedTuple):
    """A player's place in a ranking; a greater `order` comes first. Totals have no `at`."""

    order: int
    player: str
    score: int
    complete: bool | None = None
    at: int | None = None


class Scores(NamedTuple):
    page: list[Standing]
    histogram: dict[int, int]
    asked_for: dict[str, Standing | None]
    par: Par | None


class Played(NamedTuple):
    score: int
    complete: bool
    board: bytes


async def submit(
    database: Database, player: str, day: date, played: Played, closes_at: int
) -> tuple[str, int]:
    """Gives `ranked`, `closed` or `barred`, and the player's best score for the day."""
    entry = bytes([played.score, played.complete]) + played.board
    outcome, _, best = await _set(database, player, day, entry, closes_at)
    return outcome.decode(), best


async def remove(database: Database, player: str, day: date) -> bool:
    """False if the player had no entry."""
    _, before, _ = await _set(database, player, day, b"", 0)
    return before > 0


async def _set(
    database: Database, player: str, day: date, entry: bytes, closes_at: int
) -> tuple[bytes, int, int]:
    keys = database.keys
    tables = [key(period, day) for period in Period for key in (keys.ranking, keys.histogram)]
    outcome, before, after = await database.run(
        _SET,
        [keys.history(player), keys.barred(player), *tables],
        player,
        str(day),
        entry,
        _epoch(day),
        closes_at,
        database.clock.offset,
        keys.notices,
        str(Notice(Topic.SCORE, player, str(day))),
    )
    return outcome, before, after


async def set_barred(database: Database, player: str, barred: bool) -> None:
    """Stops a submit that is already on its way from landing after a ban or a deletion."""
    key = database.keys.barred(player)
    await (database.call("SET", key, 1, "PX", _BAR_MS) if barred else database.call("DEL", key))


async def read(
    database: Database,
    period: Period,
    day: date,
    offset: int = 0,
    limit: int = 0,
    players: Sequence[str] = (),
) -> Scores:
    keys = database.keys
    tables = [keys.ranking(period, day), keys.histogram(period, day), keys.day(day)]
    reply = await database.run(_READ, tables, offset, limit, *players)
    page, histogram, values, par = msgpack.unpackb(reply, raw=True)
    epoch, is_total = _epoch(day), period is not Period.DAY

    def standing(player: str, value: bytes) -> Standing:
        order = int(float(value))
        if is_total:
            return Standing(order, player, order)
        micros = 2**39 - 1 - order % 2**40 // 2
        return Standing(order, player, score_in(order), bool(order % 2), epoch + micros // 1000)

    return Scores(
        list(map(standing, map(bytes.decode, page[::2]), page[1::2])),
        dict(zip(map(int, histogram[::2]), map(int, histogram[1::2]), strict=True)),
        {
            player: standing(player, value) if value else None
            for player, value in zip(players, values, strict=True)
        },
        decode_par(par),
    )


def score_in(order: int) -> int:
    """From a value in a day's ranking."""
    return order >> 40


async def history(database: Database, player: str) -> dict[date, Played]:
    stored = await database.call("HGETALL", database.keys.history(player))
    return {
        date.fromisoformat(day.decode()): _played(entry) for day, entry in sorted(stored.items())
    }


async def played_on(database: Database, day: date, players: Sequence[str]) -> list[Played | None]:
    entries = await database.field_of_each(list(map(database.keys.history, players)), str(day))
    return [_played(entry) if entry else None for entry in entries]


def _played(entry: bytes) -> Played:
    return Played(entry[0], bool(entry[1]), entry[2:])


def _epoch(day: date) -> int:
    """An instant before the day begins in any zone."""
    return calendar.closes_at(day - 2 * calendar.DAY, UTC)
