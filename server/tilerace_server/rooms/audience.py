"""The sockets on this node that hear a room's events."""

import asyncio
from collections.abc import Callable

from tilerace_engine.games.game import Game
from tilerace_engine.race.views import events_for
from tilerace_protocol.events import Moved, RoomEvent, Snapshot
from tilerace_protocol.rooms import Room
from tilerace_server.outlet import Outlet, broadcast
from tilerace_server.tables.holds import Sitting

# A crowd hears less often, in larger frames, which leaves the node's time to the racers.
CROWD = 16
WAIT_PER_WATCHER_S = 0.00015
LONGEST_WAIT_S = 0.25


class Audience:
    def __init__(self) -> None:
        self.seated: dict[Outlet, Sitting] = {}
        self.watchers: dict[Outlet, Sitting] = {}
        self._held: list[RoomEvent] = []
        # Watchers who came while events were held, and how many of those their snapshot has.
        self._latecomers: dict[Outlet, int] = {}

    def __bool__(self) -> bool:
        return bool(self.seated or self.watchers)

    def add(self, outlet: Outlet, sitting: Sitting) -> None:
        self.seated.pop(outlet, None)
        self.watchers.pop(outlet, None)
        if sitting.seat is not None:
            self.seated[outlet] = sitting
            return
        self.watchers[outlet] = sitting
        if self._held:
            self._latecomers[outlet] = len(self._held)

    def remove(self, sitting: Sitting) -> None:
        sitting.is_over = True
        for group in (self.seated, self.watchers):
            if sitting.outlet is not None and group.get(sitting.outlet) is sitting:
                del group[sitting.outlet]

    def send(self, game: Game, events: list[RoomEvent]) -> None:
        if game.secretive:
            public = events_for(None, game, events)
            movers = {event.seat for event in events if type(event) is Moved}
            others = []
            for outlet, sitting in self.seated.items():
                if sitting.seat in movers:
                    broadcast([outlet], events_for(sitting.seat, game, events))
                else:
                    others.append(outlet)
            broadcast(others, public)
        else:
            public = events
            broadcast(self.seated, events)
        if self.watchers:
            self._hold_for_watchers(public)

    def send_snapshots(self, view: Callable[[int | None], Room]) -> None:
        self._release()
        for outlet, sitting in self.seated.items():
            outlet.send(Snapshot(room=view(sitting.seat)))
        if self.watchers:
            broadcast(self.watchers, [Snapshot(room=view(None))])

    def _hold_for_watchers(self, events: list[RoomEvent]) -> None:
        was_holding = bool(self._held)
        self._held += events
        if len(self.watchers) < CROWD:
            self._release()
        elif not was_holding:
            wait = min(len(self.watchers) * WAIT_PER_WATCHER_S, LONGEST_WAIT_S)
            asyncio.get_running_loop().call_later(wait, self._release)

    def _release(self) -> None:
        held, latecomers = self._held, self._latecomers
        self._held, self._latecomers = [], {}
        if held:
            broadcast((outlet for outlet in self.watchers if outlet not in latecomers), held)
        for outlet, heard in latecomers.items():
            if heard < len(held) and outlet in self.watchers:
                broadcast([outlet], held[heard:])
