"""Tilerace alone, in other kinds of room: idle ones, a crowded one, and Weave.

CPU is compared with the window fixed. Left free, it holds the core's share whatever a move costs.
"""

from functools import partial

from bench import servers
from bench.load.tilerace import Tilerace
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.rows.comparisons import LATENCY, race
from bench.rows.contenders import CONTENDERS, SEATS, TILERACE, Contender, arena_of

ALONE, AMONG_IDLE = "Tilerace, busy rooms alone", "Tilerace, ten times the rooms"
SLIDE = "Tilerace, Slide"
WEAVES = {tiles: f"Tilerace, Weave of {tiles} tiles" for tiles in (15, 30)}


async def race_among(times_the_rooms: int, options: Options) -> Sample:
    busy = options.players // SEATS
    async with arena_of(CONTENDERS[TILERACE], fixed_window=True) as arena:
        await arena.fill(busy * times_the_rooms)
        return await arena.measure(options.seconds, 1, rooms=slice(busy))


async def race_before_a_crowd(options: Options) -> Sample:
    crowded = Contender(servers.tilerace, partial(Tilerace, seats=32, watchers=1000))
    async with arena_of(crowded) as arena:
        await arena.fill(1)
        return await arena.measure(options.seconds, 1)


def judge_idle(result: Result) -> list[Finding]:
    change = result.median(AMONG_IDLE, "cpu_us") / result.median(ALONE, "cpu_us") - 1
    measure = "CPU per move with ten times the rooms, the extra ones idle"
    return [Finding(measure, "within 10%", f"{change:+.1%}", change <= 0.1)]


def judge_crowd(result: Result) -> list[Finding]:
    p99 = result.median(TILERACE, "p99_ms")
    measure = "32 racers and 1,000 watchers in one room"
    return [Finding(measure, "racers' p99 < 100 ms", f"p99 {show(p99)} ms", p99 < 100)]


def judge_weave(result: Result) -> list[Finding]:
    slide = result.median(SLIDE, "cpu_us")
    extras = {tiles: result.median(name, "cpu_us") - slide for tiles, name in WEAVES.items()}
    return [
        Finding(
            f"CPU per Weave move, {tiles} tiles",
            "≤ Slide's + 75 µs",
            f"{extra:+.0f} µs",
            extra <= 75,
        )
        for tiles, extra in extras.items()
    ]


CPU_COLUMNS = {"cpu_us": "CPU per move, µs", "redis_us": "In Redis", **LATENCY}
IDLE = Benchmark(
    "idle",
    {ALONE: partial(race_among, 1), AMONG_IDLE: partial(race_among, 10)},
    CPU_COLUMNS,
    judge_idle,
    runs=2,
    # Long enough for every idle socket to be pinged.
    seconds=20,
)
CROWD = Benchmark(
    "crowd",
    {TILERACE: race_before_a_crowd},
    {
        "p50_ms": "Racers' median, ms",
        "p99_ms": "Racers' p99, ms",
        "watchers_p50_ms": "Watchers' median, ms",
        "watchers_p99_ms": "Watchers' p99, ms",
        "core_percent": "Core busy, %",
    },
    judge_crowd,
    seconds=4,
)
WEAVE = Benchmark(
    "weave",
    {
        SLIDE: partial(race, CONTENDERS[TILERACE], fixed_window=True),
        **{
            name: partial(
                race, Contender(servers.tilerace, partial(Tilerace, tiles=tiles)), fixed_window=True
            )
            for tiles, name in WEAVES.items()
        },
    },
    CPU_COLUMNS,
    judge_weave,
    seconds=3,
    players=500,
)
