"""Many clients that play without a break across a site's nodes."""

import asyncio
from collections import Counter
from itertools import cycle, islice
from random import Random
from time import monotonic

from tests.faults.checker import check
from tests.faults.history import History, read_daily, read_room
from tests.faults.leavers import Leavers
from tests.faults.players import DailyPlayer, Racer, RoomGroup, Watcher
from tests.harness.waiting import PATIENCE_S

RACERS_A_ROOM = 3


class Crowd:
    """Each room has three racers and a watcher, spread over the nodes."""

    def __init__(self, site, nodes, http, seed, rooms, dailies):
        self.site, self.nodes, self.http = site, nodes, http
        self.rng = Random(seed)
        self.avoided = set()
        self.errors = Counter()
        self.is_finishing = False
        self.groups = [RoomGroup(game) for game in islice(cycle(["slide", "weave"]), rooms)]
        places = cycle(nodes)

        def client(kind, *group):
            return kind(self, next(places), Random(self.rng.random()), *group)

        self.racers = [client(Racer, p) for p in self.groups for _ in range(RACERS_A_ROOM)]
        self.watchers = [client(Watcher, group) for group in self.groups]
        self.dailies = [client(DailyPlayer) for _ in range(dailies)]
        self.players = [*self.racers, *self.dailies]
        self.clients = [*self.players, *self.watchers]
        self._awaited = None
        self._tasks = [asyncio.create_task(client.run()) for client in self.clients]

    def add_leavers(self):
        leavers = Leavers(self.nodes, self.http, Random(self.rng.random()))
        self._tasks.append(asyncio.create_task(leavers.run()))
        return leavers

    def node_after(self, node, rng):
        """Any other node, dead or alive: no balancer with health checks helps these clients."""
        return rng.choice(
            [n for n in self.nodes if n is not node and n not in self.avoided] or [node]
        )

    def on(self, node):
        return [client for client in self.clients if client.node is node]

    async def until(self, condition, what):
        deadline = monotonic() + PATIENCE_S
        while not (result := condition()):
            for task in self._tasks:
                if task.done():
                    task.result()
            assert monotonic() < deadline, f"gave up waiting for {what}: {self._describe_slowest()}"
            await asyncio.sleep(0.01)
        return result

    async def until_promoted(self, replicas):
        (promoted,) = await self.until(lambda: [r for r in replicas if r.is_primary], "a promotion")
        return promoted

    def _describe_slowest(self):
        stalest = min(self.players, key=lambda player: player.acknowledged_at)
        return (
            f"the longest idle, with {list(stalest.unanswered)} out, heard {stalest.received[-4:]}"
        )

    def reach(self, moment, racer):
        if self._awaited is not None and self._awaited[0] == moment:
            act, self._awaited = self._awaited[1], None
            act(racer)

    async def at(self, moment, act):
        """Calls `act` with the next racer to reach that moment, as they do. Gives its result."""
        results = []
        self._awaited = moment, lambda racer: results.append(act(racer))
        return (await self.until(lambda: results, f"a racer at the {moment}"))[0]

    async def plays_on(self, since=None, also=lambda: True):
        """Waits until each player has had a new move acknowledged.

        Gives the seconds until each had that, or was seated with only rivals to wait for.
        """
        since = since or monotonic()
        sent = {player: len(player.sent) for player in self.players}
        stalled = set(self.players)

        def has_moved(player):
            return player.acknowledged_n > sent[player]

        def nobody_is_stalled():
            stalled.difference_update([p for p in stalled if has_moved(p) or p.awaits_rivals])
            return not stalled and all(client.is_seated for client in self.clients) and also()

        await self.until(nobody_is_stalled, "everybody to play on")
        wait = monotonic() - since
        await self.until(lambda: all(map(has_moved, self.players)), "everybody to move")
        return wait

    async def has_submitted(self):
        await self.until(
            lambda: all(any("ranked" in message for message in c.received) for c in self.dailies),
            "a submit from each daily player",
        )

    @property
    def taken_back(self):
        return sum(player.taken_back for player in self.players)

    async def finish_rounds(self):
        """Plays the running rounds out, and gives all that was sent, told and stored."""
        self.is_finishing = True
        return await self.until(self._history_once_settled, "the rounds to end and be archived")

    def _history_once_settled(self):
        if any(not client.is_seated or client.unanswered for client in self.clients):
            return None
        if any(racer.phase not in ("lobby", "ended") for racer in self.racers):
            return None
        rooms = []
        for group in self.groups:
            clients = [c for c in (*self.racers, *self.watchers) if c.group is group]
            rooms.append(read_room(self.site, group.code, clients))
            if not rooms[-1].is_settled or any(c.seq != len(rooms[-1].log) for c in clients):
                return None
        return History(rooms, [read_daily(self.site, player) for player in self.dailies])

    async def verify(self, may_lose=False):
        history = await self.finish_rounds()
        check(history, may_lose)
        return history

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
