import asyncio
from contextlib import closing
from random import Random

import pytest

from tests.harness.invariants import scratch_stores
from tests.harness.stores import SingleRedis, free_port
from tilerace_server.store import sorted_copies
from tilerace_server.store.sorted_copies import Row
from tilerace_server.store.stale_copies import StaleCopies


class Truth:
    """A source whose reads can be interrupted, after they have seen the rows."""

    def __init__(self, rows, name="test:one"):
        self.name = name
        self.rows = {row.player: row for row in rows}
        self.interruptions = []
        self.loop = asyncio.get_running_loop()

    def rows_after(self, db, player, limit):
        return self._give([self.rows[id] for id in sorted(self.rows) if id > player][:limit])

    def rows_of(self, db, players):
        return self._give([self.rows[id] for id in players if id in self.rows])

    def _give(self, rows):
        if self.interruptions:
            asyncio.run_coroutine_threadsafe(self.interruptions.pop()(), self.loop).result()
        return rows


def some_rows(count, seed=1):
    random = Random(seed)
    values = [-60, -1, 0, 7, 100_000_000, 2**40]
    return [
        Row(random.choice(values), random.randrange(50), f"p{n:04}", random.randrange(3))
        for n in range(count)
    ]


@pytest.fixture
async def stores(own_site):
    async with own_site.stores() as stores:
        yield stores


async def test_a_copy_built_in_steps_reads_as_the_sorted_rows_do(stores):
    rows = some_rows(1200)
    truth, due = Truth(rows), sorted_copies.page_among(rows, 590, 30)
    page = await sorted_copies.read(
        stores, truth, 590, 30, ["p0007", "nobody"], rank_values=[-60, 2**40], count_values=True
    )
    assert (page.size, page.rows, page.asked) == (1200, due.rows, {"p0007": rows[7]})
    assert (page.notes, page.values) == (due.notes, due.values)
    assert {-60, 2**40, rows[7].value} <= page.ranks.keys()
    assert page.ranks.items() <= due.ranks.items()


@pytest.mark.parametrize("slow", ["build", "refresh"])
@pytest.mark.parametrize("wiped", [False, True])
async def test_a_slow_writer_undoes_no_newer_change(own_site, stores, slow, wiped):
    truth = Truth(some_rows(3))

    async def change():
        truth.rows["p0000"] = Row(-99, 1, "p0000", 1)
        del truth.rows["p0001"]
        if wiped:
            await stores.redis.call_each([("DEL", key) async for key in stores.redis.scan()])
        await sorted_copies.refresh(stores, [truth], ["p0000", "p0001"])

    if slow == "refresh":
        await sorted_copies.read(stores, truth)
    truth.interruptions.append(change)
    await sorted_copies.refresh(stores, [truth], ["p0000", "p0001"])
    page = await sorted_copies.read(stores, truth, 0, 10)
    assert not truth.interruptions
    assert page.rows == sorted(truth.rows.values())
    assert +page.notes == sorted_copies.page_among(page.rows, 0, 0).notes


async def test_a_kept_ticket_saves_a_read_unless_the_row_was_written_since(stores):
    truth = Truth([Row(5, 0, "ada"), Row(7, 0, "bo")])
    await sorted_copies.read(stores, truth)

    def commit(row, tickets):
        truth.rows[row.player] = row
        return sorted_copies.read_changes(None, [truth], [row.player], tickets)

    async def rows():
        return (await sorted_copies.read(stores, truth, 0, 10)).rows

    tickets, ranking = await sorted_copies.write(stores, commit(Row(6, 0, "cy"), {}), [6])
    assert ranking == (3, {6: 2})

    changes = commit(Row(1, 0, "bo"), tickets)
    await sorted_copies.refresh(stores, [truth], ["ada"])
    truth.interruptions.append(lambda: asyncio.sleep(0))
    tickets, ranking = await sorted_copies.write(stores, changes, [1])
    assert truth.interruptions.pop() and ranking == (3, {1: 1})

    # Two nodes commit in one order, and write in either.
    for turn in (list, reversed):
        for changes in turn([commit(Row(value, 0, "ada"), tickets) for value in (3, 2)]):
            tickets, _ = await sorted_copies.write(stores, changes)
        assert await rows() == sorted(truth.rows.values())


async def test_check_finds_a_copy_that_differs_and_repair_drops_it(stores):
    truth = Truth(some_rows(600))
    await sorted_copies.read(stores, truth)
    assert await sorted_copies.check(stores, "test:", lambda name: truth, False) == []
    del truth.rows["p0555"]
    (problem,) = await sorted_copies.check(stores, "test:", lambda name: truth, True)
    assert "p0555" in problem
    assert await sorted_copies.names(stores) == []


async def test_copies_expire_and_those_unread_or_over_the_budget_are_dropped(stores, monkeypatch):
    monkeypatch.setattr(sorted_copies, "BUDGET", 1200)
    for name in "abc":
        await sorted_copies.read(stores, Truth(some_rows(5), name))
    assert await sorted_copies.names(stores) == ["c", "b"]
    keys = stores.redis.keys
    for key in (keys.copies, *keys.copy("c")):
        assert await stores.redis.call("PTTL", key) > 0
    await stores.redis.call("PEXPIRE", keys.copy("b")[1], sorted_copies.UNREAD_MS - 1)
    await sorted_copies.tidy(stores)
    assert await sorted_copies.names(stores) == ["c"]
    assert not await stores.redis.call("EXISTS", *keys.copy("a"), *keys.copy("b"))


async def test_a_copy_is_built_again_once_redis_has_another_primary(tmp_path):
    with closing(SingleRedis(tmp_path)) as redis:
        async with scratch_stores(redis.url, "test") as stores:
            truth, stale = Truth(some_rows(3)), StaleCopies(stores)
            await sorted_copies.read(stores, truth)
            del truth.rows["p0000"]
            await stores.redis.survey()
            await stale.drop_after_failover()
            assert (await sorted_copies.read(stores, truth)).size == 3

            # As a promotion does.
            redis.client.replicaof("127.0.0.1", free_port())
            redis.client.replicaof("NO", "ONE")
            await stores.redis.survey()
            await stale.drop_after_failover()
            assert (await sorted_copies.read(stores, truth)).size == 2
