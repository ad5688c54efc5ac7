"""What live leaderboard viewers cost Redis, while scores pour in."""

import asyncio
from functools import partial
from time import perf_counter

from redis import Redis

from bench import servers
from bench.load.daily import QUICK_PAR, guest_with_a_word, ranked_guest, wait_for_par
from bench.load.pacing import percentile_ms
from bench.load.race import PATIENCE_SECONDS
from bench.load.requests import ask_on_time
from bench.load.tilerace import decode
from bench.load.wire import LoadError, Socket, many
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.servers import CpuMeter

SUBMITS_A_SECOND = 200
WARM_UP_SECONDS = 1
FEW, MANY = "Tilerace, 500 viewers", "Tilerace, 5,000 viewers"


class CommandMeter:
    """Counts Redis's commands, those inside scripts too."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._reading = set(redis.acl_cat("read"))

    def start(self) -> None:
        self._redis.config_resetstat()

    def stop(self) -> None:
        stats = self._redis.info("commandstats")
        calls = {name.removeprefix("cmdstat_"): stat["calls"] for name, stat in stats.items()}
        self.commands = sum(calls.values())
        self.reads = sum(count for name, count in calls.items() if name in self._reading)


async def watch(viewer_count: int, options: Options) -> Sample:
    """Every viewer has a rank of their own to be shown, and every submit is a new entry."""
    async with servers.tilerace(QUICK_PAR) as server:
        await wait_for_par(server.port)
        submit_count = round(SUBMITS_A_SECOND * (WARM_UP_SECONDS + options.seconds))
        submitters = await many(submit_count, partial(guest_with_a_word, server.port))
        viewers = await many(viewer_count, partial(ranked_guest, server.port))
        await many(viewer_count, lambda number: viewers[number].ask("leaderboard", watch=True))
        for viewer in viewers:
            viewer.socket.take()

        with server.redis() as redis:
            cpu, commands = CpuMeter(server), CommandMeter(redis)
            answers = await ask_on_time(
                [(guest.socket, {"type": "submit"}) for guest in submitters],
                rate=SUBMITS_A_SECOND,
                warm_up=WARM_UP_SECONDS,
                meters=[cpu, commands],
            )
        sockets = [viewer.socket for viewer in viewers]
        await _wait_until_current(sockets, viewer_count + submit_count)

    read_at = [at - answers.pace.zero for socket in sockets for at, _ in socket.inbox]
    pages = sum(0 <= at < options.seconds for at in read_at)
    figures = {
        "reads": commands.reads / cpu.elapsed,
        "commands": commands.commands / cpu.elapsed,
        "pages": pages / viewer_count / options.seconds,
        "core_percent": 100 * cpu.seconds / cpu.elapsed,
        "p99_ms": percentile_ms(answers.delays, 99),
    }
    return Sample(figures, answers.pace.doubts(figures["p99_ms"]) + cpu.doubts())


async def _wait_until_current(sockets: list[Socket], players: int) -> None:
    def is_current(socket: Socket) -> bool:
        if not socket.inbox:
            return False
        page = decode(socket.inbox[-1][1])[-1]["leaderboard"]
        return page["players"] == players and page["you"] is not None

    deadline = perf_counter() + PATIENCE_SECONDS
    while sockets := [socket for socket in sockets if not is_current(socket)]:
        if perf_counter() > deadline:
            raise LoadError(f"{len(sockets):,} viewers never saw the final table and their rank")
        await asyncio.sleep(0.5)


def judge(result: Result) -> list[Finding]:
    few, lots = result.median(FEW, "reads"), result.median(MANY, "reads")
    return [
        Finding(
            "Redis's reads with 5,000 live viewers and 200 submits a second",
            "do not grow with viewers",
            f"{show(lots)} a second, against {show(few)} with 500",
            # The same reads differ a little with where the window's ends fall.
            lots <= 1.05 * few,
        )
    ]


VIEWERS = Benchmark(
    "viewers",
    {FEW: partial(watch, 500), MANY: partial(watch, 5000)},
    {
        "reads": "Redis reads a second",
        "commands": "All commands a second",
        "pages": "Pages a second, per viewer",
        "core_percent": "Core busy, %",
        "p99_ms": "Submit p99, ms",
    },
    judge,
    runs=2,
    seconds=3,
)
