import json
from pathlib import Path

import pytest

from tilerace_engine import weave
from tilerace_engine.errors import InvalidInput
from tilerace_engine.weave import Grid, Mark, Run

# Boards with the score and marks that Word Weave, by Skylar Beaty, gives them.
SCORED_BOARDS = Path(__file__).with_name("scored-boards.jsonl")
MARKS = {"S": Mark.SCORING, "V": Mark.VALID, "X": Mark.INVALID, "o": Mark.LOOSE}


def drawn(*rows):
    return Grid("".join(row.ljust(10, ".") for row in rows).ljust(100, "."))


def marks(*rows):
    cells = "".join(row.ljust(10, ".") for row in rows)
    return {cell: MARKS[mark] for cell, mark in enumerate(cells) if mark != "."}


def test_scores_and_marks_match_the_original_game():
    boards = [json.loads(line) for line in SCORED_BOARDS.read_text().splitlines()]
    assert len(boards) == 200
    for board in boards:
        verdict = weave.evaluate(Grid.parse("\n".join(board["rows"])), set(board["words"]))
        assert (verdict.score, verdict.marks) == (board["score"], marks(*board["marks"]))
        assert verdict.complete == (set(verdict.marks.values()) == {Mark.SCORING})
        assert verdict.score == sum(len(run.text) for run in verdict.words if run.mark == "scoring")


def test_a_crossing_tile_and_a_repeated_word_count_twice():
    verdict = weave.evaluate(drawn("cat", "a", "t"), {"cat"})
    assert (verdict.score, verdict.complete) == (6, True)


def test_a_word_that_touches_an_invalid_run_does_not_score():
    verdict = weave.evaluate(drawn("cat", "o.x", "w"), {"cat", "cow"})
    assert verdict.marks == marks("SVX", "S.X", "S")
    assert verdict.words == (
        Run("cat", (0, 1, 2), Mark.VALID),
        Run("cow", (0, 10, 20), Mark.SCORING),
        Run("tx", (2, 12), Mark.INVALID),
    )
    assert (verdict.score, verdict.complete) == (3, False)


def test_of_equal_groups_a_run_across_beats_an_earlier_run_down():
    verdict = weave.evaluate(drawn("a", "t.at", "", "..at"), {"at"})
    assert verdict.marks == marks("V", "V.SS", "", "..VV")


def test_nothing_wraps_at_an_edge():
    grid = drawn(".t.......a", "t", *[""] * 7, "a")
    assert set(weave.evaluate(grid, {"at"}).marks.values()) == {Mark.LOOSE}


@pytest.mark.parametrize("grid", [drawn(), drawn("a"), drawn("at.x")])
def test_an_empty_grid_or_a_loose_tile_is_not_complete(grid):
    assert not weave.evaluate(grid, {"a", "at"}).complete


def test_a_grid_reads_the_same_however_it_is_typed():
    grid = drawn("cat", "o", "w")
    assert Grid.parse(str(grid)) == grid
    assert Grid.parse("\n  " + str(grid).upper().replace("\n", " \r\n  ") + "\r\n\r\n") == grid
    assert Grid.parse(" ".join(str(grid).replace("\n", "/"))) == grid


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["." * 10] * 9, "10 rows, not 9"),
        (["." * 10] * 9 + ["cat"], "Row 10 needs 10 cells, not 3"),
        (["." * 10] * 9 + ["c4t......."], "Row 10 has '4'"),
        (["." * 5000], "at most 4,096"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(rows, cause):
    with pytest.raises(InvalidInput, match=cause):
        Grid.parse("\n".join(rows))


def test_tiles_in_the_rack_are_not_on_the_grid():
    assert Grid.from_tiles("txa", [1, 100, 0]) == drawn("at")
