import pytest

from tilerace_engine import slide
from tilerace_engine.errors import IllegalMove, InvalidInput
from tilerace_engine.slide import Board, Move


@pytest.mark.parametrize(
    ("move", "after"),
    [
        ("L", "1 2 3 4/5 6 0 7/8 9 10 11"),
        ("L2", "1 2 3 4/5 6 7 0/8 9 10 11"),
        ("R", "1 2 3 4/0 5 6 7/8 9 10 11"),
        ("U", "1 2 3 4/5 9 6 7/8 0 10 11"),
        ("D", "1 0 3 4/5 2 6 7/8 9 10 11"),
    ],
)
def test_a_move_names_the_way_that_the_tiles_go(move, after):
    assert str(Board.parse("1 2 3 4/5 0 6 7/8 9 10 11").apply(move)) == after


@pytest.mark.parametrize("moves", ["R2D2L2U2", "r2 d2 l2 u2", " R 2, D2;\nLL U1u "])
def test_moves_read_the_same_however_they_are_typed(moves):
    assert Board.parse("4 1 2/7 5 3/8 6 0").apply(moves).is_solved
    assert slide.format_moves(slide.parse_moves(moves)) == "R2D2L2U2"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("L", "L is not possible: no tile can go left"),
        ("U", "no tile can go up"),
        ("R3", "only 2 tiles can go right"),
        ("D2", "only 1 tile can go down"),
        ("R2R", "no tile can go right"),
        ("DL", "no tile can go left"),
        ("R12", "only 2 tiles"),
    ],
)
def test_nothing_is_pushed_past_an_edge(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        Board.goal(3, 2).apply(moves)


@pytest.mark.parametrize("move", [Move("R", 0), Move("R", -1), Move("X")])
def test_a_move_made_up_in_code_is_checked_too(move):
    with pytest.raises(InvalidInput):
        Board.goal(3, 3).apply([move])


@pytest.mark.parametrize(("text", "canonical"), [("L", "L"), ("L1", "L"), (" u 2\n", "U2")])
def test_one_move_is_written_in_one_way(text, canonical):
    assert str(Move.parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "found 0"),
        ("LU", "found 2"),
        ("X", "'X' is not a move"),
        ("2L", "'2' is not a move"),
        ("L-1", "'-' is not a move"),
        ("L0", "count after L"),
        ("L" + "9" * 5000, "count after L"),
        ("L" * 200_000, "at most 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_but_one_move_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        Move.parse(text)
