"""The public HTTP API. It is read-only, and open to pages of any origin."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from aiohttp import web

from tilerace_protocol import reference
from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_protocol.requests import GetLeaderboard
from tilerace_protocol.scores import Entry
from tilerace_server.daily.dates import existing_day
from tilerace_server.daily.leaderboards import Ranking, read_leaderboard
from tilerace_server.edge.addresses import client_address
from tilerace_server.edge.caching import etag_of, revalidated

if TYPE_CHECKING:
    from tilerace_server.node import Node

CSV_PAGE = 500
_CSV_COLUMNS = ("rank", "player_id", "name", "score", "complete", "submitted_at")
# A spreadsheet runs a cell that starts with one of these, in their full-width forms too.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class Api:
    def __init__(self, node: "Node") -> None:
        self._node = node

    def routes(self) -> list[web.RouteDef]:
        reads = [
            web.get("/api/v1/leaderboard/{date}.csv", self.leaderboard_csv, allow_head=False),
            web.get("/api/v1/leaderboard/{date}", self.leaderboard),
            web.get("/api/v1/days/{date}", self.day),
            web.get("/api/v1/replays/{id}", self.replay),
            web.get("/api/v1/rooms", self.rooms),
            web.get("/api/v1/{name:openapi|asyncapi}.json", self.reference),
        ]
        return reads + [web.options(read.path, self.preflight) for read in reads]

    async def leaderboard(self, request: web.Request) -> web.Response:
        node, (ranking, query) = self._node, self._leaderboard_query(request)
        limit = min(query.limit, node.settings.max_page)
        page = await read_leaderboard(node.database, ranking, None, query.offset, limit)
        fields = msgspec.to_builtins(page)
        del fields["you"]
        return _json(request, fields)

    async def leaderboard_csv(self, request: web.Request) -> web.StreamResponse:
        node, (ranking, _) = self._node, self._leaderboard_query(request)
        entries = (await read_leaderboard(node.database, ranking, None, 0, CSV_PAGE)).entries
        name = f"tilerace-{ranking.period}-{ranking.day}.csv"
        response = web.StreamResponse(
            headers={
                "Content-Type": "text/csv; charset=utf-8",
                "Content-Disposition": f'attachment; filename="{name}"',
            }
        )
        await response.prepare(request)
        # Without a byte-order mark, Excel misreads names in other scripts.
        await response.write(_csv([_CSV_COLUMNS]).encode("utf-8-sig"))
        offset, previous = 0, set()
        while entries:
            # A new score pushes rows from the end of one page to the start of the next.
            rows = [_csv_row(entry) for entry in entries if entry.player.id not in previous]
            await response.write(_csv(rows).encode())
            offset, previous = offset + CSV_PAGE, {entry.player.id for entry in entries}
            entries = (
                await read_leaderboard(node.database, ranking, None, offset, CSV_PAGE)
            ).entries
        await response.write_eof()
        return response

    async def day(self, request: web.Request) -> web.Response:
        self._count(request)
        day = existing_day(self._node.meta, request.match_info["date"])
        return _json(request, await self._node.days.describe(day))

    async def replay(self, request: web.Request) -> web.Response:
        self._count(request, 10)
        replay = await self._node.replays.show(request.match_info["id"])
        # A long round takes long to show, and counts for more.
        self._count(request, sum(len(run.steps) for run in replay.runs) // 100)
        response = _json(request, replay)
        if response.body:
            response.enable_compression()
        return response

    async def rooms(self, request: web.Request) -> web.Response:
        self._count(request)
        return _json(request, {"rooms": await self._node.doors.public()})

    async def reference(self, request: web.Request) -> web.Response:
        self._count(request)
        return _json(request, _reference(request.match_info["name"]))

    async def preflight(self, request: web.Request) -> web.Response:
        allowed = {
            "Access-Control-Allow-Headers": "If-None-Match",
            "Access-Control-Max-Age": "86400",
        }
        return web.Response(status=204, headers=allowed)

    def _count(self, request: web.Request, cost: int = 1) -> None:
        node = self._node
        node.quotas.spend_here("requests", client_address(request, node.settings), cost)

    def _leaderboard_query(self, request: web.Request) -> tuple[Ranking, GetLeaderboard]:
        self._count(request, 100 if request.path.endswith(".csv") else 1)
        given = {
            name: value
            for name in ("period", "offset", "limit")
            if (value := request.query.get(name, "").strip().lower())
        }
        try:
            query = msgspec.convert(given, GetLeaderboard, strict=False)
        except msgspec.ValidationError as problem:
            raise Refusal(ErrorCode.BAD_REQUEST, f"{str(problem)[:200]}.") from None
        day = existing_day(self._node.meta, request.match_info["date"])
        return Ranking(query.period, day), query


@cache
def _reference(name: str) -> object:
    return reference.openapi() if name == "openapi" else reference.asyncapi()


def _json(request: web.Request, content: object) -> web.Response:
    body = msgspec.json.encode(content)
    return revalidated(request, body, etag_of(body), {"Content-Type": "application/json"})


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find a formula inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _csv_row(entry: Entry) -> tuple[object, ...]:
    name = entry.player.name
    at = None if entry.at is None else datetime.fromtimestamp(entry.at / 1000, UTC)
    return (
        entry.rank,
        entry.player.id,
        f"'{name}" if name.startswith(_FORMULA_STARTS) else name,
        entry.score,
        "" if entry.complete is None else str(entry.complete).lower(),
        at.isoformat(timespec="milliseconds") if at else "",
    )
