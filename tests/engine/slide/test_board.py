from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilerace_engine import slide
from tilerace_engine.errors import InvalidInput, RuleError
from tilerace_engine.slide import Board

SIZES = [(width, height) for width in range(2, 11) for height in range(2, 11)]


@pytest.mark.parametrize(
    "text",
    [
        "4 1 2/7 5 3/8 6 0",
        "4 1 2\n7 5 3\n8 6 0\n",
        "\r\n4\t1\t2\r\n\r\n7\t5\t3\r\n8\t6\t_\r\n",
        "  4, 1, 2 / 7,5,3 /8 ,6,  __ /",
        "4 1 2 7 5 3 8 6 0",
        "4,1,2,7,5,3,8,6,_\n",
        "\n4 1 2; 7 5 3; 8 6 0",
        '"4","1","2"\n"7","5","3"\n"8","6","0"',
        "4;1;2\n7;5;3\n8;6;0",
        "|4|1|2|\n|7|5|3|\n|8|6|_|",
        "[[4, 1, 2], [7, 5, 3], [8, 6, 0]]",
        "04\u00a001 02/07 05 03/08 06 00",
        "4\n1\n2\n7\n5\n3\n8\n6\n0",
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert Board.parse(text) == Board(3, 3, [4, 1, 2, 7, 5, 3, 8, 6, 0])


def test_rows_on_one_line_give_a_board_its_shape():
    assert Board.parse("\n1 2 3; 4 5 0") == Board.goal(3, 2)
    assert Board.parse("1 2|3 4|5 0") == Board.goal(2, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("1 2 3/4 5 5/7 8 0", "5 is repeated, and 6 is missing"),
        ("1 2 3/4 5 6/7 8 9", r"9 is not on a 3×3 board, and 0 \(the blank\) is missing"),
        ("1 2/0 _", r"0 \(the blank\) is repeated, and 3 is missing"),
        ("1 2/3 999", "999 is not on a 2×2 board"),
        ("1 2 3/4 5/6 7 0", "row 1 has 3 and row 2 has 2"),
        ("1 2 3 4 5 0", "6 numbers do not make a square"),
        ("1 2/x 0", "'x' is not a tile"),
        ("1 2/-3 0", "'-3' is not a tile"),
        ("0", "not 1×1"),
        ("/".join(["1 2"] * 11), "not 2×11"),
        ("1 " * 5000, "at most 4,096"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_board_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        Board.parse(text)


def test_the_constructor_counts_the_tiles():
    with pytest.raises(InvalidInput, match="4 cells, not 3"):
        Board(2, 2, [1, 2, 0])


@given(st.text("0123 /,;|_[]\nx²٣"))
@settings(derandomize=True, max_examples=200, deadline=None)
def test_any_text_is_a_board_or_a_refusal(text):
    try:
        board = Board.parse(text)
    except RuleError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert Board.parse(str(board)) == board


@pytest.mark.parametrize(
    ("width", "height", "solvable", "farthest"),
    [(2, 2, 12, 6), (2, 3, 360, 21), (3, 2, 360, 21), (2, 4, 20_160, 36), (3, 3, 181_440, 31)],
)
def test_solvability_agrees_with_breadth_first_search(width, height, solvable, farthest, depths):
    reached = depths(width, height)
    assert (len(reached), max(reached.values())) == (solvable, farthest)
    boards = permutations(range(width * height))
    assert {tiles for tiles in boards if Board(width, height, tiles).is_solvable} == set(reached)


def test_boards_that_tutorials_get_wrong():
    assert not Board.parse("1 2 3/8 0 4/7 6 5").is_solvable
    assert not Board.parse("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").is_solvable
    assert Board.goal(4, 4).is_solvable


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_shuffles_are_solvable_and_unsolved(width, height, has_even_parity):
    rng = Random(1)
    for _ in range(10_000 if width * height <= 6 else 100):
        board = slide.shuffle(width, height, rng)
        assert has_even_parity(board)
        assert board.is_solvable
        assert not board.is_solved
    assert Board.parse(str(board)) == board


# The limits are the 99.9th percentiles of chi-squared.
@pytest.mark.parametrize(("width", "height", "limit"), [(2, 2, 29.6), (2, 3, 446), (3, 2, 446)])
def test_the_shuffle_is_uniform(width, height, limit, depths):
    unsolved = {bytes(tiles) for tiles, depth in depths(width, height).items() if depth}
    rng, each = Random(2), 20_000 // len(unsolved)
    drawn = Counter(slide.shuffle(width, height, rng).tiles for _ in range(each * len(unsolved)))
    assert set(drawn) == unsolved
    assert sum((count - each) ** 2 / each for count in drawn.values()) < limit
