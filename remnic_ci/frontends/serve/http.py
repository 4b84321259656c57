"""HTTP on loopback, behind a bearer token."""

import asyncio
import errno
import hmac
import json
import socket
from collections.abc import Collection
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from remnic_ci.core.errors import GatedOff, NotFound, Refused, RemnicError
from remnic_ci.core.text.escaping import to_json
from remnic_ci.frontends.serve.agent_tools import AgentTool
from remnic_ci.frontends.serve.toolsets import open_tools
from remnic_ci.project.opening import Invocation

_MOST_BYTES = 1024 * 1024
# How long a client may still take once the server is told to stop.
_GRACE_SECONDS = 0.5
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
_CAUSED_BY_A_NAME = ("ENAMETOOLONG", "ENOTDIR", "EISDIR", "EEXIST", "EINVAL", "EILSEQ", "ELOOP")


def serve_http(invocation: Invocation, port: int, token: str, toolsets: Collection[str]) -> None:
    if not token.strip():
        raise RemnicError("REMNIC_TOKEN is not set. Set it to a secret that clients will send.")
    api = _Api(invocation, token, toolsets)
    open_tools(invocation)  # Refuses to start if the master gate is off.
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise RemnicError(
            f"Cannot listen on port {port} ({error.strerror}). Choose another with --port."
        ) from None
    _, port = listener.getsockname()
    invocation.remark(f"Listening on http://127.0.0.1:{port}")
    application = Starlette(routes=[Route("/{path:path}", api.answer, methods=_METHODS)])
    _Server(uvicorn.Config(application, log_level="warning")).run(sockets=[listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up on clients that stall. A write that has begun still runs to its end."""
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class _Api:
    def __init__(self, invocation: Invocation, token: str, toolsets: Collection[str]) -> None:
        self._invocation = invocation
        self._token = token
        self._toolsets = toolsets

    async def answer(self, request: Request) -> Response:
        if not self._is_authorized(request):
            message = "Send REMNIC_TOKEN as a bearer token."
            return _error(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
        if request.method != "POST":
            return _error(HTTPStatus.METHOD_NOT_ALLOWED, "Use POST.", {"Allow": "POST"})
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > _MOST_BYTES:
                    message = "The body is larger than 1 MiB."
                    return _error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        except ClientDisconnect:
            return _error(HTTPStatus.BAD_REQUEST, "The body was cut short.")
        return await run_in_threadpool(self._called, request, bytes(body))

    def _is_authorized(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        is_ours = hmac.compare_digest(given.encode("latin-1"), self._token.encode())
        return scheme.lower() == "bearer" and is_ours

    def _called(self, request: Request, body: bytes) -> Response:
        try:
            routes = {tool.route: tool for tool in open_tools(self._invocation, *self._toolsets)}
            if request.url.path not in routes:
                raise NotFound(f"There is no such route. Choose from: {', '.join(routes)}.")
            tool = routes[request.url.path]
            answer = tool.call(self._invocation, _parsed(body))
        except (GatedOff, NotFound) as error:
            return _error(HTTPStatus.NOT_FOUND, str(error))
        except Refused as error:
            return _error(HTTPStatus.CONFLICT, str(error))
        except RemnicError as error:
            return _error(HTTPStatus.BAD_REQUEST, str(error))
        except OSError as error:
            if errno.errorcode.get(error.errno or 0) in _CAUSED_BY_A_NAME:
                return _error(HTTPStatus.BAD_REQUEST, f"{error}. Send another value.")
            return _error(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        wants_json = "application/json" in request.headers.get("accept", "")
        if isinstance(tool, AgentTool) and not wants_json:
            return PlainTextResponse(answer.text)
        return Response(to_json(answer.result), media_type="application/json")


def _parsed(body: bytes) -> dict[str, object]:
    try:
        request = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        raise RemnicError("The body is not JSON. Send an object of arguments.") from None
    if not isinstance(request, dict):
        raise RemnicError("Send a JSON object of arguments.")
    return request


def _error(status: HTTPStatus, message: str, headers: dict[str, str] | None = None) -> Response:
    return Response(to_json({"error": message}), status, headers, "application/json")
