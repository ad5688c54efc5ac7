"""Token buckets that all nodes share.

A bucket is one number: the time at which it will be full again. A node charges its own copy, and
settles with the store only once it owes a noticeable part of the bucket, so ordinary play seldom
calls Redis. Nodes that are charged at the same moment may overdraw a bucket between them. That
debt is stored, and is paid off before anything more is allowed.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from time import monotonic

from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.sentences import say
from tilerace_server.jobs.tasks import Tasks
from tilerace_server.jobs.work_set import WorkSet
from tilerace_server.networks import networks_of
from tilerace_server.settings import Settings
from tilerace_server.store import quotas
from tilerace_server.store.stores import Stores
from tilerace_server.telemetry import metrics

SETTLE_AT_SHARE = 1 / 16
SWEEP_EVERY_S = 10
# The store forgives debt past this many buckets, which a step of its clock could make endless.
_MOST_USED = 2
_IDLE_MS = 120_000
_SETTLED_PER_SWEEP = 2000
_SETTLED_AT_ONCE = 20


class Resource(StrEnum):
    # Bytes written to rooms and their logs, which soon expire or are trimmed.
    WRITES = "writes"
    # Bytes that stay for days or longer.
    STORAGE = "storage"
    # Milliseconds of processor time.
    WORK = "work"


# The time in which an allowance is given.
PERIOD_MS = {Resource.WRITES: 30_000, Resource.STORAGE: 86_400_000, Resource.WORK: 600_000}
# A tournament's field moves all at once and then rests. So an address has a second bucket for
# moves in heats, which saves up this many periods.
HEAT_PERIODS_SAVED = 20
# Fewer, if they would fill more than this share of Redis.
MOST_SAVED_SHARE_OF_REDIS = 1 / 4
_EXCESS = {
    Resource.WRITES: "Too many moves and rounds",
    Resource.STORAGE: "Too much has been saved today",
    Resource.WORK: "Too many bots, replays and other slow requests",
}


def allowances(settings: Settings) -> dict[tuple[Resource, bool], float]:
    """What a bucket gains in its period, by resource and whether it is an address's."""
    return {
        (Resource.WRITES, False): settings.player_writes_kb * 1e3,
        (Resource.WRITES, True): settings.address_writes_kb * 1e3,
        (Resource.STORAGE, False): settings.player_storage_mb * 1e6,
        (Resource.STORAGE, True): settings.address_storage_mb * 1e6,
        (Resource.WORK, False): settings.player_work_seconds * 1e3,
        (Resource.WORK, True): settings.address_work_seconds * 1e3,
    }


class OverBudget(Refusal):
    def __init__(self, resource: Resource, of_address: bool, wait_ms: float) -> None:
        source = "from your network" if of_address else "from you"
        seconds = int(wait_ms // 1000) + 1
        wait = "a few seconds" if seconds < 10 else f"{seconds} seconds"
        if seconds > 120:
            wait = f"{seconds // 60 + 1} minutes"
        message = f"{_EXCESS[resource]} {source}. Try again in {wait}."
        told = say(
            "limits.budget",
            "That is too much for now. Try again in {{count}} minutes.",
            count=seconds // 60 + 1,
        )
        super().__init__(ErrorCode.RATE_LIMITED, told.worded(message))
        self.reason = resource.value


@dataclass(slots=True, eq=False)
class Bucket:
    """`owed_ms` is the part of `full_at` that the store has not been told of."""

    resource: Resource
    owner: str
    of_address: bool
    ms_per_unit: float
    # How long it takes to fill from empty.
    fills_in_ms: int
    full_at: float = 0
    owed_ms: float = 0
    used_at: float = 0

    @property
    def settles_at_ms(self) -> float:
        return self.fills_in_ms * SETTLE_AT_SHARE


class Ledger:
    def __init__(self, stores: Stores, settings: Settings, tasks: Tasks) -> None:
        self._stores = stores
        self._allowances = allowances(settings)
        # What an address's charges are multiplied by. `Capacity` raises it as room runs out.
        self.scarcity = dict.fromkeys(Resource, 1.0)
        # In bytes, as `Capacity` last saw it, or 0 for none.
        self.redis_cap = 0
        self._buckets: dict[Resource, dict[str, Bucket]] = {it: {} for it in Resource}
        self._to_settle: WorkSet[Bucket] = WorkSet(tasks, lambda due: self.settle(list(due)))

    def _now(self) -> float:
        """Not the store's time, whose step back would empty every bucket."""
        return monotonic() * 1000 + self._stores.clock.skipped_ms

    def buckets(
        self, resource: Resource, player: str | None, address: str, in_heat: bool = False
    ) -> list[Bucket]:
        found, known, now = [], self._buckets[resource], self._now()
        owners = [] if player is None else [(player, 1)]
        for owner, multiple in (*owners, *networks_of(address)):
            of_address = owner != player
            saves_up = of_address and in_heat
            name = f"{owner}:heats" if saves_up else owner
            if name not in known:
                period = PERIOD_MS[resource]
                rate = period / (self._allowances[resource, of_address] * multiple)
                if saves_up:
                    period *= self._periods_saved_for_heats()
                known[name] = Bucket(resource, name, of_address, rate, period)
            found.append(known[name])
            found[-1].used_at = now
        return found

    def _periods_saved_for_heats(self) -> int:
        if not self.redis_cap:
            return HEAT_PERIODS_SAVED
        fit = self.redis_cap * MOST_SAVED_SHARE_OF_REDIS / self._allowances[Resource.WRITES, True]
        return min(max(int(fit), 1), HEAT_PERIODS_SAVED)

    def cost_ms(self, bucket: Bucket, amount: float) -> float:
        scarcity = self.scarcity[bucket.resource] if bucket.of_address else 1
        return amount * scarcity * bucket.ms_per_unit

    def check(self, buckets: Sequence[Bucket], amount: float, share: float) -> None:
        """Raises `OverBudget` if the amount would leave more than `share` of a bucket used.

        A full bucket allows any amount, so that a low setting forbids nothing outright.
        """
        now = self._now()
        for bucket in buckets:
            used_ms = bucket.full_at - now
            over_ms = used_ms + self.cost_ms(bucket, amount) - bucket.fills_in_ms * share
            if over_ms > 0 and used_ms > 0:
                scope = "address" if bucket.of_address else "player"
                metrics.OVER_BUDGET.labels(bucket.resource, scope).inc()
                raise OverBudget(bucket.resource, bucket.of_address, min(over_ms, used_ms))

    def charge(self, buckets: Sequence[Bucket], amount: float) -> None:
        now = self._now()
        for bucket in buckets:
            cost_ms = self.cost_ms(bucket, amount)
            # What has been refilled since the last charge is no longer owed.
            bucket.owed_ms = min(bucket.owed_ms, max(bucket.full_at - now, 0)) + cost_ms
            bucket.full_at = max(bucket.full_at, now) + cost_ms
            if bucket.owed_ms >= bucket.settles_at_ms:
                self._to_settle.add([bucket])

    async def settle(self, buckets: Sequence[Bucket]) -> None:
        """Tells the store what is owed, and learns what other nodes have charged."""

        async def settle_one(bucket: Bucket) -> None:
            # If the reply is lost, this is forgiven: better that than charging twice.
            owed_ms, bucket.owed_ms = min(bucket.owed_ms, max(bucket.full_at - self._now(), 0)), 0
            most_ms = bucket.fills_in_ms * _MOST_USED
            used_ms = await quotas.settle(
                self._stores, bucket.resource, bucket.owner, owed_ms, most_ms
            )
            if used_ms:
                bucket.full_at = max(bucket.full_at, self._now() + used_ms + bucket.owed_ms)

        for start in range(0, len(buckets), _SETTLED_AT_ONCE):
            await asyncio.gather(*map(settle_one, buckets[start : start + _SETTLED_AT_ONCE]))

    async def sweep(self) -> None:
        """Settles idle buckets, and then forgets them."""
        now, owing = self._now(), []
        for bucket in [it for known in self._buckets.values() for it in known.values()]:
            if now - bucket.used_at < _IDLE_MS:
                continue
            if bucket.owed_ms and bucket.full_at > now:
                owing.append(bucket)
            elif _has_room(bucket, now):
                del self._buckets[bucket.resource][bucket.owner]
        await self.settle(owing[:_SETTLED_PER_SWEEP])


def _has_room(bucket: Bucket, now: float) -> bool:
    """A node that forgot a nearly empty bucket would allow charges until it next settled."""
    return bucket.full_at - now < bucket.fills_in_ms - bucket.settles_at_ms
