"""One player's board for one day: a table with a single seat and no log."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tilerace_engine.games.game import Progress
from tilerace_engine.games.weave import place_tiles
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.events import RoomEvent, Saved
from tilerace_protocol.replies import DailyReply
from tilerace_protocol.requests import Move
from tilerace_protocol.scores import Daily
from tilerace_server.daily.dates import read_date
from tilerace_server.daily.days import DayPuzzle
from tilerace_server.store.keys import TableKeys
from tilerace_server.store.tables import Change
from tilerace_server.tables.hall import Hall
from tilerace_server.tables.holds import Arrival, Holder, Replaced, Sitting
from tilerace_server.tables.table import Table
from tilerace_server.tables.turn import Turn

SEAT = 0
# From when it was last opened. A submitted board is kept for good, in the player's history.
BOARD_TTL_MS = 30 * 86_400_000


class BoardRecord(Struct):
    holder: Holder


class DailyBoard(Table[BoardRecord]):
    record_type = BoardRecord
    keeps_log = False

    def __init__(self, hall: Hall, keys: TableKeys, puzzle: DayPuzzle) -> None:
        super().__init__(hall, keys)
        self.puzzle = puzzle
        self._sitting: Sitting | None = None

    def seat(
        self, arrival: Arrival, first_board: bytes, describe: Callable[[Progress], Daily]
    ) -> asyncio.Future[None]:
        def apply(turn: Turn[BoardRecord]) -> Callable[[], None]:
            record, node = self.edit(turn), self.hall.services.lease.node
            holder = arrival.take(self, record.holder if record else None, node, turn.now)
            turn.record = BoardRecord(holder)
            turn.boards.setdefault(SEAT, Progress(board=first_board))
            return partial(welcome, holder)

        def welcome(holder: Holder) -> None:
            sitting = Sitting(self, arrival.outlet, arrival.player.id, SEAT, holder.claim)
            reply = DailyReply(daily=describe(self.boards[SEAT]), hold=holder.hold)
            arrival.welcome(sitting, reply)
            self._sitting = sitting
            # A newer socket may have come in the same write.
            self.announce([], True)

        return self.request(apply)

    def judge(self, turn: Turn[BoardRecord], sitting: Sitting, move: Move) -> None:
        progress, day = self._progress_of(turn, sitting), self.puzzle.date
        if move.round is not None or (
            move.date not in (None, str(day)) and read_date(str(move.date)) != day
        ):
            raise Refusal(ErrorCode.WRONG_PHASE, f"That move is not for the daily of {day}.")
        if move.n <= progress.n:
            return
        turn.boards[SEAT], verdict = place_tiles(
            self.puzzle.issued.puzzle, progress, move, self.puzzle.words.scoring
        )
        turn.moves += 1
        if sitting.outlet is not None:
            saved = Saved(n=move.n, score=verdict.score, verdict=verdict)
            turn.answers.append(partial(sitting.outlet.send, saved))

    def held_board(self, sitting: Sitting) -> asyncio.Future[bytes]:
        """The stored board, after every move that this socket has sent."""

        def apply(turn: Turn[BoardRecord]) -> Callable[[], bytes]:
            board = self._progress_of(turn, sitting).board
            return lambda: board

        return self.request(apply)

    def _progress_of(self, turn: Turn[BoardRecord], sitting: Sitting) -> Progress:
        if turn.record is None or not sitting.holds(turn.record.holder):
            raise Replaced
        return turn.boards[SEAT]

    def change_for(self, turn: Turn[BoardRecord], record: BoardRecord) -> Change:
        return Change(read_every_board=False, ttl_ms=BOARD_TTL_MS)

    def announce(self, events: list[RoomEvent] | None, record_changed: bool) -> None:
        sitting, holder = self._sitting, self.record.holder if self.record else None
        if sitting is None:
            return
        # A daily has no snapshot, so a socket that may have a wrong board must open it again.
        if not sitting.holds(holder) or (events is None and sitting.refusing is None):
            self._sitting = None
            sitting.lose_to(holder)

    def stand(self, sitting: Sitting, leaving: bool) -> None:
        sitting.is_over = True
        if self._sitting is sitting:
            self._sitting = None
            self.wake()

    def review(self) -> None:
        return

    @property
    def is_wanted(self) -> bool:
        return self._sitting is not None
