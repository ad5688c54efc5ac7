"""What one greedy guest gets from real nodes, and what a nearly full store still does."""

import asyncio
import math
from contextlib import closing

import pytest

from tests.harness.greedy import shuffle_tiles, slide_to_and_fro, weave_room
from tests.harness.play import SCRAMBLE, SOLUTION, gather, score_daily, start
from tests.harness.site import Site
from tests.harness.stores import SingleRedis
from tests.harness.tournaments import begin, organise, people
from tests.harness.waiting import until
from tilerace_server.rooms.starting import MOST_UNARCHIVED
from tilerace_server.store.keys import Keys

CAP = 100_000_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Has a Redis of its own, whose memory the tests measure and cap."""
    directory = tmp_path_factory.mktemp("budgets")
    with closing(SingleRedis(directory)) as store, closing(Site(store, directory)) as site:
        site.node, site.key_names = site.start_node(), Keys(site.prefix)
        yield site


async def eventually(condition, what):
    await asyncio.to_thread(until, condition, what)


def log_bytes(site, code):
    return sum(len(fields[b"e"]) for _, fields in site.redis.xrange(site.key_names.room(code).log))


async def test_large_moves_are_refused_in_order_and_go_through_later(site, peers):
    ada = await peers.hello(site.node)
    code, refusal = await weave_room(ada), None
    while refusal is None:
        ada = await peers.again(site.node, ada)
        await ada.ok("join", code=code)
        refusal = await shuffle_tiles(ada, 200)
    assert (refusal["code"], refusal["reason"]) == ("rate_limited", "writes")
    assert refusal["message"].startswith("Too many moves and rounds from you.")
    assert all(event["n"] < refusal["n"] for event in ada.events if event["type"] == "moved")

    await asyncio.to_thread(site.advance, 30)
    (seat,) = (await ada.ok("join", code=code))["room"]["seats"]
    assert seat["n"] == refusal["n"] - 1
    await ada.send("move", n=refusal["n"], place=[[0, 100]])
    await ada.next("moved", n=refusal["n"])

    assert log_bytes(site, code) > 150_000
    await ada.ok("resign")
    await ada.next("archived")
    await eventually(lambda: log_bytes(site, code) < 35_000, "the log to be trimmed by size")


async def test_moves_in_a_heat_go_past_what_an_address_may_write_to_rooms(own_site, peers):
    node = own_site.start_node(address_writes_kb=10)
    organiser, *entrants = await people(peers, [node], 3)
    await begin(organiser, await organise(organiser, entrants), entrants)
    await slide_to_and_fro(entrants[0], 300)
    await entrants[0].next("moved", n=300)


async def test_start_is_pushed_back_while_rounds_pile_up_unless_the_database_is_away(site, peers):
    ada = await peers.hello(site.node)
    code = await gather(ada, width=3)
    async with site.stores() as stores:
        with stores.sql.transaction():
            for _ in range(MOST_UNARCHIVED):
                await start(ada)
                await ada.ok("resign")
            refusal = await ada.ask("start")
            while (reply := await ada.ask("start"))["type"] != "ok":
                assert "still being saved" in reply["message"]
    assert refusal["code"] == "rate_limited" and "still being saved" in refusal["message"]

    for _ in range(MOST_UNARCHIVED):
        await ada.next("archived")
    await ada.ok("join", code=code)
    await ada.ok("resign")
    await start(ada)


async def test_a_nearly_full_store_refuses_what_is_new_and_lets_play_finish(site, peers):
    node, redis = site.node, site.redis
    ada, bo = await peers.hello(node), await peers.hello(node)
    await gather(ada, scramble=SCRAMBLE)
    await start(ada)
    redis.setrange("ballast", int(CAP * 0.92) - redis.info("memory")["used_memory"], "x")
    redis.config_set("maxmemory", round(redis.info("memory")["used_memory"] / 0.92))
    await eventually(lambda: node.metric("store_nearly_full"), "the node to notice")
    assert node.metric("store_memory_bytes") > 0.9 * node.metric("store_memory_limit_bytes") > 0
    assert any("nearly full" in line["message"] for line in node.log())

    refusals = [await (await peers.connect(node)).ask("hello")]
    refusals += [await bo.ask(kind, game="slide") for kind in ("create", "quick")]
    refusals.append(await bo.ask("create_league", name="Late"))
    assert {(r["code"], r["reason"]) for r in refusals} == {("limit_reached", "store_full")}
    assert (await score_daily(await peers.again(node, bo), 3))["ranked"]
    for move in SOLUTION:
        await ada.move(slide=move)
    await ada.next("archived")
    assert "no new rounds" in (await ada.ask("start"))["message"]

    redis.delete("ballast")
    await eventually(lambda: not node.metric("store_nearly_full"), "room again")
    await gather(await peers.hello(node))


async def test_the_age_of_the_last_backup_is_a_metric(site, tmp_path):
    assert site.node.metric("backup_age_seconds") == math.inf
    assert (await asyncio.to_thread(site.command, "backup", tmp_path / "copy")).returncode == 0
    await eventually(lambda: site.node.metric("backup_age_seconds") < math.inf, "the age")
