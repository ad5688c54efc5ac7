"""Slow work, as it runs in a thinker's process. `common` is that part of a `WordPack`."""

import multiprocessing
import os
import signal
import threading
import time
from functools import lru_cache
from random import Random, SystemRandom

from tilerace_engine import weave
from tilerace_engine.games import GAMES
from tilerace_engine.games.game import NO_WORDS, Puzzle
from tilerace_engine.games.weave import deal_rack
from tilerace_engine.weave import WordList
from tilerace_protocol.replays import SolverLine, Step
from tilerace_protocol.rooms import Setup
from tilerace_server.word_packs import WordPack, shipped_with, unpack


def begin(niceness: int) -> None:
    """Yields the processor to the node, and ends with it, however it ends."""
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@lru_cache(maxsize=2)
def _words(common: bytes) -> WordList:
    """Generators and solvers use only common words, so the rest is not sent."""
    words = unpack(common) if common else None
    return WordList(words, words) if words else NO_WORDS


def pack_words(edits: dict[str, bool]) -> WordPack:
    return WordPack.of(shipped_with(edits))


def deal(setup: Setup, common: bytes) -> Puzzle:
    return GAMES[setup.game].deal(setup, _words(common), SystemRandom())


def deal_daily(tiles: int, common: bytes) -> Puzzle:
    return deal_rack(tiles, _words(common), SystemRandom())


def plan_bot(setup: Setup, puzzle: Puzzle, board: bytes, level: int, common: bytes) -> list[Step]:
    return GAMES[setup.game].bot_steps(setup, puzzle, board, level, _words(common), Random())


def solver_line(setup: Setup, puzzle: Puzzle) -> SolverLine | None:
    return GAMES[setup.game].solver_line(setup, puzzle)


def search_par(letters: str, common: bytes, seconds: float) -> bytes:
    stop_at = time.process_time() + seconds
    found = weave.solve(
        letters, _words(common).common, lambda: time.process_time() > stop_at, Random()
    )
    return found.board
