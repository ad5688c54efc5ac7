"""A function for each request but `move`. One that returns None has already replied."""

from collections.abc import Awaitable, Callable
from typing import Any

from tilerace_protocol import requests
from tilerace_protocol.replies import Ok
from tilerace_server.edge.handlers import daily, identity, rooms
from tilerace_server.edge.session import Session

HANDLERS: dict[type[requests.Request], Callable[[Session, Any], Awaitable[Ok | None]]] = {
    requests.Hello: identity.hello,
    requests.Browse: identity.browse,
    requests.Ping: identity.ping,
    requests.Rename: identity.rename,
    requests.ReplaceToken: identity.replace_token,
    requests.Export: identity.export,
    requests.DeleteMe: identity.delete_me,
    requests.Qr: identity.qr,
    requests.Create: rooms.create,
    requests.Quick: rooms.quick,
    requests.RaceGhost: rooms.race_ghost,
    requests.Join: rooms.join,
    requests.ListRooms: rooms.list_rooms,
    requests.Configure: rooms.configure,
    requests.AddBot: rooms.add_bot,
    requests.Remove: rooms.remove,
    requests.Start: rooms.start,
    requests.Resign: rooms.resign,
    requests.Leave: rooms.leave,
    requests.GetRecords: rooms.get_records,
    requests.OpenDaily: daily.open_daily,
    requests.Submit: daily.submit,
    requests.GetDay: daily.get_day,
    requests.GetLeaderboard: daily.get_leaderboard,
    requests.GetHistory: daily.get_history,
    requests.Share: daily.share,
    requests.ListLeagues: daily.list_leagues,
    requests.CreateLeague: daily.create_league,
    requests.JoinLeague: daily.join_league,
    requests.LeaveLeague: daily.leave_league,
    requests.RemoveMember: daily.remove_member,
    requests.RenewInvite: daily.renew_invite,
}

# Requests that take milliseconds count as more messages, so that one socket cannot fill the loop.
EXTRA_COSTS: dict[type[requests.Request], int] = {
    requests.Qr: 24,
    requests.Export: 49,
    requests.ListLeagues: 4,
    requests.RaceGhost: 9,
}
