"""Speaks Colyseus's wire protocol to the rooms of bench/colyseus/."""

from collections.abc import Iterator
from random import Random
from typing import Any

import aiohttp
from msgspec.msgpack import decode, encode

from bench.load.race import Racer, Room
from bench.load.walks import slide_walk
from bench.load.wire import HOST, LoadError, Socket

JOIN_ROOM, ROOM_DATA, STATE_PATCH, NEXT_STRUCTURE = 10, 13, 15, 255
SEATS = 4


def _message(name: str) -> bytes:
    return bytes([ROOM_DATA]) + encode(name)


MOVE, START = _message("move"), _message("start")
MOVED, STARTED, REFUSED = _message("moved"), _message("started"), _message("refused")


class Colyseus:
    """`room_name` is `at_once` or `patches`."""

    def __init__(self, port: int, room_name: str) -> None:
        self.port = port
        self.room_name = room_name
        self.merges_moves = room_name == "patches"
        # Every room is built in the same order, so its seats have the same reference numbers.
        self._seat_of_reference: dict[int, int] = {}

    async def open_room(self, rng: Random) -> Room:
        async with aiohttp.ClientSession(f"http://{HOST}:{self.port}") as http:
            host, room_id = await self._take_seat(http, f"create/{self.room_name}")
            sockets = [host]
            while len(sockets) < SEATS:
                sockets.append((await self._take_seat(http, f"joinById/{room_id}"))[0])
        host.send(START)
        racers = []
        for socket in sockets:
            while not (message := await socket.receive()).startswith(STARTED):
                pass
            started = decode(message[len(STARTED) :])
            racers.append(Racer(socket, slide_walk(started["board"], started["width"], rng)))
        for seat, reference in enumerate(started.get("references", [])):
            self._seat_of_reference[reference] = seat
        return Room(racers)

    async def _take_seat(self, http: aiohttp.ClientSession, route: str) -> tuple[Socket, str]:
        options = {"name": "Benchmark guest"}
        async with http.post(f"/matchmake/{route}", json=options, raise_for_status=True) as reply:
            seat = await reply.json()
        path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        socket = await Socket.open(self.port, path)
        if (await socket.receive())[0] != JOIN_ROOM:
            raise LoadError("Colyseus refused a seat")
        socket.send(bytes([JOIN_ROOM]))
        return socket, seat["roomId"]

    def encode_move(self, n: int, fields: dict[str, Any]) -> bytes:
        return MOVE + encode({"n": n, "round": 1, **fields})

    def read_moves(self, message: bytes) -> Iterator[tuple[int, int]]:
        if message[0] == STATE_PATCH:
            yield from self._read_patch(message)
        elif message.startswith(MOVED):
            moved = decode(message[len(MOVED) :])
            yield moved["seat"], moved["n"]
        elif message.startswith(REFUSED):
            raise LoadError("Colyseus refused a move")

    def _read_patch(self, patch: bytes) -> Iterator[tuple[int, int]]:
        """A patch is a run of `255, reference, changes`, of which only seats' `n` is wanted.

        A seat's changes are `field 0, n (4 bytes), field 1, moves (2 bytes)`. A board's hold
        no byte 255.
        """
        at = patch.find(NEXT_STRUCTURE)
        while at >= 0:
            seat = self._seat_of_reference.get(patch[at + 1])
            if seat is not None and patch[at + 2] & 0x3F == 0:
                if n := int.from_bytes(patch[at + 3 : at + 7], "little"):
                    yield seat, n
                at += 9
            at = patch.find(NEXT_STRUCTURE, at + 1)
