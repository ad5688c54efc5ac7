"""Commits to tables (rooms and daily boards), and reads of their logs. See `lua/commit.lua`."""

from collections.abc import AsyncIterator, Iterator, Sequence
from time import monotonic
from typing import NamedTuple

import msgpack
import msgspec

from tilerace_protocol.events import RoomEvent
from tilerace_server.store.database import Database, Script
from tilerace_server.store.keys import TAGS, TableKeys

_COMMIT = Script("commit")
_DUE_ROOMS = Script("due_rooms")
_LOG_PAGE = 200
_decode_entry = msgspec.msgpack.Decoder(tuple[int, int, list[RoomEvent]]).decode
# Lua reads msgpack's strings but not its bin type.
_pack = msgpack.Packer(use_bin_type=False).pack


class Change(NamedTuple):
    """What goes with a write of the state. Only a room has a `code`, a `due` time and a log."""

    read_every_board: bool
    ttl_ms: int
    code: str | None = None
    due: int | None = None
    entries_kept: int | None = None


class Operation(NamedTuple):
    """A write, or with no `fields` a check, by a node whose copy is at `position` and `version`."""

    position: int
    version: bytes = b""
    seats: Sequence[bytes] = ()
    boards_before: Sequence[bytes] = ()
    fields: Sequence[bytes] = ()
    event_count: int = 0
    events: bytes | None = None
    deadline: int | None = None
    change: Change | None = None


READ_AFRESH = Operation(-1)
UNFOLLOW = Operation(-2)


class Surprise(NamedTuple):
    """The table was not as the node knew it. `missed` is None if the log cannot bridge the gap."""

    accepted: bool
    missed: list[bytes] | None
    fields: dict[bytes, bytes]


class Update(NamedTuple):
    """Another node's write."""

    key: bytes
    position: int
    entry: bytes | None
    fields: dict[bytes, bytes]


async def commit(
    database: Database, node: str, inbox_tag: int, batch: Sequence[tuple[TableKeys, Operation]]
) -> tuple[int, list[Surprise | None]]:
    """Runs the batch in one call. Gives its time, and None for each that went as expected."""
    keys: list[bytes | str] = []
    for table, operation in batch:
        keys += table[1:]
        if operation.change is not None and operation.change.code is not None:
            keys.append(database.keys.due_rooms(table.tag))
    offset, asked_at = database.clock.offset, monotonic()
    operations = _pack([operation for _, operation in batch])
    inboxes = database.keys.inbox(inbox_tag)
    reply = await database.run(_COMMIT, keys, node, inboxes, offset, operations, queue=False)
    redis_ms, outcomes = msgpack.unpackb(reply, raw=True)
    database.clock.observe(redis_ms, asked_at)
    return redis_ms + offset, [_surprise(*outcome) if outcome else None for outcome in outcomes]


def _surprise(accepted: bool, missed: list[bytes] | bool, flat: list[bytes]) -> Surprise:
    return Surprise(accepted, missed if isinstance(missed, list) else None, _paired(flat))


def _paired(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def read_updates(message: bytes) -> Iterator[Update]:
    for key, position, entry, fields in msgpack.unpackb(message, raw=True):
        yield Update(key, position, entry or None, _paired(fields))


def read_entry(entry: bytes) -> list[RoomEvent]:
    seq, at, events = _decode_entry(entry)
    stamp(events, seq, at)
    return events


def stamp(events: Sequence[RoomEvent], seq_before: int, at: int) -> None:
    for seq, event in enumerate(events, seq_before + 1):
        event.seq = seq
        event.at = at


async def events_backwards(database: Database, table: TableKeys) -> AsyncIterator[RoomEvent]:
    end = b"+"
    while page := await database.call("XREVRANGE", table.log, end, "-", "COUNT", _LOG_PAGE):
        for _, fields in page:
            for event in reversed(read_entry(fields[b"e"])):
                yield event
        end = b"(" + page[-1][0]


async def due_rooms(database: Database, before: int) -> list[str]:
    """The codes of some rooms that have had something to do since before that time."""
    lists = [database.keys.due_rooms(tag) for tag in range(TAGS)]
    if database.is_cluster:
        reads = [("ZRANGEBYSCORE", key, "-inf", before, "LIMIT", 0, 16) for key in lists]
        codes = [code for reply in await database.call_each(reads) for code in reply]
    else:
        codes = await database.run(_DUE_ROOMS, lists, before)
    return [code.decode() for code in codes]


async def forget_due(database: Database, code: str) -> None:
    """For a room that expired with something still to do."""
    await database.call("ZREM", database.keys.due_rooms(database.keys.room(code).tag), code)


async def read_states(database: Database, tables: Sequence[TableKeys]) -> list[bytes | None]:
    return await database.field_of_each([table.state for table in tables], "state")


async def read_board(database: Database, table: TableKeys) -> bytes | None:
    """A daily table's one board, without following it."""
    board: bytes | None = await database.call("HGET", table.state, "0")
    return board
