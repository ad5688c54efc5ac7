"""Beam search: breadth first, keeping only the most promising boards at each depth."""

from math import hypot
from operator import itemgetter
from typing import NamedTuple

from tilerace_engine.slide.board import MAX_SIDE, Board
from tilerace_engine.slide.paths import Path, distances, neighbours
from tilerace_engine.slide.stages import Stage

# `tiles.translate(_SWAP[tile])` swaps that tile with the blank.
_SWAP = [bytes.maketrans(bytes((0, tile)), bytes((tile, 0))) for tile in range(MAX_SIDE**2)]

# While a line is placed, for each cell between a tile and its home, or the blank and its next tile.
_LINE_TILE_COST = 26
_OTHER_TILE_COST = 13
_BLANK_COST = 10


class Outcome(NamedTuple):
    path: Path | None
    exhaustive: bool
    """No board was dropped for lack of room, so there is no shorter path."""


def finish(board: Board, finished: frozenset[int], shorter_than: int, breadth: int) -> Outcome:
    """Look for a path to the goal that avoids the `finished` cells.

    Boards are ranked by the sum of their tiles' distances from home. That never overestimates,
    so a board that cannot beat `shorter_than` is dropped at no loss.
    """
    from_home = [[], *distances(board.width, board.height)]
    adjacent = _open_neighbours(board, finished)
    total = sum(from_home[tile][cell] for cell, tile in enumerate(board.tiles) if tile)
    beam = [(total, board.tiles, board.tiles.index(0))]
    last_moved = {board.tiles: 0}
    exhaustive = True
    while beam and beam[0][0]:
        shorter_than -= 1
        deeper = []
        for total, tiles, blank in beam:
            for cell in adjacent[blank]:
                tile = tiles[cell]
                to_go = total + from_home[tile][blank] - from_home[tile][cell]
                if (
                    to_go < shorter_than
                    and (moved := tiles.translate(_SWAP[tile])) not in last_moved
                ):
                    last_moved[moved] = tile
                    deeper.append((to_go, moved, cell))
        deeper.sort(key=itemgetter(0))
        exhaustive &= len(deeper) <= breadth
        beam = deeper[:breadth]
    return Outcome(_path_to(beam[0][1], last_moved) if beam else None, exhaustive)


def place_line(board: Board, line: Stage, longest: int, breadth: int) -> Path | None:
    """Look for a path that completes `line` and leaves the other tiles nearer home as well."""
    distance = distances(board.width, board.height)
    adjacent = _open_neighbours(board, line.finished)
    costs = _costs(board, line)
    # Boards that differ only in other tiles count as one, or they would crowd out all variety.
    mask = bytes(tile if tile == 0 or tile - 1 in line.cells else 255 for tile in range(256))

    def first_stray(tiles: bytes) -> int | None:
        return next((tiles.index(cell + 1) for cell in line.cells if tiles[cell] != cell + 1), None)

    if (stray := first_stray(board.tiles)) is None:
        return []
    beam = [(0, 0, board.tiles, board.tiles.index(0), stray)]
    last_moved = {board.tiles: 0}
    seen = {board.tiles.translate(mask)}
    for _ in range(longest):
        deeper = []
        for _, total, tiles, blank, was_stray in beam:
            for cell in adjacent[blank]:
                tile = tiles[cell]
                moved = tiles.translate(_SWAP[tile])
                if (masked := moved.translate(mask)) in seen:
                    continue
                seen.add(masked)
                last_moved[moved] = tile
                stray = first_stray(moved) if mask[tile] == tile else was_stray
                if stray is None:
                    return _path_to(moved, last_moved)
                cost = total + costs[tile][blank] - costs[tile][cell]
                deeper.append(
                    (cost + _BLANK_COST * distance[cell][stray], cost, moved, cell, stray)
                )
        deeper.sort(key=itemgetter(0))
        beam = deeper[:breadth]
    return None


def _costs(board: Board, line: Stage) -> list[list[int]]:
    """`[tile][cell]`, as the crow flies, since a tile travels fastest on a diagonal."""
    places = [divmod(cell, board.width) for cell in range(len(board.tiles))]
    costs: list[list[int]] = [[]]
    for home, (row, column) in enumerate(places):
        weight = _LINE_TILE_COST if home in line.cells else _OTHER_TILE_COST
        costs.append([round(weight * hypot(row - r, column - c)) for r, c in places])
    return costs


def _open_neighbours(board: Board, finished: frozenset[int]) -> list[list[int]]:
    return [
        [cell for cell in cells if cell not in finished]
        for cells in neighbours(board.width, board.height)
    ]


def _path_to(tiles: bytes, last_moved: dict[bytes, int]) -> Path:
    path = []
    while tile := last_moved[tiles]:
        path.append(tiles.index(0))
        tiles = tiles.translate(_SWAP[tile])
    return path[::-1]
