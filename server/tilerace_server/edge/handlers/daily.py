"""Requests about the daily, its leaderboards and leagues."""

from tilerace_protocol import replies, requests
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_server.codes import read_id
from tilerace_server.daily import history, leaderboards, leagues, play
from tilerace_server.daily.board import DailyBoard
from tilerace_server.daily.dates import existing_day
from tilerace_server.edge.session import Session


async def open_daily(session: Session, request: requests.OpenDaily) -> None:
    node, arrival = session.node, session.arrival(request, request.hold)
    await play.open_daily(node.hall, node.days, arrival, existing_day(node.meta, request.date))


async def submit(session: Session, request: requests.Submit) -> replies.SubmitReply:
    sitting = session.place
    if not isinstance(sitting.table, DailyBoard):
        raise Refusal(ErrorCode.WRONG_PHASE, "Only the daily is submitted, and you are in a room.")
    if sitting.lost_a_move and sitting.refusing is not None:
        # The board that the server holds may lack moves that were sent before this.
        raise sitting.refusing
    return await play.submit(session.node.database, sitting.table, sitting)


async def get_day(session: Session, request: requests.GetDay) -> replies.DayReply:
    node, player = session.node, session.player
    day = existing_day(node.meta, request.date)
    you = await play.own_day(node.database, player.id, day) if player else None
    return replies.DayReply(day=await node.days.describe(day), you=you)


async def get_leaderboard(
    session: Session, request: requests.GetLeaderboard
) -> replies.LeaderboardReply:
    node, viewer = session.node, session.player
    league = None if request.league is None else read_id("league", request.league)
    ranking = leaderboards.Ranking(request.period, existing_day(node.meta, request.date), league)
    limit, heard = min(request.limit, node.settings.max_page), node.live.notices_heard
    if request.watch is False:
        node.live.unwatch(session)
    page = await leaderboards.read_page(
        node.database, ranking, request.offset, limit, [viewer.id] if viewer else []
    )
    leaderboard = leaderboards.for_viewer(page, viewer)
    if request.watch:
        node.live.watch(session, ranking, limit, page, heard)
    return replies.LeaderboardReply(leaderboard=leaderboard)


async def get_history(session: Session, request: requests.GetHistory) -> replies.HistoryReply:
    node = session.node
    return replies.HistoryReply(
        history=await history.history_of(node.database, node.meta, session.me.id)
    )


async def share(session: Session, request: requests.Share) -> replies.ShareReply:
    node = session.node
    day = existing_day(node.meta, request.date)
    return replies.ShareReply(
        text=await history.share_text(node.database, node.days, session.me.id, day)
    )


async def list_leagues(session: Session, request: requests.ListLeagues) -> replies.LeaguesReply:
    return replies.LeaguesReply(
        leagues=await leagues.of_player(session.node.database, session.me.id)
    )


async def create_league(session: Session, request: requests.CreateLeague) -> replies.LeagueReply:
    node = session.node
    league = await leagues.create(node.database, node.settings, session.me.id, request.name)
    return replies.LeagueReply(league=league)


async def join_league(session: Session, request: requests.JoinLeague) -> replies.LeagueReply:
    node = session.node
    league = await leagues.join(node.database, node.settings, session.me.id, request.invite)
    return replies.LeagueReply(league=league)


async def leave_league(session: Session, request: requests.LeaveLeague) -> replies.Ok:
    await leagues.leave(session.node.database, session.me.id, request.league)
    return replies.Ok()


async def remove_member(session: Session, request: requests.RemoveMember) -> replies.LeagueReply:
    league = await leagues.remove_member(
        session.node.database, session.me.id, request.league, request.player
    )
    return replies.LeagueReply(league=league)


async def renew_invite(session: Session, request: requests.RenewInvite) -> replies.LeagueReply:
    league = await leagues.renew_invite(session.node.database, session.me.id, request.league)
    return replies.LeagueReply(league=league)
