"""Daily scores pouring in beside races, on one core."""

import asyncio
from functools import partial

from bench.databases import on_each_database, tilerace_on
from bench.load.daily import QUICK_PAR, guest_with_a_word, wait_for_par
from bench.load.pacing import percentile_ms
from bench.load.requests import ask_on_time
from bench.load.tilerace import Guest, Tilerace
from bench.load.wire import LoadError, many
from bench.results import Benchmark, Finding, Options, Result, Sample, show
from bench.rows.contenders import SEATS, Arena

SUBMITS_A_SECOND = 200
WARM_UP_SECONDS = 1


async def submit_beside_races(is_postgresql: bool, options: Options) -> Sample:
    """Every submit is a new entry, and the day's, the week's and the month's tables are watched."""
    async with tilerace_on(is_postgresql, QUICK_PAR) as server:
        await wait_for_par(server.port)
        count = round(SUBMITS_A_SECOND * (WARM_UP_SECONDS + options.seconds))
        submitters = await many(count, partial(guest_with_a_word, server.port))
        viewers = {period: await Guest.arrive(server.port) for period in ("day", "week", "month")}
        for period, viewer in viewers.items():
            await viewer.ask("leaderboard", period=period, watch=True)
        arena = Arena(server, Tilerace(server.port))
        await arena.fill(options.players // SEATS)
        submits = [(guest.socket, {"type": "submit"}) for guest in submitters]
        sample, answers = await asyncio.gather(
            arena.measure(options.seconds, WARM_UP_SECONDS),
            ask_on_time(submits, rate=SUBMITS_A_SECOND, warm_up=WARM_UP_SECONDS),
        )
        if not all(reply["ranked"] and reply["rank"] for reply in answers.replies):
            raise LoadError("a submit was not ranked")
        for period, viewer in viewers.items():
            if (await viewer.ask("leaderboard", period=period))["leaderboard"]["players"] != count:
                raise LoadError(f"the {period}'s table lacks some entries")
    sample.figures["submit_p50_ms"] = percentile_ms(answers.delays, 50)
    sample.figures["submit_p99_ms"] = percentile_ms(answers.delays, 99)
    return sample


def judge(result: Result) -> list[Finding]:
    findings = []
    for variant in result.samples:
        submit, move = (result.median(variant, figure) for figure in ("submit_p99_ms", "p99_ms"))
        what = f"{SUBMITS_A_SECOND} submits a second beside {result.players:,} racers ({variant})"
        measured = f"p99 {show(submit)} ms a submit, {show(move)} ms a move"
        findings.append(Finding(what, "p99 < 100 ms for both", measured, max(submit, move) < 100))
    return findings


SUBMITS = Benchmark(
    "submits",
    on_each_database(submit_beside_races),
    {
        "submit_p99_ms": "Submit p99, ms",
        "submit_p50_ms": "Submit median, ms",
        "p99_ms": "Move p99, ms",
        "p50_ms": "Move median, ms",
        "core_percent": "Core busy, %",
    },
    judge,
    players=400,
)
