import asyncio
from contextlib import suppress

from playwright.sync_api import expect

from tests.harness.play import SCRAMBLE


async def answer_pings_late(peer):
    pong = peer.socket.pong

    async def late(payload):
        await asyncio.sleep(0.25)
        with suppress(ConnectionResetError):
            await pong(payload)

    peer.socket.pong = late


def test_a_slow_link_shows_on_its_seat_in_the_lobby_and_the_race(server, visit, others):
    phone = visit(server, phone=True).take_seat(others.hello(server), scramble=SCRAMBLE)
    far = others.hello(server)
    far.do(answer_pings_late)
    far.ok("join", code=phone.code)
    bars = phone.page.get_by_role("img", name="Slow connection")
    expect(phone.page.locator(".seats li").last.filter(has=bars)).to_be_visible()
    phone.press("Start the race")
    expect(phone.page.locator(".racer").filter(has=bars)).to_be_visible()
    phone.slide("RRDDLLUU")
    phone.sees("You finished 1st")
