import re

from playwright.sync_api import expect

from tests.harness.play import SCRAMBLE, gather, lay
from tilerace_engine import slide


def test_a_code_typed_loosely_joins_and_the_hosts_role_passes_on(server, visit, others):
    host = others.hello(server)
    code = host.do(gather, scramble=SCRAMBLE)
    guest = visit(server).open()
    guest.page.get_by_label("Room, tournament or challenge code").fill(
        f" {code[:2]} {code[2:]} ".lower()
    )
    guest.press("Join")
    guest.sees("Waiting for")
    guest.press("How to play")
    guest.sees("RACE 4 + CAT 3 = 7")
    guest.press("Back to the room")

    host.ok("leave")
    guest.press("Start the race")
    assert guest.slide_board() == slide.Board.parse(SCRAMBLE)


def test_refusals_come_in_plain_words_and_what_was_typed_stays(server, visit):
    player = visit(server).open("r/0000")
    player.sees("That didn’t work")
    player.open("no/such/page").sees("There is no page at this address.")

    player.open().press("New race with friends")
    player.press("Options")
    player.page.get_by_text("Choose the puzzle").click()
    player.page.get_by_label("Scramble").fill("1,2,3\n8,_,4\n7,6,5")
    player.press("Save")
    expect(player.page.get_by_role("alert")).to_contain_text("cannot be solved")
    expect(player.page.get_by_label("Scramble")).to_have_value("1,2,3\n8,_,4\n7,6,5")


def test_a_new_host_changes_only_the_countdown_and_the_puzzle_and_limit_stay(server, visit, others):
    first_host = others.hello(server)
    code = first_host.do(gather, scramble=SCRAMBLE, limit_ms=90_000, countdown_ms=10_000)
    player = visit(server).open(f"r/{code}")
    player.sees("Waiting for")
    first_host.ok("leave")
    player.press("Options")
    expect(player.page.get_by_label("Keep the chosen puzzle")).to_be_checked()
    player.page.get_by_label("Countdown").select_option(label="None")
    player.press("Save")
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.sees("Chosen puzzle · 1:30 limit")

    player.press("Start the race")
    assert player.slide_board() == slide.Board.parse(SCRAMBLE)
    player.press("Links to watch or join")
    watch_link = player.page.get_by_role("textbox", name="Watch link")
    expect(watch_link).to_have_value(f"{server.url}/watch/{code}")


def test_cards_results_and_the_replay_show_the_board_and_score_that_count(server, visit, others):
    player = visit(server).take_seat(others.hello(server), game="weave", letters="painters")
    rival = others.join(server, player.code, name="Bartholomew")
    player.press("Start the race")
    letters = rival.next("started")["letters"]
    rival.move(place=lay(letters, "painter"))
    rival.move(place=lay(letters, "tpn"))
    rival.ok("resign")
    expect(player.page.locator(".racer")).to_contain_text("1st · 7 points")
    player.page.set_viewport_size({"width": 640, "height": 360})
    assert player.space(0).bounding_box()["width"] >= 26
    assert player.overflowing(".bar dt") == []
    player.spell("paint")
    player.press("Give up")
    player.confirm("Give up")

    player.page.set_viewport_size({"width": 740, "height": 340})
    expect(player.page.locator(".standings tr").last).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".gallery figure")).to_contain_text(["painter", "paint"])
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.press("Replay")
    player.page.get_by_label("Moment").press("End")
    ends = [re.compile("^painter.*1st · 7 points"), re.compile("^paint.*2nd · 5 points")]
    expect(player.page.locator(".runs li")).to_contain_text(ends)
    name = player.page.locator(".runs bdi").first
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_the_host_adds_a_bot_changes_the_game_and_removes_people(server, visit, others):
    host = visit(server).take_seat(others.hello(server))
    guest = visit(server).rename("Guest").open(f"r/{host.code}")
    guest.sees("Gather your rivals")
    host.page.get_by_label("Bot level").select_option("expert")
    host.press("Add a bot")
    expect(guest.page.locator(".seats li").last).to_contain_text(re.compile("bot.*expert"))
    host.press("Options")
    host.page.get_by_role("radio", name="Weave").check()
    host.press("Save")
    guest.sees("Weave, 15 tiles")

    host.press("Remove Guest")
    host.confirm("Remove")
    guest.sees("The host removed you from this room.")
    host.press("Remove Bot 1")
    expect(host.page.locator(".seats li")).to_have_count(1)


def test_quick_match_starts_by_itself_with_bots_and_is_listed_to_watch(own_site, visit):
    node = own_site.start_node()
    seeker = visit(node).open()
    # Bots need minutes for this size, so the round outlasts the test.
    seeker.page.get_by_label("Size").select_option(label="8×8")
    seeker.press("Play now")
    expect(seeker.page).to_have_url(re.compile("#/r/"))
    own_site.advance(5)
    own_site.advance(3)
    expect(seeker.page.locator(".racer .badge")).to_have_text(["bot"] * 3)

    passer = visit(node).open()
    passer.page.locator("li", has_text="Slide 8×8").get_by_role("link", name="Watch").click()
    expect(passer.page.locator(".racer")).to_have_count(4)


def test_every_way_out_of_a_race_asks_first(server, visit, others):
    player = visit(server).race(others.hello(server), scramble=SCRAMBLE)
    code = player.code
    for way_out in ["daily", f"watch/{code}", "r/OTHER1"]:
        player.open(way_out).sees("Leave the race?")
        player.confirm("Cancel")
        expect(player.page).to_have_url(re.compile(f"#/r/{code}$"))
        expect(player.page.locator("slide-board")).to_be_visible()

    player.open().page.reload()
    player.sees(f"You have a seat in {code}")
    player.press("Play now")
    player.confirm("Cancel")
    player.sees("You are still in your race.")
    player.press("Play today’s weave")
    player.confirm("Leave")
    expect(player.page.locator("weave-board")).to_be_visible()


def test_a_round_becomes_a_record_a_replay_and_a_ghost_to_race(server, visit, others):
    player = visit(server).race(others.hello(server), width=3)
    start = player.slide_board()
    player.solve()
    player.press("Replay")

    player.page.get_by_text("Notation").click()
    expect(player.page.get_by_role("textbox", name="Scramble")).to_have_value(str(start))
    player.sees("optimal")
    player.sees("the same as the solver")
    assert player.slide_board(".runs") == start
    player.page.get_by_label("Moment").press("End")
    player.sees("1st ·")
    assert player.slide_board(".runs").is_solved
    player.page.get_by_label("Moment").press("Home")
    player.sees(re.compile("^0 moves"))
    player.page.get_by_label("Speed").select_option("8")
    player.page.get_by_role("button", name="Play", exact=True).click()
    player.sees("1st ·")

    player.page.reload()
    player.press("Back to the room")
    player.press("Rematch")
    player.solve()
    expect(player.page.get_by_role("link", name="Replay")).to_be_visible()
    player.open("progress")
    expect(player.figure("Rounds")).to_have_text("2")
    expect(player.page.get_by_role("img", name="Times, oldest first")).to_be_visible()
    player.page.get_by_role("link", name="alone").last.click()
    player.press("Race this")
    expect(player.page.locator(".seats .badge")).to_have_text("ghost")
    player.press("Options")
    expect(player.page.get_by_label("Keep the ghost and its puzzle")).to_be_checked()
    player.page.get_by_label("Countdown").select_option(label="None")
    player.press("Save")
    player.press("Start the race")
    assert player.slide_board() == start
    expect(player.page.locator(".racer .badge")).to_have_text("ghost")
