"""Group commit. A lane has one script call in flight, for all of its tables that have work."""

import asyncio
import logging
from itertools import islice
from time import monotonic
from typing import Any

from tilerace_server import metrics
from tilerace_server.store import tables as stored
from tilerace_server.store.database import Database, Unavailable
from tilerace_server.tables.table import Table

# Keeps one call, and the sending after it, to a few milliseconds.
TABLES_PER_CALL = 128
RETRY_S = 0.25

QUIET_MOVES_PER_S = 500
BUSY_MOVES_PER_S = 6000
LONGEST_BEAT_S = 0.06
# Tables that are within this share of a beat of their time go in the same call.
_EARLY = 1 / 6
_MEASURE_S = 0.25

log = logging.getLogger(__name__)


class Beat:
    """How long a table's first move waits for company: not at all when quiet, longer under load.

    Most of a move's cost is in socket writes and in the commit, and moves that go together
    share both.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self._moves = 0
        self._since = monotonic()

    def count(self, moves: int) -> None:
        self._moves += moves
        now = monotonic()
        if now - self._since >= _MEASURE_S:
            rate = self._moves / (now - self._since)
            load = (rate - QUIET_MOVES_PER_S) / (BUSY_MOVES_PER_S - QUIET_MOVES_PER_S)
            self.seconds = LONGEST_BEAT_S * min(max(load, 0), 1)
            self._moves, self._since = 0, now


class Lane:
    def __init__(self, database: Database, node: str, inbox_tag: int, beat: Beat) -> None:
        self._database = database
        self._node = node
        self._inbox_tag = inbox_tag
        self._beat = beat
        # An ordered set.
        self._ready: dict[Table[Any], None] = {}
        # Since when, earliest first.
        self._waiting: dict[Table[Any], float] = {}
        self._timer: asyncio.Handle | None = None
        self._has_work = asyncio.Event()
        self.is_failing = False

    def at_once(self, table: Table[Any]) -> None:
        self._ready[table] = None
        self._has_work.set()

    def on_the_beat(self, table: Table[Any]) -> None:
        if table not in self._waiting:
            self._waiting[table] = monotonic()
            if self._timer is None:
                self._set_timer()

    def is_on_the_beat(self, table: Table[Any]) -> bool:
        return table in self._waiting

    def _set_timer(self) -> None:
        due = next(iter(self._waiting.values())) + self._beat.seconds
        self._timer = asyncio.get_running_loop().call_later(due - monotonic(), self._strike)

    def _strike(self) -> None:
        self._timer = None
        latest = monotonic() - self._beat.seconds * (1 - _EARLY)
        for table, since in list(self._waiting.items()):
            if since > latest:
                self._set_timer()
                break
            del self._waiting[table]
            self._ready[table] = None
        self._has_work.set()

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            while self._ready:
                tables = list(islice(self._ready, TABLES_PER_CALL))
                for table in tables:
                    del self._ready[table]
                    self._waiting.pop(table, None)
                await self._commit(tables)

    async def _commit(self, tables: list[Table[Any]]) -> None:
        now = self._database.clock.now()
        sent, batch = [], []
        for table in tables:
            try:
                operation = None if table.is_closed else table.prepare(now)
            except Exception:
                self._isolate(table)
                continue
            if operation is not None:
                sent.append(table)
                batch.append((table.keys, operation))
        if not batch:
            await asyncio.sleep(0)
            return
        began = monotonic()
        try:
            at, surprises = await stored.commit(self._database, self._node, self._inbox_tag, batch)
        except Unavailable as outage:
            await self._fail(sent, outage)
            return
        self.is_failing = False
        metrics.COMMIT_SECONDS.observe(monotonic() - began)
        moves = 0
        for table, surprise in zip(sent, surprises, strict=True):
            try:
                moves += table.conclude(at, surprise)
            except Exception:
                self._isolate(table)
        metrics.MOVES.inc(moves)
        self._beat.count(moves)

    async def _fail(self, sent: list[Table[Any]], outage: Unavailable) -> None:
        """Those waiting fail too, which bounds the queues. Each table is then read afresh."""
        if not self.is_failing:
            log.error("a commit failed", extra={"cause": outage.cause})
        self.is_failing = True
        affected = dict.fromkeys([*sent, *self._ready, *self._waiting])
        for table in affected:
            table.fail(outage)
        self._ready = {table: None for table in affected if not table.is_closed}
        await asyncio.sleep(RETRY_S)
        self.is_failing = bool(self._ready)

    def _isolate(self, table: Table[Any]) -> None:
        """A fault in one table must not stop the lane. Its next check reads it afresh."""
        log.exception("a table failed")
        table.fail(Unavailable())
