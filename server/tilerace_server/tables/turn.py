"""One write in the making."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from tilerace_engine.games.game import Progress
from tilerace_protocol.events import RoomEvent

Record = TypeVar("Record")


class Turn(Struct, Generic[Record]):
    """What the queued requests would make of a table. Nobody hears of it until it is stored.

    `record` is the table's own until `edited`. `answers` run, in order, after the events are sent.
    """

    record: Record | None
    boards: dict[int, Progress]
    now: int
    edited: bool = False
    is_full: bool = False
    requests: int = 0
    moves: int = 0
    deadline: int | None = None
    events: list[RoomEvent] = []
    answers: list[Callable[[], None]] = []
