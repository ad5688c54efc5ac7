"""The searches see a solution as a path: the cells that the blank visits, in order."""

from collections.abc import Iterable
from functools import cache

from tilerace_engine.errors import Unsolvable
from tilerace_engine.slide.board import Board
from tilerace_engine.slide.moves import Move

Path = list[int]
"""The blank's own cell is not part of its path."""


@cache
def distances(width: int, height: int) -> list[list[int]]:
    """`[a][b]` is the number of steps from cell `a` to cell `b`."""
    places = [divmod(cell, width) for cell in range(width * height)]
    return [[abs(row - r) + abs(column - c) for r, c in places] for row, column in places]


@cache
def neighbours(width: int, height: int) -> list[list[int]]:
    """The cells next to each cell."""
    return [
        [cell for cell, steps in enumerate(row) if steps == 1] for row in distances(width, height)
    ]


def moves_along(board: Board, path: Iterable[int]) -> list[Move]:
    """One single-tile move for each step of `path`."""
    directions = {1: "L", -1: "R", board.width: "U", -board.width: "D"}
    moves, blank = [], board.tiles.index(0)
    for cell in path:
        moves.append(Move(directions[cell - blank]))
        blank = cell
    return moves


def follow(board: Board, path: Iterable[int]) -> Board:
    return board.apply(moves_along(board, path))


def check_solvable(board: Board) -> None:
    if not board.is_solvable:
        raise Unsolvable(
            "This board cannot be solved: no moves lead to the goal. "
            "Swapping any two numbered tiles would make it solvable."
        )
