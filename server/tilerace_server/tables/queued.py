"""What waits in a table's queue, and how each is answered."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from tilerace_engine.errors import IllegalMove
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.requests import Move
from tilerace_server.tables.holds import Sitting
from tilerace_server.tables.turn import Turn

T = TypeVar("T")


@dataclass(slots=True)
class Request:
    """Anything but a move. `apply` returns what makes its result once the turn is stored."""

    apply: Callable[[Turn[Any]], Callable[[], Any]]
    result: asyncio.Future[Any]


Queued = tuple[Sitting, Move] | Request


def refusal_for(problem: Exception, turn: Turn[Any], item: Queued) -> Refusal:
    if isinstance(problem, Refusal):
        return problem
    if isinstance(problem, IllegalMove) and not isinstance(item, Request):
        board = list(turn.boards[item[0].seat or 0].board)
        return Refusal(ErrorCode.ILLEGAL_MOVE, str(problem), board)
    return Refusal(ErrorCode.BAD_REQUEST, str(problem))


def resolve(result: asyncio.Future[T], make: Callable[[], T]) -> None:
    if not result.done():
        result.set_result(make())


def refuse(item: Queued, refusal: Refusal) -> None:
    if isinstance(item, Request):
        if not item.result.done():
            item.result.set_exception(refusal)
    elif item[0].outlet is not None:
        item[0].outlet.refuse(refusal, item[1].id, item[1].n)
