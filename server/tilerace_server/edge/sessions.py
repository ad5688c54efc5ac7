"""All of a node's sockets: keeping them alive, and true to their players' accounts."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from time import monotonic

from tilerace_protocol.errors import CloseCode, Refusal
from tilerace_protocol.rooms import Player
from tilerace_server.edge.session import Session
from tilerace_server.rooms.room import Room
from tilerace_server.services import Services
from tilerace_server.store import players
from tilerace_server.store.database import Unavailable
from tilerace_server.store.players import Account

_ACCOUNTS_A_READ = 200
_RETRY_S = 0.5
# Sockets that came together fall quiet together, and pinging all at once would hold up moves.
_PINGS_A_LOT = 50
_BETWEEN_LOTS_S = 0.005


class Sessions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.open: set[Session] = set()
        self.by_player: defaultdict[str, list[Session]] = defaultdict(list)

    def identify(self, session: Session, player: str) -> None:
        self.by_player[player].append(session)

    def disown(self, session: Session, player: str) -> None:
        self.by_player[player].remove(session)
        if not self.by_player[player]:
            del self.by_player[player]

    async def patrol(self) -> None:
        """One pass over all sockets costs far less than a timer that each message resets."""
        settings, now = self._services.settings, monotonic()
        quiet_since = now - settings.idle_timeout / 2
        pings = 0
        for session in list(self.open):
            if not session.greeted and now - session.opened_at > settings.hello_timeout:
                session.outlet.close(CloseCode.NO_HELLO, "Send hello first.")
            elif session.heard_at < quiet_since:
                if session.pinged_at <= session.heard_at:
                    session.pinged_at = now
                    session.outlet.ping()
                    pings += 1
                    if pings % _PINGS_A_LOT == 0:
                        await asyncio.sleep(_BETWEEN_LOTS_S)
                elif session.pinged_at < quiet_since and session.outlet.is_open:
                    session.outlet.cut_off("silent")

    def recheck(self, ids: Iterable[str]) -> None:
        """Reads these accounts again, for a rename, a ban, a deletion or a new token."""
        if here := [id for id in ids if id in self.by_player]:
            self._services.background.start(self._recheck(here))

    async def _recheck(self, ids: list[str]) -> None:
        remaining = iter(ids)
        while lot := list(islice(remaining, _ACCOUNTS_A_READ)):
            sessions = {s: s.token_hashes for id in lot for s in self.by_player.get(id, ())}
            for id, account in zip(lot, await self._read(lot), strict=True):
                for session in list(self.by_player.get(id, ())):
                    if session in sessions:
                        await _apply(session, id, account, sessions[session])

    async def _read(self, ids: list[str]) -> list[Account | None]:
        while True:
            with suppress(Unavailable):
                return await players.read(self._services.database, ids)
            await asyncio.sleep(_RETRY_S)


async def _apply(
    session: Session, id: str, account: Account | None, hashes_before: tuple[bytes, ...]
) -> None:
    hashes = hashes_before + session.token_hashes
    if account is None or account.banned or account.token_hash not in hashes:
        session.outlet.close(CloseCode.SIGNED_OUT, "This token no longer works.")
    elif session.player is not None and session.player.name != account.name:
        await show_name(session, Player(id=id, name=account.name))


async def show_name(session: Session, player: Player) -> None:
    session.player = player
    if session.sitting is not None and isinstance(room := session.sitting.table, Room):
        # If this fails, the seat gets the name when its player next joins.
        with suppress(Refusal):
            await room.rename(player)
