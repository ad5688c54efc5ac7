"""Gives a countdown its puzzle."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tilerace_engine.race import rounds
from tilerace_engine.race.state import Draft, Race
from tilerace_server import thoughts
from tilerace_server.codes import new_id
from tilerace_server.lexicon import WORDLESS

if TYPE_CHECKING:
    from tilerace_server.rooms.room import Room


async def deal_round(room: "Room", race: Race) -> None:
    services, game, chosen = room.hall.services, race.game, race.chosen
    if chosen is not None and chosen.words is not None:
        words = await services.lexicon.named(chosen.words)
    elif game.uses_words:
        words = await services.lexicon.in_force(services.meta.today)
    else:
        words = WORDLESS
    if chosen is not None:
        puzzle = chosen
    elif game.deals_at_once:
        puzzle = thoughts.deal(race.setup, words.common)
    else:
        puzzle = await services.dealer.think(thoughts.deal, race.setup, words.common)
    issued, replay = replace(puzzle, words=words.id), new_id()

    def deal(draft: Draft) -> None:
        # The host may have changed the room meanwhile.
        if (draft.race.setup, draft.race.chosen) == (race.setup, chosen):
            rounds.deal(draft, issued, replay)

    await room.change(deal)
