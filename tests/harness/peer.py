"""A client that knows only the wire format, with decoders that the server does not use."""

import asyncio
import json
from itertools import count

import aiohttp
import msgpack

from tests.harness.waiting import PATIENCE_S


class Peer:
    """Keeps every message in `heard`. `next` takes each at most once."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self._untaken = []
        self._ids = count(1)
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())
        self.n = 0

    async def _read(self):
        async for frame in self.socket:
            if frame.type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                is_text = frame.type is aiohttp.WSMsgType.TEXT
                assert is_text == (self.socket.protocol != "tilerace.v1.msgpack")
                messages = json.loads(frame.data) if is_text else msgpack.unpackb(frame.data)
                self.heard += messages
                self._untaken += messages
                self._news.set()
        self._news.set()

    async def send(self, type, **fields):
        message = {"type": type, **fields}
        if self.socket.protocol == "tilerace.v1.msgpack":
            await self.socket.send_bytes(msgpack.packb(message))
        else:
            await self.socket.send_str(json.dumps(message))

    async def next(self, kind=None, /, **fields):
        """The first message not yet taken that has this type and these fields."""
        wanted = fields | ({"type": kind} if kind else {})
        try:
            async with asyncio.timeout(PATIENCE_S):
                while True:
                    for index, message in enumerate(self._untaken):
                        if all(message.get(name) == value for name, value in wanted.items()):
                            return self._untaken.pop(index)
                    assert not self._reader.done(), f"closed with {self.socket.close_code}"
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"no {wanted} came; last: {self.heard[-5:]}") from None

    def forget(self):
        """`next` will take only what comes from now on."""
        self._untaken.clear()

    async def ask(self, type, **fields):
        id = next(self._ids)
        await self.send(type, id=id, **fields)
        return await self.next(id=id)

    async def ok(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, type, **fields):
        """The error's code."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error" and reply["message"], reply
        return reply["code"]

    async def move(self, **fields):
        """Sends the next move without waiting, and gives its `n`."""
        self.n += 1
        await self.send("move", n=self.n, **fields)
        return self.n

    async def closed(self):
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE_S)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()
        await self._reader

    @property
    def events(self):
        return [message for message in self.heard if "seq" in message]


class Peers:
    """Opens sockets, and closes them all at the end of a test."""

    def __init__(self, http):
        self.http = http
        self._opened = []

    async def connect(self, node, encoding="msgpack", **options):
        protocols = [f"tilerace.v1.{encoding}"] if encoding else []
        socket = await self.http.ws_connect(node.ws_url, protocols=protocols, **options)
        self._opened.append(Peer(socket))
        return self._opened[-1]

    async def hello(self, node, encoding="msgpack", **fields):
        peer = await self.connect(node, encoding)
        welcome = await peer.ok("hello", **fields)
        peer.player, peer.token = welcome["player"], welcome["token"]
        return peer

    async def again(self, node, peer):
        """The same player on a new socket."""
        new = await self.hello(node, token=peer.token)
        new.n = peer.n
        return new

    async def get(self, node, path, **options):
        async with self.http.get(node.url + path, **options) as response:
            await response.read()
            return response

    async def close(self):
        await asyncio.gather(*(peer.close() for peer in self._opened))
