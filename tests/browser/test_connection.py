import time

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SCRAMBLE
from tests.browser.wire import Wire
from tilerace_engine import slide

START = slide.Board.parse(SCRAMBLE)
NOTE_COUNTDOWN = """() => {
  window.counted = new Set();
  new MutationObserver(() => {
    for (const digit of document.querySelectorAll("[role=timer]")) counted.add(digit.textContent);
  }).observe(document.body, {childList: true, subtree: true});
}"""
# For each key, whether the tiles have moved by the frame after it.
NOTE_FRAMES = """() => {
  window.shown = [];
  addEventListener("keydown", () => {
    const tiles = [...document.querySelectorAll(".play .tile")];
    const places = () => tiles.map(({style}) => style.cssText).join();
    const before = places();
    requestAnimationFrame(() => shown.push(places() !== before));
  }, {capture: true});
}"""


def start_alone(player):
    player.host(scramble=SCRAMBLE)
    player.press("Start the race")
    assert player.slide_board() == START


def seconds_shown(player):
    return float(player.figure("Time").inner_text())


@pytest.fixture
def wired(server, visit):
    """A racer on a faulty network, and somebody who watches what the server has stored."""
    player = visit(server)
    wire = Wire(player)
    player.page.clock.install()
    start_alone(player)
    screen = visit(server).open(f"watch/{player.code}")
    return player, wire, screen.page.locator(".racer")


def test_a_reload_after_seven_moves_keeps_the_seat_board_and_clock(wired):
    player, _, stored = wired
    player.slide("RRDDLLU")
    expect(stored).to_contain_text("7 moves")
    before = seconds_shown(player)
    player.page.reload()

    assert player.slide_board() == START.apply("R2D2L2U")
    expect(player.figure("Moves")).to_have_text("7")
    assert seconds_shown(player) >= before > 0
    player.slide("U")
    player.sees("Solved!")


def test_moves_show_before_the_server_has_them_and_a_backlog_is_not_rate_limited(wired):
    player, wire, stored = wired
    wire.stall()
    player.slide("RL" * 75 + "R")
    assert player.slide_board() == START.apply("R")
    expect(stored).to_contain_text("0 moves")

    wire.release()
    expect(stored).to_contain_text("151 moves")
    assert [message for message in wire.received if message["type"] == "error"] == []


def test_a_refused_move_is_put_right_and_explained(wired):
    player, wire, _ = wired
    wire.garble = lambda message: {**message, "slide": "L"} if "slide" in message else message
    player.slide("R")
    player.sees("A move was taken back.")
    expect(player.figure("Moves")).to_have_text("0")
    assert player.slide_board() == START


def test_a_tab_that_slept_reconnects_and_applies_no_move_twice(wired):
    player, wire, stored = wired
    wire.deaf = True
    player.slide("RR")
    expect(stored).to_contain_text("2 moves")
    wire.stall()
    player.slide("D")
    # One jump brings on the next ping, and the other ends the wait for its answer.
    player.page.clock.fast_forward("02:00")
    player.page.clock.fast_forward("00:10")

    expect(stored).to_contain_text("3 moves")
    player.slide("DLLUU")
    player.sees("in 8 moves")


def test_a_duplicated_tab_takes_the_seat_until_the_older_takes_it_back(server, visit):
    older = visit(server)
    start_alone(older)
    newer = older.another_tab().open(f"r/{older.code}")
    older.sees("Playing somewhere else")
    newer.slide("RR")
    expect(newer.page.locator(".racer")).to_have_count(0)
    screen = visit(server).open(f"watch/{older.code}")
    expect(screen.page.locator(".racer")).to_contain_text(["2 moves"])

    older.confirm("Play here")
    newer.sees("Playing somewhere else")
    expect(older.figure("Moves")).to_have_text("2")
    older.slide("DDLLUU")
    older.sees("in 8 moves")


def test_a_wrong_device_clock_changes_neither_the_countdown_nor_the_race_clock(server, visit):
    player = visit(server)
    player.page.clock.set_system_time(time.time() + 300)
    player.host(scramble=SCRAMBLE, countdown="5 seconds")
    player.page.evaluate(NOTE_COUNTDOWN)
    pressed = time.monotonic()
    player.press("Start the race")
    assert player.slide_board() == START

    counted = player.page.evaluate("[...counted]")
    assert set(counted) & set("54321") and set(counted) <= {*"654321", "Go"}
    expect(player.figure("Time")).not_to_have_text("0.0")
    assert seconds_shown(player) < time.monotonic() - pressed


def test_with_200_ms_of_latency_every_move_shows_by_the_next_frame(server, visit):
    player = visit(server).lag(200)
    start_alone(player)
    player.page.evaluate(NOTE_FRAMES)
    player.slide("RRDDLLUU")
    player.sees("in 8 moves")

    player.host(letters="racerats")
    player.press("Start the race")
    assert player.laid == {}
    player.spell("racer")
    player.spell("ats", 54)
    player.sees("Solved!")
    assert player.page.evaluate("shown") == [True] * 16


def test_a_lost_connection_shows_and_moves_made_meanwhile_are_sent(own_site, visit):
    node = own_site.start_node()
    player = visit(node)
    start_alone(player)
    player.slide("RR")
    node.kill()
    player.sees("Connection lost. Reconnecting…")
    player.slide("DDLLUU")

    node.start()
    player.sees("in 8 moves")
    expect(player.page.locator(".banner")).to_be_empty()


def test_a_racer_who_vanishes_shows_as_dropped_and_the_round_still_ends(own_site, visit):
    node = own_site.start_node()
    host = visit(node)
    guest = visit(node).follow(host.host(scramble=SCRAMBLE))
    host.press("Start the race")
    host.slide("RRDDLLUU")
    guest.page.close()
    expect(host.page.locator(".racer")).to_contain_text("Dropped")
    own_site.advance(61)
    host.sees("You win!")
