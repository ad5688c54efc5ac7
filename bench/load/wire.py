"""A WebSocket client that does next to nothing under load: it cuts frames and notes the time.

A library client costs about as much per message as the servers being measured.
"""

import asyncio
import base64
import os
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Self, TypeVar, cast

HOST = "127.0.0.1"
REPLY_SECONDS = 60
BINARY, CLOSE, PING, PONG = 0x82, 0x88, 0x89, 0x8A

T = TypeVar("T")


class LoadError(Exception):
    """The load could not be set up or carried through, so there is no figure."""


def frame(payload: bytes, opcode: int = BINARY) -> bytes:
    """A client's frame. The mask is real, because servers skip unmasking for a zero one."""
    size = len(payload)
    mask = os.urandom(4)
    masked = int.from_bytes(payload) ^ int.from_bytes((mask * (size // 4 + 1))[:size])
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([opcode]) + length + mask + masked.to_bytes(size)


class Socket(asyncio.Protocol):
    """Answers pings, and keeps every other message in `inbox` with the time it was read."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.inbox: list[tuple[float, bytes]] = []
        self.closed: str | None = None
        self._upgraded = False
        self._partial = b""
        self._waiter: asyncio.Future[None] | None = None

    @classmethod
    async def open(cls, port: int, path: str, subprotocol: str | None = None) -> Self:
        transport, socket = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        socket.transport = transport
        lines = [
            f"GET {path} HTTP/1.1",
            f"Host: {HOST}:{port}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}",
        ]
        if subprotocol:
            lines.append(f"Sec-WebSocket-Protocol: {subprotocol}")
        transport.write("\r\n".join([*lines, "", ""]).encode())
        while not socket._upgraded:
            await socket._more()
        return socket

    def send(self, payload: bytes) -> None:
        self.transport.write(frame(payload))

    async def receive(self) -> bytes:
        while not self.inbox:
            await self._more()
        return self.inbox.pop(0)[1]

    def take(self) -> list[tuple[float, bytes]]:
        """Empties the inbox."""
        taken, self.inbox = self.inbox, []
        return taken

    def close(self) -> None:
        self.transport.write(frame((1000).to_bytes(2), CLOSE))
        self.transport.close()

    def data_received(self, data: bytes) -> None:
        now = perf_counter()
        if self._partial:
            data = self._partial + data
        start = 0 if self._upgraded else self._skip_handshake(data)
        size = len(data)
        while self._upgraded and start + 2 <= size:
            length = data[start + 1]
            body = start + 2
            if length > 125:
                body += 2 if length == 126 else 8
                length = int.from_bytes(data[start + 2 : body])
            end = body + length
            if end > size:
                break
            if data[start] == BINARY:
                self.inbox.append((now, data[body:end]))
            else:
                self._control(data[start], data[body:end])
            start = end
        self._partial = data[start:]
        if self._waiter:
            self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = self.closed or "the server dropped a socket"
        self._wake()

    def _skip_handshake(self, data: bytes) -> int:
        head, complete, _ = data.partition(b"\r\n\r\n")
        if complete and not head.startswith(b"HTTP/1.1 101"):
            self.closed = f"the server refused a socket: {head.splitlines()[0].decode()}"
        self._upgraded = bool(complete) and not self.closed
        return len(head) + len(complete) if self._upgraded else 0

    def _control(self, opcode: int, payload: bytes) -> None:
        if opcode == PING:
            self.transport.write(frame(payload, PONG))
        elif opcode == CLOSE:
            self.closed = f"the server closed a socket with {int.from_bytes(payload[:2])}"

    async def _more(self) -> None:
        if self.closed:
            raise LoadError(self.closed)
        self._waiter = asyncio.get_running_loop().create_future()
        try:
            await asyncio.wait_for(self._waiter, REPLY_SECONDS)
        except TimeoutError:
            raise LoadError(f"the server was silent for {REPLY_SECONDS} s") from None

    def _wake(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)


async def many(count: int, make: Callable[[int], Awaitable[T]], at_once: int = 32) -> list[T]:
    """`make(0)` to `make(count - 1)`, a few at a time so that no accept queue overflows."""
    made: list[T | None] = [None] * count
    numbers = iter(range(count))

    async def work() -> None:
        for number in numbers:
            made[number] = await make(number)

    await asyncio.gather(*(work() for _ in range(at_once)))
    return cast(list[T], made)
