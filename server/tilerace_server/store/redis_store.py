"""Calls to Redis, whatever its set-up. Nothing that may have taken effect is ever sent twice."""

import asyncio
import logging
import shutil
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, Self, cast

import msgpack
from redis.asyncio import Redis, RedisCluster, SentinelConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    ClusterCrossSlotError,
    MasterDownError,
    NoPermissionError,
    NoScriptError,
    ReadOnlyError,
    RedisError,
)

from tilerace_server.errors import CannotStart, DiskFull, RedisFull, ReplicaAway, Unavailable
from tilerace_server.patience import Patience
from tilerace_server.store.clock import Clock
from tilerace_server.store.connecting import FAILURES, TIMEOUT_S, connected
from tilerace_server.store.keys import TAGS, Keys
from tilerace_server.store.replication import (
    Argument,
    Command,
    ConfirmedCalls,
    TooFewReplicas,
    empty_write,
)
from tilerace_server.store.safety import dangers
from tilerace_server.store.script import Lua, Script, wrapped

__all__ = ["FAILURES", "TIMEOUT_S", "Argument", "RedisStore", "Script", "pairs"]

CONCURRENT_CALLS = 32
CHECK_PRIMARY_EVERY_S = 0.5
_FULL_DISK_BYTES = 100_000

_READ_FIELD = Script("read_field")
_FORMAT_WHOLE_NUMBERS = Script("wrap_whole_numbers")
_HOLD_MESSAGES = Script("wrap_held_messages")
_PUBLISH_HELD = Script("publish_held")

log = logging.getLogger(__name__)


def pairs(reply: Any) -> list[tuple[bytes, bytes]]:
    """A hash's fields and values, or a sorted set's members and scores."""
    if isinstance(reply, dict):
        return list(reply.items())
    return list(zip(reply[::2], reply[1::2], strict=True))


def _outage_for(problem: Exception, folder: Path | None) -> type[Unavailable]:
    # A script's or a pipeline's error has only the words to tell by.
    if "used memory > 'maxmemory'" in str(problem):
        return RedisFull
    # A Redis that cannot append to its file exits, and tells no client why.
    with suppress(OSError):
        if folder and shutil.disk_usage(folder).free < _FULL_DISK_BYTES:
            return DiskFull
    return DiskFull if "No space left on device" in str(problem) else Unavailable


class Usage(NamedTuple):
    """In bytes: the memory that counts towards `maxmemory`, that cap or 0, and the files."""

    memory: int
    cap: int
    disk: int


class RedisStore:
    """Every call gives a reply or raises `Unavailable`, within `TIMEOUT_S` of its turn.

    A call returns, and a script's `SPUBLISH` is sent, only once `wait_replicas` replicas have all
    that the call wrote or read. None means one, wherever a primary has any.
    """

    def __init__(
        self, client: Redis | RedisCluster, prefix: str, wait_replicas: int | None = None
    ) -> None:
        self._client: Any = client
        self._call_slots = asyncio.Semaphore(CONCURRENT_CALLS)
        self._patience = Patience(TIMEOUT_S)
        self._confirmed = ConfirmedCalls(client, prefix, wait_replicas)
        self._wrappers: list[Script] = []
        self._demoted = asyncio.Event()
        self.is_cluster = isinstance(client, RedisCluster)
        self._has_sentinel = isinstance(client, Redis) and isinstance(
            client.connection_pool, SentinelConnectionPool
        )
        self.keys = Keys(prefix)
        self.clock = Clock()
        # All that `survey` has seen. A primary takes a new one when it starts or is promoted.
        self.replication_ids: frozenset[str] = frozenset()
        # Where its files are, if it is the server's own.
        self.folder: Path | None = None
        # Held for each page of a read that has many.
        self.long_reads = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def opened(
        cls, url: str, prefix: str, wait_replicas: int | None = None
    ) -> AsyncIterator[Self]:
        """An `Unavailable` that leaves the block becomes `CannotStart`, a one-line error."""
        async with connected(url) as client:
            store = cls(client, prefix, wait_replicas)
            try:
                await store.survey()
                await store._adapt_scripts()
                yield store
            except Unavailable as outage:
                raise CannotStart(f"Cannot use {outage.store}: {outage.cause}") from outage

    @property
    def replicas_waited_for(self) -> int:
        return self._confirmed.replicas

    async def survey(self) -> list[dict[str, Any]]:
        """Each primary's `INFO`. From now on, calls wait for any replica that it shows."""
        sections = "memory", "persistence", "replication"
        if self.is_cluster:
            nodes = self._client.get_primaries()
            asking = {node.name: self._client.info(*sections, target_nodes=node) for node in nodes}
        else:
            asking = {"": self._client.info(*sections)}

        async def ask(primary: str) -> dict[str, Any]:
            info: dict[str, Any] = await self._guarded(asking[primary])
            self._confirmed.note_replicas(primary, info)
            self.replication_ids |= {info.get("master_replid", "")}
            return info

        return await asyncio.gather(*map(ask, asking))

    async def check_is_safe(self, allow_unsafe: bool) -> None:
        """Raises `CannotStart` for a Redis that may lose what it has acknowledged."""
        found = " ".join(dict.fromkeys(it for info in await self.survey() for it in dangers(info)))
        if found and not allow_unsafe:
            raise CannotStart(f"{found} To go on all the same, give --allow-unsafe-redis.")
        if found:
            log.warning("going on with an unsafe Redis", extra={"cause": found})

    async def _adapt_scripts(self) -> None:
        # Tried, because Valkey reports an affected version and is not affected.
        probe = "return redis.pcall('ECHO', 100000000) == '1e+8'"
        if await self.call("EVAL", probe, 1, self.keys.meta):
            self._wrappers.append(_FORMAT_WHOLE_NUMBERS)

    async def check_can_serve(self) -> None:
        """Raises `CannotStart` for a Redis that answers, but on which play would fail."""
        keys = self.keys
        try:
            # No node has an empty id, so nobody hears this.
            await self.call("SPUBLISH", keys.inbox(0), "")
            if not self.is_cluster:
                await self.call("EVAL", "return 0", TAGS, *map(keys.due_rooms, range(TAGS)))
        except Unavailable as outage:
            if isinstance(outage.__cause__, NoPermissionError):
                raise CannotStart(
                    f"The Redis user needs the ACL rules ~{keys.prefix}:* &{keys.prefix}:* "
                    f"+@pubsub, for its keys and channels: {outage.__cause__}"
                ) from None
            if isinstance(outage.__cause__, ClusterCrossSlotError):
                raise CannotStart(
                    "This Redis is sharded behind one endpoint, which is not supported. Turn its "
                    "sharding off, or have it speak the Redis Cluster protocol."
                ) from None
            raise

    async def call(self, *command: Argument) -> Any:
        return await self._guarded(self._send(*command))

    async def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """Independent commands in one round trip a shard."""
        if not commands:
            return []
        if self.replicas_waited_for:
            sending = self._confirmed.send(commands)
        else:
            pipeline = self._client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            sending = pipeline.execute()
        replies: list[Any] = await self._guarded(sending)
        return replies

    async def field_of_each(self, keys: Sequence[str | bytes], field: str) -> list[bytes | None]:
        """A script does it at a fraction of a pipeline's cost, where the keys share a Redis."""
        if self.is_cluster or not keys:
            return await self.call_each([("HGET", key, field) for key in keys])
        values = msgpack.unpackb(await self.run(_READ_FIELD, keys, field), raw=True)
        return [value or None for value in values]

    async def run(
        self, script: Lua, keys: Sequence[str | bytes], *args: Argument, queue: bool = True
    ) -> Any:
        """With `queue` off, it does not wait behind other calls; the caller limits its own."""
        return await self._guarded(self._evaluate(script, keys, args), queue)

    async def _evaluate(
        self, script: Lua, keys: Sequence[str | bytes], args: Sequence[Argument]
    ) -> Any:
        holds_messages = self.replicas_waited_for > 0
        if holds_messages:
            script = wrapped(script, _HOLD_MESSAGES)
        for wrapper in self._wrappers:
            script = wrapped(script, wrapper)
        try:
            reply = await self._send("EVALSHA", script.sha, len(keys), *keys, *args)
        except NoScriptError:
            reply = await self._send("EVAL", script.source, len(keys), *keys, *args)
        if not holds_messages:
            return reply
        held, reply = reply
        if held:
            # Messages are only hints, so a lost one does not fail a confirmed write.
            with suppress(*FAILURES):
                await self._client.eval(_PUBLISH_HELD.source, 1, held[0], *held)
        return reply

    async def _send(self, *command: Argument) -> Any:
        if self.replicas_waited_for:
            return (await self._confirmed.send([command]))[0]
        return await self._client.execute_command(*command)

    async def _guarded(self, call: Awaitable[Any], queue: bool = True) -> Any:
        try:
            return await (self._in_turn(call) if queue else self._answer_to(call, TIMEOUT_S))
        except FAILURES as problem:
            # While calls wait for a replica, others time out behind them.
            is_waiting = self._confirmed.is_short and isinstance(
                problem, TooFewReplicas | TimeoutError
            )
            outage = ReplicaAway if is_waiting else _outage_for(problem, self.folder)
            raise outage(f"{type(problem).__name__}: {problem}") from problem
        finally:
            # One that timed out in the queue was never started.
            if asyncio.iscoroutine(call):
                call.close()

    async def _in_turn(self, call: Awaitable[Any]) -> Any:
        asked_at = monotonic()
        async with self._patience.waiting():
            await self._call_slots.acquire()
        try:
            reply = await self._answer_to(call, self._patience.seconds_left(asked_at))
        finally:
            self._call_slots.release()
        self._patience.note_answer()
        return reply

    async def _answer_to(self, call: Awaitable[Any], seconds: float) -> Any:
        async with asyncio.timeout(seconds):
            try:
                return await call
            except (ReadOnlyError, MasterDownError):
                await self._leave_demoted_primary()
                raise

    async def _leave_demoted_primary(self) -> None:
        """New connections look the address up again, and it may now lead to the new primary."""
        if self.is_cluster:
            return
        self._demoted.set()
        self._demoted.clear()
        await self._client.connection_pool.update_active_connections_for_reconnect()
        await self._client.connection_pool.disconnect(inuse_connections=False)

    async def cpu_seconds(self) -> float:
        """What the Redis process has used so far. One shard stands for a cluster."""
        info = await self._guarded(self._client.info("cpu"))
        return float(info["used_cpu_sys"] + info["used_cpu_user"])

    async def usage(self) -> list[Usage]:
        """Each primary's."""
        return [
            Usage(
                found.get("used_memory", 0) - found.get("mem_not_counted_for_evict", 0),
                found.get("maxmemory", 0),
                found.get("aof_current_size", 0),
            )
            for found in await self.survey()
        ]

    async def scan(self) -> AsyncIterator[str]:
        """Every key under the prefix, on every shard, perhaps more than once."""
        try:
            async for key in self._client.scan_iter(match=f"{self.keys.prefix}:*", count=1000):
                yield key.decode()
        except FAILURES as problem:
            raise Unavailable(str(problem)) from problem

    async def scan_step(
        self, cursor: str | None, pattern: str | None = None, count: int = 500
    ) -> tuple[list[str], str | None]:
        """Looks at about `count` keys. Gives those that match, and a cursor or None at the end."""
        shard, position = map(int, (cursor or "0-0").split("-"))
        asked = {"match": pattern or f"{self.keys.prefix}:*", "count": count}
        if self.is_cluster:
            primaries = sorted(self._client.get_primaries(), key=lambda node: node.name)
            node, shards = primaries[min(shard, len(primaries) - 1)], len(primaries)
            ends, keys = await self._guarded(
                self._client.scan(position, target_nodes=node, **asked)
            )
            position = ends[node.name]
        else:
            (position, keys), shards = await self._guarded(self._client.scan(position, **asked)), 1
        shard += position == 0
        return [key.decode() for key in keys], f"{shard}-{position}" if shard < shards else None

    async def shard_of(self, channel: str) -> str:
        """Names the primary that now serves a channel, having checked that it can."""
        if self.is_cluster:
            # Any command on the slot corrects the client's map.
            await self._guarded(self._send("EXISTS", channel), queue=False)
            return str(self._client.get_node_from_key(channel).name)
        address = await self._primary_named_by_sentinels() if self._has_sentinel else ""
        await self._guarded(self._send(*empty_write(self.keys.prefix)), queue=False)
        return address

    async def _primary_named_by_sentinels(self) -> str:
        """If it is a new one, redis-py also drops its connections to the old."""
        asking = self._client.connection_pool.get_master_address()
        return "{}:{}".format(*await self._guarded(asking, queue=False))

    async def watch_primary(self, shard: str, channel: str) -> None:
        """Raises once `shard` has been demoted or replaced, or has too few replicas.

        None of these breaks a connection that only listens.
        """
        demoted = asyncio.create_task(self._demoted.wait())
        try:
            while not (await asyncio.wait([demoted], timeout=CHECK_PRIMARY_EVERY_S))[0]:
                if await self._is_replaced(shard, channel):
                    break
        finally:
            demoted.cancel()
        raise RedisError("the primary has changed")

    async def _is_replaced(self, shard: str, channel: str) -> bool:
        if self._has_sentinel:
            # The primary can go on serving while its Sentinels are away.
            with suppress(Unavailable):
                if await self._primary_named_by_sentinels() != shard:
                    return True
        if self.replicas_waited_for:
            await self._guarded(self._send("EXISTS", channel), queue=False)
        return self.is_cluster and self._client.get_node_from_key(channel).name != shard

    async def dial(self, shard: str) -> AbstractConnection:
        """A connection outside the pool, for subscribing."""
        client = self._client
        source = client.get_node(node_name=shard) if self.is_cluster else client.connection_pool
        if source is None:
            raise Unavailable(f"{shard} has left the cluster")
        connection = source.connection_class(**source.connection_kwargs)
        # Only an explicit `connect` asks the Sentinels for the address.
        await self._guarded(connection.connect(), queue=False)
        return cast(AbstractConnection, connection)
