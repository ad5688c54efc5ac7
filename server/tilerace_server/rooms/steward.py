"""What a room needs done that nobody asks for: deadlines, drops, deals, bots and archiving.

All of it follows from the stored record, and every node that follows the room attends to it. So
whatever a dead node or a failed commit left undone is simply noticed again.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tilerace_engine.race import deadlines, seating
from tilerace_engine.race.state import Draft
from tilerace_protocol.errors import Refusal
from tilerace_protocol.rooms import Status
from tilerace_server.lexicon import WORDLESS
from tilerace_server.rooms.archive import archive_round
from tilerace_server.rooms.bots import drive_bot
from tilerace_server.rooms.dealing import deal_round
from tilerace_server.rooms.record import RoomRecord
from tilerace_server.tables.holds import Holder
from tilerace_server.tables.turn import Turn

if TYPE_CHECKING:
    from tilerace_server.rooms.room import Room

RETRY_S = 0.5

log = logging.getLogger(__name__)


class Steward:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._services = room.hall.services
        self._due = math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._chores: dict[str, asyncio.Task[Any]] = {}
        self._wanted_words: str | None = None
        self.words = WORDLESS
        # The claims of sockets whose `leave` is queued.
        self.leaving: set[int] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._chores) or self._due == 0

    @property
    def has_words(self) -> bool:
        return self.words.id == self._wanted_words

    def begin(self, turn: Turn[RoomRecord]) -> bool:
        if not self.has_words:
            return False
        if turn.now >= self._due and turn.record is not None:
            self._room.transition(turn, partial(self._tidy, turn))
        return True

    def _tidy(self, turn: Turn[RoomRecord], draft: Draft) -> None:
        record, node = turn.record, self._services.lease.node
        assert record is not None
        for seat, connected in self._wrong_presences(record).items():
            seating.set_connected(draft, seat, connected)
            if connected:
                record.holders[seat].alive_at = turn.now
        for seat in self._driverless_bots(record):
            claim = max(turn.now, record.holders[seat].claim + 1 if seat in record.holders else 0)
            record.holders[seat] = Holder(claim, claim, node, turn.now)
        if turn.now >= self._touch_at(record):
            record.touched_at = turn.now

    def review(self) -> None:
        """Works out when the room next needs a write, and starts the chores that it is owed."""
        room, record = self._room, self._room.record
        if self._timer is not None:
            self._timer.cancel()
        self._due = math.inf
        if record is None:
            return
        if not self.has_words:
            self._chore("words", self._load_words)
            return
        race, now = record.race, self._services.database.clock.now()
        due = deadlines.due_at(race)
        self._due = min(self._touch_at(record), math.inf if due is None else due)
        if self._due <= now or self._wrong_presences(record) or self._driverless_bots(record):
            self._due = 0
            room.wake()
        elif self._due < math.inf:
            wait = (self._due - now + 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait, room.wake)
        if race.needs_puzzle:
            self._chore("deal", partial(deal_round, room, race))
        if race.unarchived:
            self._chore("archive", partial(archive_round, room, race.unarchived[0]))
        self._review_bots(record)

    def _touch_at(self, record: RoomRecord) -> float:
        """A room that somebody is in gets written now and then, which puts off its expiry."""
        if not self._room.audience:
            return math.inf
        return record.touched_at + self._services.settings.room_ttl * 1000 / 3

    def _wrong_presences(self, record: RoomRecord) -> dict[int, bool]:
        lease = self._services.lease
        here = {(sitting.seat, sitting.claim) for sitting in self._room.audience.seated.values()}
        wrong = {}
        for number, seat in record.race.people.items():
            holder, shown = record.holders[number], seat.dropped_at is None
            if holder.node != lease.node:
                if shown and lease.has_died(holder.node, holder.alive_at):
                    wrong[number] = False
            elif (number, holder.claim) not in here:
                if shown and holder.claim not in self.leaving:
                    wrong[number] = False
            elif not shown and lease.is_fresh:
                # Others took this node for dead, and it was only slow.
                wrong[number] = True
        return wrong

    def _driverless_bots(self, record: RoomRecord) -> list[int]:
        lease = self._services.lease
        return [
            seat
            for seat in _racing_bots(record)
            if lease.is_fresh
            and (
                (holder := record.holders.get(seat)) is None
                or lease.has_died(holder.node, holder.alive_at)
            )
        ]

    def _review_bots(self, record: RoomRecord) -> None:
        mine = {
            f"bot {seat} {holder.claim} {record.race.rounds}": seat
            for seat in _racing_bots(record)
            if (holder := record.holders.get(seat)) and holder.node == self._services.lease.node
        }
        for name in [name for name in self._chores if name.startswith("bot") and name not in mine]:
            self._chores.pop(name).cancel()
        for name, seat in mine.items():
            self._chore(name, partial(drive_bot, self._room, seat))

    def stop_bots(self) -> None:
        """Their plans may not fit the boards any more. The next review starts them again."""
        for name in [name for name in self._chores if name.startswith("bot")]:
            self._chores.pop(name).cancel()

    def find_words(self) -> None:
        """Takes the round's word list if the node has it; else requests wait until it is loaded."""
        record = self._room.record
        round = record.race.round if record else None
        self._wanted_words = round.puzzle.words if round else None
        if not self.has_words:
            self.words = self._services.lexicon.cached(self._wanted_words) or WORDLESS

    async def _load_words(self) -> None:
        await self._services.lexicon.named(self._wanted_words)
        self.find_words()
        self._room.send_owed_snapshots()

    def _chore(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except Exception as problem:
                if not isinstance(problem, Refusal):
                    log.exception("a room's chore failed", extra={"chore": name})
                await asyncio.sleep(RETRY_S)
            del self._chores[name]
            self.review()
            self._room.wake()

        if name not in self._chores:
            self._chores[name] = self._services.background.start(run())

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()


def _racing_bots(record: RoomRecord) -> list[int]:
    seats = record.race.seats.items()
    return [n for n, seat in seats if not seat.is_person and seat.status is Status.RACING]
