"""A primary replaced under play: by Sentinel, by a cluster, or behind one address."""

import asyncio
from collections import deque
from statistics import median, quantiles
from time import monotonic, perf_counter

import pytest

from tests.faults.testbed import SMALL_CROWD
from tests.harness.play import SCRAMBLE, gather, start
from tests.harness.stores import Cluster, Replicated, Sentinels
from tilerace_server.store.keys import Keys


async def kill_primary_with_a_replica_behind(testbed, crowd, primary):
    """One replica misses the last second, and the other the last fifth of it.

    On loopback a linked replica has each write almost at once, waited for or not.
    Gives the new primary, and the seconds from the kill until everybody had played on.
    """
    store = testbed.site.store
    replicas = crowd.rng.sample(store.replicas_of(primary), 2)
    for replica, seconds in zip(replicas, (0.8, 0.2), strict=True):
        replica.fall_behind(primary)
        await asyncio.sleep(seconds)
    primary.kill()
    killed_at = monotonic()
    for replica in replicas:
        replica.thaw()
    promoted = await crowd.until_promoted(replicas)
    assert promoted is replicas[1], "Redis promoted the replica that was further behind"
    wait = await crowd.plays_on(killed_at)
    store.reconnect_through(promoted)
    testbed.site.redis = store.client
    return promoted, wait


async def test_sentinel_fails_over_past_a_lagging_replica_and_nothing_is_lost(testbed):
    store = testbed.store(Sentinels, sentinels=1)
    crowd = await testbed.crowd(await testbed.nodes(2), seed=19)
    promoted, _ = await kill_primary_with_a_replica_behind(testbed, crowd, store.members[0])
    await testbed.readiness(crowd.nodes, 200)
    assert len(promoted.client.pubsub_shardchannels("*:inbox:*")) == 2
    await crowd.verify()


@pytest.mark.exhaustive
async def test_nodes_follow_sentinel_away_from_a_primary_that_is_still_up(testbed):
    store = testbed.store(Sentinels, replicas=2, sentinels=1)
    crowd = await testbed.crowd(await testbed.nodes(1), seed=20)
    store.sentinels[0].client.sentinel_failover(store.NAME)
    promoted = await crowd.until_promoted(store.members[1:])
    await crowd.until(promoted.client.pubsub_shardchannels, "the node to subscribe")
    testbed.site.redis = promoted.client
    await crowd.plays_on()
    await crowd.verify(may_lose=True)


async def test_nodes_reconnect_when_their_address_moves_to_a_new_primary(testbed):
    """As a managed Redis does it, the old connections stay open to what is now a replica."""
    old, new = testbed.store(Replicated).members
    proxy = await testbed.proxy()
    crowd = await testbed.crowd(await testbed.nodes(1, redis_url=proxy.url), seed=21)
    proxy.redis_port = new.port
    old.client.execute_command("FAILOVER")
    await crowd.until_promoted([new])
    await crowd.plays_on()
    await crowd.until(new.client.pubsub_shardchannels, "the node to subscribe")
    await testbed.readiness(crowd.nodes, 200)
    await crowd.verify()
    testbed.site.store.url = new.url


@pytest.mark.parametrize("kind", [Replicated, pytest.param(Cluster, marks=pytest.mark.exhaustive)])
async def test_with_too_few_replicas_nobody_is_shown_anything_new(testbed, peers, kind):
    store = testbed.store(kind, replicas=1)
    here, there = await testbed.nodes(2)
    ada, watcher, latecomer = [await peers.hello(node) for node in (here, there, there)]
    code = await gather(ada, scramble=SCRAMBLE)
    await watcher.ok("join", code=code, watch=True)
    await start(ada, watcher)
    room = Keys(testbed.site.prefix).room(code)
    primary = store.owner_of(room.state)
    (replica,) = store.replicas_of(primary)

    replica.client.client_pause(60_000, all=False)
    refusal = await ada.ask("move", n=1, slide="R")
    assert (refusal["code"], refusal["reason"]) == ("unavailable", "replica_away")
    # One, unless it was queued behind another commit that was waiting for the replica.
    stored_moves = repr(primary.client.xrange(room.log)).count("moved")
    assert await latecomer.refused("join", code=code, watch=True) == "unavailable"
    await testbed.readiness([here, there], 503)
    if kind is Replicated:
        leaderboard, guest = await asyncio.gather(
            peers.get(there, "/api/v1/leaderboard/today"),
            (await peers.connect(there)).refused("hello"),
        )
        assert (leaderboard.status, guest) == (503, "unavailable")
    assert not [event for event in watcher.events + ada.events if event["type"] == "moved"]

    replica.client.client_unpause()
    await testbed.readiness([here, there], 200)
    seats = (await latecomer.ok("join", code=code, watch=True))["room"]["seats"]
    assert seats[0]["n"] == stored_moves
    said = [line["message"] for line in here.log()]
    assert said.count("a Redis replica is away: play is paused") == 1
    assert said.count("Redis has its replicas again: play goes on") == 1


@pytest.mark.exhaustive
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("kind", [Sentinels, Cluster])
async def test_many_failovers_with_a_lagging_replica(testbed, report, request, kind):
    count = request.config.getoption("--failovers")
    store = testbed.store(kind, replicas=2)
    crowd = await testbed.crowd(await testbed.nodes(3), seed=22, **SMALL_CROWD)
    # Shards take turns. A replica that has just stood for election sits out the next four node
    # time-outs, so an immediate second failover of its shard would promote the lagging one.
    primaries, waits = deque(store.members[: 3 if kind is Cluster else 1]), []
    for _ in range(count):
        killed = primaries.popleft()
        primary, wait = await kill_primary_with_a_replica_behind(testbed, crowd, killed)
        primaries.append(primary)
        waits.append(wait)
        assert not crowd.taken_back, f"after {len(waits)} failovers"
        await asyncio.to_thread(store.rejoin, killed, primary)
    history = await crowd.verify()
    report(
        f"{'Cluster' if kind is Cluster else 'Sentinel'}: a primary killed "
        f"with its two replicas 1 s and 0.2 s behind, {count} times",
        "`unavailable`, then a snapshot",
        f"0 of {history.moves:,} lost. All play on {median(waits):.1f} s after the kill (median), "
        f"{max(waits):.1f} s at worst",
    )


@pytest.mark.exhaustive
async def test_the_same_failover_loses_moves_without_waiting(testbed, report):
    store = testbed.store(Sentinels)
    crowd = await testbed.crowd(await testbed.nodes(3, wait_replicas=0), seed=23)
    await kill_primary_with_a_replica_behind(testbed, crowd, store.members[0])
    await crowd.verify(may_lose=True)
    report(
        "Sentinel: the same, once, with `--wait-replicas 0`",
        "`unavailable`, then an earlier board",
        f"**{crowd.taken_back:,} acknowledged moves lost.**",
    )
    assert crowd.taken_back


@pytest.mark.exhaustive
async def test_what_waiting_for_a_replica_adds_to_a_move(testbed, peers, report):
    """The two nodes take turns, so that other load on the machine weighs on both alike."""
    testbed.store(Replicated, replicas=2)
    nodes = [*await testbed.nodes(1, wait_replicas=0), *await testbed.nodes(1)]
    times = {await peers.hello(node): [] for node in nodes}
    for racer in times:
        await gather(racer, scramble=SCRAMBLE)
        await start(racer)
    for n in range(1, 1001):
        for racer, taken in times.items():
            began = perf_counter()
            await racer.ok("move", n=n, slide="LR"[n % 2])
            taken.append((perf_counter() - began) * 1000)
        await asyncio.sleep(0.015)
    plain, waiting = (
        f"{median(taken):.1f} ms (p99 {quantiles(taken, n=100)[-1]:.1f})"
        for taken in times.values()
    )
    report(
        "None: the cost of waiting for a replica, over 1,000 moves",
        "Nothing",
        f"A move is acknowledged in {waiting}, against {plain} without it",
    )
