"""One server process: its parts, and the rounds that it makes to keep them true."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import cycle
from time import monotonic

from tilerace_protocol.errors import CloseCode
from tilerace_server import metrics
from tilerace_server.daily.days import Days
from tilerace_server.daily.live import LiveLeaderboards
from tilerace_server.edge.sessions import Sessions
from tilerace_server.lease import RENEW_EVERY_S
from tilerace_server.quotas import Quotas
from tilerace_server.rooms.doors import Doors
from tilerace_server.rooms.replays import Replays
from tilerace_server.rooms.room import Room
from tilerace_server.services import Services
from tilerace_server.store.database import Unavailable
from tilerace_server.store.keys import TAGS
from tilerace_server.store.notices import Notice, Topic
from tilerace_server.store.subscriptions import Subscriptions
from tilerace_server.tables.hall import Hall

# Each room's head is compared with the store's once in this many seconds.
CHECK_SLICES = 10
ANSWER_MOVES_S = 1.0
CLOSE_SOCKETS_S = 1.5


class Node:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.settings, self.database, self.meta = (
            services.settings,
            services.database,
            services.meta,
        )
        self.hall = Hall(services)
        self.replays = Replays(services)
        self.doors = Doors(self.hall, self.replays)
        self.days = Days(services)
        self.live = LiveLeaderboards(services)
        self.sessions = Sessions(services)
        self.quotas = Quotas(self.database, self.settings)
        self.is_stopping = False
        listeners: dict[str, Callable[[bytes], None]]
        listeners = dict.fromkeys(self.hall.inboxes, self.hall.hear)
        listeners[self.database.keys.notices] = self._hear_notice
        self._subscriptions = Subscriptions(self.database, listeners, self._doubt_everything)
        self._slices = cycle(range(CHECK_SLICES))

    @property
    def is_ready(self) -> bool:
        return (
            not self.is_stopping
            and self.services.lease.is_fresh
            and self._subscriptions.complete.is_set()
            and not any(lane.is_failing for lane in self.hall.lanes)
        )

    async def start(self) -> None:
        start = self.services.background.start
        start(self._subscriptions.run())
        for lane in self.hall.lanes:
            start(lane.run())
        await self._renew_lease()
        start(_every(RENEW_EVERY_S, self._renew_lease))
        start(_every(1, self.doors.sweep))
        start(_every(1, self._patrol))
        # So that the first player does not wait for the word list.
        start(self.services.lexicon.in_force(self.meta.today))
        with suppress(TimeoutError):
            await asyncio.wait_for(self._subscriptions.complete.wait(), 2)

    async def _renew_lease(self) -> None:
        if await self.services.lease.renew():
            self.hall.review()

    async def _patrol(self) -> None:
        await self.sessions.patrol()
        self.hall.check_logs(range(next(self._slices), TAGS, CHECK_SLICES))
        self.update_gauges()

    def update_gauges(self) -> None:
        metrics.SOCKETS.set(len(self.sessions.open))
        metrics.ROOMS.set(sum(type(table) is Room for table in self.hall.tables.values()))

    def _hear_notice(self, message: bytes) -> None:
        notice = Notice.parse(message)
        self.live.hear(notice)
        if notice.topic == Topic.PLAYER:
            self.sessions.recheck([notice.subject])

    def _doubt_everything(self) -> None:
        """Messages were lost while a link was down, and a failover may have lost writes too."""
        self.hall.read_afresh()
        self.days.forget()
        self.live.refresh()
        self.sessions.recheck(self.sessions.by_player)

    async def stop(self) -> None:
        """Answers the moves in hand, sends clients elsewhere, and records their drops."""
        self.is_stopping = True
        await self._settle(ANSWER_MOVES_S)
        for session in self.sessions.open:
            session.outlet.close(CloseCode.RESTARTING, "The server is restarting.")
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(CLOSE_SOCKETS_S):
                while self.sessions.open:
                    await asyncio.sleep(0.01)
                await self._settle(CLOSE_SOCKETS_S)
                self.services.background.cancel()
                await self.services.lease.end()
        self.services.background.cancel()

    async def _settle(self, seconds: float) -> None:
        settled = [table.settled() for table in self.hall.tables.values()]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*settled, return_exceptions=True), seconds)


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        due = monotonic() + seconds
        await asyncio.sleep(seconds)
        metrics.LOOP_LAG_SECONDS.observe(max(monotonic() - due, 0))
        with suppress(Unavailable):
            await work()
