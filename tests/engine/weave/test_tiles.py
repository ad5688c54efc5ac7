import pytest

from tilerace_engine import weave
from tilerace_engine.errors import IllegalMove, InvalidInput


def test_tiles_move_all_at_once():
    board = weave.place(weave.full_rack(3), [(0, 0), (1, 99)])
    assert list(board) == [0, 99, 102]
    assert list(weave.place(board, [(0, 99), (1, 102), (2, 0)])) == [99, 102, 0]
    assert weave.place(board, [(0, 0)]) == board


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([(8, 0)], "no tile 8"),
        ([(-1, 0)], "no tile -1"),
        ([(0, 108)], "no space 108"),
        ([(0, -1)], "no space -1"),
        ([(0, 2**64)], "no space 1844"),
        ([(0, 1), (0, 2)], "Tile 0 is named twice"),
        ([(0, 5), (3, 5)], "Tiles 0 and 3 would share space 5"),
        ([(0, 5), (1, 107)], "Tiles 1 and 7 would share space 107"),
    ],
)
def test_an_impossible_placing_is_refused_with_its_cause(pairs, cause):
    with pytest.raises(IllegalMove, match=cause):
        weave.place(weave.full_rack(8), pairs)


@pytest.mark.parametrize("text", ["teacakes", " TEA Cakes\r\n", "t,e,a, c;a-k\te/s", "téacakes"])
def test_letters_read_the_same_however_they_are_typed(text):
    assert weave.parse_letters(text) == "teacakes"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("teacake", "8 to 30 tiles, not 7"),
        ("a" * 31, "not 31"),
        ("teacakes?", r"'\?' is not a tile"),
        ("teacakesж", "'ж' is not a tile"),
        ("a" * 5000, "far longer"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_letters_are_refused_with_their_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        weave.parse_letters(text)
