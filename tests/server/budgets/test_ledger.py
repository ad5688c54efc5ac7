"""Budgets hold across sockets and nodes, and real use meets none. Time is simulated."""

from itertools import product

import pytest

from tilerace_server.budgets import costs
from tilerace_server.budgets.capacity import Capacity
from tilerace_server.budgets.ledger import Ledger, OverBudget, Resource
from tilerace_server.budgets.payer import Payer, weight_of_move
from tilerace_server.jobs.tasks import Tasks
from tilerace_server.settings import Settings

SLIDE = costs.LIGHT_MOVE_BYTES
# The mean size of a move while a rack of 30 tiles is laid.
WEAVE = 460


class Node:
    def __init__(self, stores, **settings):
        self.tasks = Tasks()
        self.ledger = Ledger(stores, Settings(**settings), self.tasks)
        self.capacity = Capacity(stores, Settings(**settings), self.ledger)

    def payer(self, player, address="school"):
        payer = Payer(self.ledger, self.capacity, address)
        payer.player = player
        return payer

    async def settle(self, player):
        await self.ledger.settle(self.ledger.buckets(Resource.WRITES, player, "school"))


@pytest.fixture
async def nodes(stores, monkeypatch):
    monkeypatch.setattr("tilerace_server.budgets.ledger.monotonic", lambda: 1000)
    monkeypatch.setattr("tilerace_server.store.clock.monotonic", lambda: 1000)
    made = []
    yield lambda **settings: made.append(Node(stores, **settings)) or made[-1]
    for node in made:
        node.tasks.cancel()


@pytest.fixture
def wait(stores):
    def wait(seconds):
        stores.clock.offset += round(seconds * 1000)

    return wait


def moves_allowed(payer, size=SLIDE, in_heat=False):
    for count in range(1_000_000):
        try:
            payer.pay_for_move(size, in_heat)
        except OverBudget:
            return count
    raise AssertionError("no limit")


async def test_a_new_socket_renews_nothing_and_time_does(nodes, wait):
    node = nodes()
    assert moves_allowed(node.payer("ada")) * SLIDE == pytest.approx(1e6, rel=0.04)
    assert moves_allowed(node.payer("ada")) == 0
    wait(3)
    assert moves_allowed(node.payer("ada")) * SLIDE == pytest.approx(1e5, rel=0.04)


async def test_new_guests_share_their_address_and_leave_others_alone(nodes):
    node = nodes()
    allowed = sum(moves_allowed(node.payer(f"guest{n}")) for n in range(20))
    assert allowed * SLIDE == pytest.approx(6e6, rel=0.04)
    with pytest.raises(OverBudget, match=r"from your network\. Try again in a few seconds"):
        await node.payer("late").pay(costs.ROOM)
    await node.payer("bo", "home").pay(costs.ROOM)


@pytest.mark.parametrize(("redis_cap", "saved"), [(0, 6e6), (3_600_000, 900_000), (1, 300_000)])
async def test_heats_save_up_within_a_quarter_of_redis_and_leave_rooms_alone(
    nodes, redis_cap, saved
):
    node = nodes(address_writes_kb=300)
    node.ledger.redis_cap = redis_cap
    allowed = sum(moves_allowed(node.payer(f"guest{n}"), in_heat=True) for n in range(20))
    assert allowed * SLIDE == pytest.approx(saved, rel=0.04)
    assert moves_allowed(node.payer("friend")) * SLIDE == pytest.approx(300_000, rel=0.04)


async def test_another_node_learns_what_was_spent(nodes):
    first, second = nodes(), nodes()
    moves_allowed(first.payer("ada"))
    await first.settle("ada")
    with pytest.raises(OverBudget, match="from you\\."):
        await second.payer("ada").spend(writes=100_000)
    assert moves_allowed(second.payer("ada")) == 0


async def test_a_refused_charge_takes_nothing(nodes):
    payer = nodes().payer("ada")
    await payer.spend(work=60_000)
    with pytest.raises(OverBudget) as refused:
        await payer.spend(writes=900_000, work=1000)
    assert refused.value.reason == "work"
    await payer.spend(writes=1_000_000)


async def test_a_step_back_of_the_stores_clock_empties_no_bucket(nodes, wait):
    payer = nodes().payer("ada")
    await payer.pay(costs.ROOM)
    wait(-3600)
    assert moves_allowed(payer) > 10_000


async def test_a_round_can_finish_once_the_days_storage_is_spent(nodes):
    payer = nodes().payer("ada")
    await payer.spend(storage=10e6)
    with pytest.raises(OverBudget, match="saved today"):
        await payer.pay(costs.round_with(1, 0, 16))
    assert moves_allowed(payer) > 10_000


async def test_the_quickest_movers_are_slowed_while_the_store_is_nearly_full(nodes):
    node = nodes()
    node.capacity._memory_is_nearly_full = True
    assert 5000 < moves_allowed(node.payer("ada")) < 5400


@pytest.mark.parametrize(
    ("players", "minutes", "round_s", "moves_a_round", "size", "bots"),
    [
        pytest.param(200, 60, 30, 150, SLIDE, 1, id="a class races a bot each at 5 moves a second"),
        pytest.param(200, 60, 30, 30, WEAVE, 0, id="a class plays Weave at a move a second"),
        pytest.param(1, 60, 2, 60, SLIDE, 0, id="a 3x3 every two seconds"),
        pytest.param(1, 60, 10, 1000, SLIDE, 0, id="100 moves a second"),
    ],
)
async def test_an_hour_of_real_play_meets_no_budget(
    nodes, wait, players, minutes, round_s, moves_a_round, size, bots
):
    node = nodes()
    payers = [node.payer(f"pupil{n}") for n in range(players)]
    for payer in payers:
        await payer.pay(costs.GUEST)
        await payer.pay(costs.ROOM)
    for _, payer in product(range(minutes * 60 // round_s), payers):
        await payer.pay(costs.round_with(1, bots, 16))
        # One charge stands for the round's moves, which `pay_for_move` would take in parts.
        await payer.spend(
            writes=moves_a_round * weight_of_move(size),
            storage=moves_a_round * size * costs.REPLAY_SHARE,
        )
        await payer.pay(costs.reading(moves_a_round * 17))
        wait(round_s / players)
    assert moves_allowed(payers[0]) > moves_a_round


async def test_32_racers_make_1500_moves_at_once_and_each_renders_the_replay_thrice(nodes):
    node, step_bytes = nodes(), 32 * 1500 * 17
    payers = [node.payer(f"racer{n}") for n in range(32)]
    await payers[0].pay(costs.round_with(32, 0, 100))
    for payer in payers:
        for _ in range(1500):
            payer.pay_for_move(SLIDE)
        for _ in range(3):
            await payer.pay(costs.reading(step_bytes))
            await payer.pay(costs.rendering(step_bytes))
    assert moves_allowed(payers[0]) > 1500


@pytest.mark.parametrize(
    ("rounds", "racing_s", "moves_a_second", "size"),
    [
        pytest.param(1, 240, 10, SLIDE, id="four minutes at 10 moves a second"),
        pytest.param(20, 40, 5, SLIDE, id="Slide in 200 moves"),
        pytest.param(10, 180, 0.5, WEAVE, id="Weave at a move every 2 s"),
    ],
)
async def test_a_tournament_of_1000_behind_one_router_meets_no_budget(
    nodes, wait, rounds, racing_s, moves_a_second, size
):
    """Rounds are 30 s apart."""
    node, moves = nodes(), racing_s * moves_a_second
    payers = [node.payer(f"entrant{n}") for n in range(1000)]
    for payer in payers:
        await payer.pay(costs.GUEST)
        await payer.pay(costs.tournament_entry(rounds))
    for _ in range(rounds):
        for payer in payers:
            writes = node.ledger.buckets(Resource.WRITES, payer.player, "school", in_heat=True)
            node.ledger.check(writes, moves * weight_of_move(size), share=1)
            node.ledger.charge(writes, moves * weight_of_move(size))
            await payer.spend(storage=moves * size * costs.REPLAY_SHARE)
            wait(racing_s / 1000)
        wait(30)
    assert moves_allowed(payers[0], size, in_heat=True) > moves


async def test_the_networks_of_an_ipv6_line_share_a_budget(nodes):
    node = nodes()
    for subnet in (1, 2):
        await node.payer(None, f"2001:db8:0:{subnet}::/64").spend(storage=100e6)
    with pytest.raises(OverBudget, match="from your network"):
        await node.payer(None, "2001:db8:0:3::/64").pay(costs.GUEST)
    await node.payer(None, "2001:db8:0:100::/64").pay(costs.GUEST)
