"""The top page and a player's own rank in large tables, and what a year of them leaves in Redis."""

import asyncio
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import cycle, islice
from random import Random
from time import perf_counter
from typing import Any

import aiohttp
from msgspec.msgpack import encode
from redis import Redis

from bench.databases import SqlServer, on_each_database, tilerace_on
from bench.load.daily import LARGE_STORE, QUICK_PAR, ranked_guest, wait_for_par
from bench.load.pacing import percentile_ms
from bench.load.requests import ask_on_time
from bench.load.tilerace import Guest
from bench.load.wire import LoadError, many
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.servers import CpuMeter, Server
from tilerace_engine.fairplay import DailyMark
from tilerace_engine.games.stored import Puzzle
from tilerace_protocol.scores import Period
from tilerace_server.leaderboards.entries import DailyEntry, row_of
from tilerace_server.leaderboards.series import WEAVE
from tilerace_server.sql import schema
from tilerace_server.store.keys import Keys

KEYS = Keys("tilerace")
ASKERS = 100
REQUESTS_A_SECOND = 200
WARM_UP_SECONDS = 1
SLOW_LOG_FLOOR_US = 50


async def go_to_noon(server: SqlServer, redis: Redis, today: date) -> None:
    """Moves the server's clock forwards, and waits until that day has its par."""
    ahead = datetime(today.year, today.month, today.day, 12, tzinfo=UTC) - datetime.now(UTC)
    redis.hset(KEYS.meta, "clock-offset", ahead // timedelta(milliseconds=1))
    guest = await Guest.arrive(server.port)
    while (await guest.ask("day"))["day"]["date"] != str(today):
        await asyncio.sleep(0.1)
    await wait_for_par(server.port)


def seed(server: SqlServer, players: int, today: date, day_count: int, marks: bool = False) -> int:
    """Gives each player an entry on each day up to today. Returns how many have no mark."""
    ids, chance = server.seed_players(players), Random(1)
    days = [today - timedelta(days=back) for back in range(day_count)]
    closed = {"series": WEAVE.id, "number": 0, "closes_at": 0, "puzzle": encode(Puzzle(b""))}
    server.insert(schema.days, ({"day": day} | closed for day in days[1:]))
    marked: set[str] = set()

    def entry(id: str) -> DailyEntry:
        score, mark = chance.randint(1, 60), None
        if marks and (score > 54 or chance.random() < 0.1):
            marked.add(id)
            mark = DailyMark.TOO_FAST
        return DailyEntry(score, score > 30, bytes(range(30)), chance.randrange(2**40), mark)

    server.insert(schema.entries, (row_of(WEAVE, day, id, entry(id)) for id in ids for day in days))
    return players - len(marked)


async def first_read(server: Server, path: str) -> dict[str, Any]:
    """Over HTTP, which waits for as long as the table's copy takes to build."""
    url = f"http://127.0.0.1:{server.port}/api/v1/{path}"
    async with aiohttp.request("GET", url, raise_for_status=True) as response:
        page: dict[str, Any] = await response.json()
    return page


def used_bytes(redis: Redis) -> int:
    return int(redis.info("memory")["used_memory"])


def watch_slow_log(redis: Redis) -> None:
    redis.config_set("slowlog-log-slower-than", SLOW_LOG_FLOOR_US)
    redis.config_set("slowlog-max-len", 100_000)
    redis.slowlog_reset()


async def time_pages(
    server: Server, redis: Redis, guests: list[Guest], request: dict[str, Any], options: Options
) -> tuple[list[dict[str, Any]], Sample]:
    """The guests take turns to send the request. Gives the replies and their timing."""
    count = round(REQUESTS_A_SECOND * (WARM_UP_SECONDS + options.seconds))
    cpu = CpuMeter(server)
    answers = await ask_on_time(
        [(guest.socket, request) for guest in islice(cycle(guests), count)],
        rate=REQUESTS_A_SECOND,
        warm_up=WARM_UP_SECONDS,
        meters=[cpu],
    )
    slow = [entry["duration"] for entry in redis.slowlog_get(-1)]
    figures = {
        "p50_ms": percentile_ms(answers.delays, 50),
        "p99_ms": percentile_ms(answers.delays, 99),
        "longest_ms": max(slow, default=SLOW_LOG_FLOOR_US) / 1000,
    }
    return answers.replies, Sample(figures, answers.pace.doubts(figures["p99_ms"]) + cpu.doubts())


def with_memory(sample: Sample, added_bytes: int, entries: int) -> Sample:
    sample.figures.update(entry_bytes=added_bytes / entries, redis_mb=added_bytes / 1e6)
    return sample


async def look_up(
    period: Period, day_count: int, hide_marked: bool, is_postgresql: bool, options: Options
) -> Sample:
    async with tilerace_on(is_postgresql, QUICK_PAR, LARGE_STORE) as server:
        with server.redis() as redis:
            # The 30th has a month of 30 days behind it.
            today = date(date.today().year + 1, 1, 30)
            await go_to_noon(server, redis, today)
            listed = ASKERS + seed(server, options.players, today, day_count, hide_marked)
            # As a wipe or an expiry leaves it.
            redis.unlink(KEYS.copies, *redis.scan_iter(f"{KEYS.copy('*')[1]}"))

            watch_slow_log(redis)
            began, before = perf_counter(), used_bytes(redis)
            await first_read(server, f"leaderboard/today?period={period}&hide_marked={hide_marked}")
            build_s, added = perf_counter() - began, used_bytes(redis) - before
            await first_read(server, "leaderboard/today")
            guests = await many(ASKERS, partial(ranked_guest, server.port))
            for number, guest in enumerate(guests):
                offset = listed * number // ASKERS
                await guest.ask(
                    "leaderboard", period=period, offset=offset, hide_marked=hide_marked
                )
            request = {"type": "leaderboard", "period": period, "hide_marked": hide_marked}
            replies, sample = await time_pages(server, redis, guests, request, options)

    for table in (reply["leaderboard"] for reply in replies):
        if (table["players"], len(table["entries"])) != (listed, 50) or not table["you"]:
            raise LoadError("a reply lacks the seeded entries or the player's own rank")
    sample.figures["build_s"] = build_s
    return with_memory(sample, added, options.players)


async def read_a_year(is_postgresql: bool, options: Options) -> Sample:
    """Reads every table of the year, one after another, as a crawler would."""
    async with tilerace_on(is_postgresql, QUICK_PAR) as server:
        with server.redis() as redis:
            today = date(date.today().year + 1, 12, 31)
            await go_to_noon(server, redis, today)
            seed(server, options.players, today, 365)
            unread = most = used_bytes(redis)
            for back in range(1, 365):
                day = today - timedelta(days=back)
                periods = ["day", *["week"] * (day.weekday() == 0), *["month"] * (day.day == 1)]
                for period in periods:
                    page = await first_read(server, f"leaderboard/{day}?period={period}")
                    if page["players"] != options.players:
                        raise LoadError("a table lacks the seeded entries")
                    most = max(most, used_bytes(redis))
    return Sample({"most_mb": most / 1e6, "unread_mb": unread / 1e6})


def judge_pages(table: str, result: Result) -> list[Finding]:
    p99s = {variant: result.median(variant, "p99_ms") for variant in result.samples}
    what = f"Top page and own rank, {result.players:,} players {table}"
    return [
        Finding(f"{what} ({variant})", "p99 < 10 ms", f"p99 {show(p99)} ms", p99 < 10)
        for variant, p99 in p99s.items()
    ]


def judge_year(result: Result) -> list[Finding]:
    most = max(result.median(variant, "most_mb") for variant in result.samples)
    what = f"Redis, while a year of {result.players:,} entries a day is read"
    return [Finding(what, "< 100 MB", f"{show(most)} MB", most < 100)]


COLUMNS = {
    "p99_ms": "p99, ms",
    "p50_ms": "Median, ms",
    "longest_ms": "Longest command, ms",
    "build_s": "First read, s",
    "entry_bytes": "Bytes a row",
    "redis_mb": "In Redis, MB",
}


def _pages(name: str, table: str, players: int, *case: Any) -> Benchmark:
    """Seeding takes a minute or more, so it makes one long run."""
    variants = on_each_database(partial(look_up, *case))
    return Benchmark(name, variants, COLUMNS, partial(judge_pages, table), 1, 10, players)


DAY = _pages("day", "in a day", 1_000_000, Period.DAY, 1, False)
UNMARKED = _pages("unmarked", "in a day, without the marked", 1_000_000, Period.DAY, 1, True)
MONTH = _pages("month", "on each of a month's 30 days", 100_000, Period.MONTH, 30, False)
ARCHIVE = Benchmark(
    "archive",
    on_each_database(read_a_year),
    {"most_mb": "Redis at most, MB", "unread_mb": "With nothing read, MB"},
    judge_year,
    runs=1,
    players=5000,
)
