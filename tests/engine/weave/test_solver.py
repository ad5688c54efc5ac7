from itertools import count
from random import Random
from statistics import mean

import pytest

from tilerace_engine import weave
from tilerace_engine.errors import InvalidInput

WORDS = weave.WordList.shipped()


def solved(letters, words, steps):
    """Solve within a number of steps, and check the solution's claims against the scorer."""
    asked = count()
    solution = weave.solve(letters, words, lambda: next(asked) >= steps, Random(1))
    verdict = weave.evaluate(weave.Grid.from_tiles(letters, solution.board), words)
    assert len(set(solution.board)) == len(letters)
    assert solution.score == verdict.score
    assert verdict.complete or not verdict.marks
    assert solution.complete == (len(verdict.marks) == len(letters))
    assert next(asked) <= steps + 3, "it went on after its time was up"
    return solution


@pytest.mark.parametrize(("tiles", "good_score"), [(8, 11), (15, 24), (30, 52)])
def test_generated_racks_are_completed_with_a_high_score(tiles, good_score):
    rng = Random(tiles)
    racks = [weave.generate(tiles, WORDS.common, rng).letters for _ in range(5)]
    solutions = [solved(letters, WORDS.common, 500) for letters in racks]
    assert all(solution.complete for solution in solutions)
    assert mean(solution.score for solution in solutions) >= good_score


def test_the_full_list_works_too():
    assert solved("quizzicaljukeboxes", WORDS.accepted, 300).complete


def test_a_complete_board_beats_a_higher_score():
    # A block of the six a's scores 12, but only the long word uses every tile.
    solution = solved("aaaaaabc", frozenset({"aa", "aaa", "baaaaaac", "x", "not playable"}), 500)
    assert (solution.complete, solution.score) == (True, 8)


def test_a_rack_that_cannot_be_completed_gets_the_best_part():
    solution = solved("catqqqqq", frozenset({"cat", "at"}), 10**9)
    assert (solution.complete, solution.score) == (False, 3)


@pytest.mark.parametrize(("letters", "steps"), [("qqqqqqqq", 10**9), ("teacakes", 0)])
def test_without_a_word_or_without_time_the_tiles_stay_in_the_rack(letters, steps):
    assert solved(letters, WORDS.common, steps) == weave.Solution(weave.full_rack(8), 0, False)


def test_only_a_rack_is_solved():
    with pytest.raises(InvalidInput, match="not 3"):
        weave.solve("cat", WORDS.common, lambda: False, Random(1))
