from playwright.sync_api import expect

from tests.browser.visitor import Visitor


def test_another_site_frames_a_private_game_but_never_me(own_site, server, visit):
    theirs = server.url.replace("127.0.0.1", "localhost")
    node = own_site.start_node(allowed_origins=theirs, access_code="sesame")
    page = visit(node).page

    def framed(path):
        page.goto(f"{theirs}/healthz")
        page.set_content(f'<iframe src="{node.url}/#/{path}" width="800" height="560"></iframe>')
        return Visitor(page.frame_locator("iframe"), node.url)

    game = framed("leagues")
    game.page.get_by_label("Access code").fill("sesame")
    game.press("Enter")
    game.page.get_by_label("Name").fill("Framed")
    with page.expect_response("**/device/key?framed"):
        game.press("Create")
    assert all("partitionKey" in cookie for cookie in page.context.cookies())
    expect(game.page.locator("h1")).to_contain_text("Framed")

    page.frames[1].evaluate("localStorage.clear()")
    framed("leagues").sees("Framed")
    framed("console").sees("This needs a tab of its own")
    with page.context.expect_page() as opened:
        framed("me").press("Open in a new tab")
    tab = Visitor(opened.value, node.url)
    tab.page.get_by_label("Access code").fill("sesame")
    tab.press("Enter")
    expect(tab.page.get_by_label("Your name")).to_be_visible()
    tab.open("leagues").sees("Framed")
