"""A process for work that must not run on the event loop."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from tilerace_server import thoughts
from tilerace_server.store.database import Unavailable

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Thinker:
    """Runs one of `thoughts` at a time. The process starts on first use, and again if it dies."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self.waiting = 0

    async def think(self, thought: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), thoughts.begin, (self._niceness,)
        )
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, thought, *arguments)
        except BrokenProcessPool as problem:
            if self._pool is pool:
                self._pool = None
            raise Unavailable("a thinker's process died") from problem
        finally:
            self.waiting -= 1


def stop_thinkers() -> None:
    """Without waiting for a long search to end."""
    for process in multiprocessing.active_children():
        process.kill()
