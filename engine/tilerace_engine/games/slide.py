"""Slide as a race: the first to the goal wins, and everybody sees every board."""

import math
from itertools import accumulate
from random import Random

from tilerace_engine import slide
from tilerace_engine.errors import InvalidInput, Unsolvable
from tilerace_engine.games.game import Game, Progress, Puzzle
from tilerace_engine.weave import WordList
from tilerace_protocol.events import Moved
from tilerace_protocol.replays import Replay, SolverLine, Step
from tilerace_protocol.requests import Move, Options
from tilerace_protocol.rooms import Result, Setup

DEFAULT_SIDE = 4
_GOALS = [bytes([*range(1, cells), 0]) for cells in range(101)]


class SlideGame(Game):
    name = "slide"
    max_steps = 10_000
    deals_at_once = True
    has_solver = True

    def configure(self, options: Options) -> tuple[Setup, Puzzle | None]:
        if options.tiles is not None or options.letters is not None:
            raise InvalidInput("Slide takes width, height or scramble, not tiles or letters.")
        if options.scramble is None:
            sides = [side for side in (options.width, options.height) if side is not None]
            width, height = (sides[0], sides[-1]) if sides else (DEFAULT_SIDE, DEFAULT_SIDE)
            slide.check_size(width, height)
            chosen = None
        else:
            board = _playable_scramble(options.scramble, options.width, options.height)
            width, height, chosen = board.width, board.height, Puzzle(board.tiles)
        setup = Setup(
            game=self.name,
            width=width,
            height=height,
            custom=chosen is not None,
            countdown_ms=options.countdown_ms,
            limit_ms=options.limit_ms or _limit_ms(width * height),
        )
        return setup, chosen

    def deal(self, setup: Setup, words: WordList, rng: Random) -> Puzzle:
        return Puzzle(slide.shuffle(setup.width, setup.height, rng).tiles)

    def play(
        self,
        setup: Setup,
        puzzle: Puzzle,
        progress: Progress,
        seat: int,
        move: Move,
        words: WordList,
    ) -> tuple[Progress, Moved, bool]:
        if move.place is not None or move.reset is (move.slide is not None):
            raise InvalidInput('A Slide move is either slide (such as "L2") or reset: true.')
        if move.slide is None:
            board, moves = puzzle.board, progress.moves
            moved = Moved(seat=seat, n=move.n, reset=True)
        else:
            push = slide.Move.parse(move.slide)
            board = slide.push(progress.board, setup.width, push)
            moves = progress.moves + push.tiles
            moved = Moved(seat=seat, n=move.n, slide=str(push))
        after = Progress(move.n, board, progress.steps + 1, moves)
        return after, moved, board == _GOALS[len(board)]

    def bot_steps(
        self, setup: Setup, puzzle: Puzzle, board: bytes, level: int, words: WordList, rng: Random
    ) -> list[Step]:
        plan = slide.bot_moves(slide.Board(setup.width, setup.height, board), level, rng)
        times = accumulate(pause for pause, _ in plan)
        return [Step(ms=ms, slide=str(move)) for ms, (_, move) in zip(times, plan, strict=True)]

    def describe_result(
        self, result: Result, puzzle: Puzzle, progress: Progress, words: WordList
    ) -> None:
        if result.ms is not None:
            result.tps = round(result.moves * 1000 / max(result.ms, 1), 3)

    def describe_replay(self, replay: Replay) -> None:
        replay.scramble = str(slide.Board(replay.width, replay.height, replay.board))
        for run in replay.runs:
            moves: list[slide.Move] = []
            for step in run.steps:
                if step.slide is None:
                    moves.clear()
                else:
                    moves.append(slide.Move.parse(step.slide))
            run.notation = slide.format_moves(moves)

    def solver_line(self, setup: Setup, puzzle: Puzzle) -> SolverLine:
        solution = slide.solve(slide.Board(setup.width, setup.height, puzzle.board))
        return SolverLine(notation=str(solution), moves=solution.length, optimal=solution.optimal)


def _playable_scramble(text: str, width: int | None, height: int | None) -> slide.Board:
    board = slide.Board.parse(text)
    if width not in (None, board.width) or height not in (None, board.height):
        raise InvalidInput(
            f"The scramble is {board.width}×{board.height}, not the width and height given."
        )
    if not board.is_solvable:
        raise Unsolvable("That scramble cannot be solved. Swapping any two tiles would fix it.")
    if board.is_solved:
        raise InvalidInput("That scramble is already solved.")
    return board


def _limit_ms(cells: int) -> int:
    """Solutions grow as cells^1.5. This gives 3 minutes for 3×3, 5 for 4×4, and an hour at most."""
    return 60_000 * min(60, math.ceil(math.pow(cells, 1.5) / 13))
