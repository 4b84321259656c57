"""Following an MCP client to another worktree.

https://modelcontextprotocol.io/specification/2025-11-25/client/roots
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mcp import types
from mcp.server.session import ServerSession

from remnic_ci.core.errors import RemnicError
from remnic_ci.project.opening import Invocation

_PATIENCE_SECONDS = 2


class Roots:
    def __init__(self, invocation: Invocation) -> None:
        self._started = self._current = invocation
        # A folder that was named with -C holds until the roots move.
        self._is_stale = invocation.folder == Path()
        self._asking = asyncio.Lock()

    async def changed(self, *_: object) -> None:
        self._is_stale = True

    async def invocation(self, session: ServerSession) -> Invocation:
        has_roots = types.ClientCapabilities(roots=types.RootsCapability())
        async with self._asking:
            if self._is_stale and session.check_client_capability(has_roots):
                self._is_stale = False
                # A client that gives no answer is served where it was.
                with suppress(Exception):
                    asked = session.send_request(types.ListRootsRequest(), types.ListRootsResult)
                    roots = (await asyncio.wait_for(asked, _PATIENCE_SECONDS)).roots
                    self._current = await asyncio.to_thread(self._among, roots)
        return self._current

    def _among(self, roots: Sequence[types.Root]) -> Invocation:
        """The first that is a worktree of our repository. A client may also list other projects."""
        for root in roots:
            folder = Path(url2pathname(urlsplit(str(root.uri)).path))
            moved = replace(self._started, folder=folder)
            with (
                suppress(RemnicError),
                moved.repository() as new,
                self._started.repository() as old,
            ):
                if new.root == old.root:
                    return self._started
                if new.common_dir == old.common_dir:
                    return moved
        return self._started
