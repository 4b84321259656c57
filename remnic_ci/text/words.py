"""Text as words, numbers and operators, with its formatting taken away."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.phrases import quote

_LINE_MARKUP = lazy_pattern(
    r"(?m)^(?:[ \t]*(?:>(?![=\d])|#{1,6}(?= )|(?:[-*+•](?=\s)|\d{1,3}[.)](?= +\S))))+"
    r"|^[ \t]*(?:```|~~~).*|^[ \t|:]*[-=*_~^#+][-=*_~^#+|: \t]{2,}$"
    r"|^ {0,3}\[[^\]\n]{1,200}\]:[ \t]*\S+$"
)
_INLINE_MARKUP = lazy_pattern(
    r"(?<=\])(?:\((?:[^()\s]|\([^()\s]*\)){0,999}(?: \"[^\"]{0,200}\")?\)|\[[\w -]{0,99}\])"
    r"|</?(?:b|i|em|strong|code|u|kbd|span)>|<(?=https?://)|!(?=\[)|\\(?=[^\w\s])|\\$|`",
    re.MULTILINE,
)
_BREAK = lazy_pattern(r"<br\s*/?>|</?(?:p|ul|ol|li)>", re.IGNORECASE)
_EMPHASIS = lazy_pattern(
    r"(?<![\w/*.])(\*{1,3}|_{1,3})(?![\s*/])([^\0]{1,2000}?)(?<![\s*])\1(?![\w*])"
)
_IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = lazy_pattern(
    rf"[{_IDEOGRAPH}]|(?<![\w.])[-.]?\d+(?:[.,]\d+)*|[^\W{_IDEOGRAPH}]+|~~|[<>!=]=+|!(?=\w)|\|\||--(?=\w)"
    r"|[<>=+*/%&^~$#@€£¥°\u2190-\u22ff±×÷✅❌✓✗]"
)
_EXTENSIONS = frozenset(
    """md mdx rst adoc txt json jsonc yaml yml toml ini cfg xml html css scss sql sh py pyi ts tsx
    jsx mjs cjs vue svelte go rs java kt kts gradle rb php ex exs cs csproj fs c h cc cpp hpp swift
    dart scala lua tf proto prisma graphql lock env""".split()  # noqa: SIM905
)
_USUAL_FOLDERS = frozenset(
    """src lib libs app apps packages pkg cmd internal crates services modules docs doc test tests
    scripts config infra""".split()  # noqa: SIM905
)
_PATH = lazy_pattern(r"[\w.@~*/{}\[\],$+-]+(?:#[\w.:$]+|:\d+(?:-\d+)?)?")


def chunks(text: str) -> list[str]:
    """What stands between spaces once the formatting is gone."""
    text = _LINE_MARKUP.sub(" ", _BREAK.sub("\n", unicodedata.normalize("NFC", text)))
    text = re.sub(r"<(https?://[^\s<>]+)>", r"\1", text)
    text = " ".join(_INLINE_MARKUP.sub("", text).split())
    for _ in range(2):
        text = _EMPHASIS.sub(r"\2", text)
    return html.unescape(re.sub(r"(?<![/*])\*\*(?![/*])", "", text)).split()


def words(text: str) -> list[str]:
    return [word for chunk in chunks(text) for word in _TOKEN.findall(chunk.casefold())]


def words_but_paths(text: str, exists: Callable[[str], bool]) -> list[str]:
    kept = (chunk for chunk in chunks(text) if not is_path(bare(chunk), exists))
    return [word for chunk in kept for word in _TOKEN.findall(chunk.casefold())]


def bare(chunk: str) -> str:
    """A chunk without the punctuation of the sentence around it."""
    return chunk.lstrip("([\"'“‘").rstrip(")]\"'”’.,;:!?")


def is_path(token: str, exists: Callable[[str], bool]) -> bool:
    """Whether it names, or looks like, a file, folder or glob: `src/pay/`, not `read/write`."""
    if len(token) > 500 or not _PATH.fullmatch(token) or not re.search(r"[^\W\d]", token):
        return False
    path = re.split("[#:]", token)[0]
    first, slash, _ = path.partition("/")
    stem, dot, extension = path.rpartition(".")
    if not slash:
        # Node.js and Vue.js are products, so a bare .js name has to exist.
        return bool(dot and stem) and (extension in _EXTENSIONS or "*" in stem or exists(path))
    return (
        path.endswith("/")
        or "*" in path
        or path.startswith(".")
        or first in _USUAL_FOLDERS
        or (bool(dot) and (extension in _EXTENSIONS or (extension == "js" and path[0].islower())))
        or exists(path.lstrip("/"))
    )


def plain(text: str) -> str:
    """A title without its emphasis and link targets. Code spans stay."""
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", " ".join(text[:2000].split()))
    return _EMPHASIS.sub(r"\2", text).replace("\\|", "|")


def changed_words(old: Sequence[str], new: Sequence[str], most: int = 3) -> str:
    """The first few differences, as in: `its own` → `a shared`."""
    from difflib import SequenceMatcher

    same = next(
        (n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]),
        min(len(old), len(new)),
    )
    # Matching is quadratic, and a message shows only the first differences anyway.
    old, new = old[same : same + 400], new[same : same + 400]
    shown = []
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        before, after = quote(" ".join(old[a:b]), 60), quote(" ".join(new[c:d]), 60)
        described = {"replace": f"{before} → {after}", "delete": f"removed {before}"}
        shown += [] if tag == "equal" else [described.get(tag, f"added {after}")]
    return "; ".join(shown[:most]) + ("; …" if len(shown) > most else "")
