"""Two clients race a 3×3 to the finish; then one lays a word in the daily and is ranked.

Usage: python examples/race_and_daily.py [SERVER]
"""

import asyncio
import sys
from collections import Counter

from tilerace_client import Client, connect
from tilerace_engine import slide, weave


async def solve_round(client: Client) -> None:
    room = await client.started()
    assert client.board is not None
    board = slide.Board(room.width, room.height, client.board)
    solution = await asyncio.to_thread(slide.solve, board)
    print(f"{client.player.name} plays {solution} on {board}")
    client.slide(solution.moves)


async def lay_a_word(client: Client) -> None:
    daily = await client.open_daily()
    rack = Counter(daily.letters)
    word = max((w for w in weave.WordList.shipped().common if Counter(w) <= rack), key=len)
    # Tile i bears daily.letters[i], and the board's cells are row * 10 + column.
    spaces: dict[int, int] = {}
    for column, letter in enumerate(word):
        tile = next(i for i, c in enumerate(daily.letters) if c == letter and i not in spaces)
        spaces[tile] = 40 + column
    client.place(spaces)
    result = await client.submit()
    print(f"{client.player.name} lays {word.upper()} in daily #{daily.number} for {result.score}")


async def main(server: str = "localhost:8080") -> None:
    async with connect(server, name="Hare") as hare, connect(server, name="Tortoise") as tortoise:
        room = await hare.create("slide", width=3, countdown_ms=0)
        await tortoise.join(room.code)
        await hare.start()
        await asyncio.gather(solve_round(hare), solve_round(tortoise))
        for result in await hare.ended():
            print(f"#{result.rank} {result.player.name}: {result.moves} moves in {result.ms} ms")

        await lay_a_word(tortoise)
        table = await tortoise.leaderboard()
        assert table.you is not None
        print(f"Tortoise is #{table.you.rank} of {table.players} on the leaderboard")


asyncio.run(main(*sys.argv[1:]))
