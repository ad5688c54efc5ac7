"""Times ranked practice from Space to the next board: `python -m bench.ranked_deals`.

A deal is timed from the key's event to the end of the first frame that has the new board. Each
press also gives up a running round, so it costs one request more than a press after a solve.
"""

import asyncio

from playwright.async_api import Page, async_playwright

from bench import servers
from bench.chromium import chromium_path
from bench.load.pacing import percentile_ms

SIDES = (3, 4, 10)
DEALS = 20
# A press sooner after a deal is ignored as a double tap.
PAUSE_S = 1
WATCH_DEAL = """() => {
  const old = document.querySelector("slide-board");
  globalThis.dealt = new Promise((resolve) => addEventListener("keydown", ({timeStamp}) => {
    const look = () => document.querySelector("slide-board") === old
      ? requestAnimationFrame(look)
      : setTimeout(() => resolve(performance.now() - timeStamp));
    requestAnimationFrame(look);
  }, {once: true}));
}"""


async def deal(page: Page) -> float:
    """Gives seconds."""
    await asyncio.sleep(PAUSE_S)
    await page.evaluate(WATCH_DEAL)
    await page.keyboard.press("Space")
    return float(await page.evaluate("dealt")) / 1000


async def main() -> None:
    async with servers.tilerace() as server, async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=chromium_path())
        page = await chromium.new_page()
        await page.goto(f"http://127.0.0.1:{server.port}/#/practice")
        await page.get_by_role("switch", name="Ranked").check()
        print("| Size | First deal, ms | Median, ms | Longest, ms |\n|---|---|---|---|")
        for side in SIDES:
            await page.get_by_label("Size").select_option(str(side))
            await page.get_by_role("button", name="Deal").wait_for()
            first, *rest = [await deal(page) for _ in range(1 + DEALS)]
            figures = first * 1000, percentile_ms(rest, 50), max(rest) * 1000
            print(f"| {side}×{side} | {' | '.join(f'{ms:.0f}' for ms in figures)} |")


if __name__ == "__main__":
    asyncio.run(main())
