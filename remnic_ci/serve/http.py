"""HTTP on loopback, behind a bearer token."""

import hmac
import json
import socket
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from remnic_ci.core.errors import GatedOff, NotFound, Refused, RemnicError
from remnic_ci.project.opening import Invocation
from remnic_ci.serve.remnic_tools import offered
from remnic_ci.text.escaping import to_json

_MOST_BYTES = 1024 * 1024
_STATUSES = ((GatedOff, 404), (NotFound, 404), (Refused, 409), (RemnicError, 400), (OSError, 500))


def serve_http(invocation: Invocation, port: int, token: str) -> None:
    if not token.strip():
        raise RemnicError("REMNIC_TOKEN is not set. Set it to a secret that clients will send.")
    offered(invocation)  # Refuses to start if the master gate is off.
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise RemnicError(
            f"Cannot listen on port {port} ({error.strerror}). Choose another with --port."
        ) from None
    invocation.remark(f"Listening on http://127.0.0.1:{listener.getsockname()[1]}")
    config = uvicorn.Config(_application(invocation, token), log_level="warning")
    uvicorn.Server(config).run(sockets=[listener])


def _application(invocation: Invocation, token: str) -> Starlette:
    async def answer(request: Request) -> Response:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(
            given.encode("latin-1"), token.encode()
        ):
            return _json(
                401,
                {"error": "Send REMNIC_TOKEN as a bearer token."},
                {"WWW-Authenticate": "Bearer"},
            )
        if request.method != "POST":
            return _json(405, {"error": "Use POST."}, {"Allow": "POST"})
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MOST_BYTES:
                return _json(413, {"error": "The body is larger than 1 MiB."})
        return await run_in_threadpool(_called, invocation, request.url.path, body)

    return Starlette(
        routes=[Route("/{path:path}", answer, methods=["GET", "POST", "PUT", "PATCH", "DELETE"])]
    )


def _called(invocation: Invocation, path: str, body: bytes) -> Response:
    try:
        routes = {f"/engram/v1/coding/{tool.route}": tool for tool in offered(invocation)}
        if path not in routes:
            raise NotFound(f"There is no such route. Choose from: {', '.join(routes)}.")
        return _json(200, routes[path].call(invocation, _parsed(body)))
    except (RemnicError, OSError) as error:
        return _json(
            next(code for kind, code in _STATUSES if isinstance(error, kind)), {"error": str(error)}
        )


def _parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise RemnicError("The body is not JSON. Send an object with a `subcommand`.") from None


def _json(status: int, data: Any, headers: dict[str, str] | None = None) -> Response:
    return Response(to_json(data), status, headers, "application/json")
