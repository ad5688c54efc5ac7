"""Solutions for Slide: the shortest on small boards, and a good one on any."""

from dataclasses import dataclass

from tilerace_engine.slide.beam import finish
from tilerace_engine.slide.board import Board
from tilerace_engine.slide.moves import Move, format_moves, merge_moves
from tilerace_engine.slide.paths import Path, check_solvable, follow, moves_along
from tilerace_engine.slide.stages import Stage, fetch, lines, split

_ENDGAME_CELLS = 20
_BREADTHS = (200, 4000)


@dataclass(frozen=True, slots=True)
class Solution:
    """Moves that lead to the goal. `str()` gives their notation."""

    moves: tuple[Move, ...]
    optimal: bool
    """True only when it is proven that no solution is shorter."""

    @property
    def length(self) -> int:
        """The number of single-tile moves: `L2` counts as two."""
        return sum(move.tiles for move in self.moves)

    def __str__(self) -> str:
        return format_moves(self.moves)


def solve(board: Board) -> Solution:
    """Solve `board`, always in the same way. Up to nine cells the solution is optimal.

    Raises Unsolvable. Large boards take seconds, so keep this off an event loop.
    """
    check_solvable(board)
    remaining = list(lines(board.width, board.height))
    path: Path = []
    position = board
    while len(board.tiles) - len(remaining[0].finished) > _ENDGAME_CELLS:
        steps = _by_stages(position, [remaining.pop(0)])
        path += steps
        position = follow(position, steps)
    ending = _by_stages(position, remaining)
    optimal = False
    for breadth in _BREADTHS:
        shorter, exhaustive = finish(position, remaining[0].finished, len(ending), breadth)
        ending = ending if shorter is None else shorter
        if exhaustive:
            optimal = not remaining[0].finished
            break
    return Solution(tuple(merge_moves(moves_along(board, path + ending))), optimal)


def _by_stages(board: Board, remaining: list[Stage]) -> Path:
    path = []
    for line in remaining:
        for stage in split(line, 1):
            steps = fetch(board, stage)
            path += steps
            board = follow(board, steps)
    return path
