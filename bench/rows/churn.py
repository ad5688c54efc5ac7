"""Rooms open, race to the finish and close, for ten minutes, while memory is watched."""

import asyncio
from statistics import linear_regression, mean
from time import monotonic

from redis import Redis
from sqlalchemy import func, select

from bench.databases import tilerace_on
from bench.load.tilerace import Guest
from bench.load.wire import many
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.rows.contenders import SEATS, TILERACE
from tilerace_engine import slide
from tilerace_server.sql.schema import replays

ROUNDS_A_SECOND = 10
# The same players return, so that what is meant to be kept (their records) stops growing.
PARTIES = 10
# Short, so that expiry happens many times within a run.
TTL_SECONDS = 30
# A dropped seat is held for a minute before its room starts to expire.
LONGEST_EXPIRY_SECONDS = 60 + 3 * TTL_SECONDS
# Less than any leaked room, seat or socket would take.
FLAT_BYTES_A_ROUND = 200


async def race_once(port: int, tokens: list[str]) -> None:
    """A party solves a 3×3 in a new room. Half of it then leaves, and half just vanishes."""
    guests = [await Guest.arrive(port, token) for token in tokens]
    host, *rivals = guests
    code = (await host.ask("create", game="slide", width=3, countdown_ms=0))["room"]["code"]
    for rival in rivals:
        await rival.ask("join", code=code)
    await host.ask("start")
    tiles = (await host.wait_for("started"))["board"]
    moves = slide.solve(slide.Board.parse(" ".join(map(str, tiles)))).moves
    for n, move in enumerate(moves, 1):
        for guest in guests:
            guest.tell("move", n=n, round=1, slide=str(move))
        await asyncio.sleep(0.01)
    await host.wait_for("archived")
    for guest in guests[::2]:
        await guest.ask("leave")
    for guest in guests:
        guest.socket.close()


async def churn(options: Options) -> Sample:
    flags = (f"--room-ttl={TTL_SECONDS}", f"--replay-ttl={TTL_SECONDS}")
    async with tilerace_on(False, *flags) as server:
        guests = await many(PARTIES * SEATS, lambda _: Guest.arrive(server.port))
        for guest in guests:
            guest.socket.close()
        rounds = 0
        end = monotonic() + options.seconds

        async def keep_racing(party: int) -> None:
            nonlocal rounds
            tokens = [guest.token for guest in guests[party::PARTIES]]
            due = monotonic() + party / ROUNDS_A_SECOND
            while max(due, monotonic()) < end:
                await asyncio.sleep(due - monotonic())
                await race_once(server.port, tokens)
                rounds += 1
                due += PARTIES / ROUNDS_A_SECOND

        racing = asyncio.gather(*map(keep_racing, range(PARTIES)))
        readings = []
        while not racing.done():
            await asyncio.wait([racing], timeout=1)
            # Without its job processes, which come and go and would hide a leak.
            readings.append((rounds, server.process.memory_info().rss))
        await racing

        with server.sql.transaction() as db:
            replay = db.scalar(select(func.avg(func.length(replays.c.recording))))
        with server.redis() as redis:
            full = redis.info("memory")["used_memory"]
            room, log = (_mean_bytes(redis, kind) for kind in ("room", "log"))
            deadline = monotonic() + LONGEST_EXPIRY_SECONDS
            while (left := _keys_of_rounds(redis)) and monotonic() < deadline:
                await asyncio.sleep(2)
            drained = redis.info("memory")["used_memory"]

    # The first half fills caches and the allocator's pools.
    counts, node = zip(*readings[len(readings) // 2 :], strict=True)
    return Sample(
        {
            "growth_bytes": linear_regression(counts, node).slope,
            "rounds": rounds,
            "halfway_mb": node[0] / 1e6,
            "end_mb": node[-1] / 1e6,
            "room_bytes": room + log,
            "replay_bytes": replay,
            "full_mb": full / 1e6,
            "drained_mb": drained / 1e6,
            "keys_left": left,
        }
    )


def _keys(redis: Redis, kind: str) -> list[str]:
    return list(redis.scan_iter(f"*}}:{kind}*", count=1000))


def _mean_bytes(redis: Redis, kind: str) -> float:
    return mean(filter(None, (redis.memory_usage(key, samples=0) for key in _keys(redis, kind))))


def _keys_of_rounds(redis: Redis) -> int:
    return sum(len(_keys(redis, kind)) for kind in ("room", "log", "due", "finished-rounds"))


def judge(result: Result) -> list[Finding]:
    growth, rounds, room, left = (
        result.median(TILERACE, figure)
        for figure in ("growth_bytes", "rounds", "room_bytes", "keys_left")
    )
    return [
        Finding(
            f"Node memory over {show(result.seconds / 60)} minutes of rooms opening and closing",
            f"flat (< {FLAT_BYTES_A_ROUND} bytes a round)",
            f"{growth:+,.0f} bytes a round, in {show(rounds)} rounds",
            growth < FLAT_BYTES_A_ROUND,
        ),
        Finding(
            "Redis's memory for those rounds",
            "reclaimed on expiry",
            f"{show(room / 1000)} KB a round; {show(left)} keys left",
            left == 0,
        ),
    ]


CHURN = Benchmark(
    "churn",
    {TILERACE: churn},
    {
        "growth_bytes": "Node's growth, bytes a round",
        "halfway_mb": "Node halfway, MB",
        "end_mb": "At the end",
        "room_bytes": "Room in Redis, bytes",
        "replay_bytes": "Replay in SQL, bytes",
        "full_mb": "Redis at the end, MB",
        "drained_mb": "After expiry",
    },
    judge,
    runs=1,
    seconds=600,
)
