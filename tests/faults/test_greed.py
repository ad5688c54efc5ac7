"""Greedy clients beside honest ones, on a Redis with a cap on its memory."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from statistics import quantiles
from time import monotonic

import aiohttp
import pytest

from tests.faults.honest import honest_racers
from tests.harness.greedy import shuffle_tiles, slide_to_and_fro, weave_room
from tests.harness.peer import Peers
from tests.harness.play import SCRAMBLE, gather, score_daily, start
from tests.harness.site import Site
from tests.harness.stores import SingleRedis

CAP_MB = 24
SPELL_S = 12


class Greed:
    """Each spell comes from a new address, and so starts with full budgets."""

    def __init__(self, site, node):
        self.site, self.node = site, node
        self.spells = []
        self._addresses = (f"192.0.2.{n}" for n in count(2))

    @asynccontextmanager
    async def new_address(self):
        headers = {"X-Forwarded-For": next(self._addresses)}
        session = aiohttp.ClientSession(headers=headers, connector=aiohttp.TCPConnector(limit=0))
        async with session as http, AsyncExitStack() as stack:
            peers = Peers(http)
            stack.push_async_callback(peers.close)
            yield peers

    def stored_mb(self):
        keys = self.site.redis.scan_iter(count=1000)
        return sum(self.site.redis.memory_usage(key, samples=0) or 0 for key in keys) / 1e6

    async def spell(self, name, act, seconds=SPELL_S):
        """Repeats `act`, whose asserts fail when it is refused. Gives the store's growth in MB."""
        before, began = self.stored_mb(), monotonic()
        while monotonic() < began + seconds:
            try:
                await act()
            except AssertionError as refusal:
                assert "rate_limited" in str(refusal) or "store_full" in str(refusal)
                await asyncio.sleep(0.02)
        ended, grown = monotonic(), self.stored_mb() - before
        self.spells.append((name, began, ended, grown))
        return grown

    async def large_moves(self, peers, token=None):
        peer = await peers.hello(self.node, **({"token": token} if token else {}))
        try:
            await weave_room(peer)
            await shuffle_tiles(peer)
        finally:
            await peer.close()


async def weave_floods(greed):
    async with greed.new_address() as peers:
        token = (await peers.hello(greed.node)).token
        act = partial(greed.large_moves, peers, token)
        assert await greed.spell("Weave moves of 30 tiles, reconnecting", act) <= 3
    async with greed.new_address() as peers:
        assert await greed.spell("The same, as new guests", lambda: greed.large_moves(peers)) <= 3


async def empty_rounds(greed):
    async def play_in_all():
        outcomes = await asyncio.gather(*map(play_in, hosts), return_exceptions=True)
        for refusal in filter(None, outcomes):
            raise refusal

    async def play_in(peer):
        await start(peer)
        await peer.next("ended")

    async with greed.new_address() as peers:
        hosts = [await peers.hello(greed.node) for _ in range(16)]
        for host in hosts:
            await gather(host, width=3, limit_ms=1)
        assert await greed.spell("Rounds with a 1 ms limit, in 16 rooms", play_in_all) <= 3


async def large_replay(greed):
    numbers = count()

    async def race(peer):
        for _ in range(15):
            await slide_to_and_fro(peer, 100)
            peer.forget()
            peer.heard.clear()
            # The socket's own rate limit.
            await asyncio.sleep(0.9)
        await peer.ok("resign")

    async def read():
        # A new name makes the node render it again.
        await racers[0].ok("rename", name=f"Racer {next(numbers)}")
        response = await peers.get(greed.node, f"/api/v1/replays/{replay}")
        assert response.status in (200, 429)
        await racers[1].ok("race_ghost", replay=replay, countdown_ms=0)
        await start(racers[1])

    async with greed.new_address() as peers:
        racers = [await peers.hello(greed.node) for _ in range(32)]
        await gather(*racers, scramble=SCRAMBLE, limit_ms=3_600_000)
        await start(*racers)
        await asyncio.gather(*map(race, racers))
        began = monotonic()
        replay = (await racers[0].next("archived"))["replay"]
        greed.spells.append(("A round of 48,000 moves is archived", began, monotonic(), 0))
        opened = [peers.get(greed.node, f"/api/v1/replays/{replay}") for _ in range(4 * 32)]
        responses = await asyncio.gather(*opened)
        assert {response.status for response in responses} == {200}
        assert sum(len(run["steps"]) for run in (await responses[0].json())["runs"]) == 48_000
        await greed.spell("Its replay is fetched, and its ghost raced", read)


async def slow_work(greed, report):
    async def fill_a_room():
        host = await peers.hello(greed.node)
        await gather(host, width=10)
        for _ in range(31):
            await host.ok("add_bot", level="beginner")
        await start(host)

    async with greed.new_address() as peers, greed.new_address() as others:
        today = datetime.now(UTC).date()
        for back in range(1, 21):
            response = await peers.get(greed.node, f"/api/v1/days/{today - timedelta(back)}")
            assert response.status == 200
        await greed.spell("Rooms of 31 bots on 10×10, and 20 past days", fill_a_room, 4)

        ada, began = await others.hello(greed.node), monotonic()
        await gather(ada, width=3)
        await ada.ok("add_bot", level="expert")
        await start(ada)
        await ada.next("moved", seat=1)
        bot_s, began = monotonic() - began, monotonic()
        while (await ada.ok("day"))["day"].get("par") is None:
            await asyncio.sleep(0.1)
        measured = f"A bot moved after {bot_s:.1f} s; a 2 s par took {monotonic() - began:.1f} s"
        report("Beside those bots and days", "Nothing", measured)
        oldest = await ada.ok("day", date=str(today - timedelta(20)))
        assert oldest["day"].get("par") is None


async def filling_up(greed):
    async def flood():
        async with greed.new_address() as peers:
            for _ in range(8):
                await greed.large_moves(peers)

    async with greed.new_address() as peers:
        ada = await peers.hello(greed.node)
        while not greed.node.metric("store_nearly_full"):
            await greed.spell("Many addresses fill the store", flood, 4)
        await greed.spell("The store is nearly full", flood, 4)
        assert await ada.refused("create", game="slide") == "limit_reached"
        assert (await score_daily(ada, 3))["ranked"]


@pytest.mark.exhaustive
@pytest.mark.timeout(400)
async def test_honest_racers_lose_nothing_beside_greedy_clients(tmp_path, report):
    options = "--maxmemory", f"{CAP_MB}mb", "--appendonly", "yes"
    with closing(SingleRedis(tmp_path, *options)) as store, closing(Site(store, tmp_path)) as site:
        site.set_clock(datetime.now(UTC) - timedelta(30))
        # Abandoned rounds keep their logs for as long as their seats are held.
        node = site.start_node(trusted_proxies="127.0.0.1", par_seconds=2, drop_grace=600)
        greed = Greed(site, node)
        site.set_clock(datetime.now(UTC))
        async with honest_racers(greed.node, "192.0.2.1") as moves:
            await greed.spell("No greedy client", lambda: asyncio.sleep(1), 6)
            await weave_floods(greed)
            await empty_rounds(greed)
            await large_replay(greed)
            await slow_work(greed, report)
            await filling_up(greed)
        assert "errorstat_OOM" not in store.client.info("errorstats")
    assert {reply for *_, reply in moves} == {"ok"}
    for name in dict.fromkeys(name for name, *_ in greed.spells):
        spells = [spell[1:] for spell in greed.spells if spell[0] == name]
        delays = [d * 1000 for at, d, _ in moves if any(a <= at < b for a, b, _ in spells)]
        p99 = quantiles(delays, n=100, method="inclusive")[-1]
        measured = f"p99 {p99:.0f} ms, worst {max(delays):.0f} ms of {len(delays)} moves"
        report(name, "No refusal", f"{measured}; {sum(s[2] for s in spells):+.1f} MB")
