"""Turns a finished round into its replay and its players' records.

These span shards, so each part can be repeated. The round stays in the room's record, and the
room in the due-list, until all are done.
"""

import asyncio
from collections import defaultdict
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tilerace_engine.race.state import Draft, Round
from tilerace_protocol.events import Archived, Ended, Moved, Started
from tilerace_protocol.replays import Step
from tilerace_protocol.scores import RoundPlayed
from tilerace_protocol.shape import recast
from tilerace_server.rooms.ghosts import person_behind
from tilerace_server.store import records, replays, tables

if TYPE_CHECKING:
    from tilerace_server.rooms.room import Room


async def archive_round(room: "Room", round: Round) -> None:
    database, settings = room.hall.services.database, room.hall.services.settings
    results = round.results or []
    steps = await _steps_of(room, round)
    if steps is not None:
        nameless = [
            replace(result, player=replace(result.player, name=""))
            if person_behind(result.player)
            else result
            for result in results
        ]
        recording = replays.Recording(replace(round, results=nameless), steps)
        await replays.save(database, recording, int(settings.replay_ttl * 1000))
    if not round.setup.custom:
        await asyncio.gather(
            *(
                records.count(
                    database,
                    result.player.id,
                    round.setup,
                    RoundPlayed(
                        replay=round.replay,
                        at=round.ended_at,
                        ms=result.ms,
                        moves=result.moves,
                        rank=result.rank,
                        players=len(results),
                    ),
                    result.tps,
                    marker_ttl_ms=int(settings.room_ttl * 1000),
                )
                for result in results
                if result.player.bot is None
            )
        )

    def strike_off(draft: Draft) -> None:
        owed = draft.race.unarchived
        if owed and owed[0].replay == round.replay:
            del owed[0]
            draft.events.append(Archived(round=round.number, replay=round.replay))

    await room.change(strike_off)


async def _steps_of(room: "Room", round: Round) -> dict[int, list[Step]] | None:
    """None if the log has lost the round's start, as it does once another node has archived it."""
    backwards: dict[int, list[Step]] = defaultdict(list)
    in_round = False
    async for event in tables.events_backwards(room.hall.services.database, room.keys):
        if type(event) is Ended:
            in_round = event.replay == round.replay
        elif in_round and type(event) is Moved:
            backwards[event.seat].append(recast(event, Step, ms=event.at - round.started_at))
        elif in_round and type(event) is Started:
            return {seat: steps[::-1] for seat, steps in backwards.items()}
    return None
