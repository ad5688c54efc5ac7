"""The connection to a single Redis or a cluster. Nothing is ever sent twice."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any, Self
from urllib.parse import urlsplit

import msgpack
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_server.startup import CannotStart
from tilerace_server.store.clock import Clock
from tilerace_server.store.keys import Keys

TIMEOUT_S = 4.0
# Shorter, so that a silent shard makes the cluster's client look for its successor.
SHARD_TIMEOUT_S = 2.0
CONCURRENT_CALLS = 32
FAILURES = (RedisError, RedisClusterException, OSError)

Argument = str | bytes | int | float

log = logging.getLogger(__name__)


class Unavailable(Refusal):
    """Redis did not confirm a call, which may or may not have taken effect."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(
            ErrorCode.UNAVAILABLE, "The server cannot reach its storage just now. Try again."
        )
        self.cause = cause


class Script:
    """A file in `lua/`."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


_READ_FIELD = Script("read_field")


def _warn_of_losses(info: dict[str, Any]) -> None:
    if not info.get("aof_enabled"):
        log.warning("Redis has no append-only file, so its restart will lose recent play")
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        log.warning("Redis will delete data when it is full; set maxmemory-policy to noeviction")


class Database:
    """Every call gives a reply or raises `Unavailable`, within `TIMEOUT_S`."""

    def __init__(self, client: Redis | RedisCluster, prefix: str) -> None:
        self._client: Any = client
        self._turns = asyncio.Semaphore(CONCURRENT_CALLS)
        self.is_cluster = isinstance(client, RedisCluster)
        self.keys = Keys(prefix)
        self.clock = Clock()

    @classmethod
    @asynccontextmanager
    async def opened(cls, url: str, prefix: str) -> AsyncIterator[Self]:
        """For the length of a command, which an outage that nothing handles ends in one line."""
        database = await cls.connect(url, prefix)
        try:
            yield database
        except Unavailable as outage:
            raise CannotStart(f"Cannot use Redis: {outage.cause}") from outage
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(database.close(), 0.3)

    @classmethod
    async def connect(cls, url: str, prefix: str) -> Self:
        """Finds out for itself whether `url` is a cluster's."""
        options: dict[str, Any] = {
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "max_connections": 256,
            "socket_connect_timeout": SHARD_TIMEOUT_S,
        }
        try:
            async with (
                asyncio.timeout(TIMEOUT_S),
                Redis.from_url(url, **options) as probe,
            ):
                info = await probe.info()
            if int(str(info["redis_version"]).split(".")[0]) < 7:
                raise CannotStart(f"Redis {info['redis_version']} is too old: 7.0 is the least.")
            _warn_of_losses(info)
            if not info.get("cluster_enabled"):
                return cls(Redis.from_url(url, socket_timeout=None, **options), prefix)
            cluster = RedisCluster.from_url(url, socket_timeout=SHARD_TIMEOUT_S, **options)
            return cls(await cluster.initialize(), prefix)
        except (ValueError, TypeError) as problem:
            raise CannotStart(f"The Redis URL is not valid: {problem}") from problem
        except FAILURES as problem:
            parts = urlsplit(url)
            place = parts.netloc.rpartition("@")[2] or parts.path
            cause = str(problem) or "it does not answer"
            raise CannotStart(f"Cannot use Redis at {place}: {cause}") from problem

    async def close(self) -> None:
        await self._client.aclose()

    async def call(self, *command: Argument) -> Any:
        return await self._guarded(self._client.execute_command(*command), self._turns)

    async def call_each(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """Independent commands in one round trip a shard."""
        if not commands:
            return []
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies: list[Any] = await self._guarded(pipeline.execute(), self._turns)
        return replies

    async def field_of_each(self, keys: Sequence[str | bytes], field: str) -> list[bytes | None]:
        """A script does it at a fraction of a pipeline's cost, where the keys share a Redis."""
        if self.is_cluster or not keys:
            return await self.call_each([("HGET", key, field) for key in keys])
        values = msgpack.unpackb(await self.run(_READ_FIELD, keys, field), raw=True)
        return [value or None for value in values]

    async def run(
        self, script: Script, keys: Sequence[str | bytes], *args: Argument, queue: bool = True
    ) -> Any:
        """With `queue` off, it does not wait behind other calls; the caller limits its own."""
        gate = self._turns if queue else nullcontext()
        return await self._guarded(self._evaluate(script, (len(keys), *keys, *args)), gate)

    async def _evaluate(self, script: Script, arguments: tuple[Argument, ...]) -> Any:
        try:
            return await self._client.execute_command("EVALSHA", script.sha, *arguments)
        except NoScriptError:
            return await self._client.execute_command("EVAL", script.source, *arguments)

    async def _guarded(self, call: Awaitable[Any], gate: AbstractAsyncContextManager[Any]) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_S), gate:
                return await call
        except FAILURES as problem:
            raise Unavailable(f"{type(problem).__name__}: {problem}") from problem
        finally:
            # One that timed out in the queue was never started.
            if asyncio.iscoroutine(call):
                call.close()

    async def scan(self) -> AsyncIterator[str]:
        """Every key under the prefix, on every shard, perhaps more than once."""
        try:
            async for key in self._client.scan_iter(match=f"{self.keys.prefix}:*", count=1000):
                yield key.decode()
        except FAILURES as problem:
            raise Unavailable(str(problem)) from problem

    async def shard_of(self, channel: str) -> str:
        """Names the Redis that now serves a channel."""
        if not self.is_cluster:
            return ""
        # Any command on the slot follows redirects, and so corrects the client's map.
        await self.call("EXISTS", channel)
        return str(self._client.get_node_from_key(channel).name)

    def dial(self, shard: str) -> AbstractConnection:
        """A connection outside the pool, for subscribing."""
        source = self._client.get_node(node_name=shard) if shard else self._client.connection_pool
        if source is None:
            raise Unavailable(f"{shard} has left the cluster")
        connection: AbstractConnection = source.connection_class(**source.connection_kwargs)
        return connection
