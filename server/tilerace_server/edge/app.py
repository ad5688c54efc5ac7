"""The routes, the health checks, and how an error looks over HTTP."""

from functools import partial

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from tilerace_protocol.errors import ErrorCode, HttpError, Refusal
from tilerace_server import metrics
from tilerace_server.edge.api import Api
from tilerace_server.edge.pages import page_routes
from tilerace_server.edge.socket import serve_socket
from tilerace_server.node import Node
from tilerace_server.store.database import Unavailable

_STATUSES = {
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.UNAVAILABLE: 503,
}


def make_app(node: Node) -> web.Application:
    app = web.Application(middlewares=[_errors_as_json])
    app.add_routes(
        [
            web.get("/ws", partial(serve_socket, node)),
            web.get("/healthz", _healthz),
            web.get("/readyz", partial(_readyz, node)),
            web.get("/metrics", partial(_metrics, node)),
            *Api(node).routes(),
            *page_routes(),
        ]
    )
    app.on_response_prepare.append(_add_headers)
    return app


async def _healthz(request: web.Request) -> web.Response:
    return web.json_response({"status": "ok"})


async def _readyz(node: Node, request: web.Request) -> web.Response:
    if not node.is_ready:
        raise Unavailable
    return web.json_response({"status": "ok"})


async def _metrics(node: Node, request: web.Request) -> web.Response:
    node.update_gauges()
    return web.Response(
        body=metrics.exposition(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
    )


@web.middleware
async def _errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        if request.writer.output_size:
            # Half of a download is out. Dropping the connection shows that it is not whole.
            raise
        status, code, message = _STATUSES.get(refusal.code, 400), refusal.code, refusal.message
    except web.HTTPClientError as error:
        status, message = error.status, f"{error.reason}."
        code = ErrorCode.NOT_FOUND if status == 404 else ErrorCode.BAD_REQUEST
        if request.path == "/ws":
            message = "This address takes only WebSocket connections."
    metrics.REFUSALS.labels(code).inc()
    body = msgspec.json.encode(HttpError(code=code, message=message))
    return web.Response(status=status, body=body, content_type="application/json")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not isinstance(response, web.WebSocketResponse):
        response.headers["X-Content-Type-Options"] = "nosniff"
    if request.path.startswith("/api/"):
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Access-Control-Expose-Headers"] = "ETag"
