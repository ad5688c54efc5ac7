"""What the server knows of one socket."""

from typing import TYPE_CHECKING

from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.replies import Ok
from tilerace_protocol.requests import Request
from tilerace_protocol.rooms import Player
from tilerace_server.outlet import Outlet
from tilerace_server.tables.holds import Arrival, Sitting

if TYPE_CHECKING:
    from tilerace_server.node import Node


class Session:
    """`player` is None before `hello`, and after `browse`. `allowance` is in messages."""

    __slots__ = (
        "address",
        "allowance",
        "greeted",
        "has_moved",
        "heard_at",
        "node",
        "opened_at",
        "outlet",
        "pinged_at",
        "player",
        "sitting",
        "token_hashes",
    )

    def __init__(self, node: "Node", outlet: Outlet, address: str, now: float) -> None:
        self.node = node
        self.outlet = outlet
        self.address = address
        self.opened_at = self.heard_at = self.pinged_at = now
        self.allowance = float(node.settings.message_burst)
        self.greeted = self.has_moved = False
        self.player: Player | None = None
        self.token_hashes: tuple[bytes, ...] = ()
        self.sitting: Sitting | None = None

    @property
    def me(self) -> Player:
        if self.player is None:
            raise Refusal(ErrorCode.BAD_REQUEST, "That needs a player: send hello first.")
        return self.player

    @property
    def place(self) -> Sitting:
        if self.sitting is None or self.sitting.is_over:
            raise Refusal(ErrorCode.WRONG_PHASE, "You are not in a room or at the daily.")
        return self.sitting

    def reply(self, request: Request, reply: Ok) -> None:
        if request.id is not None:
            reply.id = request.id
            self.outlet.send(reply)

    def arrival(self, request: Request, hold: int | None = None) -> Arrival:
        """The old table is left only once the new one has a place, so a refusal costs nothing."""

        def welcome(sitting: Sitting, reply: Ok) -> None:
            old, self.sitting = self.sitting, sitting
            if old is not None and not old.is_over:
                if (old.table, old.seat) == (sitting.table, sitting.seat):
                    old.is_over = True
                else:
                    old.table.stand(old, leaving=True)
            self.reply(request, reply)

        return Arrival(self.outlet, self.me, self.sitting, hold, welcome)
