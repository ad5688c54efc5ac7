"""All that the server keeps about one player: to export it, delete it, or ban them."""

from datetime import date

import msgspec

from tilerace_engine.games.game import Progress
from tilerace_protocol.rooms import Player
from tilerace_protocol.scores import PlayerData
from tilerace_server.daily import leagues
from tilerace_server.daily.history import history_of
from tilerace_server.players import accounts
from tilerace_server.store import leagues as stored_leagues
from tilerace_server.store import players, records, replays, scores, tables
from tilerace_server.store.database import Database
from tilerace_server.store.meta import Meta


async def saved_board(database: Database, player: str, day: date) -> Progress | None:
    stored = await tables.read_board(database, database.keys.daily_board(player, day))
    return msgspec.msgpack.decode(stored, type=Progress) if stored else None


async def export(database: Database, meta: Meta, player: Player) -> PlayerData:
    boards = {
        str(day): list(progress.board)
        for day in await players.saved_days(database, player.id)
        if (progress := await saved_board(database, player.id, day))
    }
    return PlayerData(
        player=player,
        history=await history_of(database, meta, player.id),
        boards=boards,
        records=await records.read(database, player.id),
        leagues=await leagues.of_player(database, player.id),
    )


async def delete(database: Database, player: str) -> None:
    """The account goes last, so that an interrupted deletion can be asked for again."""
    await _strike_from_tables(database, player)
    for record in await records.read(database, player):
        if record.best is not None:
            await replays.set_pin(database, record.best.replay, player, False)
    await players.delete(database, player)


async def ban(database: Database, player: str) -> None:
    await accounts.update(database, player, "banned", "1")
    await players.keep(database, player)
    await accounts.announce(database, player)
    await _strike_from_tables(database, player)


async def unban(database: Database, player: str) -> None:
    """Their entries and leagues do not come back."""
    await accounts.update(database, player, "banned", "0")
    await scores.set_barred(database, player, False)


async def _strike_from_tables(database: Database, player: str) -> None:
    await scores.set_barred(database, player, True)
    for day in await scores.history(database, player):
        await scores.remove(database, player, day)
    for league in await stored_leagues.of_player(database, player):
        await leagues.leave(database, player, league)
