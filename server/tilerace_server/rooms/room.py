"""A room as a table: it puts requests to the engine, and tells its audience what was stored."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from tilerace_engine.errors import IllegalMove
from tilerace_engine.games.game import Progress
from tilerace_engine.race import deadlines, rounds, seating, views
from tilerace_engine.race.state import Draft
from tilerace_protocol import rooms as wire
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.events import Ended, Joined, Left, RoomEvent
from tilerace_protocol.replies import RoomReply
from tilerace_protocol.requests import Move
from tilerace_protocol.rooms import Phase, Player, Status
from tilerace_server.codes import no_such
from tilerace_server.outlet import broadcast
from tilerace_server.rooms.audience import Audience
from tilerace_server.rooms.record import RoomRecord
from tilerace_server.rooms.steward import Steward
from tilerace_server.store.tables import Change
from tilerace_server.tables.hall import Hall
from tilerace_server.tables.holds import Arrival, Replaced, Sitting
from tilerace_server.tables.table import Table
from tilerace_server.tables.turn import Turn

Admission = Callable[[RoomRecord | None], RoomRecord]


class Room(Table[RoomRecord]):
    record_type = RoomRecord
    keeps_log = True

    def __init__(self, hall: Hall, code: str) -> None:
        super().__init__(hall, hall.services.database.keys.room(code))
        self.code = code
        self.audience = Audience()
        self.steward = Steward(self)
        self._owes_snapshots = False

    def judge(self, turn: Turn[RoomRecord], sitting: Sitting, move: Move) -> None:
        record, seat = self._seat_of(turn, sitting)
        progress = turn.boards[seat]
        if move.date is not None:
            raise Refusal(ErrorCode.WRONG_PHASE, "That move is for a daily, and you are in a room.")
        if move.n <= progress.n:
            return
        round, game = rounds.running_round(record.race, seat, move.round), record.race.game
        if progress.steps >= game.max_steps:
            raise IllegalMove(f"A round allows {game.max_steps} moves at most.")
        turn.boards[seat], moved, finishes = game.play(
            round.setup, round.puzzle, progress, seat, move, self.steward.words.scoring
        )
        turn.events.append(moved)
        turn.moves += 1
        turn.deadline = round.ends_at
        if finishes:
            self.transition(turn, lambda draft: rounds.finish(draft, seat))

    def announce(self, events: list[RoomEvent] | None, record_changed: bool) -> None:
        if record_changed:
            self._dismiss_unseated(events or [])
            self.steward.find_words()
        if self.record is None:
            return
        if events is None or self._owes_snapshots:
            self.steward.stop_bots()
            self._owes_snapshots = True
            self.send_owed_snapshots()
        elif events:
            self.audience.send(self.record.race.game, events)
            if record_changed and any(map(_brings_a_board_back, events)):
                self.audience.send_snapshots(self.view)

    def send_owed_snapshots(self) -> None:
        """They hold verdicts, so they wait for the round's word list."""
        if self._owes_snapshots and self.steward.has_words and self.record is not None:
            self._owes_snapshots = False
            self.audience.send_snapshots(self.view)

    def view(self, viewer: int | None) -> wire.Room:
        assert self.record is not None
        words = self.steward.words.scoring
        return views.room_for(viewer, self.record.race, self.boards, words, self.code, self.seq)

    def transition(self, turn: Turn[RoomRecord], change: Callable[[Draft], object]) -> RoomRecord:
        """Runs one of the engine's transitions, and whatever follows from it, on the turn."""
        record = self.edit(turn)
        if record is None:
            raise no_such("room", self.code)
        draft = Draft(record.race, turn.boards, turn.now, self.steward.words.scoring, turn.events)
        change(draft)
        deadlines.advance(draft)
        seats = record.race.seats
        record.holders = {
            seat: holder
            for seat, holder in record.holders.items()
            if seat in seats
            and not seats[seat].gone
            # A bot's node stops following the room after the round, so each round finds it one.
            and (seats[seat].is_person or seats[seat].status is Status.RACING)
        }
        round = record.race.round
        # Requests behind a deal are judged in the next turn, by the new round's word list.
        turn.is_full |= round is not None and round.puzzle.words != self.steward.words.id
        return record

    def change(self, change: Callable[[Draft], object]) -> asyncio.Future[None]:
        def apply(turn: Turn[RoomRecord]) -> Callable[[], None]:
            self.transition(turn, change)
            return lambda: None

        return self.request(apply)

    def act(self, sitting: Sitting, action: Callable[[Draft, int], object]) -> asyncio.Future[None]:
        """A change in the name of a seat, which the sitting must still hold."""

        def apply(turn: Turn[RoomRecord]) -> Callable[[], None]:
            _, seat = self._seat_of(turn, sitting)
            self.transition(turn, lambda draft: action(draft, seat))
            return lambda: None

        return self.request(apply)

    def seat(self, arrival: Arrival, admit: Admission | None = None) -> asyncio.Future[None]:
        """`admit` may refuse the room that it finds, or found one where there is none."""

        def apply(turn: Turn[RoomRecord]) -> Callable[[], None]:
            record = self.edit(turn)
            if admit is not None:
                record = admit(record)
            if record is None:
                raise no_such("room", self.code)
            own = record.race.seat_of(arrival.player.id)
            node = self.hall.services.lease.node
            before = None if own is None else record.holders.get(own)
            holder = arrival.take(self, before, node, turn.now)
            turn.record = record
            for number in record.race.seats.keys() - turn.boards.keys():
                turn.boards[number] = Progress()
            self.transition(turn, lambda draft: seating.join(draft, arrival.player))
            seat = record.race.seat_of(arrival.player.id)
            assert seat is not None
            record.holders[seat] = holder
            return lambda: self._welcome(arrival, seat, holder.claim, holder.hold)

        return self.request(apply)

    def watch(self, arrival: Arrival) -> asyncio.Future[None]:
        most = self.hall.services.settings.max_watchers

        def apply(turn: Turn[RoomRecord]) -> Callable[[], None]:
            if turn.record is None:
                raise no_such("room", self.code)
            watchers = self.audience.watchers
            # Each answer in the turn so far may be another watcher on the way in.
            if arrival.outlet not in watchers and len(watchers) + len(turn.answers) >= most:
                raise Refusal(ErrorCode.ROOM_FULL, f"This room has its {most} watchers already.")
            return lambda: self._welcome(arrival, None, 0, None)

        return self.request(apply)

    def _welcome(self, arrival: Arrival, seat: int | None, claim: int, hold: int | None) -> None:
        sitting = Sitting(self, arrival.outlet, arrival.player.id, seat, claim)
        arrival.welcome(sitting, RoomReply(room=self.view(seat), hold=hold))
        self.audience.add(arrival.outlet, sitting)
        if seat is not None:
            self._dismiss_unseated([])

    def rename(self, player: Player) -> asyncio.Future[None]:
        return self.change(lambda draft: seating.rename(draft, player))

    def stand(self, sitting: Sitting, leaving: bool) -> None:
        self.audience.remove(sitting)
        if leaving and sitting.seat is not None:
            # Queued now, so that the steward does not take the empty seat for a drop first.
            self.steward.leaving.add(sitting.claim)
            self.hall.services.background.start(
                self._finish_leaving(sitting, self.act(sitting, seating.leave))
            )
        else:
            self.review()
            self.wake()

    async def _finish_leaving(self, sitting: Sitting, left: asyncio.Future[None]) -> None:
        with suppress(Refusal):
            await left
        self.steward.leaving.discard(sitting.claim)
        self.review()

    def _seat_of(self, turn: Turn[RoomRecord], sitting: Sitting) -> tuple[RoomRecord, int]:
        record, seat = turn.record, sitting.seat
        if seat is None:
            raise Refusal(ErrorCode.FORBIDDEN, "You are watching. Join the room to play.")
        if record is None or seat not in record.holders:
            raise Refusal(ErrorCode.WRONG_PHASE, "You no longer have a seat in this room.")
        if record.holders[seat].claim != sitting.claim:
            raise Replaced
        return record, seat

    def _dismiss_unseated(self, events: list[RoomEvent]) -> None:
        """Runs before events are sent, so that nobody sees a seat's secrets after losing it."""
        record = self.record
        if record is None:
            for sitting in [*self.audience.seated.values(), *self.audience.watchers.values()]:
                self.audience.remove(sitting)
                sitting.lose_to(None)
            return
        for outlet, sitting in list(self.audience.seated.items()):
            seat = record.race.seat_of(sitting.player)
            holder = None if seat is None else record.holders.get(seat)
            if seat == sitting.seat and sitting.holds(holder):
                continue
            self.audience.remove(sitting)
            last = _own_leaving(events, sitting.player)
            if holder is None and last is not None:
                broadcast([outlet], views.events_for(None, record.race.game, events[: last + 1]))
            else:
                sitting.lose_to(holder)

    def begin(self, turn: Turn[RoomRecord]) -> bool:
        return self.steward.begin(turn)

    def change_for(self, turn: Turn[RoomRecord], record: RoomRecord) -> Change:
        race, settings = record.race, self.hall.services.settings
        running = race.round if race.phase is Phase.RACING else None
        owed = [turn.now] if race.needs_puzzle or race.unarchived else []
        due = deadlines.due_at(race)
        ttl_ms = settings.room_ttl * 1000 + (max(running.ends_at - turn.now, 0) if running else 0)
        return Change(
            read_every_board=any(type(event) is Ended for event in turn.events),
            ttl_ms=int(ttl_ms),
            code=self.code,
            due=min(owed if due is None else [*owed, due], default=None),
            # A round's moves are in the log until its replay is stored.
            entries_kept=None if running or race.unarchived else settings.log_entries,
        )

    def review(self) -> None:
        if not self.is_closed:
            self.steward.review()

    @property
    def is_wanted(self) -> bool:
        return bool(self.audience) or self.steward.is_busy

    def close(self) -> None:
        self.steward.stop()
        super().close()


def _brings_a_board_back(event: RoomEvent) -> bool:
    """Who returns to a round that they left has a board, which `joined` does not carry."""
    return type(event) is Joined and event.status != Status.WAITING


def _own_leaving(events: list[RoomEvent], player: str) -> int | None:
    return next(
        (i for i, event in enumerate(events) if type(event) is Left and event.player.id == player),
        None,
    )
