from random import Random

import pytest

from tilerace_engine import slide
from tilerace_engine.errors import Unsolvable
from tilerace_engine.slide import Board


@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)])
def test_small_boards_are_solved_in_the_fewest_moves(width, height, depths):
    fewest = depths(width, height)
    boards = list(fewest)
    for tiles in [boards[0], *boards[-2:], *Random(1).choices(boards, k=25)]:
        board = Board(width, height, tiles)
        solution = slide.solve(board)
        assert board.apply(str(solution)).is_solved
        assert (solution.length, solution.optimal) == (fewest[tiles], True)


@pytest.mark.parametrize(
    ("width", "height", "most_moves"), [(4, 4, 70), (2, 10, 230), (9, 3, 270), (10, 10, 1600)]
)
def test_large_boards_get_a_good_solution_that_is_not_called_optimal(width, height, most_moves):
    board = slide.shuffle(width, height, Random(3))
    solution = slide.solve(board)
    assert board.apply(solution.moves).is_solved
    assert solution.length <= most_moves
    assert not solution.optimal


@pytest.mark.parametrize("side", [4, 10])
def test_a_light_scramble_of_any_size_is_undone_optimally(side):
    solution = slide.solve(Board.goal(side, side).apply(f"R{side - 1}D{side - 1}L2U"))
    assert (str(solution), solution.optimal) == (f"DR2U{side - 1}L{side - 1}", True)


def test_a_solved_board_needs_no_moves():
    assert slide.solve(Board.goal(7, 5)) == slide.Solution((), optimal=True)


def test_an_unsolvable_board_is_refused():
    with pytest.raises(Unsolvable, match="cannot be solved"):
        slide.solve(Board.parse("1 2 3/8 0 4/7 6 5"))
