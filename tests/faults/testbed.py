"""Sets up stores, nodes, proxies and a crowd for one test, and takes them all down."""

import asyncio
from contextlib import AsyncExitStack, closing
from time import monotonic

from tests.faults.crowd import Crowd
from tests.faults.proxy import Proxy
from tests.harness.databases import PostgreSQL
from tests.harness.invariants import until_sound
from tests.harness.site import Node, Site
from tests.harness.stores import SingleRedis
from tests.harness.waiting import PATIENCE_S

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
# For faults that are repeated many times: still a room of each game on every node.
SMALL_CROWD = {"rooms": 6, "dailies": 3}
# The checker reads a room's whole log.
NODE_SETTINGS = {"log_entries": 1_000_000, "address_writes_kb": 10**9, "address_storage_mb": 10**6}
TABLES = [
    *(f"leaderboard/today?period={period}" for period in ("day", "week", "month")),
    *(f"rankings/slide/3x3?kind={kind}" for kind in ("single", "ao5")),
    "ratings/slide",
]


class Testbed(AsyncExitStack):
    """Processes start in threads, so that clients and proxies go on meanwhile."""

    def __init__(self, directory, peers, is_long):
        super().__init__()
        self.directory, self.peers = directory, peers
        self.crowd_size = {"rooms": 12, "dailies": 12} if is_long else {"rooms": 2, "dailies": 2}
        self.database_url = None
        self.proxies = []

    def postgresql(self):
        """One that the test may kill. Call it before making the store."""
        server = self.enter_context(closing(PostgreSQL()))
        self.database_url = server.new_url()
        return server

    def redis(self, *options):
        return self._site_on(SingleRedis(self.directory / "redis", *options))

    def store(self, kind, **options):
        return self._site_on(kind(self.directory / "store", **options))

    def _site_on(self, store):
        self.enter_context(closing(store))
        self.site = self.enter_context(closing(Site(store, self.directory, self.database_url)))
        return store

    async def proxy(self):
        proxy = await Proxy(self.site.store.port).start()
        self.push_async_callback(proxy.close)
        self.proxies.append(proxy)
        return proxy

    async def nodes(self, count, **settings):
        first, settings = len(self.site.nodes), self.site.store_settings | NODE_SETTINGS | settings
        nodes = [Node(self.directory / f"node{first + i}.log", **settings) for i in range(count)]
        self.site.nodes += nodes
        await start(*nodes)
        await self.readiness(nodes, 200)
        return nodes

    async def crowd(self, nodes, seed, **size):
        """Returns once every player has moved."""
        crowd = Crowd(self.site, nodes, self.peers.http, seed, **self.crowd_size | size)
        self.push_async_callback(crowd.close)
        await crowd.plays_on()
        await self.read_tables(nodes[0])
        return crowd

    async def read_tables(self, node):
        """Redis copies a table only once it is read, and `check` compares only those."""
        for path in TABLES:
            assert (await self.peers.get(node, f"/api/v1/{path}")).status == 200, path

    async def check_store(self):
        await until_sound(**self.site.store_settings)

    async def readiness(self, nodes, status):
        """Waits until each node's `/readyz` has given this status. Gives the seconds it took."""
        began = monotonic()
        for node in nodes:
            while (await self.peers.get(node, "/readyz")).status != status:
                assert monotonic() - began < PATIENCE_S, f"/readyz never gave {status}"
                await asyncio.sleep(0.02)
        return monotonic() - began


async def start(*processes):
    await asyncio.gather(*(asyncio.to_thread(process.start) for process in processes))
