"""How full Redis and the disk are, and what is refused because of it."""

import logging

from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.sentences import say
from tilerace_server.budgets.disk import NO_MORE_ROUNDS_BYTES, Disk
from tilerace_server.budgets.ledger import Ledger, Resource
from tilerace_server.settings import Settings
from tilerace_server.store.redis_store import Usage
from tilerace_server.store.stores import Stores
from tilerace_server.telemetry import metrics

MEASURE_EVERY_S = 0.5
# The rest is for running rounds and daily submits. Two marks keep the state from flapping.
NEARLY_FULL = 0.8
ROOM_AGAIN = 0.75
# Rooms that exist may start rounds until here.
NO_MORE_ROUNDS = 0.9
MOST_BACKLOG = 5000
# As room runs out, an address is charged more, so that no one of them can use the rest up:
# for writes once Redis is this full, and for storage to keep it to a share of the free disk a day.
SCARCE_FROM = 0.4
DAILY_SHARE_OF_DISK = 0.05
MOST_SCARCITY = 30

log = logging.getLogger(__name__)


class StoreFull(Refusal):
    reason = "store_full"

    def __init__(self, part: str, what: str) -> None:
        message = f"The server's {part} is nearly full, so it takes no new {what} for now."
        told = say("limits.nearlyFull", "The server is nearly full. Try again later.")
        super().__init__(ErrorCode.LIMIT_REACHED, told.worded(f"{message} Try again later."))


def fullest(shards: list[Usage]) -> Usage:
    return max(shards, key=lambda it: (it.cap and it.memory / it.cap, it.memory))


class Capacity:
    """A cluster is as full as its fullest shard. A Redis with no `maxmemory` is never full."""

    def __init__(self, stores: Stores, settings: Settings, ledger: Ledger) -> None:
        self._stores = stores
        self._ledger = ledger
        self._address_storage = settings.address_storage_mb * 1e6
        self._disk = Disk(stores.folders)
        self._memory_is_nearly_full = False
        # Finished rounds that wait to be stored, as the results worker last counted them.
        self.backlog = 0
        self._memory_takes_rounds = True

    @property
    def is_nearly_full(self) -> bool:
        return self._memory_is_nearly_full or self._disk.is_nearly_full

    async def measure(self) -> None:
        self._disk.measure()
        daily_share = self._disk.free * DAILY_SHARE_OF_DISK
        self._ledger.scarcity[Resource.STORAGE] = _scarcity(self._address_storage, daily_share)
        shards = await self._stores.redis.usage()
        metrics.STORE_DISK_BYTES.set(sum(shard.disk for shard in shards))
        used, cap, _ = fullest(shards)
        self._ledger.redis_cap = cap
        was_full, fullness = self._memory_is_nearly_full, cap and used / cap
        is_full = self._memory_is_nearly_full = fullness >= (
            ROOM_AGAIN if was_full else NEARLY_FULL
        )
        self._memory_takes_rounds = fullness < NO_MORE_ROUNDS
        scarcity = _scarcity(NEARLY_FULL - SCARCE_FROM, NEARLY_FULL - fullness)
        self._ledger.scarcity[Resource.WRITES] = scarcity
        metrics.STORE_MEMORY_BYTES.set(used)
        metrics.STORE_MEMORY_LIMIT_BYTES.set(cap)
        metrics.STORE_NEARLY_FULL.set(self.is_nearly_full)
        figures = {"used_bytes": used, "limit_bytes": cap}
        if is_full and not was_full:
            log.warning(
                "Redis is nearly full: refusing new guests and rooms; "
                "raise --redis-memory-mb, or Redis's maxmemory",
                extra=figures,
            )
        elif was_full and not is_full:
            log.info("Redis has room again", extra=figures)

    def require_space(self, what: str) -> None:
        """Refuses something new, named in the plural."""
        if self.is_nearly_full:
            raise StoreFull("disk" if self._disk.is_nearly_full else "memory", what)

    def require_space_for_round(self) -> None:
        if self._disk.free < NO_MORE_ROUNDS_BYTES:
            raise StoreFull("disk", "rounds")
        if not self._memory_takes_rounds:
            raise StoreFull("memory", "rounds")
        if self.backlog >= MOST_BACKLOG:
            message = say(
                "limits.behind",
                "This server is behind with saving finished rounds. Try again in a moment.",
            )
            raise Refusal(ErrorCode.RATE_LIMITED, message)


def _scarcity(wanted: float, left: float) -> float:
    return min(max(wanted / left, 1), MOST_SCARCITY) if left > 0 else MOST_SCARCITY
