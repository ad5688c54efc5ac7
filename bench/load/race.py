"""Plays rooms on a schedule, then audits that every move reached every socket, in order."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from random import Random
from time import perf_counter
from typing import Any, Protocol

from bench.load.pacing import Meter, Pace, Send, send_on_time
from bench.load.walks import Walk
from bench.load.wire import LoadError, Socket, frame

MOVES_A_SECOND = 8
PATIENCE_SECONDS = 10


@dataclass
class Racer:
    socket: Socket
    walk: Walk
    n: int = 0


@dataclass
class Room:
    """A running round. `racers` are in seat order."""

    racers: list[Racer]
    watchers: list[Socket] = field(default_factory=list)


class Dialect(Protocol):
    """How one server is spoken to."""

    # State patches carry only a seat's latest `n`, which then stands for the moves before it.
    merges_moves: bool

    async def open_room(self, rng: Random) -> Room: ...

    def encode_move(self, n: int, fields: dict[str, Any]) -> bytes: ...

    def read_moves(self, message: bytes) -> Iterable[tuple[int, int]]:
        """The seat and `n` of each move in a message. Raises `LoadError` for a refusal."""


@dataclass
class Outcome:
    """Delays run from when a move was due, in seconds; they and `moves` cover the window.

    `deliveries`, `missing` and `disordered` count a move once a socket, warm-up included.
    """

    pace: Pace
    moves: int
    to_rivals: list[float] = field(default_factory=list)
    to_watchers: list[float] = field(default_factory=list)
    deliveries: int = 0
    missing: int = 0
    disordered: int = 0


@dataclass
class _Script:
    """When each of a racer's moves is due, from the one after `last_before`."""

    last_before: int
    due: list[float]


class _Listener:
    """What one socket has been told about each seat of its room."""

    def __init__(self, socket: Socket, seat: int | None, scripts: list[_Script]) -> None:
        self.socket = socket
        self.seat = seat
        self.scripts = scripts
        self.heard = [0] * len(scripts)

    def audit(self, dialect: Dialect, outcome: Outcome) -> None:
        delays = outcome.to_watchers if self.seat is None else outcome.to_rivals
        for read_at, message in self.socket.take():
            arrived = read_at - outcome.pace.zero
            for seat, n in dialect.read_moves(message):
                script = self.scripts[seat]
                count = n - script.last_before
                if not self.heard[seat] < count <= len(script.due):
                    outcome.disordered += 1
                    continue
                first = self.heard[seat] if dialect.merges_moves else count - 1
                self.heard[seat] = count
                outcome.deliveries += count - first
                if seat != self.seat:
                    delays.extend(arrived - due for due in script.due[first:count] if due >= 0)
        if self.socket.closed:
            raise LoadError(self.socket.closed)

    @property
    def is_waiting(self) -> bool:
        return self.heard != [len(script.due) for script in self.scripts]


async def play(
    dialect: Dialect,
    rooms: Sequence[Room],
    rng: Random,
    *,
    seconds: float,
    warm_up: float,
    meters: Sequence[Meter] = (),
) -> Outcome:
    """Every racer moves once in each eighth of a second, at a random moment within it."""
    slots = range(-round(warm_up * MOVES_A_SECOND), round(seconds * MOVES_A_SECOND))
    sends: list[Send] = []
    listeners: list[_Listener] = []
    for room in rooms:
        scripts: list[_Script] = []
        for racer in room.racers:
            script = _Script(racer.n, [(slot + rng.random()) / MOVES_A_SECOND for slot in slots])
            for due in script.due:
                racer.n += 1
                move = dialect.encode_move(racer.n, next(racer.walk))
                sends.append(Send(due, racer.socket, frame(move)))
            scripts.append(script)
        listeners += [
            _Listener(each.socket, seat, scripts) for seat, each in enumerate(room.racers)
        ]
        listeners += [_Listener(watcher, None, scripts) for watcher in room.watchers]
        await asyncio.sleep(0)  # Pings need their answers meanwhile.
    sends.sort(key=itemgetter(0))

    outcome = Outcome(await send_on_time(sends, meters), sum(send.due >= 0 for send in sends))
    await _audit(dialect, listeners, outcome)
    expected = sum(len(listener.scripts) for listener in listeners) * len(slots)
    outcome.missing = expected - outcome.deliveries
    return outcome


async def _audit(dialect: Dialect, waiting: list[_Listener], outcome: Outcome) -> None:
    """Goes on until everybody has heard each seat's last move, or the server has gone quiet."""
    last_news = perf_counter()
    while waiting and perf_counter() - last_news < PATIENCE_SECONDS:
        before = outcome.deliveries
        for listener in waiting:
            listener.audit(dialect, outcome)
            await asyncio.sleep(0)  # Stragglers are timed as they come.
        waiting = [listener for listener in waiting if listener.is_waiting]
        if outcome.deliveries > before:
            last_news = perf_counter()
        await asyncio.sleep(0.01)
