"""What a feature uses to charge a request to the player and the address that made it."""

from tilerace_server.budgets.capacity import Capacity
from tilerace_server.budgets.costs import REPLAY_SHARE, Cost
from tilerace_server.budgets.ledger import Ledger, Resource

# Moves are paid for this many bytes ahead, so that most cost one subtraction.
PREPAID_BYTES = 2000
# Moves may overdraw the day's storage, so that a round which was allowed to start can finish.
MOVES_STORAGE_SHARE = 1.25
# Nobody makes large moves quickly, so each byte past this size counts several times.
SMALL_MOVE_BYTES = 450
LARGE_MOVE_WEIGHT = 10
# Running rounds share what is left of a nearly full store, so the quickest movers are slowed.
NEARLY_FULL_WEIGHT = 3


def weight_of_move(size: int) -> int:
    return size + max(size - SMALL_MOVE_BYTES, 0) * (LARGE_MOVE_WEIGHT - 1)


class Payer:
    """`player` is None for an HTTP request, and before `hello`. Then only the address pays."""

    __slots__ = ("_capacity", "_ledger", "address", "player", "prepaid")

    def __init__(self, ledger: Ledger, capacity: Capacity, address: str) -> None:
        self._ledger = ledger
        self._capacity = capacity
        self.address = address
        self.player: str | None = None
        self.prepaid = 0

    def require_space(self, what: str) -> None:
        """Refuses something new, such as "rooms", while the store is nearly full."""
        self._capacity.require_space(what)

    def require_space_for_round(self) -> None:
        self._capacity.require_space_for_round()

    async def spend(
        self, *, writes: float = 0, storage: float = 0, work: float = 0, share: float = 1
    ) -> None:
        """Charges all of these, or none and raises `OverBudget`. Call it before the work.

        The units are those of `Resource`. Work that can be left out should pass a `share` below
        1, and so leave the rest of each budget to requests that cannot.
        """
        ledger = self._ledger
        amounts = {Resource.WRITES: writes, Resource.STORAGE: storage, Resource.WORK: work}
        charges = [
            (ledger.buckets(resource, self.player, self.address), amount)
            for resource, amount in amounts.items()
            if amount
        ]
        for buckets, amount in charges:
            ledger.check(buckets, amount, share)
            # Before a large charge, see what other nodes have allowed.
            if large := [b for b in buckets if ledger.cost_ms(b, amount) >= b.settles_at_ms]:
                await ledger.settle(large)
        for buckets, amount in charges:
            ledger.check(buckets, amount, share)
        for buckets, amount in charges:
            ledger.charge(buckets, amount)

    async def pay(self, cost: Cost, share: float = 1) -> None:
        await self.spend(**cost._asdict(), share=share)

    def pay_for_move(self, size: int, in_heat: bool = False) -> None:
        """Charges for a move whose event has this many bytes, or raises `OverBudget`."""
        weight = size if size <= SMALL_MOVE_BYTES else weight_of_move(size)
        if self.prepaid < weight:
            ledger, amount = self._ledger, max(weight, PREPAID_BYTES)
            kept = amount * size / weight * REPLAY_SHARE
            writes = ledger.buckets(Resource.WRITES, self.player, self.address, in_heat)
            storage = ledger.buckets(Resource.STORAGE, self.player, self.address)
            used = amount * NEARLY_FULL_WEIGHT if self._capacity.is_nearly_full else amount
            ledger.check(writes, used, 1)
            ledger.check(storage, kept, MOVES_STORAGE_SHARE)
            ledger.charge(writes, used)
            ledger.charge(storage, kept)
            self.prepaid += amount
        self.prepaid -= weight
