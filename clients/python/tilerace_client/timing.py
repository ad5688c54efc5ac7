"""When to retry, to send and to ping. Times are seconds on any steady clock, passed in."""

from random import Random

FIRST_DELAY = 0.05
LONGEST_DELAY = 2.0
# A little under what a server allows by default: 100 messages a second, in bursts of 500.
MESSAGES_PER_SECOND = 90
BURST = 300


class Backoff:
    """Delays that double, each jittered so that a dead node's clients do not return as one."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._ceiling = FIRST_DELAY

    def next(self) -> float:
        delay = self._ceiling * self._rng.uniform(0.5, 1)
        self._ceiling = min(2 * self._ceiling, LONGEST_DELAY)
        return delay

    def reset(self) -> None:
        self._ceiling = FIRST_DELAY


class Pace:
    """Spreads out a long solution, so that sending it at once is never rate-limited."""

    def __init__(self) -> None:
        self._paid_until = float("-inf")

    @property
    def next_at(self) -> float:
        """The time from which another message may go."""
        return self._paid_until - BURST / MESSAGES_PER_SECOND

    def spend(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now) + 1 / MESSAGES_PER_SECOND


class Pulse:
    """Notices a silent link: a ping after half of `patience`, and the other half for any answer.

    The second half runs from the ping, so a program that was itself stalled blames no link.
    """

    def __init__(self, patience: float) -> None:
        self._half = patience / 2
        self.next_at = float("inf")
        self.has_pinged = False

    def heard(self, now: float) -> None:
        self.next_at, self.has_pinged = now + self._half, False

    def pinged(self, now: float) -> None:
        self.next_at, self.has_pinged = now + self._half, True
