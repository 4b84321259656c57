"""Loopback stand-ins: any JSON endpoint, and GitHub's API with a git remote."""

import base64
import itertools
import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

APP = {"login": "github-actions[bot]", "type": "Bot"}
TOKEN = "stand-in-token"
NOT_FOUND = 404, {"message": "Not Found"}, {}
REFUSED = 403, {"message": "Resource not accessible by integration"}, {}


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

        # These are the names that http.server calls.
        do_GET = do_POST = do_PATCH = do_DELETE = respond  # noqa: N815

        def log_message(self, *_):
            pass

    return Handler


class GitHub(Loopback):
    """Laid out as GitHub Enterprise Server is, and answering as GitHub's REST API is documented.

    Its one repository, team/app, is private. Pull request 5 is from the branch `topic`.
    """

    def __init__(self, origin):
        super().__init__()
        origin.git("config", "uploadpack.allowFilter", "true")
        origin.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.origin = origin
        # The server keeps its own git, whichever one a test gives the job.
        self._path = os.environ["PATH"]
        self.api_url = f"{self.url}/api/v3"
        self.author = APP
        self.comments = []
        self._ids = itertools.count(1001)
        # Answers that replace the next writes.
        self.scripted = []
        # So many writes are stored, and then answered with an error.
        self.lose_answers = 0
        # Called once, just before the next comment is stored: what a rival run does meanwhile.
        self.before_posting = None

    @property
    def writes(self):
        return [r.method for r in self.requests if r.method != "GET" and "/issues/" in r.path]

    def add_comment(self, body, user):
        self.comments.append({"id": next(self._ids), "user": user, "body": body})
        return self.comments[-1]

    def answer(self, request):
        if request.path.startswith("/team/app"):
            return self._git(request)
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}, {}
        path = request.path.removeprefix("/api/v3").removeprefix("/repos/team/app")
        if request.method == "GET":
            return self._read(path, request)
        if self.scripted:
            return self.scripted.pop(0)
        answer = self._write(path, request)
        if self.lose_answers:
            self.lose_answers -= 1
            return 502, b"Bad gateway", {}
        return answer

    def _read(self, path, request):
        query = dict(parse_qsl(request.query))
        if path == "/user" and self.author is APP:
            return REFUSED
        if path == "/user":
            return 200, self.author, {}
        if path == "/pulls/5":
            return 200, self._pull_request(), {}
        if path == "/pulls" and query.get("head", "").endswith(":topic"):
            return self._page([self._pull_request()], request)
        if path == "/pulls":
            return self._page([], request)
        if path == "/issues/5/comments":
            return self._page(self.comments, request)
        return NOT_FOUND

    def _pull_request(self):
        head = {"sha": self.origin.git("rev-parse", "topic"), "ref": "topic"}
        return {"number": 5, "state": "open", "head": head}

    def _page(self, items, request):
        query = dict(parse_qsl(request.query))
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        headers = {}
        if len(items) > page * size:
            following = f"{self.url}{request.path}?{urlencode({**query, 'page': page + 1})}"
            headers["Link"] = f'<{following}>; rel="next"'
        return 200, items[(page - 1) * size : page * size], headers

    def _write(self, path, request):
        body = json.loads(request.body or "{}").get("body", "")
        if len(body) > 65536:
            return 422, {"message": "Validation Failed"}, {}
        if (request.method, path) == ("POST", "/issues/5/comments"):
            if rival := self.before_posting:
                self.before_posting = None
                rival()
            return 201, self.add_comment(body, self.author), {}
        for comment in self.comments:
            if (request.method, path) == ("DELETE", f"/issues/comments/{comment['id']}"):
                self.comments.remove(comment)
                return 204, b"", {}
            if (request.method, path) == ("PATCH", f"/issues/comments/{comment['id']}"):
                comment["body"] = body
                return 200, comment, {}
        return NOT_FOUND

    def _git(self, request):
        given = request.headers.get_all("Authorization") or []
        if len(given) > 1:
            return 400, b'Duplicate header: "Authorization"', {}
        if given != ["basic " + base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()]:
            return 401, b"", {"WWW-Authenticate": 'Basic realm="GitHub"'}
        environment = {
            "PATH": self._path,
            "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),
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
