"""Endless legal moves that do not finish a round, as the fields of a `move` request."""

from collections.abc import Iterator
from random import Random
from typing import Any

Walk = Iterator[dict[str, Any]]


def slide_walk(board: list[int], width: int, rng: Random) -> Walk:
    """The blank wanders at random, which in practice never solves a shuffled 4×4."""
    height = len(board) // width
    row, column = divmod(board.index(0), width)
    # A move names the way the tile goes, so the blank goes the other way.
    steps = [("U", 1, 0), ("D", -1, 0), ("L", 0, 1), ("R", 0, -1)]
    while True:
        direction, down, right = rng.choice(steps)
        if 0 <= row + down < height and 0 <= column + right < width:
            row += down
            column += right
            yield {"slide": direction}


def weave_walk(tiles: int, rng: Random) -> Walk:
    """Lays all tiles but one in a half-full patch, so that runs form, then moves one at a time."""
    side = round((2 * tiles) ** 0.5)
    cells = [row * 10 + column for row in range(side) for column in range(side)]
    rng.shuffle(cells)
    laid = tiles - 1
    yield {"place": list(enumerate(cells[:laid]))}
    while True:
        tile, free = rng.randrange(laid), rng.randrange(laid, len(cells))
        cells[tile], cells[free] = cells[free], cells[tile]
        yield {"place": [(tile, cells[tile])]}
