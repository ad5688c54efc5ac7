"""Builds each feature from its parts. Only this module knows them all."""

import math
from functools import partial

from aiohttp import web

from tilerace_server.admin import expiry, player_data, stats, stored_names
from tilerace_server.admin.live import RoomCloser
from tilerace_server.app.node import Node
from tilerace_server.challenges import playing
from tilerace_server.challenges.live import LiveChallenges
from tilerace_server.challenges.rows import OWNER as CHALLENGE
from tilerace_server.challenges.views import Views
from tilerace_server.daily.coaching import Coaching
from tilerace_server.daily.days import Days
from tilerace_server.daily.saved_boards import BoardSaver
from tilerace_server.daily.submissions import FINISH_JOBS_EVERY_S, Submissions
from tilerace_server.daily_slide import days as slide_days
from tilerace_server.daily_slide.counting import count_finished
from tilerace_server.daily_slide.play import DailySlide
from tilerace_server.identity.passkeys import Passkeys
from tilerace_server.jobs import outbox
from tilerace_server.leaderboards.live import LiveLeaderboards
from tilerace_server.leaderboards.pages import Pages
from tilerace_server.rankings import analysis, rating
from tilerace_server.rankings.profiles import Profiles
from tilerace_server.results.archive import Archive, tell_room
from tilerace_server.results.worker import ResultsWorker
from tilerace_server.rooms import stored_replays
from tilerace_server.rooms.attempts import AttemptRooms
from tilerace_server.rooms.bots import BotDriver
from tilerace_server.rooms.dealing import Dealer
from tilerace_server.rooms.directory import RoomDirectory
from tilerace_server.rooms.matchmaker import Matchmaker
from tilerace_server.rooms.name_changes import RoomNameChanges
from tilerace_server.rooms.pinging import TICK_S, RoomPinger
from tilerace_server.rooms.replays import Replays
from tilerace_server.rooms.scheduler import RoomScheduler
from tilerace_server.settings import Settings
from tilerace_server.store import sorted_copies, stale_copies
from tilerace_server.store.meta import Meta
from tilerace_server.store.stores import Stores
from tilerace_server.telemetry import metrics
from tilerace_server.tournaments.audience import Audiences
from tilerace_server.tournaments.directory import TournamentDirectory
from tilerace_server.tournaments.heat_gate import count_heat
from tilerace_server.tournaments.heat_rooms import HeatRooms
from tilerace_server.tournaments.profile import entered_by
from tilerace_server.tournaments.referee import Referee
from tilerace_server.tournaments.scheduler import TournamentScheduler
from tilerace_server.tournaments.settler import RoundSettler
from tilerace_server.tournaments.starter import RoundStarter
from tilerace_server.transport.access import access_gate
from tilerace_server.transport.account_changes import RENEW_PASSES_EVERY_S, AccountChanges
from tilerace_server.transport.announcements import Announcements
from tilerace_server.transport.app import make_app
from tilerace_server.transport.dispatch import Dispatcher
from tilerace_server.transport.handlers.challenges import ChallengeHandlers
from tilerace_server.transport.handlers.classes import ClassHandlers
from tilerace_server.transport.handlers.coaching import CoachingHandlers
from tilerace_server.transport.handlers.console import ConsoleHandlers
from tilerace_server.transport.handlers.credentials import CredentialsHandlers
from tilerace_server.transport.handlers.daily import DailyHandlers
from tilerace_server.transport.handlers.daily_slide import DailySlideHandlers
from tilerace_server.transport.handlers.hosting import HostingHandlers
from tilerace_server.transport.handlers.identity import IdentityHandlers
from tilerace_server.transport.handlers.leaderboards import LeaderboardHandlers
from tilerace_server.transport.handlers.names import NameHandlers
from tilerace_server.transport.handlers.organising import OrganiserHandlers
from tilerace_server.transport.handlers.rankings import RankingHandlers
from tilerace_server.transport.handlers.ratings import RatingHandlers
from tilerace_server.transport.handlers.reports import ReportHandlers
from tilerace_server.transport.handlers.rooms import RoomHandlers
from tilerace_server.transport.handlers.tournaments import TournamentHandlers
from tilerace_server.transport.handlers.utilities import UtilityHandlers
from tilerace_server.transport.handlers.webhooks import WebhookHandlers
from tilerace_server.transport.handlers.words import WordHandlers
from tilerace_server.transport.members_only import members_gate
from tilerace_server.transport.quotas import Quotas
from tilerace_server.transport.routes.challenges import challenge_routes
from tilerace_server.transport.routes.classes import class_routes
from tilerace_server.transport.routes.daily import daily_routes
from tilerace_server.transport.routes.health import health_routes
from tilerace_server.transport.routes.key_cookie import key_cookie_routes
from tilerace_server.transport.routes.leaderboards import leaderboard_routes
from tilerace_server.transport.routes.links import link_routes
from tilerace_server.transport.routes.pages import page_routes
from tilerace_server.transport.routes.practice import practice_routes
from tilerace_server.transport.routes.rankings import ranking_routes
from tilerace_server.transport.routes.reference import reference_routes
from tilerace_server.transport.routes.rooms import room_routes
from tilerace_server.transport.routes.site import site_routes
from tilerace_server.transport.routes.socket import socket_routes
from tilerace_server.transport.routes.tournaments import tournament_routes
from tilerace_server.transport.routes.words import word_routes
from tilerace_server.transport.sign_in import SignIn
from tilerace_server.transport.web_client import WebClient
from tilerace_server.webhooks import midnight
from tilerace_server.webhooks import sender as webhooks
from tilerace_server.webhooks.events import Events
from tilerace_server.webhooks.receiver import Receiver
from tilerace_server.words.lists import WordLists
from tilerace_server.words.lookup import WordLookup


def build(settings: Settings, stores: Stores, meta: Meta) -> tuple[Node, web.Application]:
    """Call it on the running loop, and then start the node."""
    node = Node(settings, stores, meta)
    tasks, pool, sessions = node.tasks, node.pool, node.sessions
    quotas = Quotas(stores, settings, node.ledger, node.capacity)
    sign_in = SignIn(stores, settings, meta.secret, quotas)
    account_changes = AccountChanges(stores, sessions, tasks, sign_in.terms)
    node.listeners.append(account_changes)
    tasks.every(RENEW_PASSES_EVERY_S, account_changes.renew_passes)
    tasks.every(expiry.BANS_EVERY_S, partial(expiry.end_bans, stores))
    tasks.every(expiry.GUESTS_EVERY_S, partial(expiry.delete_guests, stores))
    for kind, handler in player_data.JOBS.items():
        node.jobs.register(kind, handler)
    names = NameHandlers(stores, tasks)
    node.listeners.append(names)
    sessions.on_close.append(names.unwatch)
    announcements = Announcements(stores, sessions, tasks, settings.require_sign_in)
    node.listeners.append(announcements)
    handlers: list[object] = [
        UtilityHandlers(stores.clock),
        IdentityHandlers(
            stores,
            meta,
            sessions,
            quotas,
            tasks,
            settings,
            announcements,
            account_changes,
            sign_in,
        ),
        sign_in,
        names,
    ]
    client = WebClient(settings.site_name, settings.allowed_origins)
    # What a site that requires sign-in serves to anybody.
    open_routes = [*page_routes(client), *site_routes(settings)]
    if sign_in.provider:
        # Here, so that other sites do not load its libraries.
        from tilerace_server.transport.routes.openid import openid_routes

        open_routes += openid_routes(sign_in.provider, stores, settings, quotas)
    routes = reference_routes(quotas)
    handlers.append(
        CredentialsHandlers(stores, Passkeys(stores, pool, settings.site_name), quotas, tasks)
    )
    open_routes += key_cookie_routes(stores, meta.site, settings, quotas)

    word_lists = WordLists(stores, meta, pool)
    # So that the first player does not wait for the list.
    tasks.start(word_lists.in_force(meta.today, meta.languages.default.code))
    lookup = WordLookup(stores, meta, word_lists)
    handlers.append(WordHandlers(lookup, quotas))
    routes += word_routes(lookup, quotas)

    # Leaderboards.
    tasks.every(sorted_copies.TIDY_EVERY_S, partial(sorted_copies.tidy, stores))
    tasks.every(stale_copies.LOOK_EVERY_S, stale_copies.StaleCopies(stores).drop_after_failover)
    leaderboards = Pages(stores)
    live = LiveLeaderboards(leaderboards, meta, tasks)
    tasks.every(1, live.check_date)
    node.listeners += [leaderboards, live]
    sessions.on_close.append(live.unwatch)
    handlers.append(LeaderboardHandlers(stores, meta, settings, leaderboards, live, quotas))
    routes += leaderboard_routes(stores, leaderboards, meta, settings, quotas)

    # The daily.
    days = Days(stores, meta, settings, word_lists, pool, tasks, leaderboards)
    saver, submissions = BoardSaver(stores), Submissions(stores, tasks)
    tasks.start(saver.run())
    node.last_writes.append(saver.save)
    tasks.every(FINISH_JOBS_EVERY_S, submissions.finish_jobs)
    handlers.append(CoachingHandlers(meta, Coaching(stores, meta, days, word_lists, pool, tasks)))

    # Rooms.
    results = ResultsWorker(stores, tasks, node.capacity)
    dealer = Dealer(word_lists, meta, pool)
    make_scheduler = partial(
        RoomScheduler,
        clock=stores.clock,
        lease=node.lease,
        tasks=tasks,
        dealer=dealer,
        bots=BotDriver(stores, pool),
        room_ttl=settings.room_ttl,
    )
    rooms = RoomDirectory(
        node.registry, stores, settings, word_lists, make_scheduler, results.start
    )
    attempts = AttemptRooms(stores, settings, rooms)
    tournaments = TournamentDirectory(stores, tasks)
    replays = Replays(stores, pool, tasks, tournaments.names_in)
    name_changes = RoomNameChanges(stores, rooms, tasks)
    node.listeners.append(name_changes)
    matchmaker = Matchmaker(stores, settings, rooms, replays, name_changes)
    tasks.every(1, rooms.run_overdue)
    tasks.every(TICK_S, RoomPinger(rooms).tick)
    handlers.append(RoomHandlers(matchmaker, meta, quotas))
    handlers.append(HostingHandlers(name_changes, meta, stores.sql))
    routes += room_routes(matchmaker, replays, quotas)

    # The daily Slide, and the requests of both dailies.
    slide = DailySlide(stores, meta, attempts, leaderboards)
    replays.guards[slide_days.OWNER] = partial(slide_days.guard_replay, stores, meta)
    handlers.append(DailyHandlers(stores, meta, node.registry, days, saver, submissions, slide))
    handlers.append(DailySlideHandlers(meta, slide))
    routes += daily_routes(meta, days, slide, quotas)

    # Finished rounds.
    results.steps["store"] = Archive(stores, settings, pool).store
    results.steps["challenge"] = partial(playing.count_attempt, stores)
    results.steps["daily"] = partial(count_finished, stores)
    results.steps["archived"] = partial(tell_room, rooms)
    tasks.every(1, results.claim_overdue)
    tasks.every(stored_replays.SWEEP_EVERY_S, partial(stored_replays.sweep, stores))

    # Rankings, profiles and fair play.
    profiles = Profiles(stores, meta, partial(entered_by, stores))
    rankings = RankingHandlers(stores, meta, settings.max_page, profiles, tasks)
    node.listeners.append(rankings)
    sessions.on_close.append(rankings.unwatch)
    measure, rate = partial(analysis.measure_waiting, pool), partial(rating.rate_queued, pool)
    node.jobs.register(analysis.JOB, measure, at_once=1, claim_ms=analysis.CLAIM_MS)
    node.jobs.register(rating.JOB, rate, at_once=5, claim_ms=rating.CLAIM_MS)
    handlers += [rankings, RatingHandlers(stores, settings)]
    routes += ranking_routes(stores, meta, settings, profiles, quotas)

    # Moderation.
    tasks.every(stats.RECORD_EVERY_S, partial(stats.record_closed_days, stores, meta))
    node.listeners.append(RoomCloser(rooms, tasks))
    node.jobs.register(stored_names.SCAN, stored_names.scan, claim_ms=stored_names.SCAN_CLAIM_MS)
    handlers.append(ReportHandlers(stores, meta, quotas, settings.reports_per_hour))
    handlers.append(ConsoleHandlers(stores, meta))

    # Tournaments.
    heats = HeatRooms(stores, settings, rooms)
    referee = Referee(stores, heats)
    starter = RoundStarter(stores, node.registry.committers[0].uptime, referee, dealer)
    settler = RoundSettler(stores, heats, results)
    scheduler = TournamentScheduler(stores, tasks, tournaments, starter, referee, settler)
    audiences = Audiences(tasks, heats, word_lists, settings.max_watchers)
    results.gates.append(partial(count_heat, stores, tournaments, scheduler))
    tasks.every(1, scheduler.look_at_due)
    tasks.every(1, tournaments.check)
    node.listeners.append(tournaments)
    sessions.on_close.append(lambda session: audiences.unfollow(session.connection))
    handlers.append(TournamentHandlers(stores, tournaments, audiences, quotas))
    handlers.append(
        OrganiserHandlers(stores, meta, tournaments, audiences, scheduler, starter, quotas)
    )
    routes += tournament_routes(tournaments, quotas)

    # Challenges.
    views = Views(stores, pool, tasks)
    watchers = LiveChallenges(views, tasks)
    node.listeners.append(watchers)
    sessions.on_close.append(lambda session: watchers.unwatch(session.connection))
    replays.guards[CHALLENGE] = partial(playing.guard_replay, stores)
    tasks.every(playing.CLOSE_EVERY_S, partial(playing.finalise_closed, stores, attempts))
    handlers.append(ChallengeHandlers(stores, meta, dealer, attempts, views, watchers, quotas))
    routes += challenge_routes(stores, views, quotas)
    routes += link_routes(client, settings, stores, meta, tournaments, quotas)

    routes += practice_routes(stores, settings.player_practice_mb, quotas)

    # Classes.
    handlers.append(ClassHandlers(stores, meta, settings, quotas))
    routes += class_routes(meta, quotas)

    # Webhooks.
    sender = None
    if receiver := Receiver.of(settings):
        events = Events(stores, meta, leaderboards, views, tournaments)
        sender = webhooks.Sender(stores, receiver, events, settings.site_name)
        node.jobs.register(outbox.JOB, sender.deliver, at_once=1, claim_ms=webhooks.CLAIM_MS)
        tasks.every(midnight.LOOK_EVERY_S, midnight.MidnightWatch(stores, meta).look)
        tasks.every(webhooks.FORGET_EVERY_S, partial(webhooks.forget_old, stores))
    node.first_writes.append(partial(webhooks.store_choice, stores, meta, receiver))
    handlers.append(WebhookHandlers(stores, meta, sender))

    async def update_gauges() -> None:
        metrics.SOCKETS.set(len(sessions.open))
        metrics.ROOMS.set(len(rooms))
        backed_up = meta.last_backup
        age_ms = math.inf if backed_up is None else stores.clock.now() - backed_up
        metrics.BACKUP_AGE_SECONDS.set(age_ms / 1000)

    # Another worker may be the one that is asked for the metrics.
    tasks.every(1, update_gauges)
    open_routes += health_routes(settings, node.is_ready, update_gauges)
    open_routes += socket_routes(
        settings, sessions, Dispatcher(settings, tasks, handlers), tasks, quotas
    )
    gates = [access_gate(settings, meta, quotas, client)] if settings.access_code else []
    if settings.require_sign_in:
        gates.append(members_gate(stores, sign_in.terms, open_routes))
    return node, make_app(settings, open_routes + routes, gates)
