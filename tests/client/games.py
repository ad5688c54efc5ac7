"""Puzzles with known solutions, and ways to play them."""

from collections import Counter

from tilerace_engine import weave

SCRAMBLE, SOLUTION = "4 1 2/7 5 3/8 6 0", "R2D2L2U2"
RACK = "absolute"


async def first(client, kind):
    return await anext(event async for event in client.events() if isinstance(event, kind))


async def start_race(host, *guests, game="slide", **options):
    room = await host.create(game, countdown_ms=0, **(options or {"scramble": SCRAMBLE}))
    for guest in guests:
        await guest.join(room.code)
    await host.start()
    for client in (host, *guests):
        await client.started()
    return room.code


def a_word_in(letters):
    rack, common = Counter(letters), weave.WordList.shipped().common
    return next(word for word in sorted(common) if len(word) == 4 and Counter(word) <= rack)


async def submit_a_word(client):
    daily = await client.open_daily()
    spaces = {}
    for cell, letter in enumerate(a_word_in(daily.letters)):
        spaces[next(i for i, c in enumerate(daily.letters) if c == letter and i not in spaces)] = (
            cell
        )
    client.place(spaces)
    return await client.submit()
