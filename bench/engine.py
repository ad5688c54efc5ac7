"""Measure the engine by CPU time: `python -m bench.engine [PART ...]`.

Puzzles are seeded, unless tab-separated files supply them. Every result is checked by the rules.
"""

import argparse
import csv
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time
from typing import TypeVar

from tilerace_engine import slide, weave

Puzzle = TypeVar("Puzzle")
Result = TypeVar("Result")

WORDS = weave.WordList.shipped()


def timed(
    job: Callable[[Puzzle], Result], puzzles: Iterable[Puzzle]
) -> tuple[list[Result], list[float]]:
    """Each puzzle's result, and the seconds that it took."""
    results, seconds = [], []
    for puzzle in puzzles:
        start = process_time()
        results.append(job(puzzle))
        seconds.append(process_time() - start)
    return results, seconds


def spread(seconds: list[float]) -> str:
    unit, scale = ("µs", 1e6) if median(seconds) < 1e-3 else ("ms", 1e3)
    return f"median {median(seconds) * scale:,.1f} {unit}, most {max(seconds) * scale:,.1f} {unit}"


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def measure_racks(_: argparse.Namespace) -> None:
    rng = Random(1)
    deals, seconds = timed(lambda tiles: weave.generate(tiles, WORDS.common, rng), [30] * 1000)
    print(f"Generate a 30-tile rack: {spread(seconds)}")
    grids = [weave.Grid.from_tiles(deal.letters, deal.solution) for deal in deals]
    verdicts, seconds = timed(lambda grid: weave.evaluate(grid, WORDS.accepted), grids)
    assert all(verdict.complete for verdict in verdicts)
    print(f"Score a complete 30-tile board: {spread(seconds)}")
    jumbles = [weave.Grid.from_tiles(deal.letters, rng.sample(range(100), 30)) for deal in deals]
    seconds = timed(lambda grid: weave.evaluate(grid, WORDS.accepted), jumbles)[1]
    print(f"Score 30 scattered tiles: {spread(seconds)}")


def measure_shuffles(_: argparse.Namespace) -> None:
    rng = Random(1)
    sizes = list(product(range(2, 11), repeat=2))
    start = process_time()
    for (width, height), _count in product(sizes, range(10_000)):
        board = slide.shuffle(width, height, rng)
        assert board.is_solvable and not board.is_solved
    print(f"Shuffle and check 10,000 boards of {len(sizes)} sizes: {process_time() - start:.0f} s")


def solve_slides(label: str, boards: list[slide.Board]) -> int:
    solutions, seconds = timed(slide.solve, boards)
    assert all(b.apply(s.moves).is_solved for b, s in zip(boards, solutions, strict=True))
    total = sum(solution.length for solution in solutions)
    proven = sum(solution.optimal for solution in solutions)
    print(
        f"Solve {len(boards)} {label}: mean {total / len(boards):,.1f} moves, "
        f"{proven} proven optimal; {spread(seconds)}"
    )
    return total


def measure_slide(args: argparse.Namespace) -> None:
    rng = Random(1)
    for side, count in (3, 100), (4, 10), (5, 5), (7, 5), (10, 5):
        boards = [slide.shuffle(side, side, rng) for _ in range(count)]
        solve_slides(f"boards of {side}×{side}", boards)
    if args.scrambles:
        rows = read_table(args.scrambles)
        total = solve_slides("given scrambles", [slide.Board.parse(r["scramble"]) for r in rows])
        optimal = sum(int(row["optimal"]) for row in rows)
        print(f"  {total:,} moves against the optimal {optimal:,}: {total / optimal:.3f}×")


def measure_weave(args: argparse.Namespace) -> None:
    rng = Random(1)
    if args.racks:
        racks = [weave.parse_letters(row["letters"]) for row in read_table(args.racks)]
    else:
        racks = [weave.generate(30, WORDS.common, rng).letters for _ in range(20)]

    def solve(letters: str) -> weave.Solution:
        deadline = process_time() + args.seconds
        return weave.solve(letters, WORDS.common, lambda: process_time() > deadline, rng)

    solutions, seconds = timed(solve, racks)
    for letters, solution in zip(racks, solutions, strict=True):
        verdict = weave.evaluate(weave.Grid.from_tiles(letters, solution.board), WORDS.common)
        assert verdict.score == solution.score
        assert solution.complete == (verdict.complete and len(verdict.marks) == len(letters))
    print(
        f"Solve {len(racks)} racks in common words: "
        f"mean score {mean(solution.score for solution in solutions):.1f}, "
        f"{sum(solution.complete for solution in solutions)} complete; {spread(seconds)}"
    )


PARTS = {
    "racks": measure_racks,
    "shuffles": measure_shuffles,
    "slide": measure_slide,
    "weave": measure_weave,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--scrambles", type=Path, help="a table with `scramble` and `optimal`")
    parser.add_argument("--racks", type=Path, help="a table with `letters`")
    parser.add_argument("--seconds", type=float, default=2.9, help="to search each rack")
    args = parser.parse_args()
    if unknown := set(args.parts).difference(PARTS):
        parser.error(f"there is no part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    for part in args.parts or PARTS:
        PARTS[part](args)


if __name__ == "__main__":
    main()
