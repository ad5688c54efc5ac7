"""Requests about races."""

from collections.abc import Callable

from tilerace_engine.games import game_named
from tilerace_engine.race import deadlines, rounds, seating
from tilerace_engine.race.state import Draft
from tilerace_protocol import replies, requests
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_server.edge.session import Session
from tilerace_server.rooms.room import Room
from tilerace_server.store import records


async def create(session: Session, request: requests.Create) -> None:
    node, arrival = session.node, session.arrival(request)
    setup, chosen = game_named(request.game).configure(request)
    await node.quotas.spend("rooms", session.address)
    await node.doors.create(arrival, setup, chosen)


async def quick(session: Session, request: requests.Quick) -> None:
    node, arrival = session.node, session.arrival(request)
    await node.quotas.spend("rooms", session.address)
    await node.doors.quick(arrival, request)


async def race_ghost(session: Session, request: requests.RaceGhost) -> None:
    node, arrival = session.node, session.arrival(request)
    await node.quotas.spend("rooms", session.address)
    await node.doors.race_ghost(arrival, request)


async def join(session: Session, request: requests.Join) -> None:
    """An address that has guessed too often learns of no room, but its players keep their seats."""
    node, arrival = session.node, session.arrival(request, request.hold)
    guessing = node.quotas.is_spent("wrong-codes", session.address)
    if guessing and request.watch:
        raise node.quotas.refusal("wrong-codes")
    try:
        await node.doors.join(arrival, request.code, request.watch, seated_only=guessing)
    except Refusal as refusal:
        if refusal.code is ErrorCode.NOT_FOUND:
            await node.quotas.spend("wrong-codes", session.address)
        raise


async def list_rooms(session: Session, request: requests.ListRooms) -> replies.RoomsReply:
    return replies.RoomsReply(rooms=await session.node.doors.public())


async def configure(session: Session, request: requests.Configure) -> replies.Ok:
    setup, chosen = game_named(request.game).configure(request)
    return await _as_host(session, lambda draft: rounds.configure(draft, setup, chosen))


async def add_bot(session: Session, request: requests.AddBot) -> replies.Ok:
    return await _as_host(session, lambda draft: seating.add_bot(draft, request.level))


async def remove(session: Session, request: requests.Remove) -> replies.Ok:
    return await _as_host(session, lambda draft: seating.remove(draft, request.seat))


async def start(session: Session, request: requests.Start) -> replies.Ok:
    return await _as_host(session, deadlines.start_with_bots)


async def resign(session: Session, request: requests.Resign) -> replies.Ok:
    await _room_of(session).act(session.place, rounds.resign)
    return replies.Ok()


async def leave(session: Session, request: requests.Leave) -> replies.Ok:
    sitting = session.sitting
    if sitting is not None and not sitting.is_over:
        if isinstance(sitting.table, Room) and sitting.seat is not None:
            await sitting.table.act(sitting, seating.leave)
        sitting.table.stand(sitting, leaving=False)
    session.sitting = None
    return replies.Ok()


async def get_records(session: Session, request: requests.GetRecords) -> replies.RecordsReply:
    return replies.RecordsReply(records=await records.read(session.node.database, session.me.id))


def _room_of(session: Session) -> Room:
    table = session.place.table
    if not isinstance(table, Room):
        raise Refusal(ErrorCode.WRONG_PHASE, "You are at the daily, not in a room.")
    return table


async def _as_host(session: Session, change: Callable[[Draft], None]) -> replies.Ok:
    def act(draft: Draft, seat: int) -> None:
        seating.require_host(draft.race, seat)
        change(draft)

    room = _room_of(session)
    if session.place.seat is None:
        raise Refusal(ErrorCode.NOT_HOST, "Only the host can do that, and you are watching.")
    await room.act(session.place, act)
    return replies.Ok()
