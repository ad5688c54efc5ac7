"""Times requests that have one reply each, open-loop."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Any

from bench.load.pacing import Meter, Pace, Send, send_on_time
from bench.load.race import PATIENCE_SECONDS
from bench.load.tilerace import decode, encode
from bench.load.wire import LoadError, Socket, frame


@dataclass(frozen=True)
class Answers:
    """The replies, and the delays in seconds of those due after the warm-up."""

    pace: Pace
    replies: list[dict[str, Any]]
    delays: list[float]


async def ask_on_time(
    requests: Sequence[tuple[Socket, dict[str, Any]]],
    *,
    rate: float,
    warm_up: float,
    meters: Sequence[Meter] = (),
) -> Answers:
    """Sends `rate` requests a second. One that is refused or unanswered is an error."""
    rng = Random(0)
    sends = [
        Send((slot + rng.random()) / rate - warm_up, socket, frame(encode({**fields, "id": slot})))
        for slot, (socket, fields) in enumerate(requests)
    ]
    answers = Answers(await send_on_time(sends, meters), [], [])
    sockets = {send.socket for send in sends}
    deadline = perf_counter() + PATIENCE_SECONDS
    while unanswered := len(sends) - len(answers.replies):
        if perf_counter() > deadline:
            raise LoadError(f"{unanswered:,} requests got no reply")
        for read_at, message in (entry for socket in sockets for entry in socket.take()):
            for reply in decode(message):
                if reply["type"] == "error":
                    raise LoadError(f"the server refused a request: {reply['message']}")
                if reply["type"] == "ok":
                    answers.replies.append(reply)
                    if (due := sends[reply["id"]].due) >= 0:
                        answers.delays.append(read_at - answers.pace.zero - due)
        await asyncio.sleep(0.05)
    return answers
