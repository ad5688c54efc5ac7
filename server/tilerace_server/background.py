"""Tasks that nobody waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from tilerace_server.store.database import Unavailable

log = logging.getLogger(__name__)


class Background:
    """Keeps its tasks alive, and logs their failures. An outage is logged once, by the lease."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        problem = None if task.cancelled() else task.exception()
        if problem is not None and not isinstance(problem, Unavailable):
            log.error("a background task failed", exc_info=problem)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
