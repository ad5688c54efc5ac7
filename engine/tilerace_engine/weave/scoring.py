"""The score of a grid, and the mark of each tile and run on it."""

import re
from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

from tilerace_engine.weave.grid import CELLS, EMPTY, SIDE, Grid


class Mark(StrEnum):
    """How a tile or a run stands. A tile takes the first of these that applies."""

    INVALID = "invalid"
    """In a run that is not a word."""
    SCORING = "scoring"
    """In the best group."""
    VALID = "valid"
    """In a word outside the best group."""
    LOOSE = "loose"
    """In no run."""


class Run(NamedTuple):
    """Two or more adjacent letters, across or down, taken whole."""

    text: str
    cells: tuple[int, ...]
    mark: Mark


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a grid is worth."""

    score: int
    marks: dict[int, Mark]
    """The mark of each filled cell."""
    complete: bool
    """There are tiles on the grid and all are scoring. A grid knows nothing of the rack."""
    words: tuple[Run, ...]
    """Every run, valid or not: across in reading order, then down column by column."""


# The rows and then the columns are joined into one text, so that one scan finds every run.
_LINES = itemgetter(
    *(slice(start, start + SIDE) for start in range(0, CELLS, SIDE)),
    *(slice(start, CELLS, SIDE) for start in range(SIDE)),
)
_RUN = re.compile(r"[a-z][a-z]+")
_LETTER = re.compile(r"[a-z]")
# For each span of that text: its cells, and the same as a set of bits.
_SPANS = {
    (number * (SIDE + 1) + start, number * (SIDE + 1) + end): (
        line[start:end],
        sum(1 << cell for cell in line[start:end]),
    )
    for number, line in enumerate(_LINES(tuple(range(CELLS))))
    for start in range(SIDE)
    for end in range(start + 2, SIDE + 1)
}
# Looking a member up on its enum is slow enough to show in the time of a move.
_INVALID, _SCORING, _VALID, _LOOSE = Mark


def evaluate(grid: Grid, words: Container[str]) -> Verdict:
    """Score `grid`, where a run is valid if its lower-case text is in `words`."""
    runs = []
    in_invalid = in_any = 0
    for match in _RUN.finditer(EMPTY.join(_LINES(grid.cells))):
        text = match[0]
        cells, bits = _SPANS[match.span()]
        is_valid = text in words
        runs.append((text, cells, bits, is_valid))
        in_any |= bits
        if not is_valid:
            in_invalid |= bits
    score, in_best = _best_group([bits for _, _, bits, _ in runs if not bits & in_invalid])

    judged = []
    marks = {}
    for text, cells, bits, is_valid in runs:
        is_scoring = bits & in_best and not bits & in_invalid
        judged.append(
            Run(text, cells, _SCORING if is_scoring else _VALID if is_valid else _INVALID)
        )
        for cell in cells:
            marks[cell] = _SCORING
    filled = CELLS - grid.cells.count(EMPTY)
    if in_any != in_best:
        for cell in marks:
            if not in_best >> cell & 1:
                marks[cell] = _INVALID if in_invalid >> cell & 1 else _VALID
    if len(marks) < filled:
        for match in _LETTER.finditer(grid.cells):
            marks.setdefault(match.start(), _LOOSE)
    return Verdict(score, marks, 0 < filled == in_best.bit_count(), tuple(judged))


def _best_group(usable: list[int]) -> tuple[int, int]:
    """The score and cells of the best group. Of equal groups, the one with the first run."""
    best_score = best_cells = 0
    while usable:
        cells, score, count = usable[0], 0, 0
        while len(usable) != count:
            count, apart = len(usable), []
            for run in usable:
                if run & cells:
                    cells |= run
                    score += run.bit_count()
                else:
                    apart.append(run)
            usable = apart
        if score > best_score:
            best_score, best_cells = score, cells
    return best_score, best_cells
