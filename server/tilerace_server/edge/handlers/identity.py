"""Requests about who a socket is."""

import segno

from tilerace_protocol import replies, requests
from tilerace_protocol.errors import CloseCode, ErrorCode, Refusal
from tilerace_protocol.rooms import Player
from tilerace_server.edge.session import Session
from tilerace_server.edge.sessions import show_name
from tilerace_server.players import accounts, belongings
from tilerace_server.players.names import clean_name, guest_name


async def hello(session: Session, request: requests.Hello) -> replies.Welcome:
    if session.player is not None:
        raise Refusal(ErrorCode.BAD_REQUEST, "This socket has already said hello.")
    node = session.node
    name = None if request.name is None else clean_name(request.name)
    if request.token is None:
        await node.quotas.spend("guests", session.address)
        player, token = await accounts.new_guest(node.database, name or guest_name())
        session.token_hashes = (accounts.hash_of(token),)
        node.sessions.identify(session, player.id)
    else:
        token = request.token.strip()
        player = await _sign_in(session, token, name)
    session.player, session.greeted = player, True
    return replies.Welcome(now=node.database.clock.now(), player=player, token=token)


async def _sign_in(session: Session, token: str, name: str | None) -> Player:
    node, id = session.node, accounts.owner_of(token)
    # Before the account is read, so that a ban or a new token just after is not missed.
    session.token_hashes = (accounts.hash_of(token),)
    node.sessions.identify(session, id)
    try:
        player = await accounts.sign_in(node.database, token)
        if name is not None and name != player.name:
            player = await accounts.rename(node.database, id, name)
    except BaseException:
        node.sessions.disown(session, id)
        raise
    return player


async def browse(session: Session, request: requests.Browse) -> replies.TimeReply:
    session.greeted = True
    return replies.TimeReply(now=session.node.database.clock.now())


async def ping(session: Session, request: requests.Ping) -> replies.TimeReply:
    return replies.TimeReply(now=session.node.database.clock.now())


async def rename(session: Session, request: requests.Rename) -> replies.PlayerReply:
    player = await accounts.rename(session.node.database, session.me.id, request.name)
    await show_name(session, player)
    return replies.PlayerReply(player=player)


async def replace_token(session: Session, request: requests.ReplaceToken) -> None:
    node, id = session.node, session.me.id
    if request.id is None:
        raise Refusal(ErrorCode.BAD_REQUEST, "This needs an id, or the new token would be lost.")
    token = accounts.new_token(id)
    new_hash = accounts.hash_of(token)
    # If the store's answer is lost, either hash may be the true one, and the socket can ask again.
    session.token_hashes += (new_hash,)
    await accounts.update(node.database, id, "token", new_hash)
    session.token_hashes = (new_hash,)
    session.reply(request, replies.TokenReply(token=token))
    node.services.background.start(accounts.announce(node.database, id))


async def export(session: Session, request: requests.Export) -> replies.ExportReply:
    node = session.node
    return replies.ExportReply(data=await belongings.export(node.database, node.meta, session.me))


async def delete_me(session: Session, request: requests.DeleteMe) -> None:
    node, id, sitting = session.node, session.me.id, session.sitting
    if sitting is not None and not sitting.is_over:
        sitting.table.stand(sitting, leaving=True)
    await belongings.delete(node.database, id)
    session.reply(request, replies.Ok())
    session.outlet.close(CloseCode.SIGNED_OUT, "This player has been deleted.")
    node.services.background.start(accounts.announce(node.database, id))


async def qr(session: Session, request: requests.Qr) -> replies.QrReply:
    # Trying all eight masks for the best would take ten times as long.
    code = segno.make_qr(request.text, mask=2)
    return replies.QrReply(rows=["".join(map(str, row)) for row in code.matrix])
