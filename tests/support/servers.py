"""Loopback stand-ins: any JSON endpoint, and GitHub's API with a git remote."""

import base64
import json
import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

APP = {"login": "github-actions[bot]", "type": "Bot"}
TOKEN = "stand-in-token"


class Request(NamedTuple):
    method: str
    path: str
    query: str
    headers: object
    body: bytes


class Loopback:
    """Subclasses, or a function, answer each request with (status, body, headers)."""

    def __init__(self, answer=None):
        self.requests = []
        self.answer = answer or self.answer
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self._server.handle_error = lambda *_: None  # a client that gave up
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def _handler_for(server):
    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            url, size = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
            request = Request(
                self.command, url.path, url.query, self.headers, self.rfile.read(size)
            )
            server.requests.append(request)
            status, body, headers = server.answer(request)
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(data)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

        do_GET = do_POST = do_PATCH = respond  # noqa: N815  # the names that http.server calls

        def log_message(self, *_):
            pass

    return Handler


class GitHub(Loopback):
    """Laid out as GitHub Enterprise Server is. Its one repository, team/app, is private."""

    def __init__(self, origin):
        super().__init__()
        self.origin, self.api_url = origin, f"{self.url}/api/v3"
        self.author, self.comments, self.pulls = APP, [], []
        # Answers that replace the next writes; `lose_answers` stores a write and then fails.
        self.scripted, self.lose_answers = [], 0

    @property
    def writes(self):
        return [r.method for r in self.requests if r.method != "GET" and "/issues/" in r.path]

    def answer(self, request):
        if request.path.startswith("/team/app"):
            return self._git(request)
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}, {}
        path = request.path.removeprefix("/api/v3").removeprefix("/repos/team/app")
        if request.method != "GET":
            return self.scripted.pop(0) if self.scripted else self._write(path, request)
        if path == "/user":
            return (
                (403, {"message": "Not for apps"}, {})
                if self.author is APP
                else (200, self.author, {})
            )
        items, page = (
            self.pulls if path == "/pulls" else self.comments,
            int(dict(parse_qsl(request.query)).get("page", 1)),
        )
        more = {"Link": f'<{self.url}{request.path}?page={page + 1}>; rel="next"'}
        return 200, items[page * 100 - 100 : page * 100], more if len(items) > page * 100 else {}

    def _write(self, path, request):
        body = json.loads(request.body)["body"]
        if edited := re.fullmatch(r"/issues/comments/(\d+)", path):
            self.comments[int(edited[1])]["body"] = body
        else:
            assert path == "/issues/5/comments"
            self.comments.append({"id": len(self.comments), "user": self.author, "body": body})
        self.lose_answers -= 1
        return (502, b"Bad gateway", {}) if self.lose_answers >= 0 else (200, {}, {})

    def _git(self, request):
        given = request.headers.get_all("Authorization") or []
        if given != [basic_header().partition(": ")[2]]:
            return 400 if len(given) > 1 else 401, b"", {}
        environment = {
            **os.environ,
            "GIT_PROJECT_ROOT": str(self.origin.root / ".git"),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "PATH_INFO": request.path.removeprefix("/team/app"),
            "QUERY_STRING": request.query,
            "REQUEST_METHOD": request.method,
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        }
        done = subprocess.run(
            ["git", "http-backend"], input=request.body, env=environment, capture_output=True
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        return 200, body, dict(line.split(": ", 1) for line in head.decode().split("\r\n"))


def basic_header():
    return "AUTHORIZATION: basic " + base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
