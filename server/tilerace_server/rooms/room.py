"""A room's synced state: applies requests with the engine, and broadcasts what is stored."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Protocol

from msgspec.msgpack import encode

from tilerace_engine.errors import IllegalMove
from tilerace_engine.games.registry import stored_game
from tilerace_engine.race import clock, deadlines, heats, hosting, rounds, views
from tilerace_engine.race.state import Draft
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.events import Ended, Joined, RoomEvent, Started
from tilerace_protocol.requests import Move
from tilerace_protocol.rooms import Phase, Result, Status
from tilerace_protocol.rooms import Room as RoomView
from tilerace_protocol.sentences import say
from tilerace_server.budgets.costs import LIGHT_MOVE_BYTES, MOVE_OVERHEAD_BYTES
from tilerace_server.budgets.ledger import OverBudget
from tilerace_server.codes import no_such
from tilerace_server.rooms.audience import Audience
from tilerace_server.rooms.record import RoomRecord
from tilerace_server.rooms.round_clock import RoundClock
from tilerace_server.rooms.round_words import RoundWords
from tilerace_server.rooms.seat_names import has_unannounced_names, results_of, update_names
from tilerace_server.settings import Settings
from tilerace_server.store.finished_rounds import FinishedRound
from tilerace_server.store.keys import StateKeys
from tilerace_server.store.states import RecordWrite
from tilerace_server.store.uptime import LONGEST_OUTAGE_MS
from tilerace_server.sync.attachments import Attachment, Replaced
from tilerace_server.sync.state import Registry, SyncedState
from tilerace_server.sync.transaction import Transaction

RoomTransaction = Transaction[RoomRecord]

# Judging a Weave move takes up to 0.1 ms, for which other rooms wait.
SLOW_MOVES_PER_WRITE = 32
# An attempt has no next round, so its room goes this soon after its player.
SPENT_ATTEMPT_TTL_S = 3


class Scheduler(Protocol):
    """Does a room's work that no request asks for. See `rooms.scheduler`."""

    @property
    def is_busy(self) -> bool: ...

    def apply_overdue(self, transaction: RoomTransaction) -> None: ...

    def reschedule(self) -> None: ...

    def stop_bots(self) -> None: ...

    def stop(self) -> None: ...


class Room(SyncedState[RoomRecord]):
    record_type = RoomRecord
    keeps_log = True

    def __init__(
        self,
        registry: Registry,
        keys: StateKeys,
        code: str,
        settings: Settings,
        words: RoundWords,
        round_clock: RoundClock,
        make_scheduler: Callable[["Room"], Scheduler],
        on_finished: Callable[[FinishedRound], None],
    ) -> None:
        super().__init__(registry, keys)
        self.code = code
        self.words = words
        self.clock = round_clock
        self.audience = Audience()
        # The claims of sockets whose `leave` is queued. Their seats are not dropped ones.
        self.leaving: set[int] = set()
        self._settings = settings
        self._on_finished = on_finished
        self._owes_snapshots = self._was_sealed = False
        self._broadcast_results: list[Result] = []
        self._scheduler = make_scheduler(self)

    # Changing the room.

    def begin(self, transaction: RoomTransaction) -> bool:
        if not self.words.are_loaded:
            return False
        self._scheduler.apply_overdue(transaction)
        return True

    def apply_move(
        self, transaction: RoomTransaction, attachment: Attachment, move: Move, at: float
    ) -> None:
        record, seat = _held_seat(transaction, attachment)
        progress = transaction.boards[seat]
        if move.date is not None:
            raise Refusal(ErrorCode.WRONG_PHASE, "That move is for a daily, and you are in a room.")
        if attachment.refusing is not None:
            raise attachment.refusing.with_traceback(None)
        if move.n <= progress.n:
            return
        race = record.race
        round, game = rounds.running_round(race, seat, move.round), stored_game(race.setup.game)
        if progress.steps >= game.max_steps:
            raise IllegalMove(
                say(
                    "rooms.tooManyMoves",
                    "A round allows {{most}} moves at most.",
                    most=game.max_steps,
                )
            )
        after, moved, finishes = game.play(
            round.setup, round.puzzle, progress, seat, move, self.words.current.resources
        )
        if attachment.connection is None:
            # A bot or a ghost has the time that it planned, however late its node is.
            after.ms = max(int(move.ms or 0), progress.ms)
        else:
            since_start = self.clock.since_start(round, at)
            allowance = clock.allowance_for(round, race.seats[seat], since_start)
            clock.time_move(progress, after, move.ms, since_start, self.clock.zero_ms, allowance)
        if after.ms > round.limit_ms:
            raise Refusal(ErrorCode.WRONG_PHASE, say("rooms.timeUp", "The round's time is up."))
        if finishes:
            rounds.keep_ranks_final(race, after)
            moved.finishes = True
        moved.ms = after.ms
        if (payer := attachment.payer) is not None:
            try:
                payer.pay_for_move(
                    LIGHT_MOVE_BYTES
                    if game.has_light_moves
                    else len(encode(moved)) + MOVE_OVERHEAD_BYTES,
                    race.heat is not None,
                )
            except OverBudget as refusal:
                # So that no later move overtakes this one.
                attachment.refusing = refusal
                raise
        transaction.boards[seat] = after
        transaction.events.append(moved)
        transaction.moves += 1
        if not game.has_light_moves and transaction.moves >= SLOW_MOVES_PER_WRITE:
            transaction.is_full = True
        if race.heat is not None and race.heat.idle_ends_at is not None:
            self.transition(transaction, partial(heats.warn_of_idling, ends_at=None))
        if finishes:
            self.transition(transaction, lambda draft: rounds.finish(draft, seat))
        elif race.next_finish_ms is not None and progress.ms < race.next_finish_ms <= after.ms:
            # This seat can no longer undercut the finisher who awaits a rank.
            self.transition(transaction, lambda draft: None)

    def report_round_trips(self, attachment: Attachment, round_trips: Sequence[int]) -> None:
        record, connection = self.cache.record, attachment.connection
        if record is None or connection is None or attachment.seat is None:
            return
        if len(round_trips) < clock.ENOUGH_ROUND_TRIPS:
            connection.measure_round_trip()
        seat = record.race.seats.get(attachment.seat)
        if seat is not None and clock.has_new_round_trip(record.race, seat, round_trips):
            stored = self.act(attachment, partial(clock.set_round_trips, round_trips=round_trips))
            # Marks a refusal as seen. The next ping tries again.
            stored.add_done_callback(asyncio.Future.exception)

    def transition(
        self, transaction: RoomTransaction, change: Callable[[Draft], object]
    ) -> RoomRecord:
        """Applies one of the engine's transitions, and whatever follows from it."""
        record = self.edit(transaction)
        if record is None:
            raise no_such("room", self.code)
        race, words = record.race, self.words.current
        draft = Draft(
            race, transaction.boards, transaction.now, words.resources, transaction.events
        )
        change(draft)
        if race.phase is Phase.RACING and race.round is not None:
            # A move that is still queued arrived in time for whatever has fallen due since.
            applied_until = self.queue.next_arrival(transaction.requests) or monotonic()
            draft.since_start = self.clock.since_start(race.round, applied_until)
        if race.is_playable:
            deadlines.advance(draft)
        update_names(draft, {})
        record.holders = {
            number: holder
            for number, holder in record.holders.items()
            if (seat := race.seats.get(number))
            and not seat.gone
            # A bot's node stops following the room after the round, so each round finds it one.
            and (seat.is_person or seat.is_racing)
        }
        # Requests behind a deal wait for the next transaction, which has the round's word list.
        transaction.is_full |= race.round is not None and race.round.puzzle.words != words.id
        return record

    def change(self, change: Callable[[Draft], object]) -> asyncio.Future[None]:
        def apply(transaction: RoomTransaction) -> Callable[[], None]:
            self.transition(transaction, change)
            return lambda: None

        return self.submit(apply)

    def act(
        self, attachment: Attachment, action: Callable[[Draft, int], object]
    ) -> asyncio.Future[None]:
        """A change in the name of a seat, which the attachment must still hold."""

        def apply(transaction: RoomTransaction) -> Callable[[], None]:
            _, seat = _held_seat(transaction, attachment)
            self.transition(transaction, lambda draft: action(draft, seat))
            return lambda: None

        return self.submit(apply)

    def detach(self, attachment: Attachment, leaving: bool) -> None:
        self.audience.remove(attachment)
        if leaving and attachment.seat is not None:
            self.leaving.add(attachment.claim)
            left = self.act(attachment, hosting.go_elsewhere)
            left.add_done_callback(partial(self._after_leaving, attachment.claim))
        else:
            self.reschedule()
            self.wake()

    def _after_leaving(self, claim: int, left: asyncio.Future[None]) -> None:
        # Marks a refusal as seen. The seat then counts as dropped.
        left.exception()
        self.leaving.discard(claim)
        self.reschedule()

    def record_write(self, transaction: RoomTransaction, record: RoomRecord) -> RecordWrite:
        """Moves the rounds that the transaction ended out of the record, into the durable queue."""
        race, now = record.race, transaction.now
        finished = [FinishedRound(self.code, round, race.public) for round in race.unarchived]
        race.unarchived = []
        for each in finished:
            record.awaiting_archive.append(each.id)
            transaction.answers.append(partial(self._on_finished, each))
        running = race.round if race.phase is Phase.RACING else None
        # Redis's expiry runs on through an outage. So a room that expects somebody is given longer,
        # and is due now and then, until a write finds that it expects nobody.
        record.is_kept = race.expects_anybody(now)
        room_ttl, due = self._settings.room_ttl, deadlines.due_at(race)
        if record.is_kept:
            touch_at = record.touch_at(room_ttl)
            due = min(due or touch_at, touch_at)
        elif race.attempt is not None:
            room_ttl = SPENT_ATTEMPT_TTL_S
        return RecordWrite(
            read_every_board=any(type(event) is Ended for event in transaction.events),
            ttl_ms=int(room_ttl * 1000) + (LONGEST_OUTAGE_MS if record.is_kept else 0),
            code=self.code,
            due=now if race.needs_puzzle else due,
            entries_kept=None if running else self._settings.log_entries,
            finished=[(each.id, encode(each)) for each in finished],
        )

    # Showing the room.

    def broadcast(self, events: list[RoomEvent] | None, record_changed: bool) -> None:
        record = self.cache.record
        if record_changed:
            if record is not None and not record.race.is_playable:
                # The host chose a game that this node lacks. A socket that joins again is told so.
                record = None
            self.audience.remove_unseated(record, events or [])
            self.words.follow(record)
        if record is None:
            return
        if record_changed and record.race.phase is Phase.RACING and record.race.round is not None:
            if any(type(event) is Started for event in events or ()):
                self.clock.start(record.race.round)
            self.clock.follow(record.race.round)
        if events is None or self._owes_snapshots:
            self._scheduler.stop_bots()
            self._owes_snapshots = True
            self.send_owed_snapshots()
        elif events:
            self.audience.send(stored_game(record.race.setup.game), events)
        if record.race.closed is not None:
            self.audience.dismiss_watchers()
        if record_changed:
            before, after = self._broadcast_results, results_of(record.race)
            self._broadcast_results = after
            is_revealed = self._was_sealed and not record.race.is_sealed
            self._was_sealed = record.race.is_sealed
            if events is not None and (
                is_revealed
                or any(map(_returns_to_a_board, events))
                or has_unannounced_names(before, after, events)
            ):
                self._owes_snapshots = True
                self.send_owed_snapshots()

    def send_owed_snapshots(self) -> None:
        """They hold verdicts, so they wait for the round's word list."""
        if self._owes_snapshots and self.words.are_loaded and self.cache.record is not None:
            self._owes_snapshots = False
            self.audience.send_snapshots(self.view)

    def view(self, viewer: int | None) -> RoomView:
        cache, resources = self.cache, self.words.current.resources
        assert cache.record is not None
        return views.room_for(
            viewer, cache.record.race, cache.boards, resources, self.code, cache.seq
        )

    # Following the room.

    def reschedule(self) -> None:
        if not self.is_closed:
            self._scheduler.reschedule()

    @property
    def is_needed(self) -> bool:
        return bool(self.audience) or self._scheduler.is_busy

    def close(self) -> None:
        self._scheduler.stop()
        super().close()


def _held_seat(transaction: RoomTransaction, attachment: Attachment) -> tuple[RoomRecord, int]:
    record, seat = transaction.record, attachment.seat
    if seat is None:
        raise Refusal(
            ErrorCode.FORBIDDEN, say("rooms.watching", "You are watching. Join the room to play.")
        )
    if record is None or seat not in record.holders:
        raise Refusal(
            ErrorCode.WRONG_PHASE, say("rooms.noSeat", "You no longer have a seat in this room.")
        )
    if record.holders[seat].claim != attachment.claim:
        raise Replaced
    return record, seat


def _returns_to_a_board(event: RoomEvent) -> bool:
    """Who joins a round that they had left, or a heat late, has a board that `joined` lacks."""
    return type(event) is Joined and event.status != Status.WAITING
