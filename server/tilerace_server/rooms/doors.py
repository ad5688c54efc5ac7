"""The ways into a room: making one, a code, a quick match, a ghost, and the public list."""

from contextlib import suppress
from time import monotonic

import msgspec
from msgspec.structs import asdict, replace

from tilerace_engine.games import game_named
from tilerace_engine.games.game import Puzzle
from tilerace_engine.race.state import Race, Seat
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.requests import Options, RaceGhost, Sized
from tilerace_protocol.rooms import Phase, PublicRoom, Setup
from tilerace_protocol.shape import recast
from tilerace_server.codes import new_room_code, no_such, read_room_code
from tilerace_server.rooms.ghosts import ghost_of
from tilerace_server.rooms.record import RoomRecord
from tilerace_server.rooms.replays import Replays
from tilerace_server.rooms.room import Room
from tilerace_server.store import public_rooms, tables
from tilerace_server.tables.hall import Hall
from tilerace_server.tables.holds import Arrival

PUBLIC_SEATS = 8
LIST_FRESH_S = 1.0
# A room is left to the nodes that follow it for this long before any other steps in.
OVERDUE_MS = 1000


class _Shut(Refusal):
    def __init__(self) -> None:
        super().__init__(ErrorCode.UNAVAILABLE, "That room is not open.")


class Doors:
    def __init__(self, hall: Hall, replays: Replays) -> None:
        self._hall = hall
        self._replays = replays
        self._database = hall.services.database
        self._listed: tuple[float, list[PublicRoom]] = (-LIST_FRESH_S, [])

    def room(self, code: str) -> Room:
        return self._hall.table(self._database.keys.room(code), lambda: Room(self._hall, code))

    async def create(self, arrival: Arrival, setup: Setup, chosen: Puzzle | None) -> None:
        await self._found(arrival, self._new_record(setup, chosen))

    async def race_ghost(self, arrival: Arrival, request: RaceGhost) -> None:
        recording, _ = await self._replays.recording(request.replay)
        round = recording.round
        run = next((r for r in round.results or () if request.seat in (None, r.seat)), None)
        if run is None:
            raise Refusal(ErrorCode.NOT_FOUND, f"Seat {request.seat} did not race in that replay.")
        setup = replace(round.setup, custom=True, countdown_ms=request.countdown_ms)
        record = self._new_record(setup, round.puzzle)
        record.ghost = round.replay, run.seat
        record.race.seats[1] = Seat(ghost_of(run.player))
        await self._found(arrival, record)

    async def _found(self, arrival: Arrival, record: RoomRecord) -> None:
        def admit(found: RoomRecord | None) -> RoomRecord:
            if found is not None:
                raise _Shut
            return _copy(record)

        while True:
            with suppress(_Shut):
                return await self.room(new_room_code()).seat(arrival, admit)

    async def join(self, arrival: Arrival, typed: str, watch: bool, seated_only: bool) -> None:
        """With `seated_only`, a room in which the player has no seat is as good as none."""

        def admit(found: RoomRecord | None) -> RoomRecord:
            if found is None or found.race.seat_of(arrival.player.id) is None:
                raise no_such("room", typed)
            return found

        room = self.room(read_room_code(typed))
        if seated_only:
            await room.seat(arrival, admit)
        else:
            await (room.watch(arrival) if watch else room.seat(arrival))

    async def quick(self, arrival: Arrival, wanted: Sized) -> None:
        """All seekers get one code from the store, and whoever commits first founds the room."""
        setup, _ = game_named(wanted.game).configure(recast(wanted, Options))

        def admit(found: RoomRecord | None) -> RoomRecord:
            if found is None:
                return self._new_record(setup, None, public=True)
            race = found.race
            is_open = race.public and race.setup == setup and race.phase is Phase.LOBBY
            if not is_open or len(race.seats) >= PUBLIC_SEATS:
                raise _Shut
            return found

        code = ""
        while True:
            code = await public_rooms.open_room(self._database, setup, code, new_room_code())
            await public_rooms.list_room(self._database, code)
            with suppress(_Shut):
                await self.room(code).seat(arrival, admit)
                self._listed = (-LIST_FRESH_S, [])
                return

    async def public(self) -> list[PublicRoom]:
        if monotonic() - self._listed[0] >= LIST_FRESH_S:
            codes = await public_rooms.newest(self._database)
            keys = [self._database.keys.room(code) for code in codes]
            states = zip(codes, await tables.read_states(self._database, keys), strict=True)
            races = {
                code: msgspec.msgpack.decode(state, type=RoomRecord).race
                for code, state in states
                if state
            }
            listed = [_listing(code, race) for code, race in races.items() if _is_listed(race)]
            self._listed = monotonic(), listed
        return self._listed[1]

    async def sweep(self) -> None:
        """Opens overdue rooms that nobody may be following. Each sees to itself, then closes."""
        before = self._database.clock.now() - OVERDUE_MS
        rooms = [self.room(code) for code in await tables.due_rooms(self._database, before)]
        for room, settled in [(room, room.settled()) for room in rooms]:
            with suppress(Refusal):
                await settled
                if room.record is None:
                    await tables.forget_due(self._database, room.code)

    def _new_record(self, setup: Setup, chosen: Puzzle | None, public: bool = False) -> RoomRecord:
        grace_ms = int(self._hall.services.settings.drop_grace * 1000)
        race = Race(setup, grace_ms, chosen, public, host=0)
        return RoomRecord(race, touched_at=self._database.clock.now())


def _copy(record: RoomRecord) -> RoomRecord:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(record), type=RoomRecord)


def _is_listed(race: Race) -> bool:
    return race.public and any(seat.dropped_at is None for seat in race.people.values())


def _listing(code: str, race: Race) -> PublicRoom:
    players = [seat.player for _, seat in sorted(race.seats.items()) if not seat.gone]
    return PublicRoom(**asdict(race.setup), code=code, phase=race.phase, players=players)
