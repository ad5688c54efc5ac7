import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.wire import Wire
from tests.harness.play import SCRAMBLE, gather
from tests.harness.waiting import until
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


def seconds_shown(player):
    return float(player.figure("Time").inner_text())


@pytest.fixture
def wired(server, visit, others):
    """A racer on a faulty network, and a wait for the server to have stored their nth move."""
    player = visit(server)
    wire = Wire(player)
    player.page.clock.install()
    player.race(others.hello(server), scramble=SCRAMBLE)
    watcher = others.join(server, player.code, watch=True)

    def stored(moves):
        # The wire carries frames only while Playwright is being called.
        until(lambda: player.page.title() and len(moved_in(watcher)) == moves, f"{moves} moves")

    return player, wire, stored


def moved_in(other):
    return [event for event in other.peer.events if event["type"] == "moved"]


def test_a_reload_after_seven_moves_keeps_the_seat_board_and_clock(server, visit, others):
    player = visit(server).race(others.hello(server), scramble=SCRAMBLE)
    watcher = others.hello(server)
    started_at = watcher.ok("join", code=player.code, watch=True)["room"]["started_at"]
    expect(player.figure("Time")).not_to_have_text(re.compile(r"^0\."))
    player.slide("RRDDLLU")
    before = (watcher.next("moved", n=7)["at"] - started_at) // 100 / 10
    player.page.reload()

    assert player.slide_board() == START.apply("R2D2L2U")
    expect(player.figure("Moves")).to_have_text("7")
    assert seconds_shown(player) >= before
    player.slide("U")
    player.sees("Solved!")


def test_moves_show_before_the_server_has_them_and_a_backlog_is_not_rate_limited(wired):
    player, wire, stored = wired
    # With its pings answered, the page keeps this socket however long the keys take.
    wire.stall(but="ping")
    player.slide("RL" * 75 + "R")
    assert player.slide_board() == START.apply("R")
    stored(0)

    wire.release()
    stored(151)
    assert [message for message in wire.received if message["type"] == "error"] == []


def test_a_solve_made_during_a_silent_cut_survives_a_reload_and_its_time_is_explained(wired):
    player, wire, stored = wired
    player.slide("RR")
    stored(2)
    wire.stall()
    player.slide("DDLLUU")
    player.sees("Solved, but not sent yet")
    player.sees("No answer from the server.")

    player.page.reload()
    player.sees("in 8 moves")
    player.sees(re.compile(r"You made your last move at [\d.]+, but it reached the server at"))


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
    stored(2)
    wire.stall()
    player.slide("D")
    # One jump brings on the next ping, and the other ends the wait for its answer.
    player.page.clock.fast_forward("02:00")
    player.page.clock.fast_forward("00:10")

    stored(3)
    player.slide("DLLUU")
    player.sees("in 8 moves")


def test_a_duplicated_tab_takes_the_seat_until_the_older_takes_it_back(server, visit, others):
    older = visit(server).race(others.hello(server), scramble=SCRAMBLE)
    watcher = others.join(server, older.code, watch=True)
    newer = older.another_tab().open(f"r/{older.code}")
    older.sees("Playing somewhere else")
    newer.slide("RR")
    watcher.next("moved", seat=0, n=2)

    older.confirm("Play here")
    newer.sees("Playing somewhere else")
    expect(older.figure("Moves")).to_have_text("2")
    older.slide("DDLLUU")
    older.sees("in 8 moves")


def test_a_wrong_device_clock_changes_no_countdown_or_race_clock(server, visit, others):
    player = visit(server)
    player.page.clock.set_system_time(time.time() + 300)
    player.take_seat(others.hello(server), scramble=SCRAMBLE, countdown_ms=8000)
    player.page.evaluate(NOTE_COUNTDOWN)
    pressed = time.monotonic()
    player.press("Start the race")
    assert player.slide_board() == START

    counted = player.page.evaluate("[...counted]")
    assert 1 <= int(counted[0]) < 30
    expect(player.figure("Time")).not_to_have_text("0.0")
    assert seconds_shown(player) < time.monotonic() - pressed


def test_with_200_ms_of_latency_every_move_shows_by_the_next_frame(server, visit, others):
    player = visit(server).lag(200).race(others.hello(server), scramble=SCRAMBLE)
    player.page.evaluate(NOTE_FRAMES)
    player.slide("RRDDLLUU")
    player.sees("in 8 moves")

    host = others.hello(server)
    player.open(f"r/{host.do(gather, game='weave', letters='racerats')}")
    host.next("joined", seat=1)
    host.ok("start")
    player.spell("racer")
    player.spell("ats", 54)
    player.sees("You finished 1st")
    assert player.page.evaluate("shown") == [True] * 16


def test_a_lost_server_and_a_lost_rival_both_show_and_the_round_ends(own_site, visit, others):
    node = own_site.start_node()
    player = visit(node).take_seat(others.hello(node), scramble=SCRAMBLE)
    others.join(node, player.code)
    player.press("Start the race")
    player.slide("RR")
    node.kill()
    player.sees("Connection lost. Reconnecting…")
    player.slide("DDLLUU")

    node.start()
    player.sees("You finished 1st")
    expect(player.page.locator(".banner")).to_be_empty()
    expect(player.page.locator(".racer")).to_contain_text("Dropped")
    own_site.advance(61)
    player.sees("in 8 moves")


def test_a_greeting_that_arrives_before_the_texts_is_acted_on(own_site, visit, others):
    node = own_site.start_node()
    own_site.command("notice", "Back at six").check_returncode()
    ada = others.hello(node)
    player = visit(node).sign_in(ada)
    unanswered_deletion = json.dumps(json.dumps(ada.player["id"]))
    player.page.add_init_script(f"localStorage['tilerace:/:deleting'] = {unanswered_deletion}")
    wire, held = Wire(player), []
    player.page.route("**/locales/en/core.json", lambda route: held.append(route))
    player.open()
    until(lambda: player.page.title() and held and wire.received, "the greeting")

    held[0].continue_()
    player.sees("Your data was not deleted")
    player.sees("Back at six")
