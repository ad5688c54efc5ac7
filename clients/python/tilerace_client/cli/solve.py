"""`tilerace solve`: both solvers, with no server."""

import re
from random import Random
from time import monotonic

import click

from tilerace_client.wording import counted, plain
from tilerace_engine import slide, weave
from tilerace_engine.errors import RuleError
from tilerace_engine.weave.grid import CELLS

MAX_INPUT = 10_000


@click.command()
@click.argument("puzzle", nargs=-1)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 600, min_open=True),
    default=3,
    help="How long to search a rack (3).",
)
def solve(puzzle: tuple[str, ...], seconds: float) -> None:
    """Solve a Slide board or a Weave rack.

    \b
    tilerace solve "4 1 2/7 5 3/8 6 0"
    tilerace solve tileracewords

    With no PUZZLE it reads standard input. The solution alone goes to standard output.
    """
    text = " ".join(puzzle)
    if text in ("", "-"):
        with click.open_file("-", encoding="utf-8-sig", errors="replace") as stream:
            if not text and stream.isatty():
                raise click.UsageError('Give a board such as "4 1 2/7 5 3/8 6 0", or letters.')
            text = stream.read(MAX_INPUT)
    is_rack = len(re.findall(r"[^\W\d_]", text)) > len(re.findall(r"\d", text))
    try:
        solution, summary = _solve_rack(text, seconds) if is_rack else _solve_board(text)
    except RuleError as problem:
        raise click.ClickException(plain(str(problem))) from None
    click.echo(solution)
    click.echo(summary, err=True)


def _solve_board(text: str) -> tuple[str, str]:
    solution = slide.solve(slide.Board.parse(text))
    return str(solution), counted(solution.length, "move") + (", optimal" * solution.optimal)


def _solve_rack(text: str, seconds: float) -> tuple[str, str]:
    letters, words = weave.parse_letters(text), weave.WordList.shipped()
    deadline = monotonic() + seconds
    found = weave.solve(letters, words.common, lambda: monotonic() > deadline, Random())
    if not found.score:
        raise click.ClickException("No common word can be made from those letters.")
    unused = "".join(letters[tile] for tile, space in enumerate(found.board) if space >= CELLS)
    rest = f"without {unused.upper()}" if unused else "complete"
    return str(weave.Grid.from_tiles(letters, found.board)), f"Score {found.score}, {rest}"
