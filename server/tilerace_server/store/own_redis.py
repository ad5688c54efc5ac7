"""The Redis that a server runs for itself, in its data directory, when it is given none."""

import asyncio
import fcntl
import logging
import os
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis.asyncio import Redis

from tilerace_server.startup import CannotStart
from tilerace_server.store.database import FAILURES

# macOS allows 104 bytes.
MAX_SOCKET_PATH = 100
POLL_S = 0.02
RESTART_PAUSE_S = 0.5
PREDECESSOR_WAIT_S = 30

# Standard input is a pipe from the server. However the server ends, the pipe closes, and the
# subshell stops this process group, which holds only itself and Redis.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -TERM 0; kill -CONT 0) & exec "$@" </dev/null'

log = logging.getLogger(__name__)


class DirectoryInUse(CannotStart):
    """Another process runs this directory's Redis."""


def has_data(directory: Path) -> bool:
    return (directory / "appendonlydir").is_dir()


def url_in(directory: Path) -> str:
    return "unix://" + quote(str((directory / "redis.sock").resolve()))


@asynccontextmanager
async def own_redis(directory: Path) -> AsyncIterator[str]:
    """Runs Redis, again whenever it dies, and gives its URL once it has loaded its data."""
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        raise CannotStart(
            "No redis-server or valkey-server is on PATH. Install one (`apt install redis-server`, "
            "`dnf install valkey`, `brew install redis`), or give --redis-url."
        )
    async with AsyncExitStack() as stack:
        try:
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            server_lock = stack.enter_context((directory / "server.lock").open("w"))
            redis_lock = stack.enter_context((directory / "redis.lock").open("w"))
        except OSError as problem:
            raise CannotStart(f"Cannot use the data directory: {problem}") from problem
        if not _lock(server_lock):
            raise DirectoryInUse(f"Another Tilerace server is using {directory}.")
        await _outlast_predecessor(redis_lock, directory)
        socket = directory.resolve() / "redis.sock"
        socket.unlink(missing_ok=True)
        if len(os.fsencode(socket)) > MAX_SOCKET_PATH:
            short = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tilerace-")))
            socket.symlink_to(short / "redis.sock")
        redis = _Child(program, directory.resolve(), socket.resolve(), redis_lock)
        await redis.start()
        stack.push_async_callback(redis.stop)
        await redis.wait_until_loaded()
        stack.callback(asyncio.create_task(redis.keep_running()).cancel)
        yield url_in(directory)


def _lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


async def _outlast_predecessor(redis_lock: IO[str], directory: Path) -> None:
    """Redis inherits this lock, and that of a server just killed may still be closing its files."""
    for _ in range(int(PREDECESSOR_WAIT_S / POLL_S)):
        if _lock(redis_lock):
            return
        await asyncio.sleep(POLL_S)
    raise CannotStart(f"An earlier Redis is still running in {directory}.")


class _Child:
    def __init__(self, program: str, directory: Path, socket: Path, lock: IO[str]) -> None:
        self._directory = directory
        self._lock = lock
        self._command = [
            *(program, "--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "600"),
            *("--dir", str(directory), "--loglevel", "warning", "--save", ""),
            *("--appendonly", "yes", "--appendfsync", "always"),
        ]

    async def start(self) -> None:
        reading, self._tether = os.pipe()
        with (self._directory / "redis.log").open("ab") as output:
            self._process = await asyncio.create_subprocess_exec(
                *("/bin/sh", "-c", _TETHER, "sh", *self._command),
                stdin=reading,
                stdout=output,
                stderr=output,
                pass_fds=[self._lock.fileno()],
                # Ctrl-C must reach the server alone, which needs Redis while it shuts down.
                start_new_session=True,
            )
        os.close(reading)

    async def wait_until_loaded(self) -> None:
        while self._process.returncode is None:
            with suppress(*FAILURES):
                async with Redis.from_url(url_in(self._directory), protocol=2) as client:
                    await client.dbsize()
                    return
            await asyncio.sleep(POLL_S)
        raise CannotStart(f"Redis stopped as it started; see {self._directory / 'redis.log'}.")

    async def keep_running(self) -> None:
        while True:
            status = await self._process.wait()
            log.error("Redis stopped, and is being restarted", extra={"status": status})
            await asyncio.sleep(RESTART_PAUSE_S)
            os.close(self._tether)
            await self.start()

    async def stop(self) -> None:
        os.close(self._tether)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), 1)
