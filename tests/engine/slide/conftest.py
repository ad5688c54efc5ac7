"""References that share no code with the engine."""

from functools import cache

import pytest


@pytest.fixture(scope="session")
def depths():
    """For a size: every board that can reach the goal, and its fewest moves."""

    @cache
    def search(width, height):
        cells = range(width * height)
        beside = [
            [b for b in cells if abs(a // width - b // width) + abs(a % width - b % width) == 1]
            for a in cells
        ]
        queue = [(*cells[1:], 0)]
        reached = {queue[0]: 0}
        for tiles in queue:
            blank = tiles.index(0)
            for cell in beside[blank]:
                moved = list(tiles)
                moved[blank], moved[cell] = moved[cell], 0
                if (board := tuple(moved)) not in reached:
                    reached[board] = reached[tiles] + 1
                    queue.append(board)
        return reached

    return search


@pytest.fixture(scope="session")
def has_even_parity():
    """Each move is one swap and one step of the blank, so the two counts agree in parity."""

    def check(board):
        homes = [(tile - 1) % len(board.tiles) for tile in board.tiles]
        swaps = 0
        for cell in range(len(homes)):
            while (home := homes[cell]) != cell:
                homes[cell], homes[home] = homes[home], home
                swaps += 1
        row, column = divmod(board.tiles.index(0), board.width)
        return (swaps + board.height - 1 - row + board.width - 1 - column) % 2 == 0

    return check
