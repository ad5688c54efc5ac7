"""People without a browser, who cost far less than one. They are peers on a thread of their own."""

import asyncio
from functools import partial
from threading import Thread

import aiohttp

from tests.harness.peer import Peers


class Other:
    """A peer whose methods block."""

    def __init__(self, peer, run):
        self.peer = peer
        self.player, self.token = peer.player, peer.token
        self._run = run

    def __getattr__(self, method):
        return partial(self.do, getattr(type(self.peer), method))

    def do(self, act, /, *arguments, **fields):
        """Runs a coroutine function that takes a peer first, such as those of harness.play."""
        return self._run(act(self.peer, *arguments, **fields))


class Others:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._thread.start()
        self._peers = self._run(self._open())

    def hello(self, node, **fields):
        return Other(self._run(self._peers.hello(node, **fields)), self._run)

    def join(self, node, code, *, name=None, watch=False):
        other = self.hello(node, **({"name": name} if name else {}))
        other.ok("join", code=code, watch=watch)
        return other

    def close(self):
        self._run(self._peers.close())
        self._run(self._peers.http.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _open(self):
        return Peers(aiohttp.ClientSession())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()
