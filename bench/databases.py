"""A server on either database, and players seeded into it in bulk."""

import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import psutil
from sqlalchemy import Table

from bench import servers
from bench.results import Options, Sample
from bench.rows.contenders import TILERACE
from bench.servers import SERVER_CORE, TOOLS, Server
from tests.harness.databases import PostgreSQL
from tilerace_server.codes import new_id
from tilerace_server.identity.players import guest_row
from tilerace_server.sql import schema
from tilerace_server.sql.database import Database

POSTGRESQL = "Tilerace, PostgreSQL"
_ROWS_PER_COMMIT = 10_000


@dataclass(frozen=True)
class SqlServer(Server):
    """PostgreSQL shares the server's core, and counts as a part of it."""

    sql: Database
    postgresql: psutil.Process | None

    def processes(self) -> list[psutil.Process]:
        database = [self.postgresql, *self.postgresql.children()] if self.postgresql else []
        return super().processes() + database

    def insert(self, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
        remaining = iter(rows)
        while batch := list(islice(remaining, _ROWS_PER_COMMIT)):
            with self.sql.transaction() as db:
                db.execute(table.insert(), batch)
        if self.postgresql:
            # Its autovacuum would have, on a site that grew to this size.
            with self.sql.transaction() as db:
                db.exec_driver_sql(f"ANALYZE {table.name}")

    def seed_players(self, count: int) -> list[str]:
        """Gives their ids, sorted."""
        ids = sorted(new_id() for _ in range(count))
        kept = {"expires_at": None}
        rows = (guest_row(id, f"Player {n}", 0) | kept for n, id in enumerate(ids))
        self.insert(schema.players, rows)
        return ids


def on_each_database(
    measure: Callable[..., Awaitable[Sample]],
) -> dict[str, Callable[[Options], Awaitable[Sample]]]:
    """`measure(is_postgresql, options)`, as a benchmark's variants."""
    return {TILERACE: partial(measure, False), POSTGRESQL: partial(measure, True)}


@asynccontextmanager
async def tilerace_on(is_postgresql: bool, *flags: str) -> AsyncIterator[SqlServer]:
    with database(is_postgresql) as (url, process), closing(Database(url)) as sql:
        async with servers.tilerace(f"--database-url={url}", *flags) as server:
            yield SqlServer(server.port, server.process, sql, process)


@contextmanager
def database(is_postgresql: bool) -> Iterator[tuple[str, psutil.Process | None]]:
    if not is_postgresql:
        TOOLS.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="bench-", dir=TOOLS) as folder:
            yield f"sqlite:///{folder}/tilerace.db", None
        return
    with closing(PostgreSQL()) as server:
        server.stop()
        server.start(fsync=True)
        process = psutil.Process(server.process.pid)
        for each in (process, *process.children()):
            # The one that served the last connection may have just ended.
            with suppress(ProcessLookupError):
                os.sched_setaffinity(each.pid, {SERVER_CORE})
        yield server.new_url(), process
