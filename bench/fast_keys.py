"""Types the quickest solves into a slowed browser: `python -m bench.fast_keys [SOLVES]`.

Keys are sent on time whether or not the page has handled the last, as a keyboard sends them.
"""

import argparse
import asyncio
from pathlib import Path
from time import monotonic

from playwright.async_api import CDPSession, Page, async_playwright

from bench import servers
from bench.chromium import chromium_path
from bench.load.duels import quickest_solves
from tilerace_client import Client, connect
from tilerace_engine.fairplay import Solve
from tilerace_protocol.events import Ended, Moved

SLOWDOWN = 4
ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
# How long each key waited for the page, which is how far the board lagged behind the hands.
WATCH_KEYS = "addEventListener('keydown', (e) => waits.push(performance.now() - e.timeStamp))"


async def type_keys(browser: CDPSession, solve: Solve) -> float:
    """Gives the milliseconds from the first key to the last."""
    began, due_ms, sent = monotonic(), -solve.moves[0][0], []
    for pause_ms, move in solve.moves:
        due_ms += pause_ms
        await asyncio.sleep(began + due_ms / 1000 - monotonic())
        for kind in ("rawKeyDown", "keyUp") * move.tiles:
            key = {"type": kind, "key": ARROWS[move.direction], "code": ARROWS[move.direction]}
            sent.append(asyncio.create_task(browser.send("Input.dispatchKeyEvent", key)))
    typed_ms = (monotonic() - began) * 1000
    await asyncio.gather(*sent)
    return typed_ms


async def race(page: Page, browser: CDPSession, host: Client, solve: Solve) -> str:
    await host.configure("slide", scramble=str(solve.board), countdown_ms=1000, limit_ms=600_000)
    await page.get_by_text("Gather your rivals").wait_for()
    await host.start()
    await host.started()
    await page.locator("slide-board").wait_for()
    await page.evaluate("globalThis.waits = []")
    await asyncio.sleep(0.5)
    # The rival plays too, since its board is drawn beside the player's.
    rival = asyncio.create_task(play_along(host, solve))
    typed_ms = await type_keys(browser, solve)
    await rival
    times = []
    async for event in host.events():
        if isinstance(event, Moved) and event.seat == 1:
            times.append(event.ms or 0)
        elif isinstance(event, Ended):
            break
    keys, waits = sum(move.tiles for _, move in solve.moves), await page.evaluate("waits")
    cells = (
        f"{solve.board.width}×{solve.board.height}",
        f"{1000 * keys / typed_ms:.0f}",
        f"{len(times)} of {keys}",
        f"{max(waits):.0f}",
        f"{times[-1] - times[0] - typed_ms:+.0f}",
    )
    return f"| {' | '.join(cells)} |"


async def play_along(client: Client, solve: Solve) -> None:
    for pause_ms, move in solve.moves:
        await asyncio.sleep(pause_ms / 1000)
        client.slide([move])


async def main(file: Path | None) -> None:
    solves = quickest_solves(file)
    sizes = sorted({solve.board.width for solve in solves})
    async with servers.tilerace() as server, async_playwright() as playwright:
        url = f"http://127.0.0.1:{server.port}"
        chromium = await playwright.chromium.launch(executable_path=chromium_path())
        page = await chromium.new_page()
        browser = await page.context.new_cdp_session(page)
        async with connect(url) as host:
            await page.goto(f"{url}/#/r/{(await host.create('slide')).code}")
            await host.wait_until(lambda: host.room and len(host.room.seats) == 2)
            await page.evaluate(WATCH_KEYS)
            await browser.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            print("| Size | Keys a second | Stored | Longest wait, ms | Error, ms |")
            print("|---|---|---|---|---|")
            for size in sizes:
                for solve in [each for each in solves if each.board.width == size][:1]:
                    print(await race(page, browser, host, solve))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solves", nargs="?", type=Path, help="as `tilerace analyse` reads")
    asyncio.run(main(parser.parse_args().solves))
