"""A Redis Cluster: spreading the work, moving slots and failing over under play."""

import asyncio
import re
from time import monotonic

import pytest

from tests.harness.play import SCRAMBLE, gather, start
from tests.harness.stores import Cluster
from tilerace_server.store.keys import Keys


def calls(member, command):
    return member.client.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


def busiest_primary(cluster, crowd):
    keys = Keys(crowd.site.prefix)
    owners = [cluster.owner_of(keys.room(group.code).state) for group in crowd.groups]
    return max(owners, key=owners.count)


def slots_in_use(cluster, site):
    """Those of the rooms, the copies of tables and the leases."""
    tags = {tag for key in site.keys() for tag in re.findall(r"\{(?:t\d\d?|copies|meta)\}", key)}  # noqa: SIM118
    return sorted(map(cluster.client.keyslot, tags))


async def test_writes_and_fan_out_spread_over_the_shards_and_follow_a_slot(testbed, peers):
    cluster = testbed.store(Cluster)
    here, there = await testbed.nodes(2)
    keys, rooms = Keys(testbed.site.prefix), {}
    while len(rooms) < len(cluster.members):
        host = await peers.hello(here)
        code = await gather(host, scramble=SCRAMBLE)
        rooms[cluster.owner_of(keys.room(code).state)] = host, code

    for shard, (host, code) in rooms.items():
        watcher = await peers.hello(there)
        await watcher.ok("join", code=code, watch=True)
        await start(host, watcher)
        before = calls(shard, "xadd"), calls(shard, "spublish")
        await watcher.next("moved", n=await host.move(slide="R"))
        assert calls(shard, "xadd") > before[0] and calls(shard, "spublish") > before[1]
        inboxes = shard.client.execute_command("PUBSUB", "SHARDCHANNELS", "*:inbox:*")
        assert {inbox.decode().rpartition(":")[2] for inbox in inboxes} == {*here.ids, *there.ids}
        assert {cluster.owner_of(inbox) for inbox in inboxes} == {shard}

    crowd = await testbed.crowd([here, there], seed=14)
    for group in crowd.groups:
        await asyncio.to_thread(
            cluster.migrate, cluster.client.keyslot(keys.room(group.code).state)
        )
    await crowd.plays_on()
    await crowd.verify()


@pytest.mark.exhaustive
async def test_every_slot_in_use_migrates(testbed, report):
    cluster = testbed.store(Cluster)
    crowd = await testbed.crowd(await testbed.nodes(3), seed=15)
    slots = slots_in_use(cluster, testbed.site)
    for slot in slots:
        await asyncio.to_thread(cluster.migrate, slot, pause=0.05)
    wait = await crowd.plays_on()
    await testbed.readiness(crowd.nodes, 200)
    history = await crowd.verify()
    report(
        f"Cluster: {len(slots)} slots in use migrated, a key at a time",
        "A short wait or `unavailable`, and snapshots",
        f"0 of {history.moves:,} lost, with {crowd.errors['unavailable']:,} refusals. "
        f"All play on {wait:.1f} s after the last",
    )


def planned(primary, replicas):
    replicas[0].client.execute_command("CLUSTER", "FAILOVER")


def killed(primary, replicas):
    primary.kill()


def frozen(primary, replicas):
    primary.freeze()


async def fail_over(testbed, crowd, replicas):
    """Waits for a replica to take over and for play to go on, and says how long each took."""
    cluster, began = testbed.site.store, monotonic()
    promoted = await crowd.until_promoted(replicas)
    promoted_after = monotonic() - began
    wait = await crowd.plays_on()
    await testbed.readiness(crowd.nodes, 200)
    cluster.reconnect_through(promoted)
    testbed.site.redis = cluster.client
    return f"Redis fails over in {promoted_after:.1f} s, and all play on {wait:.1f} s later"


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("fault", "name", "seen"),
    [
        (planned, "`CLUSTER FAILOVER`", "A short wait, and snapshots"),
        (killed, "a primary killed", "`unavailable` until its replica takes over"),
        (frozen, "a primary frozen", "The same, after a wait"),
    ],
    ids=["planned", "killed", "frozen"],
)
async def test_a_failover_loses_nothing(testbed, report, fault, name, seen):
    cluster = testbed.store(Cluster, replicas=2)
    crowd = await testbed.crowd(await testbed.nodes(3), seed=16)
    primary = busiest_primary(cluster, crowd)
    replicas = cluster.replicas_of(primary)
    fault(primary, replicas)
    times = await fail_over(testbed, crowd, replicas)
    history = await crowd.verify()
    report(f"Cluster: {name}", seen, f"0 of {history.moves:,} lost. {times}")


@pytest.mark.exhaustive
async def test_without_waiting_a_lagging_replica_loses_moves_and_all_agree_again(testbed, report):
    cluster = testbed.store(Cluster, replicas=1)
    crowd = await testbed.crowd(await testbed.nodes(3, wait_replicas=0), seed=16)
    primary = busiest_primary(cluster, crowd)
    (replica,) = cluster.replicas_of(primary)
    replica.fall_behind(primary)
    await asyncio.sleep(1)
    primary.kill()
    replica.thaw()
    times = await fail_over(testbed, crowd, [replica])
    await crowd.verify(may_lose=True)
    report(
        "Cluster: a primary killed with its replica 1 s behind, with `--wait-replicas 0`",
        "`unavailable`, then an earlier board",
        f"**{crowd.taken_back:,} acknowledged moves lost.** {times}",
    )
    assert crowd.taken_back
