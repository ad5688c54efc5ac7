"""A single Redis, and the links to it, failing under play."""

import asyncio
from contextlib import suppress

import psutil
import pytest

from tests.faults.testbed import DURABLE, start
from tests.harness.play import SCRAMBLE, gather
from tests.harness.play import start as start_round

MOST_GROWTH_MB = 10


async def outage(testbed, crowd, begin, end):
    """Gives the seconds until `/readyz` failed, and from the outage's end until all played on."""
    refused = crowd.errors["unavailable"]
    begin()
    unready_after = await testbed.readiness(crowd.nodes, 503)
    await crowd.until(lambda: crowd.errors["unavailable"] > refused, "a refusal")
    await asyncio.to_thread(end)
    wait = await crowd.plays_on()
    await testbed.readiness(crowd.nodes, 200)
    return unready_after, wait


async def killed(testbed, crowd):
    redis = testbed.site.store
    return await outage(testbed, crowd, redis.kill, redis.start)


async def frozen(testbed, crowd):
    redis = testbed.site.store
    return await outage(testbed, crowd, redis.freeze, redis.thaw)


async def out_of_memory(testbed, crowd):
    def limit(bytes):
        return lambda: testbed.site.redis.config_set("maxmemory", bytes)

    return await outage(testbed, crowd, limit(1), limit(0))


async def scripts_flushed(testbed, crowd, proxy):
    testbed.site.redis.script_flush()
    return await crowd.plays_on()


async def subscriptions_cut(testbed, crowd, proxy):
    proxy.cut_subscriptions()
    return await relinked(crowd, proxy)


async def subscriptions_silent(testbed, crowd, proxy):
    proxy.cut_subscriptions(silently=True)
    return await relinked(crowd, proxy)


async def relinked(crowd, proxy):
    """A watcher makes no write, so it may have no other way to hear of one."""
    heard = {watcher: watcher.seq for watcher in crowd.watchers}
    return await crowd.plays_on(
        also=lambda: (
            len(proxy.subscriptions) == len(crowd.nodes)
            and all(watcher.seq > seq for watcher, seq in heard.items())
        )
    )


async def reply_lost(testbed, crowd, proxy, containing=b"moved", silently=False):
    lost = proxy.replies_lost
    proxy.lose_reply(containing, silently)
    await crowd.until(lambda: proxy.replies_lost > lost, f"a request with {containing}")
    return await crowd.plays_on()


async def any_reply_lost(testbed, crowd, proxy):
    writes = [
        b"moved",
        b":board:",
        b"configured",
        b"started",
        b"ended",
        b":finished-rounds",
        b":copy:",
    ]
    return max([await reply_lost(testbed, crowd, proxy, write) for write in writes])


async def reply_never_comes(testbed, crowd, proxy):
    return await reply_lost(testbed, crowd, proxy, silently=True)


async def test_play_resumes_after_redis_is_killed_frozen_and_full(testbed):
    testbed.redis(*DURABLE)
    crowd = await testbed.crowd(await testbed.nodes(2), seed=8)
    for fault in (killed, frozen, out_of_memory):
        await fault(testbed, crowd)
    await crowd.verify()


async def test_play_goes_on_through_lost_scripts_subscriptions_and_replies(testbed):
    testbed.redis()
    proxy = await testbed.proxy()
    crowd = await testbed.crowd(await testbed.nodes(2, redis_url=proxy.url), seed=9)
    for fault in (scripts_flushed, subscriptions_cut, reply_lost):
        await fault(testbed, crowd, proxy)
    await reply_lost(testbed, crowd, proxy, b"ended")
    await crowd.verify()


async def test_a_seat_whose_taking_was_never_confirmed_is_dropped(testbed, peers):
    testbed.redis()
    proxy = await testbed.proxy()
    (node,), (cut_off,) = await asyncio.gather(
        testbed.nodes(1), testbed.nodes(1, redis_url=proxy.url)
    )
    host, guest = await peers.hello(node), await peers.hello(cut_off)
    code = await gather(host)

    # The host's round trip is being stored about now, and a join that crosses it is made again.
    (key,) = set(testbed.site.redis.scan_iter(f"*:room:{code}"))
    guest_id = guest.player["id"].encode()
    proxy.lose_reply(b"joined", only_if=lambda: guest_id in testbed.site.redis.hget(key, "state"))
    assert await guest.refused("join", code=code) == "unavailable"
    await host.next("joined", seat=1)
    await host.next("presence", seat=1, connected=False)


async def test_a_watcher_who_saw_lost_moves_gets_a_snapshot(testbed, peers):
    """Even where the store's new history has overtaken the old, and overwritten every board."""
    redis = testbed.redis("--appendonly", "no")
    proxy = await testbed.proxy()
    (node,), (cut_off,) = await asyncio.gather(
        testbed.nodes(1, allow_unsafe_redis=True),
        testbed.nodes(1, allow_unsafe_redis=True, redis_url=proxy.url),
    )
    ada, watcher, latecomer = [await peers.hello(at) for at in (node, cut_off, cut_off)]
    code = await gather(ada, scramble=SCRAMBLE)
    await start_round(ada)
    await watcher.ok("join", code=code, watch=True)
    redis.client.save()
    await watcher.next("moved", n=await ada.move(slide="R"))

    proxy.holds_subscriptions = True
    cut_off.freeze()
    redis.kill()
    await start(redis)
    while (await ada.ask("join", code=code, hold=ada.hold))["type"] != "ok":
        await testbed.readiness([node], 200)
    for slide in ("D", "R"):
        await ada.next("moved", n=await ada.move(slide=slide))
    cut_off.thaw()
    while (await latecomer.ask("join", code=code, watch=True))["type"] != "ok":
        pass
    proxy.holds_subscriptions = False

    while (seat := (await watcher.next("snapshot"))["room"]["seats"][0])["n"] < ada.n:
        pass
    assert seat["board"] == [4, 1, 2, 7, 0, 5, 8, 6, 3]


@pytest.mark.exhaustive
@pytest.mark.timeout(300)
async def test_repeated_outages(testbed, report):
    testbed.redis(*DURABLE)
    crowd = await testbed.crowd(await testbed.nodes(3), seed=10)
    outages = [
        (killed, "Redis killed and restarted, with `appendfsync always`", "`unavailable`"),
        (frozen, "Redis frozen", "A wait, then `unavailable`"),
        (out_of_memory, "Redis out of memory", "`unavailable`"),
    ]
    times = {fault: [await fault(testbed, crowd) for _ in range(3)] for fault, _, _ in outages}
    await crowd.verify()
    for fault, name, seen in outages:
        unready, wait = map(max, zip(*times[fault], strict=True))
        report(
            f"{name}, 3 times",
            seen,
            f"None lost. `/readyz` fails in {unready:.1f} s. "
            f"All play on {wait:.1f} s after it is back",
        )


@pytest.mark.exhaustive
@pytest.mark.timeout(300)
async def test_repeated_link_faults(testbed, report):
    testbed.redis()
    proxy = await testbed.proxy()
    crowd = await testbed.crowd(await testbed.nodes(3, redis_url=proxy.url), seed=11)
    rows = []
    for fault, name, seen in [
        (scripts_flushed, "`SCRIPT FLUSH`, twice", "Nothing"),
        (subscriptions_cut, "Pub/sub links cut, twice", "A snapshot"),
        (subscriptions_silent, "Pub/sub links silent, twice", "Late events, then a snapshot"),
        (any_reply_lost, "A write's reply lost with its link, 12 times", "`unavailable`"),
        (reply_never_comes, "A commit's reply never comes, twice", "A wait, then `unavailable`"),
    ]:
        refused = crowd.errors["unavailable"]
        wait = max([await fault(testbed, crowd, proxy) for _ in range(2)])
        assert (crowd.errors["unavailable"] > refused) == ("unavailable" in seen), name
        rows.append((name, seen, f"None lost. All play on in {wait:.1f} s"))
    await crowd.verify()
    for row in rows:
        report(*row)


@pytest.mark.exhaustive
async def test_a_redis_that_comes_back_with_older_data(testbed, report):
    redis = testbed.redis("--appendonly", "no")
    crowd = await testbed.crowd(await testbed.nodes(3, allow_unsafe_redis=True), seed=12)
    redis.client.save()
    await asyncio.sleep(1)
    _, wait = await killed(testbed, crowd)
    await crowd.verify(may_lose=True)
    report(
        "Redis restarted without its last second, as after a power cut with `everysec`",
        "`unavailable`, then an earlier board",
        f"**{crowd.taken_back:,} acknowledged moves lost.** All agree with the store again, "
        f"and play on {wait:.1f} s after it is back",
    )
    assert crowd.taken_back


@pytest.mark.exhaustive
async def test_memory_stays_bounded_while_clients_ignore_an_outage(testbed, peers, report):
    redis = testbed.redis()
    (node,) = await testbed.nodes(1)
    crowd = await testbed.crowd([node], seed=13)
    flooders = [await peers.hello(node) for _ in range(50)]
    for peer in flooders:
        await peer.ok("daily")

    async def keep_moving(peer):
        while True:
            for _ in range(8):
                await peer.move(place=[[0, peer.n % 100]])
            await asyncio.sleep(0.1)

    async def megabytes_after(seconds):
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(keep_moving, flooders)), seconds)
        return psutil.Process(node.process.pid).memory_info().rss / 1e6

    before = await megabytes_after(1)
    redis.freeze()
    early, late = await megabytes_after(6), await megabytes_after(24)
    redis.thaw()
    await crowd.plays_on()
    await crowd.verify()
    report(
        f"Redis frozen for 30 s, while 50 more sockets send {sum(p.n for p in flooders):,} moves",
        "A wait, then `unavailable`",
        f"The node has {before:.0f} MB before, {early:.0f} MB after 6 s and {late:.0f} MB after 30",
    )
    assert late - early < MOST_GROWTH_MB
