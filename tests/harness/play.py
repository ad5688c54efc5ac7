"""Setting up and playing races and dailies with peers."""

from collections import Counter

from tilerace_engine import slide, weave

SCRAMBLE = "4 1 2/7 5 3/8 6 0"
SOLUTION = ["R2", "D2", "L2", "U2"]


async def gather(host, *guests, **options):
    """A room with these peers seated in order. Each peer gets its `hold`. Gives the code."""
    options = {"game": "slide", "countdown_ms": 0, **options}
    reply = await host.ok("create", **options)
    host.hold, code = reply["hold"], reply["room"]["code"]
    for guest in guests:
        guest.hold = (await guest.ok("join", code=code))["hold"]
    return code


async def start(host, *others):
    await host.ok("start")
    for peer in others:
        await peer.next("started")
    return await host.next("started")


async def solve_slide(peer, started):
    board = slide.Board(started["width"], started["height"], started["board"])
    for move in slide.solve(board).moves:
        await peer.move(slide=str(move), round=started["round"])


def word_in(letters, length):
    """A common word that the rack can spell."""
    rack = Counter(letters)
    common = weave.WordList.shipped().common
    return min(word for word in common if len(word) == length and not Counter(word) - rack)


def lay(letters, word, cell=0):
    """A `place` that leaves only this word on the board, across from `cell`."""
    spaces = {tile: 100 + tile for tile in range(len(letters))}
    for offset, letter in enumerate(word):
        tile = next(t for t, space in spaces.items() if space >= 100 and letters[t] == letter)
        spaces[tile] = cell + offset
    return [list(pair) for pair in spaces.items()]


async def score_daily(peer, points, **fields):
    """Lays a word of that many letters and submits it."""
    daily = (await peer.ok("daily", **fields))["daily"]
    peer.n = daily["n"]
    await peer.move(place=lay(daily["letters"], word_in(daily["letters"], points)))
    return await peer.ok("submit")
