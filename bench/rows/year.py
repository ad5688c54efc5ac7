"""A site after a year of races and dailies: Redis's memory, a start, and a page of history."""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, date, datetime, time
from itertools import product
from random import Random
from time import perf_counter
from typing import Any

from bench import servers
from bench.databases import SqlServer, database, on_each_database
from bench.load.daily import QUICK_PAR
from bench.load.pacing import percentile_ms
from bench.load.tilerace import Guest
from bench.load.wire import LoadError
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.rows import leaderboards
from bench.rows.leaderboards import KEYS, first_read, go_to_noon, used_bytes
from bench.rows.rankings import seed_bests
from tilerace_engine import calendar
from tilerace_engine.ratings.skill import Skill
from tilerace_protocol.scores import Period
from tilerace_server.codes import derived_id
from tilerace_server.rankings.tables import BestsTable
from tilerace_server.rooms import skills
from tilerace_server.sql import schema
from tilerace_server.sql.database import Database

DAYS = 365
DAY_MS = 86_400_000
SIZES = ("3x3", "4x4", "5x5")
# For each race of a day, this many people race in the year.
RACERS_PER_RACE = 4
# One player is in every hundredth race, and theirs is the history that is read.
REGULARS_SHARE = 100
REPLAY_DAYS, REPLAY_BYTES = 7, 1500
PAGE, PAGES_READ = 50, 300


def seed_races(server: SqlServer, a_day: int, today: date, regular: str) -> None:
    """Each race has two people."""
    racers, count = server.seed_players(RACERS_PER_RACE * a_day), DAYS * a_day
    ends_at = int(datetime.combine(today, time(), UTC).timestamp() * 1000)

    def races(first: int = 0) -> Iterator[tuple[str, int]]:
        for number in range(first, count):
            yield derived_id(str(number)), ends_at - (count - number) * DAY_MS // a_day

    def results() -> Iterator[dict[str, Any]]:
        chance = Random(1)
        for number, (round, at) in enumerate(races()):
            people, size = chance.sample(racers, 2), chance.choice(SIZES)
            if number % REGULARS_SHARE == 0:
                people[0] = regular
            for seat, player in enumerate(people):
                played = {"seat": seat, "rank": seat + 1, "ms": 9000 + seat, "moves": 40}
                where = {"round": round, "game": "slide", "size": size, "started_at": at}
                yield {"player": player, "recorded": True, "ranked": True} | where | played

    rounds = ({"id": id, "ended_at": at, "seats": 2, "public": True} for id, at in races())
    server.insert(schema.rounds, rounds)
    server.insert(schema.results, results())
    content = {"sizes": b"\x80", "recording": Random(2).randbytes(REPLAY_BYTES)}
    replays = (
        {"id": id} | dict.fromkeys(("expires_at", "sweep_at"), at + REPLAY_DAYS * DAY_MS) | content
        for id, at in races(count - REPLAY_DAYS * a_day)
    )
    server.insert(schema.replays, replays)
    _seed_standings(server, [*racers, regular], str(calendar.span(Period.WEEK, today)[0]))


def _seed_standings(server: SqlServer, racers: Sequence[str], monday: str) -> None:
    """Everybody is in every ranking."""
    careers = product(racers, SIZES)
    rows = ({"player": id, "game": "slide", "size": s, "ranked_rounds": 1} for id, s in careers)
    server.insert(schema.careers, rows)
    for size, kind, week in product(SIZES, ("single", "ao5"), ("", monday)):
        seed_bests(server, BestsTable("slide", size, kind, week), racers)
    server.insert(schema.racers, ({"player": id, "entered": True} for id in racers))
    rated = (Skill(mu=1000 + number % 1000, rounds=20) for number in range(len(racers)))
    server.insert(schema.ratings, map(skills.row_of, racers, ["slide"] * len(racers), rated))


async def read_every_table(server: SqlServer) -> None:
    paths = [f"leaderboard/today?period={period}" for period in Period]
    for size, kind, period in product(SIZES, ("single", "ao5"), ("all", "week")):
        paths.append(f"rankings/slide/{size}?kind={kind}&period={period}")
    for path in (*paths, "ratings/slide"):
        if not (await first_read(server, path))["players"]:
            raise LoadError(f"{path} lacks the seeded rows")


async def time_history(regular: Guest, stranger: Guest) -> tuple[list[float], int]:
    """Pages at every depth, with each kind of filter. Also gives the length of the history."""
    filters: list[dict[str, str]] = [{}, {"game": "slide"}, {"game": "slide", "size": SIZES[0]}]
    chance, delays, totals = Random(3), [], [0] * len(filters)
    for number in range(PAGES_READ):
        asker, which = (regular, stranger)[number % 2], number % len(filters)
        offset = chance.randrange(max(totals[which] - PAGE, 1))
        began = perf_counter()
        reply = await asker.ask("races", player=regular.player, offset=offset, **filters[which])
        delays.append(perf_counter() - began)
        totals[which] = reply["history"]["total"]
        if not totals[which] or len(reply["history"]["races"]) != min(PAGE, totals[which]):
            raise LoadError("a page lacks the seeded races")
        # Within a socket's rate limit.
        await asyncio.sleep(0.05)
    return sorted(delays), totals[0]


async def measure(is_postgresql: bool, options: Options) -> Sample:
    today = date(date.today().year + 1, 12, 31)
    servers.TOOLS.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(prefix="bench-", dir=servers.TOOLS) as data,
        database(is_postgresql) as (url, process),
        closing(Database(url)) as sql,
    ):
        flags = QUICK_PAR, f"--database-url={url}", f"--data-dir={data}"
        async with servers.tilerace(*flags) as node:
            server = SqlServer(node.port, node.process, sql, process)
            with server.redis() as redis:
                await go_to_noon(server, redis, today)
                leaderboards.seed(server, options.players, today, DAYS)
                regular = await Guest.arrive(server.port)
                seed_races(server, options.players, today, regular.player)
                # Seeding went past the copies that were made before it.
                redis.unlink(KEYS.copies, *redis.scan_iter(KEYS.copy("*")[1]))
                await read_every_table(server)
                redis_mb = used_bytes(redis) / 1e6
            # A socket that was opened before the seeding has been dropped as silent.
            regular = await Guest.arrive(server.port, regular.token)
            delays, races = await time_history(regular, await Guest.arrive(server.port))
        began = perf_counter()
        async with servers.tilerace(*flags) as node:
            await Guest.arrive(node.port)
            start_s = perf_counter() - began
    figures = {"redis_mb": redis_mb, "start_s": start_s, "races": races}
    return Sample(figures | {f"p{n}_ms": percentile_ms(delays, n) for n in (50, 99)})


def judge(result: Result) -> list[Finding]:
    findings = []
    for variant in result.samples:
        site = f"a year of {result.players:,} races and dailies a day ({variant})"
        for what, figure, most, unit in (
            ("Redis", "redis_mb", 100, "MB"),
            ("A start", "start_s", 3, "s"),
            ("A page of history, at p99", "p99_ms", 20, "ms"),
        ):
            value = result.median(variant, figure)
            measured = f"{show(value)} {unit}"
            findings.append(
                Finding(f"{what} after {site}", f"< {most} {unit}", measured, value < most)
            )
    return findings


COLUMNS = {
    "redis_mb": "Redis, MB",
    "start_s": "Start after a kill, s",
    "p99_ms": "History, p99, ms",
    "p50_ms": "Median, ms",
    "races": "Races in that history",
}
YEAR = Benchmark("year", on_each_database(measure), COLUMNS, judge, runs=1, players=5000)
