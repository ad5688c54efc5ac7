"""Drops the sorted copies after Redis restarts or fails over, since it may have lost writes."""

from tilerace_server.store import sorted_copies
from tilerace_server.store.stores import Stores

LOOK_EVERY_S = 1


class StaleCopies:
    """Every node has one, since a node may write to the old primary after others have left it."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._known_ids = stores.redis.replication_ids

    async def drop_after_failover(self) -> None:
        """Goes by the survey that `Capacity` keeps making."""
        if (ids := self._stores.redis.replication_ids) != self._known_ids:
            await sorted_copies.drop(self._stores, await sorted_copies.names(self._stores))
            self._known_ids = ids
