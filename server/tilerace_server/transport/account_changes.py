"""Keeps sockets in step with their players: who may sign in, and who must go or be renamed."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from sqlalchemy import Connection

from tilerace_protocol.credentials import AccountNotice
from tilerace_protocol.errors import CloseCode, Refusal, SignOutReason
from tilerace_protocol.events import ProfileChanged
from tilerace_protocol.rooms import Player
from tilerace_server.errors import DatabaseUnavailable, Unavailable
from tilerace_server.identity import accounts, changes, devices, notices, players
from tilerace_server.identity.devices import StoredDevice
from tilerace_server.identity.logins import DAY_MS, Terms
from tilerace_server.identity.players import Account
from tilerace_server.jobs.tasks import Tasks
from tilerace_server.rooms.room import Room
from tilerace_server.rooms.seat_names import update_names
from tilerace_server.store import passes
from tilerace_server.store.notices import Notice, Topic
from tilerace_server.store.stores import Stores
from tilerace_server.transport.session import Session
from tilerace_server.transport.sessions import Sessions

_ACCOUNTS_PER_READ = 200
_RETRY_S = 0.5
# How long a sign-in waits for SQL before it looks for a pass.
_PATIENCE_S = 1
RENEW_PASSES_EVERY_S = passes.TTL_MS / 3000

_SignedIn = tuple[Player, list[AccountNotice]]
_Devices = dict[str, list[StoredDevice]]
_Batch = tuple[dict[str, Account], _Devices, dict[str, list[AccountNotice]], set[str]]


class AccountChanges:
    def __init__(self, stores: Stores, sessions: Sessions, tasks: Tasks, terms: Terms) -> None:
        self._stores = stores
        self._terms = terms
        self._by_player = sessions.by_player
        self._tasks = tasks
        # For each socket that is signing in, whether its account has changed meanwhile.
        self._signing_in: dict[Session, bool] = {}

    async def sign_in(self, session: Session, id: str) -> _SignedIn:
        """While SQL is away a pass will do, and the socket is checked once SQL is back."""
        stores, (key_hash,) = self._stores, session.token_hashes
        checking = asyncio.create_task(self._check(id, key_hash, session.device))
        self._signing_in[session] = False
        try:
            await asyncio.wait([checking], timeout=_PATIENCE_S)
            is_away = not checking.done() or isinstance(checking.exception(), DatabaseUnavailable)
            if is_away and (player := await passes.read(stores, id, key_hash)):
                self._recheck([id])
                return player, []
            return await checking
        finally:
            checking.cancel()
            if self._signing_in.pop(session):
                self._recheck([id])

    async def _check(self, id: str, key_hash: bytes, label: str) -> _SignedIn:
        stores, now = self._stores, self._stores.clock.now()

        def read(db: Connection) -> tuple[Account, StoredDevice, list[AccountNotice]]:
            account, device = accounts.check_key(db, id, [key_hash])
            if not account.banned and self._terms.shut_out(db, [id], now):
                raise accounts.KeyRefused(SignOutReason.SIGN_IN_NEEDED)
            return account, device, notices.read(db, account)[id]

        account, device, unread = await stores.sql.read(read)
        if account.banned:
            raise accounts.banned(account.banned_until)
        # A full store must lock nobody out.
        with suppress(Unavailable):
            await passes.issue(stores, [(account.player, key_hash)])
            if accounts.is_visit_due(device, now):
                await stores.sql.write(accounts.note_visit, device, label, now)
        return account.player, unread

    async def renew_passes(self) -> None:
        await self._read_and_apply(list(self._by_player))

    def receive(self, notice: Notice) -> None:
        if notice.topic == Topic.PLAYER:
            self._recheck([notice.subject])

    def resync(self) -> None:
        self._recheck(self._by_player)

    def _recheck(self, ids: Iterable[str]) -> None:
        if here := [id for id in ids if id in self._by_player]:
            self._tasks.start(self._read_and_apply(here))

    async def _read_and_apply(self, ids: list[str]) -> None:
        remaining = iter(ids)
        while batch := list(islice(remaining, _ACCOUNTS_PER_READ)):
            sessions = {s: s.token_hashes for id in batch for s in self._by_player.get(id, ())}
            found, known, unread, shut_out = await self._read(batch)
            staying: list[tuple[Player, bytes]] = []
            refused: set[str] = set()
            for id in batch:
                for session in list(self._by_player.get(id, ())):
                    if session not in sessions or session.is_signing_out:
                        continue
                    if session in self._signing_in:
                        # A key that is refused gets its answer, and not a closed socket.
                        self._signing_in[session] = True
                        continue
                    hashes = sessions[session] + session.token_hashes
                    account, is_member = found.get(id), id not in shut_out
                    if key_hash := _keep_or_close(session, account, known[id], hashes, is_member):
                        staying.append((found[id].player, key_hash))
                        await _update(session, found[id], unread[id])
                    else:
                        refused.add(id)
            with suppress(Unavailable):
                # A sign-in that crossed the change may have left a pass.
                for id in refused:
                    await passes.revoke(self._stores, id)
                await passes.issue(self._stores, staying)

    async def _read(self, ids: list[str]) -> _Batch:
        while True:
            with suppress(Unavailable):
                return await self._stores.sql.read(
                    _read_batch, ids, self._terms, self._stores.clock.now()
                )
            await asyncio.sleep(_RETRY_S)


def _read_batch(db: Connection, ids: list[str], terms: Terms, now: int) -> _Batch:
    known: _Devices = {id: [] for id in ids}
    for device in devices.of_players(db, *ids):
        known[device.player].append(device)
    found = players.read(db, ids)
    # A day's grace, so that a sign-in does not run out in the middle of a race.
    shut_out = terms.shut_out(db, ids, now - DAY_MS)
    return found, known, notices.read(db, *found.values()), shut_out


@contextmanager
def signing_out(session: Session, player: str, stores: Stores, tasks: Tasks) -> Iterator[None]:
    """Keeps notices from closing the socket before its reply, and then announces the account."""
    session.is_signing_out = True
    try:
        yield
    finally:
        session.is_signing_out = False
        # Also when the store's answer was lost, since the key may be gone.
        tasks.start(changes.announce(stores, player))


def _keep_or_close(
    session: Session,
    account: Account | None,
    known: list[StoredDevice],
    hashes: tuple[bytes, ...],
    is_member: bool,
) -> bytes | None:
    """Gives the hash of the socket's key, or closes the socket."""
    device = devices.find(known, hashes)
    if account is None:
        session.connection.close(CloseCode.SIGNED_OUT, SignOutReason.DELETED)
    elif isinstance(device, SignOutReason):
        session.connection.close(CloseCode.SIGNED_OUT, device)
    elif account.banned:
        session.connection.close(CloseCode.SIGNED_OUT, SignOutReason.BANNED)
    elif not is_member:
        session.connection.close(CloseCode.SIGNED_OUT, SignOutReason.SIGN_IN_NEEDED)
    else:
        return device.key_hash
    return None


async def _update(session: Session, account: Account, unread: list[AccountNotice]) -> None:
    if session.player is not None:
        session.player.automated |= account.automated
        if session.player.name != account.name:
            session.connection.send(ProfileChanged(player=account.player, notices=unread))
            await show_name(session, account.player)


async def show_name(session: Session, player: Player) -> None:
    player.automated = session.me.automated
    session.player = player
    if session.attachment is not None and isinstance(room := session.attachment.state, Room):
        # So that the player's own room has the name by the reply. Others follow the notice.
        with suppress(Refusal):
            await room.change(lambda draft: update_names(draft, {player.id: player.name}))
