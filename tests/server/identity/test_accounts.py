import pytest

from tests.harness.play import gather
from tests.server.identity.helpers import key_for, refusal, set_devices


async def test_a_key_that_the_client_made_replaces_the_old_one_and_can_be_sent_twice(
    server, other_server, peers
):
    ada = await peers.hello(server)
    thief, key = await peers.again(other_server, ada), key_for(ada)
    await ada.send("replace_token", token=key)
    assert await thief.closed() == 4003
    assert await refusal(peers, server, ada.token) == ("bad_token", "key_replaced")

    back = await peers.hello(other_server, token=key)
    assert (await back.ok("replace_token", token=key))["token"] == key
    await ada.ok("history")


async def test_a_socket_whose_key_was_just_replaced_cannot_replace_it_again(
    server, shared_site, peers
):
    thief = await peers.hello(server)
    # The store has the new key, and this node has not heard yet.
    await set_devices(shared_site, thief, id="new", key_hash=b"the owner's new key")
    assert await thief.refused("replace_token", token=(key := key_for(thief))) == "bad_token"
    assert await refusal(peers, server, key) == ("bad_token", "key_replaced")


@pytest.mark.parametrize(
    "key", ["", "{id}.short", "{id}." + "é" * 32, "bcdfghjkmnpqrs." + "x" * 32]
)
async def test_a_new_key_must_be_long_and_name_its_player(server, peers, key):
    ada = await peers.hello(server)
    assert await ada.refused("replace_token", token=key.format(**ada.player)) == "bad_request"
    await peers.again(server, ada)


async def test_a_deleted_players_key_is_unknown_like_one_that_never_was(server, peers):
    ada = await peers.hello(server)
    await ada.ok("delete_me")
    for token in (ada.token, "nonsense"):
        assert await refusal(peers, server, token) == ("bad_token", "unknown_key")


async def test_a_rename_reaches_the_players_other_sockets(server, other_server, peers):
    laptop = await peers.hello(server)
    phone = await peers.again(other_server, laptop)
    await gather(phone)
    renamed = (await laptop.ok("rename", name="Countess"))["player"]
    assert (await phone.next("profile"))["player"] == renamed
