"""A challenge's table among 10,000 players while more play, and what Redis keeps afterwards."""

import asyncio
from random import Random
from time import perf_counter, time

import aiohttp

from bench.databases import SqlServer, on_each_database, tilerace_on
from bench.load.daily import QUICK_PAR, wait_for_par
from bench.load.wire import LoadError
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from tilerace_client import connect
from tilerace_engine import slide
from tilerace_server.challenges import running
from tilerace_server.codes import new_id
from tilerace_server.sql import schema

TARGET_MS = 20
_READ_EVERY_S = 0.05
_PLAY_EVERY_S = 0.25
_PATIENCE_S = 15
_UNLIMITED = "--http-per-minute=100000", "--guests-per-minute=100000"


def seed_results(server: SqlServer, code: str, players: list[str]) -> None:
    chance, now = Random(0), int(time() * 1000)
    rows = (
        {"challenge": code, "player": id, "puzzle": 1, "tries": 1, "replay": new_id()}
        | {"began_at": now, "ended_at": now, "moves": 40, "ms": chance.randrange(3000, 120_000)}
        for id in players
    )
    server.insert(schema.challenge_attempts, rows)
    with server.sql.transaction() as db:
        running.note_new_results(db, code)


async def play_until(url: str, code: str, ends: float) -> list[str]:
    """Newcomers solve the puzzle one after another. Gives their rooms' codes."""
    rooms = []
    while perf_counter() < ends:
        async with connect(url) as client:
            rooms.append((await client.play_challenge(code)).code)
            room = await client.started()
            client.slide(slide.solve(slide.Board(3, 3, room.board or [])).moves)
            await client.ended()
            await client.leave()
        await asyncio.sleep(_PLAY_EVERY_S)
    return rooms


async def read_table(is_postgresql: bool, options: Options) -> Sample:
    async with tilerace_on(is_postgresql, QUICK_PAR, *_UNLIMITED) as server:
        url = f"http://127.0.0.1:{server.port}"
        await wait_for_par(server.port)
        async with connect(url) as maker:
            closes_at = maker.now + 3_600_000
            made = await maker.create_challenge("Open", "slide", closes_at, width=3, countdown_ms=0)
        seed_results(server, made.code, server.seed_players(options.players))

        async with aiohttp.ClientSession(url, raise_for_status=True) as http:

            async def timed_read() -> tuple[float, int]:
                offset, began = Random().randrange(options.players), perf_counter()
                async with http.get(f"/api/v1/challenges/{made.code}?offset={offset}") as response:
                    page = await response.json()
                return (perf_counter() - began) * 1000, page["players"]

            first_ms, _ = await timed_read()
            times: list[float] = []
            playing = asyncio.create_task(
                play_until(url, made.code, perf_counter() + options.seconds)
            )
            while not playing.done():
                times.append((await timed_read())[0])
                await asyncio.sleep(_READ_EVERY_S)
            names, gives_up = [made.code, *await playing], perf_counter() + _PATIENCE_S
            while (await timed_read())[1] != options.players + len(names) - 1:
                if perf_counter() > gives_up:
                    raise LoadError("the table lacks somebody who played")
                await asyncio.sleep(_PLAY_EVERY_S)

        with server.redis() as redis:
            while True:
                keys = list(redis.scan_iter(count=1000))
                left = sum(any(name in key for name in names) for key in keys)
                if not left or perf_counter() > gives_up:
                    break
                await asyncio.sleep(_PLAY_EVERY_S)

    times.sort()
    figures = {"p50_ms": times[len(times) // 2], "p99_ms": times[len(times) * 99 // 100]}
    return Sample(figures | {"first_ms": first_ms, "played": len(names) - 1, "keys_left": left})


def judge(result: Result) -> list[Finding]:
    findings = []
    for variant in result.samples:
        p99, left = result.median(variant, "p99_ms"), result.median(variant, "keys_left")
        table = f"A challenge's table, {result.players:,} players ({variant})"
        findings += [
            Finding(table, f"p99 < {TARGET_MS} ms", f"p99 {show(p99)} ms", p99 < TARGET_MS),
            Finding(f"Its keys left in Redis ({variant})", "none", show(left), not left),
        ]
    return findings


COLUMNS = {
    "p50_ms": "Median, ms",
    "p99_ms": "p99, ms",
    "first_ms": "First read, ms",
    "played": "Attempts meanwhile",
    "keys_left": "Keys left",
}
CHALLENGE = Benchmark(
    "challenge", on_each_database(read_table), COLUMNS, judge, runs=1, seconds=20, players=10_000
)
