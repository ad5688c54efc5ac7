"""The HTTP application: what all routes share, such as how an error looks."""

from functools import partial

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from tilerace_engine.errors import RuleError
from tilerace_protocol.errors import ErrorCode, HttpError, Refusal
from tilerace_protocol.site import KEY_HEADER
from tilerace_server.settings import Settings
from tilerace_server.telemetry import metrics
from tilerace_server.transport.addresses import origin_is_allowed

_STATUSES = {
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.UNAVAILABLE: 503,
}
_ASCII_HEADERS = (
    hdrs.CONNECTION,
    hdrs.EXPECT,
    hdrs.SEC_WEBSOCKET_KEY,
    hdrs.SEC_WEBSOCKET_VERSION,
    hdrs.UPGRADE,
)


def make_app(
    settings: Settings, routes: list[web.RouteDef], gates: list[Middleware]
) -> web.Application:
    app = web.Application(middlewares=[_errors_as_json, *gates])
    app.add_routes(routes)
    app.add_routes(web.options(r.path, _preflight) for r in routes if r.path.startswith("/api/"))
    app.on_response_prepare.append(partial(_add_headers, settings))
    return app


def refuse_unreadable_headers(server: web.Server) -> None:
    """Answers 400 to a header that aiohttp would fail on, some before any middleware has run."""
    handle = server.request_handler

    async def check(request: web.BaseRequest) -> web.StreamResponse:
        for name in _ASCII_HEADERS:
            if not request.headers.get(name, "").isascii():
                return _error(400, ErrorCode.BAD_REQUEST, f"The {name} header must be ASCII.")
        return await handle(request)

    server.request_handler = check


async def _preflight(request: web.Request) -> web.Response:
    allowed = {
        "Access-Control-Allow-Headers": f"Authorization, If-None-Match, {KEY_HEADER}",
        "Access-Control-Max-Age": "86400",
    }
    return web.Response(status=204, headers=allowed)


@web.middleware
async def _errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        if request.writer.output_size:
            # Half of a download is out. Dropping the connection shows that it is not whole.
            raise
        return refusal_response(refusal)
    except RuleError as problem:
        return refusal_response(Refusal(ErrorCode.BAD_REQUEST, problem.message))
    except web.RequestPayloadError:
        # Or aiohttp would read the rest, meet the same error, and log it.
        request.content.feed_eof()
        response = _error(400, ErrorCode.BAD_REQUEST, "The body is not encoded as its headers say.")
        response.force_close()
        return response
    except ConnectionResetError:
        if request.transport is not None and not request.transport.is_closing():
            raise
        # The client has gone, which is no fault to log.
        return web.Response(status=400)
    except web.HTTPClientError as error:
        status, message = error.status, f"{error.reason}."
        code = ErrorCode.NOT_FOUND if status == 404 else ErrorCode.BAD_REQUEST
        if version := error.headers.get(hdrs.SEC_WEBSOCKET_VERSION):
            response = _error(status, code, f"Use version {version} of WebSocket.")
            response.headers[hdrs.SEC_WEBSOCKET_VERSION] = version
            return response
        if request.path == "/ws":
            message = "This address takes only WebSocket connections."
        return _error(status, code, message)


def refusal_response(refusal: Refusal) -> web.Response:
    error = HttpError(
        code=refusal.code, message=refusal.message, key=refusal.key, values=refusal.values
    )
    return _send(_STATUSES.get(refusal.code, 400), error)


def _error(status: int, code: ErrorCode, message: str) -> web.Response:
    return _send(status, HttpError(code=code, message=message))


def _send(status: int, error: HttpError) -> web.Response:
    metrics.REFUSALS.labels(error.code).inc()
    body = msgspec.json.encode(error)
    return web.Response(status=status, body=body, content_type="application/json")


async def _add_headers(
    settings: Settings, request: web.Request, response: web.StreamResponse
) -> None:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.path.startswith("/api/"):
        response.headers[hdrs.VARY] = ", ".join([*response.headers.getall(hdrs.VARY, ()), "Origin"])
        origin = "*" if "*" in settings.allowed_origins else request.headers.get(hdrs.ORIGIN)
        if origin and origin.isascii() and origin_is_allowed(request, settings):
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "ETag"
