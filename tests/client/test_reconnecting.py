import pytest

from tests.client.games import SOLUTION, first, start_race
from tilerace_client import Offline, Online, errors
from tilerace_client.timing import Pulse
from tilerace_protocol import events


async def test_moves_whose_acknowledgements_were_lost_count_once(relay, player):
    client, rival = await player(at=relay.url), await player()
    await start_race(client, rival)
    relay.lose_replies()
    client.slide("R2D2")
    await rival.wait_until(lambda: rival.room.seats[0].moves == 4)
    relay.cut()
    client.slide("L2U2")
    await client.settled()
    assert (await first(rival, events.Finished)).moves == 8


async def test_a_silent_link_is_replaced(relay, player):
    client = await player(at=relay.url)
    await start_race(client)
    # Impatient only from here on, so that a slow machine cannot upset the start.
    client._session._pulse = Pulse(patience=1)
    await client.ping()
    relay.lose_replies()
    assert "stopped answering" in (await first(client, Offline)).reason
    client.slide(SOLUTION)
    assert [result.moves for result in await client.ended()] == [8]


async def test_it_moves_on_to_the_next_address(relay, server, player):
    client = await player(at=[relay.url, server.url])
    await client.open_daily()
    relay.is_open = False
    relay.cut()
    client.place({0: 55})
    await client.settled()
    assert (client.server, client.daily.board[0]) == (server.url, 55)


async def test_a_watcher_is_still_a_watcher_after_a_reconnect(relay, player):
    racer, watcher = await player(), await player(at=relay.url)
    await watcher.join(await start_race(racer), watch=True)
    relay.cut()
    await first(watcher, Online)
    racer.slide(SOLUTION)
    assert len(await watcher.ended()) == len(watcher.room.seats) == 1


async def test_a_client_that_wakes_up_does_not_steal_its_seat_back(relay, player):
    sleeper = await player(at=relay.url)
    code = await start_race(sleeper)
    relay.is_open = False
    relay.cut()
    newer = await player(token=sleeper.token)
    await newer.join(code)
    relay.is_open = True
    with pytest.raises(errors.Replaced):
        await sleeper.ended()
    newer.slide(SOLUTION)
    assert (await newer.ended())[0].finished


async def test_the_first_connection_tries_each_address_once(relay, server, player):
    relay.is_open = False
    assert (await player(at=[relay.url, server.url])).server == server.url
    with pytest.raises(errors.Unreachable, match="HTTP 404"):
        await player(at=[relay.url, f"{server.url}/elsewhere"])
