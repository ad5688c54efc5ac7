"""Beam search: breadth first, keeping only the most promising boards at each depth."""

from operator import itemgetter
from typing import NamedTuple

from tilerace_engine.slide.board import MAX_SIDE, Board
from tilerace_engine.slide.paths import Path, distances, neighbours

# `tiles.translate(_SWAP[tile])` swaps that tile with the blank.
_SWAP = [bytes.maketrans(bytes((0, tile)), bytes((tile, 0))) for tile in range(MAX_SIDE**2)]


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
