"""`tilerace-server check`, without the cost of a process."""

from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory
from time import monotonic

from tests.harness.waiting import PATIENCE_S
from tilerace_server.admin import check
from tilerace_server.app.opening import any_store, existing_store
from tilerace_server.errors import CannotStart
from tilerace_server.settings import Settings


@asynccontextmanager
async def opened(**store_settings):
    """The stores and meta that a command with these flags would have."""
    async with existing_store(Settings(**store_settings)) as store:
        yield store


@asynccontextmanager
async def scratch_stores(redis_url, prefix):
    """That Redis, beside a database that lasts for the block."""
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/site.db"
        async with any_store(
            Settings(redis_url=redis_url, key_prefix=prefix, database_url=url)
        ) as stores:
            yield stores


async def until_sound(**store_settings):
    """Waits until `check` passes, since nodes take a few seconds to finish a dead one's work."""
    deadline = monotonic() + PATIENCE_S
    async with opened(**store_settings) as (stores, meta):
        while True:
            try:
                return await check.command(stores, meta, should_repair=False)
            except CannotStart as findings:
                assert monotonic() < deadline, findings
