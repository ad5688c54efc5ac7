"""A tournament has no owning node: it goes on whatever is killed, and at whichever stage."""

import asyncio
import time
from contextlib import closing

import pytest

from tests.faults.testbed import DURABLE, start
from tests.faults.tournament import OPTIONS, Field
from tests.harness.stores import Cluster
from tests.harness.tournaments import begin, finish, organise, people, shown, whole
from tilerace_server.sql.database import Database
from tilerace_server.store.keys import Keys
from tilerace_server.tournaments import rows

STAGES = ("countdown", "race", "finishing move", "heat's end", "standings")


async def open_entries(testbed, nodes, rounds, entrants):
    organiser = await testbed.peers.hello(nodes[0])
    made = await organiser.ok("create_tournament", rounds=rounds, **OPTIONS)
    await organiser.close()
    code = made["tournament"]["code"]
    field = Field(testbed.site, nodes, testbed.peers.http, 21, code, entrants)
    testbed.push_async_callback(field.close)
    return organiser, field


async def set_off(testbed, organiser, field):
    """The organiser's last act."""
    await field.all_see(entrants=len(field.players))
    organiser = await testbed.peers.again(field.nodes[-1], organiser)
    await organiser.ok(
        "configure_tournament", code=field.code, next_round_at=int(time.time() * 1e3)
    )
    await organiser.close()


async def verify(testbed, field):
    await field.all_see(phase="finished")
    node = next(node for node in field.nodes if node.is_running)
    return await field.verify_against(await whole(testbed.peers, node, field.code))


@pytest.mark.parametrize(
    "has_written",
    [
        pytest.param(lambda state: state.draws, id="draw", marks=pytest.mark.exhaustive),
        pytest.param(lambda state: state.outcomes, id="first heat's results"),
        pytest.param(
            lambda state: state.header.counted,
            id="last heat's results",
            marks=pytest.mark.exhaustive,
        ),
    ],
)
async def test_another_node_goes_on_from_a_write_whose_node_died_right_after_it(
    testbed, has_written
):
    testbed.redis()
    proxy = await testbed.proxy()
    (doomed,) = await testbed.nodes(1, redis_url=proxy.url)
    organiser, field = await open_entries(testbed, [doomed], rounds=2, entrants=4)
    sql = testbed.enter_context(closing(Database(testbed.site.store_settings["database_url"])))

    def is_time():
        with sql.snapshot() as db:
            return bool(has_written(rows.read(db, field.code).state))

    # The notice of a write is the node's next act.
    proxy.lose_reply(f"tournament {field.code}".encode(), then=doomed.kill, only_if=is_time)
    await set_off(testbed, organiser, field)
    await field.until(lambda: not doomed.is_running, "the write")
    field.nodes += await testbed.nodes(1)
    await verify(testbed, field)


async def test_heats_go_on_while_the_database_is_away(testbed, peers):
    sql = testbed.postgresql()
    testbed.redis()
    proxy = await testbed.proxy()
    (node,), (other,) = await asyncio.gather(
        testbed.nodes(1), testbed.nodes(1, redis_url=proxy.url)
    )
    organiser, *entrants = await people(peers, [node], 4)
    code = await organise(organiser, entrants, heat_size=2, rounds=1, idle_ms=4000)
    await begin(organiser, code, entrants)
    quick, dropped, idle = entrants
    # A node's first look at a running tournament starts three reads. Each later one follows a read.
    for _ in range(4):
        await proxy.next_request(f"tournament-{code}".encode())

    sql.kill()
    await dropped.close()
    returning = await peers.again(other, dropped)
    await returning.ok("join_tournament", code=code, hold=dropped.hold)
    await returning.next("heat")
    assert await organiser.refused("join_tournament", code=code) == "unavailable"
    await finish(returning)
    await finish(quick)
    assert (await idle.next("ended"))["stopped"]

    await start(sql)
    event = await shown(organiser, phase="finished")
    # The two finishers can tie, to the millisecond.
    assert [row["points"] for row in event["tournament"]["standings"]] in ([3, 2, 0], [2, 2, 0])


def its_node(testbed, field, entrant):
    return [entrant.node]


def its_stores(testbed, field, entrant):
    """On a cluster, the shards of the notices and of the entrant's heat."""
    store, keys = testbed.site.store, Keys(testbed.site.prefix)
    if not isinstance(store, Cluster):
        return [store]
    names = [keys.notices, *(keys.room(c).state for c in list(entrant.heats)[-1:])]
    return list({store.owner_of(name) for name in names})


@pytest.mark.exhaustive
@pytest.mark.timeout(900)
@pytest.mark.parametrize("on_cluster", [False, True], ids=["one Redis", "cluster"])
@pytest.mark.parametrize("victims", [its_node, its_stores], ids=["node", "Redis"])
async def test_a_kill_at_each_stage(testbed, report, victims, on_cluster):
    if on_cluster:
        testbed.store(lambda directory: Cluster(directory, *DURABLE))
    else:
        testbed.redis(*DURABLE)
    nodes = await testbed.nodes(3)
    # Rounds go on while a node starts again, so there are more than stages.
    organiser, field = await open_entries(testbed, nodes, rounds=30, entrants=12)

    def kill(entrant):
        killed = victims(testbed, field, entrant)
        for process in killed:
            process.kill()
        return killed

    async def kill_at(stage):
        await start(*await field.at(stage, kill))
        await testbed.readiness(nodes, 200)

    await kill_at("entry")
    await field.until(lambda: all(each.is_seated for each in field.players), "all to enter")
    await set_off(testbed, organiser, field)
    for stage in STAGES:
        await kill_at(stage)
    for played in range(max(each.tournament["played"] for each in field.players), 30):
        await field.until(lambda n=played: field.players[0].tournament["played"] > n, "a round")
    history = await verify(testbed, field)
    killed = "a node" if victims is its_node else "Redis"
    report(
        f"`kill -9` of {killed} at each of {len(STAGES) + 1} stages of a tournament"
        + (", on a cluster" if on_cluster else ""),
        "A reconnect or a wait, and then the same heat",
        f"0 of {history.moves:,} moves lost, {history.rounds} heats each counted once, "
        f"{field.absences} entrants missed a round",
    )
