"""One write in the making."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from tilerace_engine.games.game import Progress
from tilerace_protocol.events import RoomEvent

Record = TypeVar("Record")


@dataclass(slots=True)
class Turn(Generic[Record]):
    """What the queued requests would make of a table. Nobody hears of it until it is stored.

    `record` is the table's own until `edited`. `answers` run, in order, after the events are sent.
    """

    record: Record | None
    boards: dict[int, Progress]
    now: int
    edited: bool = False
    requests: int = 0
    moves: int = 0
    deadline: int | None = None
    events: list[RoomEvent] = field(default_factory=list)
    answers: list[Callable[[], None]] = field(default_factory=list)
