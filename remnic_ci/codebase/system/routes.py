"""The HTTP routes that code declares. routes.toml has each framework's spellings."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from remnic_ci.codebase.files.comments import without_comment_lines
from remnic_ci.codebase.system.facts import row
from remnic_ci.core.text.formats import parse_toml
from remnic_ci.report.model import SystemChange


class _Route(NamedTuple):
    # These three are empty where the code does not say.
    method: str
    address: str
    subject: str = ""
    literal: str = ""
    path: str = ""

    def may_be(self, other: "_Route") -> bool:
        """A prefix may have moved to where the router is mounted."""
        one, two = sorted((self.address, other.address), key=len)
        return two.endswith(one) and len({self.method, other.method} - {""}) < 2


def route_changes(texts: dict[str, list[str]], told: list[SystemChange]) -> Iterator[SystemChange]:
    """`texts` has each file's text before and after. No row of `told` is said again."""
    old, new = ([d for path in texts for d in _declared(path, texts[path], i)] for i in (0, 1))
    had, has = ({route for _, routes in side for route in routes} for side in (old, new))
    come, gone = has - had, had - has
    # A path that gains or loses a mention of another kind is now, or was, spelled another way.
    gained: Counter[str] = Counter()
    declarations = ["\n".join(text for text, _ in side) for side in (new, old)]
    for before, after in (declarations, *texts.values()) if come or gone else ():
        gained.update(re.findall(_table()["quoted"], after))
        gained.subtract(re.findall(_table()["quoted"], before))
    subjects = (each["subject"].partition(" ") for each in told if each["kind"] == "api")
    known = {_Route(method, _address(url)) for method, _, url in subjects if url}
    for action, routes, others, sign in (("added", come, gone, 1), ("removed", gone, come, -1)):
        for route in sorted(routes):
            is_plain = route.subject not in ("", "…/") and sign * gained[route.literal] >= 0
            if is_plain and not any(map(route.may_be, others | known)):
                yield row("api", action, route.subject, route.path)


def _declared(path: str, sides: list[str], side: int) -> Iterator[tuple[str, list[_Route]]]:
    """Each declaration's text, and a route for each of its methods."""
    for each in _table()["frameworks"].values():
        if not re.search(each["files"], path) or not re.search(each["mark"], "".join(sides)):
            continue
        text = re.sub(_table()["long_string"], "", without_comment_lines(path, sides[side]))
        prefixes = list(_matches(each.get("prefix", []), text))
        for start, route in _matches(each["route"], text, r"^[ \t]*(?=(?P<line>\S.*))"):
            above = [p for at, p in prefixes if at < start and p.get("owner") == route.get("owner")]
            prefix = above[-1] if above and "root" not in route else {}
            literal = route.get("path", route.get("resource", route.get("bare")))
            url = "/" + "/".join(re.findall(r"[^/~]+", f"{prefix.get('path', '')}/{literal}"))
            address = "" if "resource" in route else _address(url)
            shown = url if "root" in prefix | route else f"…{url}"
            verbs = route.get("verb", route.get("methods", "")).upper()
            methods = re.findall(_table()["verbs"], verbs) or [""]
            routes = [_Route(m, address, f"{m} {shown}".strip(), literal, path) for m in methods]
            unread = [_Route(m, "", "", route["line"], path) for m in methods]
            yield route["all"], unread if literal is None else routes


def _matches(spellings: list[str], text: str, lead: str = "") -> Iterator[tuple[int, Any]]:
    for spelling in spellings:
        pattern = re.sub(r"\{/?[a-z]+\}", lambda name: _table()["parts"][name[0]], spelling)
        for found in re.finditer(f"{lead}(?P<all>{pattern})", text, re.MULTILINE):
            yield found.start(), {k: v for k, v in found.groupdict().items() if v is not None}


def _address(url: str) -> str:
    """A parameter's name is no part of it."""
    return re.sub(r"\{[^/]*\}|<[^/]*>|[:*]\w*", "{}", url).rstrip("/").lower()


@cache
def _table() -> dict[str, Any]:
    return parse_toml(Path(__file__).with_name("routes.toml").read_text())
