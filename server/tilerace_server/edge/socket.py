"""Takes a socket's messages in order. A move goes straight to its table; all else takes turns."""

import asyncio
from collections import deque
from time import monotonic
from typing import TYPE_CHECKING

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from tilerace_protocol.errors import CloseCode, Error, ErrorCode, Refusal
from tilerace_protocol.requests import AnyRequest, Move
from tilerace_server.edge import wire
from tilerace_server.edge.addresses import client_address, origin_is_allowed
from tilerace_server.edge.answering import answer, moves_answered
from tilerace_server.edge.session import Session
from tilerace_server.outlet import Outlet

if TYPE_CHECKING:
    from tilerace_server.node import Node

# With this many requests waiting, the socket is not read until they are answered.
BACKLOG = 64
_DATA = (WSMsgType.BINARY, WSMsgType.TEXT)


async def serve_socket(node: "Node", request: web.Request) -> web.StreamResponse:
    settings = node.settings
    if not origin_is_allowed(request, settings):
        raise Refusal(ErrorCode.FORBIDDEN, "Pages of that origin may not open a socket here.")
    if node.is_stopping or len(node.sessions.open) >= settings.max_sockets:
        raise Refusal(ErrorCode.UNAVAILABLE, "This server is taking no more connections just now.")
    address = client_address(request, settings)
    try:
        response, transport, codec = await wire.upgrade(request)
    except ConnectionError:
        return web.Response()
    outlet = Outlet(transport, codec, settings.max_queued_bytes)
    session = Session(node, outlet, address, monotonic())
    node.sessions.open.add(session)
    wire.listen(transport, _Inbox(session, transport), settings.max_message_bytes)
    return response


class _Inbox:
    """Has a backlog, and a task to work through it, only while some request is unanswered."""

    __slots__ = ("_backlog", "_end_code", "_session", "_settings", "_transport")

    def __init__(self, session: Session, transport: asyncio.Transport) -> None:
        self._session = session
        self._settings = session.node.settings
        self._transport = transport
        self._backlog: deque[tuple[AnyRequest | Error, bool]] | None = None
        self._end_code: int | None = None

    def receive(self, message: WSMessage, size: int) -> None:
        session, settings, now = self._session, self._settings, monotonic()
        allowance = session.allowance + (now - session.heard_at) * settings.messages_per_second
        if allowance > settings.message_burst:
            allowance = settings.message_burst
        session.allowance, session.heard_at = allowance - 1, now
        kind, data, _ = message
        if allowance < -settings.message_burst:
            self.end(CloseCode.FLOODING)
        elif kind in _DATA:
            outlet = session.outlet
            if self._end_code is None and outlet.is_open and not session.node.is_stopping:
                request = outlet.codec.read_request(data, settings.max_nesting)
                if self._backlog is not None or allowance < 1 or not self._to_table(request):
                    self._put_off(request, too_fast=allowance < 1)
        elif kind is WSMsgType.PING:
            session.outlet.pong(data)
        elif kind is WSMsgType.CLOSE:
            self.end(WSCloseCode.OK)

    def _to_table(self, request: AnyRequest | Error) -> bool:
        session = self._session
        sitting = session.sitting
        if type(request) is not Move or sitting is None or sitting.is_over or sitting.refusing:
            return False
        session.has_moved = True
        sitting.table.move(sitting, request)
        return True

    def _put_off(self, request: AnyRequest | Error, too_fast: bool) -> None:
        backlog = self._keep_working()
        backlog.append((request, too_fast))
        if len(backlog) == BACKLOG:
            self._transport.pause_reading()

    def end(self, code: int) -> None:
        if self._end_code is None:
            self._end_code = code
            self._keep_working()

    def _keep_working(self) -> deque[tuple[AnyRequest | Error, bool]]:
        if self._backlog is None:
            self._backlog = deque()
            self._session.node.services.background.start(self._work(self._backlog))
        return self._backlog

    async def _work(self, backlog: deque[tuple[AnyRequest | Error, bool]]) -> None:
        # A socket that has been signed out or replaced may do no more.
        while backlog and self._session.outlet.is_open:
            request, too_fast = backlog.popleft()
            if too_fast or not self._to_table(request):
                await answer(self._session, request, too_fast)
        self._backlog = None
        if not self._transport.is_closing():
            self._transport.resume_reading()
        if self._end_code is not None:
            await _part(self._session, self._end_code)


async def _part(session: Session, code: int) -> None:
    """Moves that arrived before the close still count, and come before the drop."""
    node = session.node
    node.live.unwatch(session)
    if session.player is not None:
        node.sessions.disown(session, session.player.id)
    await moves_answered(session)
    if code == WSCloseCode.OK:
        session.outlet.hang_up()
    else:
        session.outlet.close(code)
    if session.sitting is not None and not session.sitting.is_over:
        session.sitting.table.stand(session.sitting, leaving=False)
    session.sitting = None
    node.sessions.open.discard(session)
