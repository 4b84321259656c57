"""Text as words, numbers and operators, with its formatting taken away.

Fingerprints are made of `words`, and users store those, so its results must never change.
To tell whether a text was edited, use `equivalence.py`.
"""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import quote

# Striking text through changes what it says, so the mark counts as a word.
STRIKE = "~~"

_LINE_MARKUP = lazy_pattern(
    r"""
    ^ (?: [ \t]* (?: >(?![=\d]) | \#{1,6}(?=[ ])                # a quote or heading
                   | [-*+•](?=\s) | \d{1,3}[.)](?=[ ]+\S) ) )+  # a list item
    | ^ [ \t]* (?:```|~~~) .*                                   # a fence
    | ^ [ \t|:]* [-=*_~^#+] [-=*_~^#+|: \t]{2,} $               # a rule or an underline
    | ^ [ ]{0,3} \[[^\]\n]{1,200}\]: [ \t]* \S+ $               # [spec]: https://…
    """,
    re.MULTILINE | re.VERBOSE,
)
_INLINE_MARKUP = lazy_pattern(
    r"""
    (?<=\]) \( (?:[^()\s]|\([^()\s]*\)){0,999} (?:[ ]"[^"]{0,200}")? \)    # a link's (target)
    | (?<=\]) \[ [\w -]{0,99} \]                                           # or its [name]
    | </? (?:b|i|em|strong|code|u|kbd|span) >
    | < (?=https?://)
    | ! (?=\[)                                                             # an image
    | \\ (?=[^\w\s]) | \\$                                                 # an escape
    | `
    """,
    re.MULTILINE | re.VERBOSE,
)
BREAK = lazy_pattern(r"<br\s*/?>|</?(?:p|ul|ol|li)>", re.IGNORECASE)
_AUTOLINK = lazy_pattern(r"<(https?://[^\s<>]+)>")
_LINK = lazy_pattern(r"!?\[([^\[\]]*)\]\([^()]*\)")
# As in "**never**" or "_never_", but not "src/**/*.py" or "user_id_hash".
_EMPHASIS = lazy_pattern(
    r"""
    (?<![\w/*.]) (?P<mark> \*{1,3} | _{1,3} ) (?![\s*/])
    (?P<inside> [^\0]{1,2000}? )
    (?<![\s*]) (?P=mark) (?![\w*])
    """,
    re.VERBOSE,
)
_END_OF_EMPHASIS = lazy_pattern(r"(?<![\s*])[*_]")
NESTED_EMPHASES = 2
UNPAIRED_BOLD = lazy_pattern(r"(?<![/*])\*\*(?![/*])")
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = lazy_pattern(
    rf"""
    [{IDEOGRAPH}]                                   # these scripts have no spaces
    | (?<![\w.]) [-.]? \d+ (?:[.,]\d+)*              # -1.5
    | [^\W{IDEOGRAPH}]+
    | ~~ | [<>!=]=+ | !(?=\w) | \|\| | --(?=\w)      # <=, !ready, --force
    | [<>=+*/%&^~$#@€£¥°\u2190-\u22ff±×÷✅❌✓✗]
    """,
    re.VERBOSE,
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
# As in "src/pay.py", "src/pay.py#Ledger" or "src/pay.py:10-20".
_PATH = lazy_pattern(r"(?P<path>[\w.@~*/{}\[\],$+-]+)(?:#[\w.:$]+|:\d+(?:-\d+)?)?")
_LETTER = lazy_pattern(r"[^\W\d]")
_LONGEST_PATH = 500
_LONGEST_TITLE = 2000
# Matching is quadratic, and a message shows only the first differences anyway.
_MOST_WORDS_MATCHED = 400
_LONGEST_QUOTE = 60


# An edited field is looked at from several angles.
@lru_cache(maxsize=16)
def chunks(text: str) -> tuple[str, ...]:
    """What stands between spaces once the formatting is gone."""
    text = unicodedata.normalize("NFC", text)
    text = BREAK.sub("\n", text)
    text = _LINE_MARKUP.sub(" ", text)
    text = _AUTOLINK.sub(r"\1", text)
    text = _INLINE_MARKUP.sub("", text)
    text = " ".join(text.split())
    for _ in range(NESTED_EMPHASES):
        if _END_OF_EMPHASIS.search(text):
            text = _EMPHASIS.sub(r"\g<inside>", text)
    text = UNPAIRED_BOLD.sub("", text)
    return tuple(html.unescape(text).split())


def words(text: str) -> list[str]:
    return _words_of(chunks(text))


def words_but_paths(text: str, exists: Callable[[str], bool]) -> list[str]:
    return _words_of(chunk for chunk in chunks(text) if not is_path(bare(chunk), exists))


def bare(chunk: str) -> str:
    """A chunk without the punctuation of the sentence around it."""
    return chunk.lstrip("([\"'“‘").rstrip(")]\"'”’.,;:!?")


def is_path(token: str, exists: Callable[[str], bool]) -> bool:
    """Whether it names, or looks like, a file, folder or glob: `src/pay/`, not `read/write`."""
    if len(token) > _LONGEST_PATH or not _LETTER.search(token):
        return False
    found = _PATH.fullmatch(token)
    if not found:
        return False
    path = found["path"]
    stem, dot, extension = path.rpartition(".")
    if "/" not in path:
        # Node.js and Vue.js are products, so a bare .js name has to exist.
        return bool(stem) and (extension in _EXTENSIONS or "*" in stem or exists(path))
    if path.endswith("/") or "*" in path or path.startswith("."):
        return True
    if dot and (extension in _EXTENSIONS or (extension == "js" and path[0].islower())):
        return True
    top_folder = path.split("/")[0]
    return top_folder in _USUAL_FOLDERS or exists(path.lstrip("/"))


def plain(text: str) -> str:
    """A title without its emphasis and link targets. Code spans stay."""
    text = " ".join(text[:_LONGEST_TITLE].split())
    text = _LINK.sub(r"\1", text)
    text = _EMPHASIS.sub(r"\g<inside>", text)
    return text.replace("\\|", "|")


def changed_words(old: Sequence[str], new: Sequence[str], most: int = 3) -> str:
    """The first few differences, as in: `its own` → `a shared`."""
    from difflib import SequenceMatcher

    start = _common_start(old, new)
    old, new = old[start:], new[start:]
    end = _common_start(old[::-1], new[::-1])
    old, new = old[: len(old) - end], new[: len(new) - end]
    differences = []
    limit = _MOST_WORDS_MATCHED
    steps = SequenceMatcher(None, old[:limit], new[:limit], autojunk=False).get_opcodes()
    is_cut_short = max(len(old), len(new)) > limit
    if is_cut_short and len(steps) > 1:
        # Words that one side seems to lack at the end may follow beyond the limit.
        del steps[-1]
    for kind, old_start, old_end, new_start, new_end in steps:
        before = quote(" ".join(old[old_start:old_end]), _LONGEST_QUOTE)
        after = quote(" ".join(new[new_start:new_end]), _LONGEST_QUOTE)
        if kind == "replace":
            differences.append(f"{before} → {after}")
        elif kind == "delete":
            differences.append(f"removed {before}")
        elif kind == "insert":
            differences.append(f"added {after}")
    if len(differences) > most or (is_cut_short and old and new):
        differences[most:] = ["…"]
    return "; ".join(differences)


def _words_of(pieces: Iterable[str]) -> list[str]:
    return _TOKEN.findall(" ".join(pieces).casefold())


def _common_start(old: Sequence[str], new: Sequence[str]) -> int:
    length = 0
    for old_word, new_word in zip(old, new, strict=False):
        if old_word != new_word:
            break
        length += 1
    return length
