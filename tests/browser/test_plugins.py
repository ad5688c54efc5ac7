"""A game from another package gets every screen with no code in the product."""

import re

from playwright.sync_api import expect

from tests.harness.play import gather
from tests.harness.plugins import install_example

LIGHTS = "lights => lights.map((light) => light.classList.contains('lit'))"


def lit(visitor, within):
    lights = visitor.page.locator(f"{within} .lights-out").first.locator("> *")
    expect(lights).to_have_count(9)
    return lights.evaluate_all(LIGHTS)


def presses_for(lights):
    """The one way to put out a 3×3 board."""

    def toggles(press, cell):
        return abs(press % 3 - cell % 3) + abs(press // 3 - cell // 3) <= 1

    subsets = ([cell for cell in range(9) if bits >> cell & 1] for bits in range(512))
    return next(
        presses
        for presses in subsets
        if all(sum(toggles(p, cell) for p in presses) % 2 == lights[cell] for cell in range(9))
    )


def test_lights_out_has_rooms_watchers_replays_ghosts_and_records(
    own_site, visit, others, tmp_path
):
    node = own_site.start_node(environment=install_example(tmp_path))
    # The home page's requests would queue behind the first deal of the day.
    others.hello(node).ok("day")
    player = visit(node).open()
    player.page.get_by_role("radio", name="Lights Out").check()
    player.press("New race with friends")
    player.sees("Lights Out 5×5")
    player.press("Options")
    player.page.get_by_label("Size").select_option("3")
    player.page.get_by_label("Countdown").select_option(label="None")
    player.press("Save")
    watcher = visit(node).open(f"watch/{player.code}")
    watcher.sees("Lights Out 3×3")
    player.press("Start the race")

    start = lit(player, ".play")
    buttons = player.page.locator(".play .lights-out button")
    buttons.first.click()
    expect(watcher.page.locator(".racer")).to_contain_text("1 move")
    assert lit(watcher, ".racer") == lit(player, ".play") != start
    for cell in presses_for(lit(player, ".play")):
        buttons.nth(cell).click()
    player.press("Replay")
    assert lit(player, ".runs") == start
    player.page.get_by_label("Moment").press("End")
    player.sees("1st ·")
    assert not any(lit(player, ".runs"))

    player.open("progress")
    expect(player.page.get_by_label("Game and size")).to_have_text("Lights Out 3×3")
    player.page.locator("li a[href^='#/replay/']").click()
    player.press("Race this")
    player.press("Start the race")
    assert lit(player, ".play") == start
    expect(player.page.locator(".racer")).to_contain_text(re.compile("ghost.*1st"))

    code = others.hello(node).do(gather, game="lights-out")
    visit(own_site.start_node()).open(f"r/{code}").sees("lights-out is not installed")
