"""Moves for a bot or a ghost, through the same queue, checks and log as anybody's.

A plan lives only in its node's memory. A node that takes over makes a new one from the board.
"""

import asyncio
from typing import TYPE_CHECKING

from tilerace_engine.race import rounds
from tilerace_protocol.replays import Step
from tilerace_protocol.requests import Move
from tilerace_protocol.rooms import BotLevel
from tilerace_protocol.shape import recast
from tilerace_server import thoughts
from tilerace_server.rooms.ghosts import GHOST
from tilerace_server.store import replays
from tilerace_server.tables.holds import Sitting

if TYPE_CHECKING:
    from tilerace_server.rooms.room import Room

# The store's clock can jump, so a long pause is slept in parts.
_LONGEST_NAP_S = 0.5


async def drive_bot(room: "Room", seat: int) -> None:
    """Runs until the steward cancels it, or until a move may have been lost."""
    services, record = room.hall.services, room.record
    assert record is not None and record.race.round is not None
    round, player = record.race.round, record.race.seats[seat].player
    sitting = Sitting(room, None, player.id, seat, record.holders[seat].claim)
    # An earlier driver's moves may still be queued.
    await room.settled()
    progress, clock = room.boards[seat], services.database.clock
    if player.bot == GHOST and record.ghost is not None:
        began = round.started_at
        steps = (await _recorded_steps(room, *record.ghost))[progress.steps :]
    else:
        began = clock.now()
        level = list(BotLevel).index(BotLevel(str(player.bot)))
        common = room.steward.words.common
        steps = await services.planner.think(
            thoughts.plan_bot, round.setup, round.puzzle, progress.board, level, common
        )
        # Planning counts as the first look at the board, but makes no move early.
        began = max(began, clock.now() - steps[0].ms) if steps else began
    for n, step in enumerate(steps, progress.n + 1):
        while (wait := (began + step.ms - clock.now()) / 1000) > 0:
            await asyncio.sleep(min(wait, _LONGEST_NAP_S))
        if sitting.refusing is not None:
            raise sitting.refusing
        room.move(sitting, recast(step, Move, n=n, round=round.number))
    await room.settled()
    if sitting.refusing is not None:
        raise sitting.refusing
    # A seat that is still racing has no more moves to make, and must not hold the round open.
    await room.act(sitting, rounds.resign)


async def _recorded_steps(room: "Room", replay: str, seat: int) -> list[Step]:
    found = await replays.read(room.hall.services.database, replay)
    return found[0].steps.get(seat, []) if found else []
