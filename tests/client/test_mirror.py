"""The room that a client builds from events is the one that the server would send afresh."""

from contextlib import suppress
from random import Random

import pytest

from tests.client.games import RACK, SCRAMBLE, SOLUTION
from tilerace_client import errors
from tilerace_protocol.rooms import Phase

SETUPS = [
    {"game": "slide", "scramble": SCRAMBLE},
    {"game": "slide", "width": 5, "height": 3},
    {"game": "weave", "letters": RACK},
    {"game": "weave", "tiles": 9},
]


async def assert_mirrored(client, code, watch=False):
    """Joins again for a snapshot. Returns False if an event came between the two."""
    mirrored = await client.wait_until(lambda: client.is_online and client.room)
    snapshot = await client.join(code, watch=watch)
    assert mirrored == snapshot or mirrored.seq < snapshot.seq
    return mirrored.seq == snapshot.seq


async def move(client, rng):
    room = client.room
    if room.letters == RACK and rng.random() < 0.25:
        client.place({tile: tile for tile in range(len(RACK))})
    elif room.letters:
        client.place({rng.randrange(len(room.letters)): rng.randrange(20)})
    elif rng.random() < 0.25:
        client.reset()
        if room.custom:
            client.slide(SOLUTION)
    else:
        client.slide(rng.choice("UDLR") + rng.choice("12"))
    await client.settled()


async def act(client, code, rng):
    room = client.room
    if room is None:
        await client.join(code)
    elif (chance := rng.random()) < 0.08:
        await client.leave()
    elif chance < 0.16:
        await client.rename(f"Name {rng.randrange(100)}")
    elif room.phase is Phase.RACING:
        await (client.resign() if chance < 0.35 else move(client, rng))
    elif chance < 0.5:
        await client.configure(**rng.choice(SETUPS), countdown_ms=0)
    else:
        await client.start()
        await client.started()


@pytest.mark.parametrize("seed", range(len(SETUPS)))
async def test_the_mirror_equals_a_fresh_snapshot_after_any_play(player, seed):
    rng = Random(seed)
    *clients, watcher = [await player() for _ in range(4)]
    code = (await clients[0].create(**SETUPS[seed], countdown_ms=0)).code
    await watcher.join(code, watch=True)
    compared = 0
    for _ in range(70):
        actor = rng.choice(clients)
        with suppress(errors.IllegalMove, errors.NotHost, errors.WrongPhase):
            await act(actor, code, rng)
        head = max(client.room.seq for client in (*clients, watcher) if client.room)
        for client in (*clients, watcher):
            if client.room:
                await client.wait_until(lambda c=client, head=head: c.room.seq >= head)
                compared += await assert_mirrored(client, code, watch=client is watcher)
    assert compared > 100


async def test_the_mirror_follows_bots_drops_and_countdowns(relay, player):
    host, guest = await player(), await player(at=relay.url)
    code = (await host.create("slide", countdown_ms=10_000)).code
    await guest.join(code)
    await host.add_bot("expert")
    await host.add_bot()
    await host.remove(2)
    relay.is_open = False
    relay.cut()
    await host.start()
    await host.wait_until(lambda: host.room.starts_at and not host.room.seats[1].connected)
    assert await assert_mirrored(host, code)
