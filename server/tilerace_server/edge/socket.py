"""Reads a socket's messages in order. A move is queued without waiting; all else waits its turn."""

import logging
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from aiohttp import WSMsgType, hdrs, web

from tilerace_engine.errors import RuleError, Unsolvable
from tilerace_protocol.codec import CODECS, JSON
from tilerace_protocol.errors import CloseCode, Error, ErrorCode, Refusal
from tilerace_protocol.requests import AnyRequest, Browse, Hello, Move
from tilerace_server.edge.addresses import client_address, origin_is_allowed
from tilerace_server.edge.handlers import EXTRA_COSTS, HANDLERS
from tilerace_server.edge.session import Session
from tilerace_server.outlet import Outlet
from tilerace_server.store.database import Unavailable
from tilerace_server.tables.holds import Replaced

if TYPE_CHECKING:
    from tilerace_server.node import Node

log = logging.getLogger(__name__)


async def serve_socket(node: "Node", request: web.Request) -> web.StreamResponse:
    settings = node.settings
    _admit(node, request)
    socket = web.WebSocketResponse(
        protocols=CODECS,
        compress=False,
        autoping=False,
        autoclose=False,
        # aiohttp refuses a message of exactly its limit.
        max_msg_size=settings.max_message_bytes + 1,
        timeout=1,
        decode_text=False,
    )
    await socket.prepare(request)
    if request.transport is None:
        return socket
    outlet = Outlet(
        request.transport, CODECS.get(socket.ws_protocol or "", JSON), settings.max_queued_bytes
    )
    session = Session(node, outlet, client_address(request, settings), monotonic())
    node.sessions.open.add(session)
    try:
        await _read(session, socket)
    finally:
        outlet.hang_up()
        await _part(session)
    return socket


def _admit(node: "Node", request: web.Request) -> None:
    if not origin_is_allowed(request, node.settings):
        raise Refusal(ErrorCode.FORBIDDEN, "Pages of that origin may not open a socket here.")
    if node.is_stopping or len(node.sessions.open) >= node.settings.max_sockets:
        raise Refusal(ErrorCode.UNAVAILABLE, "This server is taking no more connections just now.")
    offered = request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL)
    if offered and not CODECS.keys() & {name.strip() for name in offered.split(",")}:
        raise Refusal(ErrorCode.BAD_REQUEST, f"Offer the subprotocol {' or '.join(CODECS)}.")


async def _read(session: Session, socket: "web.WebSocketResponse[bool]") -> None:
    settings, outlet = session.node.settings, session.outlet
    rate, burst = settings.messages_per_second, settings.message_burst
    read_request, max_nesting = outlet.codec.read_request, settings.max_nesting
    while True:
        kind, data, _ = await socket.receive()
        now = monotonic()
        allowance = min(session.allowance + (now - session.heard_at) * rate, burst) - 1
        session.allowance, session.heard_at = allowance, now
        if allowance < -burst:
            outlet.close(CloseCode.FLOODING, "Too many messages.")
        if kind is WSMsgType.BINARY or kind is WSMsgType.TEXT:
            if not outlet.is_open or session.node.is_stopping:
                continue
            request, sitting = read_request(data, max_nesting), session.sitting
            if (
                type(request) is Move
                and allowance >= 0
                and sitting is not None
                and sitting.refusing is None
                and not sitting.is_over
            ):
                session.has_moved = True
                sitting.table.move(sitting, request)
            else:
                await _answer(session, request)
        elif kind is WSMsgType.PING:
            outlet.pong(data)
        elif kind is not WSMsgType.PONG:
            return


async def _answer(session: Session, request: AnyRequest | Error) -> None:
    outlet = session.outlet
    await _moves_answered(session)
    n = request.n if isinstance(request, Move | Error) else None
    try:
        if session.allowance < 0:
            raise _slow_down(session, lost_a_move=n is not None)
        if isinstance(request, Error):
            outlet.send(request)
        elif not session.greeted and not isinstance(request, Hello | Browse):
            raise Refusal(ErrorCode.BAD_REQUEST, "Send hello first.")
        elif isinstance(request, Move):
            # `_read` queues every move that has a table to take it.
            raise session.place.refusing or Unavailable()
        else:
            session.allowance -= EXTRA_COSTS.get(type(request), 0)
            if reply := await HANDLERS[type(request)](session, request):
                session.reply(request, reply)
    except Replaced as replaced:
        outlet.close(CloseCode.REPLACED, replaced.message)
    except Refusal as refusal:
        outlet.refuse(refusal, request.id, n)
    except RuleError as problem:
        code = ErrorCode.UNSOLVABLE if isinstance(problem, Unsolvable) else ErrorCode.BAD_REQUEST
        outlet.refuse(Refusal(code, str(problem)), request.id)
    except Exception:
        log.exception("a request failed", extra={"request": type(request).__name__})
        outlet.refuse(Refusal(ErrorCode.UNAVAILABLE, "The server failed at that."), request.id)


def _slow_down(session: Session, lost_a_move: bool) -> Refusal:
    rate = session.node.settings.messages_per_second
    refusal = Refusal(
        ErrorCode.RATE_LIMITED, f"Too many messages: the limit is {rate} a second. Slow down."
    )
    if lost_a_move and session.sitting is not None:
        session.sitting.refusing = refusal
    return refusal


async def _moves_answered(session: Session) -> None:
    if session.has_moved and session.sitting is not None:
        session.has_moved = False
        with suppress(Refusal):
            await session.sitting.table.settled()


async def _part(session: Session) -> None:
    """Moves that arrived before the close still count, and come before the drop."""
    node = session.node
    node.live.unwatch(session)
    if session.player is not None:
        node.sessions.disown(session, session.player.id)
    await _moves_answered(session)
    if session.sitting is not None and not session.sitting.is_over:
        session.sitting.table.stand(session.sitting, leaving=False)
    node.sessions.open.discard(session)
