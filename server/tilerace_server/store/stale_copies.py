"""Drops the sorted copies after Redis restarts or fails over, since it may have lost writes."""

from tilerace_server.store import sorted_copies
from tilerace_server.store.stores import Stores

LOOK_EVERY_S = 1


class StaleCopies:
    """Every node has one, since a node may write to the old primary after others have left it."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._histories: set[str] = set()

    async def drop_after_failover(self) -> None:
        # A primary takes a new replication id when it starts or is promoted.
        histories = {info.get("master_replid", "") for info in await self._stores.redis.survey()}
        if self._histories and histories - self._histories:
            await sorted_copies.drop(self._stores, await sorted_copies.names(self._stores))
        self._histories = histories
