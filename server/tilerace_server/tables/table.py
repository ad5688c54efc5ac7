"""A node's copy of one table, and its queue of requests.

Redis is the truth. Requests are judged against the copy, in order, when the table's lane is about
to commit. The commit succeeds only if the copy was good enough; otherwise it brings the copy up to
date, and the same requests are judged again. Even a refusal waits for that check.
"""

import asyncio
import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec

from tilerace_engine.errors import RuleError
from tilerace_engine.games.game import Progress
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.events import RoomEvent
from tilerace_protocol.replies import Ok
from tilerace_protocol.requests import Move
from tilerace_server.store import tables as stored
from tilerace_server.store.keys import TableKeys
from tilerace_server.store.tables import Change, Operation, Surprise, Update
from tilerace_server.tables.holds import Sitting
from tilerace_server.tables.queued import Queued, Request, refusal_for, refuse, resolve
from tilerace_server.tables.turn import Record, Turn

if TYPE_CHECKING:
    from tilerace_server.tables.hall import Hall

T = TypeVar("T")

# Keeps one busy table from holding up its lane.
REQUESTS_PER_WRITE = 128

_encode = msgspec.msgpack.Encoder().encode
_decode_board = msgspec.msgpack.Decoder(Progress).decode
_SEAT_FIELDS = [b"%d" % seat for seat in range(256)]


class Table(ABC, Generic[Record]):
    record_type: type[Record]
    keeps_log: bool

    def __init__(self, hall: "Hall", keys: TableKeys) -> None:
        self.hall = hall
        self.keys = keys
        self.record: Record | None = None
        self.boards: dict[int, Progress] = {}
        self.seq = 0
        self.is_closed = False
        self._lane = hall.lane_for(keys)
        self._position = 0
        self._fields: dict[bytes, bytes] = {}
        self._queue: deque[Queued] = deque()
        self._in_flight: tuple[Operation, Turn[Record] | None] | None = None
        self._overheard: list[Update] = []
        self._must_check = self._must_read = False
        self._may_have_written = self._may_have_forked = False

    # What a kind of table provides.

    @abstractmethod
    def judge(self, turn: Turn[Record], sitting: Sitting, move: Move) -> None:
        """Adds a move to the turn, ignores a resend, or raises having changed nothing."""

    @abstractmethod
    def change_for(self, turn: Turn[Record], record: Record) -> Change:
        """How long to keep an edited record, and when it is next due."""

    @abstractmethod
    def announce(self, events: list[RoomEvent] | None, record_changed: bool) -> None:
        """Tells the sockets what is now stored. None means that the way there is unknown."""

    @abstractmethod
    def review(self) -> None:
        """Starts whatever the record, the time or the live nodes call for."""

    @abstractmethod
    def stand(self, sitting: Sitting, leaving: bool) -> None:
        """Ends a sitting: for good if `leaving`, else as a drop."""

    @property
    @abstractmethod
    def is_wanted(self) -> bool:
        """Whether this node has a reason to go on following the table."""

    def begin(self, turn: Turn[Record]) -> bool:
        """Does what is overdue before any request. False puts the requests off."""
        return True

    def close(self) -> None:
        """Drops the copy. Whoever wants the table again gets a new one from the hall."""
        if not self.is_closed:
            self.is_closed = True
            del self.hall.tables[self.keys.state]

    # Requests.

    def move(self, sitting: Sitting, move: Move) -> None:
        self._queue.append((sitting, move))
        self._lane.on_the_beat(self)

    def request(self, apply: Callable[[Turn[Record]], Callable[[], T]]) -> asyncio.Future[T]:
        """`apply` may run more than once, so it changes nothing but the turn."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self.is_closed:
            result.set_exception(Refusal(ErrorCode.WRONG_PHASE, "You are no longer at that table."))
        else:
            self._queue.append(Request(apply, result))
            self.wake()
        return result

    def settled(self) -> asyncio.Future[None]:
        """Done when everything queued so far is answered."""
        return self.request(lambda turn: lambda: None)

    def edit(self, turn: Turn[Record]) -> Record | None:
        """The turn's own copy of the record."""
        if not turn.edited and turn.record is not None:
            turn.record = msgspec.msgpack.decode(self._fields[b"state"], type=self.record_type)
        turn.edited = True
        return turn.record

    def wake(self) -> None:
        self._lane.at_once(self)

    def check(self, afresh: bool = False) -> None:
        """Compares the copy with the store's head or, `afresh`, with all that the store holds."""
        self._must_check = True
        self._must_read |= afresh
        self._may_have_forked |= afresh
        self.wake()

    # The lane's side: `prepare`, then `conclude` or `fail`.

    def prepare(self, now: int) -> Operation | None:
        turn = None
        if self._must_read:
            operation = stored.READ_AFRESH
        else:
            turn = Turn(self.record, self.boards.copy(), now)
            if self.begin(turn):
                self._judge_queue(turn)
            operation = self._operation_for(turn)
            if not (turn.requests or operation.fields or self._must_check):
                self.review()
                if self._queue or self.is_wanted:
                    return None
                operation, turn = stored.UNFOLLOW, None
        self._must_check = self._must_read = False
        self._in_flight = operation, turn
        return operation

    def _judge_queue(self, turn: Turn[Record]) -> None:
        """Stops at a refusal, so that it is sent after the events before it and before the rest."""
        for item in self._queue:
            turn.requests += 1
            try:
                if isinstance(item, tuple):
                    sitting, move = item
                    self.judge(turn, sitting, move)
                    if move.id is not None and sitting.outlet is not None:
                        turn.answers.append(partial(sitting.outlet.send, Ok(id=move.id)))
                else:
                    turn.answers.append(partial(resolve, item.result, item.apply(turn)))
            except (Refusal, RuleError) as problem:
                turn.answers.append(partial(refuse, item, refusal_for(problem, turn, item)))
                return
            if turn.is_full or turn.requests == REQUESTS_PER_WRITE:
                return

    def _operation_for(self, turn: Turn[Record]) -> Operation:
        known, boards = self._fields, self.boards
        seats, before = [], []
        fields: list[bytes] = []
        for seat, progress in turn.boards.items():
            if progress is not boards.get(seat):
                field = _SEAT_FIELDS[seat]
                seats.append(field)
                before.append(known.get(field, b""))
                fields += (field, _encode(progress))
        change = None
        if turn.edited and turn.record is not None:
            change = self.change_for(turn, turn.record)
            state = _encode(turn.record)
            if state == known.get(b"state"):
                change = None
            else:
                # Random, since after a failover a counter could reach the same value twice.
                fields += (b"state", state, b"version", os.urandom(6))
        events = _encode(turn.events) if self.keeps_log else None
        return Operation(
            self._position,
            known.get(b"version", b""),
            seats,
            before,
            fields,
            len(turn.events),
            events,
            turn.deadline,
            change,
        )

    def conclude(self, at: int, surprise: Surprise | None) -> int:
        """Takes the store's answer. Returns how many moves it stored."""
        assert self._in_flight is not None
        (operation, turn), self._in_flight = self._in_flight, None
        if operation is stored.UNFOLLOW:
            if self._queue or self.is_wanted:
                self.check()
            else:
                self.close()
            self._overheard.clear()
            return 0
        if surprise is None:
            assert turn is not None
            self._keep(operation, turn, at)
        else:
            turn = turn if surprise.accepted else None
            self._may_have_written = False
            # A store that lost writes may since have come to equal boards by other events.
            retell = operation is stored.READ_AFRESH and self._may_have_forked
            if retell:
                self._may_have_forked = self._must_read
            self._catch_up(surprise, turn.events if turn else [], at, retell and self.keeps_log)
        if turn is not None:
            for _ in range(turn.requests):
                self._queue.popleft()
            for answer in turn.answers:
                answer()
        while self._overheard:
            self.hear(self._overheard.pop(0))
        if turn is None or turn.edited or surprise or not turn.moves:
            self.review()
            if not self.is_wanted:
                self.wake()
        if self._queue:
            self._resume()
        return turn.moves if turn else 0

    def _resume(self) -> None:
        """Moves that came during the commit are on the next beat already; all else goes at once."""
        if not self._lane.is_on_the_beat(self) or len(self._queue) > REQUESTS_PER_WRITE:
            self.wake()

    def _keep(self, operation: Operation, turn: Turn[Record], at: int) -> None:
        fields = operation.fields
        if not fields:
            return
        for index in range(0, len(fields), 2):
            self._fields[fields[index]] = fields[index + 1]
        self.record, self.boards = turn.record, turn.boards
        stored.stamp(turn.events, self.seq, at)
        self._position += 1
        self.seq += len(turn.events)
        self.announce(turn.events, operation.change is not None)

    def _catch_up(
        self, surprise: Surprise, own_events: list[RoomEvent], at: int, retell: bool
    ) -> None:
        fields = surprise.fields
        position, seq = int(fields.pop(b"position", 0)), int(fields.pop(b"seq", 0))
        fields.pop(b"nodes", None)
        if (position, fields) == (self._position, self._fields) and not retell:
            return
        events = None
        # No entries missed, yet a difference: a failover has rewritten what this node knew.
        if surprise.missed:
            stored.stamp(own_events, seq - len(own_events), at)
            events = [event for entry in surprise.missed for event in stored.read_entry(entry)]
            events += own_events
        self._position, self.seq, self._fields = position, seq, {}
        self.record, self.boards = None, {}
        self._adopt(fields)
        self.announce(events, True)

    def _adopt(self, fields: dict[bytes, bytes]) -> None:
        self._fields.update(fields)
        for field, value in fields.items():
            if field.isdigit():
                self.boards[int(field)] = _decode_board(value)
            elif field == b"state":
                self.record = msgspec.msgpack.decode(value, type=self.record_type)

    def hear(self, update: Update) -> None:
        """Takes another node's write if it is the next; a gap is filled from the log."""
        if self._in_flight is not None:
            self._overheard.append(update)
        elif update.position == self._position + 1:
            events = stored.read_entry(update.entry) if update.entry else []
            self._position += 1
            self.seq += len(events)
            self._adopt(update.fields)
            record_changed = b"state" in update.fields
            self.announce(events, record_changed)
            if record_changed:
                self.review()
        elif update.position > self._position:
            self.check()

    def fail(self, refusal: Refusal) -> None:
        """Answers everything queued, since what became of it is unknown."""
        if self._in_flight is not None and self._in_flight[0].fields:
            # It may have seated a socket that was refused, and only this node can drop that seat.
            self._may_have_written = True
        self._in_flight, self._must_read = None, True
        self._overheard.clear()
        while self._queue:
            item = self._queue.popleft()
            if not isinstance(item, Request):
                item[0].refusing, item[0].lost_a_move = refusal, True
            refuse(item, refusal)
        if not (self.is_wanted or self._may_have_written):
            self.close()
