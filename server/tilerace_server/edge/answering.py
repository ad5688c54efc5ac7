"""Answers one request, whatever goes wrong with it."""

import logging
from contextlib import suppress

from tilerace_engine.errors import RuleError, Unsolvable
from tilerace_protocol.errors import CloseCode, Error, ErrorCode, Refusal
from tilerace_protocol.requests import AnyRequest, Browse, Hello, Move
from tilerace_server.edge.handlers import EXTRA_COSTS, HANDLERS
from tilerace_server.edge.session import Session
from tilerace_server.store.database import Unavailable
from tilerace_server.tables.holds import Replaced

# After these, the socket's moves are refused until it sits down again.
_PASSING = (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)

log = logging.getLogger(__name__)


async def answer(session: Session, request: AnyRequest | Error, too_fast: bool) -> None:
    outlet = session.outlet
    await moves_answered(session)
    n = request.n if isinstance(request, Move | Error) else None
    try:
        if too_fast:
            raise _slow_down(session)
        if isinstance(request, Error):
            outlet.send(request)
        elif not session.greeted and not isinstance(request, Hello | Browse):
            raise Refusal(ErrorCode.BAD_REQUEST, "Send hello first.")
        elif isinstance(request, Move):
            # Every move that has a table to take it is queued there instead.
            raise session.place.refusing or Unavailable()
        else:
            session.allowance -= EXTRA_COSTS.get(type(request), 0)
            if reply := await HANDLERS[type(request)](session, request):
                session.reply(request, reply)
    except Replaced as replaced:
        outlet.close(CloseCode.REPLACED, replaced.message)
    except Refusal as refusal:
        if refusal.code in _PASSING and (sitting := session.sitting) is not None:
            sitting.refusing = refusal
            sitting.lost_a_move |= n is not None
        outlet.refuse(refusal, request.id, n)
        # A sitting's refusal is raised for each later move, and would gather all their frames.
        refusal.__traceback__ = None
    except RuleError as problem:
        code = ErrorCode.UNSOLVABLE if isinstance(problem, Unsolvable) else ErrorCode.BAD_REQUEST
        outlet.refuse(Refusal(code, str(problem)), request.id)
    except Exception:
        log.exception("a request failed", extra={"request": type(request).__name__})
        outlet.refuse(Refusal(ErrorCode.UNAVAILABLE, "The server failed at that."), request.id)


def _slow_down(session: Session) -> Refusal:
    rate = session.node.settings.messages_per_second
    return Refusal(
        ErrorCode.RATE_LIMITED, f"Too many messages: the limit is {rate} a second. Slow down."
    )


async def moves_answered(session: Session) -> None:
    if session.has_moved and session.sitting is not None:
        session.has_moved = False
        with suppress(Refusal):
            await session.sitting.table.settled()
