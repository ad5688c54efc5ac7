import asyncio
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import pytest

from tilerace_client import connect


@pytest.fixture
async def player(server):
    """Connects a client, to the shared server unless told otherwise."""
    async with AsyncExitStack() as stack:

        async def connected(name=None, at=server.url, **options):
            return await stack.enter_async_context(connect(at, name=name, **options))

        yield connected


class Relay:
    """A loopback port that leads to the server, over links that a test can break."""

    def __init__(self, target):
        self._target = urlsplit(target)
        self._links = []
        self._muted = set()
        self.is_open = True

    async def listen(self):
        self.listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    def lose_replies(self):
        self._muted |= {to_client for to_client, _ in self._links}

    def cut(self):
        while self._links:
            for writer in self._links.pop():
                writer.transport.abort()

    async def _serve(self, from_client, to_client):
        if not self.is_open:
            to_client.transport.abort()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target.port)
        self._links.append((to_client, to_server))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._pipe(from_client, to_server), self._pipe(from_server, to_client)
            )

    async def _pipe(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if writer not in self._muted:
                    writer.write(data)
        writer.close()


@pytest.fixture
async def relay(server):
    relay = Relay(server.url)
    await relay.listen()
    yield relay
    relay.listener.close()
    relay.cut()
