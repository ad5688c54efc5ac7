"""Which socket holds a seat. The newest wins, but a reconnect never takes over from another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tilerace_protocol.errors import CloseCode, ErrorCode, Refusal
from tilerace_protocol.replies import Ok
from tilerace_protocol.rooms import Player
from tilerace_server.outlet import Outlet

if TYPE_CHECKING:
    from tilerace_server.tables.table import Table


class Holder(Struct):
    """`hold` lasts through a client's reconnects, and `claim` for one socket. Both only grow.

    `node` was alive at `alive_at`.
    """

    hold: int
    claim: int
    node: str
    alive_at: int


class Replaced(Refusal):
    def __init__(self) -> None:
        super().__init__(ErrorCode.FORBIDDEN, "Another tab or device has taken over.")


@dataclass(slots=True, eq=False)
class Sitting:
    """A socket's place at a table. A watcher has no seat, and a bot no outlet.

    Once a request may have been lost, `refusing` answers all moves, so that none overtakes it.
    """

    table: "Table[Any]"
    outlet: Outlet | None
    player: str
    seat: int | None
    claim: int = 0
    is_over: bool = False
    refusing: Refusal | None = None
    lost_a_move: bool = False

    def holds(self, holder: Holder | None) -> bool:
        return holder is not None and holder.claim == self.claim

    def lose_to(self, holder: Holder | None) -> None:
        """Closes the socket. With no newer holder, the store has lost writes: it should rejoin."""
        self.is_over = True
        if self.outlet is None:
            return
        if holder is not None and holder.claim > self.claim:
            self.outlet.close(CloseCode.REPLACED, Replaced().message)
        else:
            self.outlet.close(CloseCode.RESTARTING, "Join again.")


@dataclass(slots=True)
class Arrival:
    """A socket asking for a place. `welcome` must answer it before any later event is sent."""

    outlet: Outlet
    player: Player
    current: Sitting | None
    hold: int | None
    welcome: Callable[[Sitting, Ok], None]

    def take(self, table: "Table[Any]", holder: Holder | None, node: str, now: int) -> Holder:
        """The seat's next holder. Raises `Replaced` for a reconnect that has been overtaken."""
        current = self.current
        if holder is not None and current and current.table is table and current.holds(holder):
            return holder
        if holder is None:
            return Holder(now, now, node, now)
        # A node that was stalled may read a request whose client has long since gone elsewhere.
        if self.outlet.is_gone or (self.hold is not None and self.hold < holder.hold):
            raise Replaced
        claim = max(now, holder.claim + 1)
        return Holder(holder.hold if self.hold == holder.hold else claim, claim, node, now)
