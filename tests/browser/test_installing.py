"""The installed app and the private site, which only a browser's worker and cookies can show."""

from playwright.sync_api import expect

from tests.harness.play import gather
from tests.harness.waiting import until

INSTALL = """import("./static/offline.js").then(({installWorker}) => installWorker())"""
RELEASE = "document.documentElement.dataset.release"


def test_the_app_opens_offline_and_moves_whole_to_a_new_release(own_site, visit):
    node = own_site.start_node(site_name="Chess club")
    player = visit(node, service_workers="allow").open("daily")
    page = player.page
    player.spell(player.word(4))
    expect(player.figure("Score")).to_have_text("4")
    page.evaluate(INSTALL)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    problems = page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]
    assert problems == []
    old_release = page.evaluate(RELEASE)

    node.kill()
    page.reload()
    expect(player.figure("Score")).to_have_text("4")
    page.keyboard.press("Control+z")
    until(lambda: len(player.laid) == 3, "the undo")
    player.open("practice")
    expect(page.locator("slide-board")).to_be_visible()
    expect(page).to_have_title("Practice · Chess club")

    node.settings["site_name"] = "Go club"
    node.start()
    page.evaluate(INSTALL)
    page.evaluate("""async () => {
      const {installing, waiting} = await (await navigator.serviceWorker.ready).update();
      if (!waiting) await new Promise((installed) => (installing.onstatechange = installed));
    }""")
    assert page.evaluate(RELEASE) == old_release
    expect(page.locator(".banner")).to_be_empty()
    player.open()
    expect(page).to_have_title("Go club")
    assert page.evaluate(RELEASE) != old_release
    expect(player.open("daily").figure("Score")).not_to_have_text("4")
    assert len(player.laid) == 3


def test_a_private_sites_link_leads_through_its_code_and_a_new_code_is_asked_for(
    own_site, visit, others
):
    node = own_site.start_node(access_code="heron")
    open_node = own_site.start_node()
    host = others.hello(open_node)
    code = host.do(gather, game="slide")
    player = visit(node, phone=True)
    player.page.goto(f"{node.url}/r/{code}")

    def enter(typed):
        player.page.get_by_label("Access code").fill(typed)
        player.press("Enter")

    enter("egret")
    player.sees("That is not this site’s access code.")
    enter(" Heron")
    player.sees("Gather your rivals")
    host.ok("start")
    board = player.slide_board()

    node.kill()
    node.settings["access_code"] = "egret"
    node.start()
    enter("egret")
    assert player.slide_board() == board
