"""Tilerace beside Colyseus: CPU, latency, capacity and memory, in rooms of four at 4×4 Slide."""

from dataclasses import dataclass

from bench.load.race import MOVES_A_SECOND
from bench.load.wire import LoadError
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.rows.contenders import (
    COLYSEUS_MODES,
    FLOORS,
    SEATS,
    TILERACE,
    Contender,
    arena_of,
    variants,
)
from bench.servers import Server

# Long enough for Node's compiler to have optimised the path of a move.
WARM_UP_SECONDS = 2
LATENCY = {"p50_ms": "Median, ms", "p99_ms": "p99, ms"}
CAPACITY_P99_MS = 100
# Load grows by adding players, who keep the same pace.
LADDER = (200, 600, *range(1000, 2400, 200), *range(2400, 10_001, 400))


async def race(contender: Contender, options: Options) -> Sample:
    async with arena_of(contender) as arena:
        await arena.fill(options.players // SEATS)
        return await arena.measure(options.seconds, WARM_UP_SECONDS)


@dataclass
class _Announcer:
    server: Server

    def start(self) -> None:
        tree = ", ".join(f"{process.name()} {process.pid}" for process in self.server.processes())
        print(f"Under load: pid {self.server.process.pid} ({tree})")

    def stop(self) -> None:
        print("The load has ended.")


async def race_for_a_profiler(contender: Contender, options: Options) -> Sample:
    async with arena_of(contender) as arena:
        await arena.fill(options.players // SEATS)
        return await arena.measure(options.seconds, 1, meters=[_Announcer(arena.server)])


async def climb(contender: Contender, options: Options) -> Sample:
    """Adds players step by step, past one bad step, and keeps the best step that held."""
    best = Sample({"moves_a_second": 0, "p99_ms": 0, "core_percent": 0, "generator_percent": 0})
    curve: list[tuple[float, float, float]] = []
    doubts: list[str] = []
    async with arena_of(contender) as arena:
        failures = 0
        for players in LADDER:
            load = players * MOVES_A_SECOND
            try:
                await arena.fill(players // SEATS)
                step = await arena.measure(options.seconds, 0.5 if curve else WARM_UP_SECONDS)
            except LoadError as problem:
                if not curve:
                    raise
                doubts.append(f"at {load:,} moves a second, {problem}")
                break
            p99 = step.figures["p99_ms"]
            curve.append((step.figures["moves_a_second"], step.figures["p50_ms"], p99))
            if p99 < CAPACITY_P99_MS:
                best, failures, doubts = step, 0, []
                continue
            failures += 1
            doubts += [f"at {load:,} moves a second, {doubt}" for doubt in step.doubts]
            if failures == 2 or p99 > 4 * CAPACITY_P99_MS:
                break
    return Sample(best.figures, doubts, curve)


async def weigh(contender: Contender, options: Options) -> Sample:
    """Growth in resident memory, from a warm server with one room to all players mid-round."""
    async with arena_of(contender) as arena:
        await arena.fill(1)
        await arena.measure(0.5, 0)
        before = arena.server.resident_bytes()
        await arena.fill(1 + options.players // SEATS)
        # Everybody moves, but not all at once: an overload would swell the buffers.
        for first in range(0, len(arena.rooms), 250):
            await arena.measure(options.seconds / 4, 0, rooms=slice(first, first + 250))
        node, redis = arena.server.resident_bytes()
        return Sample(
            {
                "player_kb": (node + redis - sum(before)) / options.players / 1000,
                "redis_kb": (redis - before[1]) / options.players / 1000,
                "empty_mb": sum(before) / 1e6,
                "total_mb": (node + redis) / 1e6,
            }
        )


def judge_main(result: Result) -> list[Finding]:
    latency, p99 = result.median(TILERACE, "p50_ms"), result.median(TILERACE, "p99_ms")
    nearest = min(COLYSEUS_MODES, key=lambda mode: abs(result.median(mode, "p50_ms") - latency))
    ours, theirs = result.median(TILERACE, "cpu_us"), result.median(nearest, "cpu_us")
    return [
        Finding(
            "CPU per move, against the Colyseus mode whose median latency is nearest",
            "≤ 1.0×",
            f"{ours / theirs:.2f}×: {show(ours)} µs against {show(theirs)} ({nearest})",
            ours <= theirs,
        ),
        Finding("Move to a rival, main workload", "p99 < 75 ms", f"{show(p99)} ms", p99 < 75),
    ]


def judge_light(result: Result) -> list[Finding]:
    p50 = result.median(TILERACE, "p50_ms")
    return [Finding("Move to a rival, lightly loaded", "median < 5 ms", f"{show(p50)} ms", p50 < 5)]


def judge_capacity(result: Result) -> list[Finding]:
    best = max(COLYSEUS_MODES, key=lambda mode: result.median(mode, "moves_a_second"))
    ours, theirs = (result.median(name, "moves_a_second") for name in (TILERACE, best))
    return [
        Finding(
            f"Moves a second on one core with p99 under {CAPACITY_P99_MS} ms",
            "≥ Colyseus's better mode",
            f"{show(ours)} against {show(theirs)} ({best})",
            ours >= theirs and ours > 0,
        )
    ]


def judge_memory(result: Result) -> list[Finding]:
    ours = result.median(TILERACE, "player_kb")
    measure = f"Memory per player, {result.players:,} connected"
    findings = [Finding(measure, "≤ 25 KB", f"{show(ours)} KB", ours <= 25)]
    for mode in COLYSEUS_MODES:
        theirs = result.median(mode, "player_kb")
        measured = f"{ours / theirs:.2f}× of {show(theirs)} KB"
        findings.append(
            Finding(f"The same, against {mode}", "≤ 0.25×", measured, ours <= theirs / 4)
        )
    return findings


RACE_COLUMNS = {
    "cpu_us": "CPU per move, µs",
    "redis_us": "In Redis",
    "kernel_us": "In the kernel",
    **LATENCY,
    "generator_percent": "Generator busy, %",
}
MAIN = Benchmark(
    "main",
    variants(race, TILERACE, *COLYSEUS_MODES, *FLOORS),
    RACE_COLUMNS,
    judge_main,
)
LIGHT = Benchmark(
    "light",
    variants(race, TILERACE, *COLYSEUS_MODES),
    LATENCY,
    judge_light,
    seconds=2,
    players=40,
)
CAPACITY = Benchmark(
    "capacity",
    variants(climb, TILERACE, *COLYSEUS_MODES),
    {
        "moves_a_second": "Moves a second",
        "p99_ms": "p99 there, ms",
        "core_percent": "Core busy, %",
        "generator_percent": "Generator busy, %",
    },
    judge_capacity,
    seconds=2,
)
MEMORY = Benchmark(
    "memory",
    variants(weigh, TILERACE, *COLYSEUS_MODES, FLOORS[0]),
    {
        "player_kb": "Per player, KB",
        "redis_kb": "In Redis",
        "empty_mb": "Empty server, MB",
        "total_mb": "Full server, MB",
    },
    judge_memory,
    runs=2,
    seconds=1,
    players=10_000,
)
HOLD = Benchmark(
    "hold",
    variants(race_for_a_profiler, TILERACE),
    RACE_COLUMNS,
    lambda _: [],
    runs=1,
    seconds=40,
)
