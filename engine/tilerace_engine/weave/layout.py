"""Grids on which every tile is scoring: the only kind that the searches build."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from tilerace_engine.weave.grid import CELLS, EMPTY, Grid
from tilerace_engine.weave.scoring import Mark, Run, evaluate


class Layout(NamedTuple):
    """Layouts compare by the tiles that they use, and then by score."""

    tiles: int = 0
    score: int = 0
    cells: str = EMPTY * CELLS


def word_by_word(group: Iterable[Run], rng: Random) -> Iterator[tuple[int, ...]]:
    """The cells of a group's runs, in a random order in which each meets an earlier one."""
    runs = [run.cells for run in group]
    reached: set[int] = set()
    reachable = runs
    while reachable:
        run = rng.choice(reachable)
        yield run
        runs.remove(run)
        reached.update(run)
        reachable = [other for other in runs if not reached.isdisjoint(other)]


def part_of(cells: str, most_tiles: int, words: frozenset[str], rng: Random) -> Layout:
    """A random layout of up to `most_tiles` of a grid's tiles, each in the cell where it lies."""
    kept = [EMPTY] * CELLS
    part = Layout()
    valid = [run for run in evaluate(Grid(cells), words).words if run.mark != Mark.INVALID]
    for run in word_by_word(valid, rng):
        for cell in run:
            kept[cell] = cells[cell]
        grid = Grid("".join(kept))
        verdict = evaluate(grid, words)
        if len(verdict.marks) > most_tiles:
            break
        if verdict.complete:
            part = Layout(len(verdict.marks), verdict.score, grid.cells)
    return part
