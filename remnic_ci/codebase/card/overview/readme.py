"""A title and a sentence from the root README, for a card whose manifests give none.

Importing the Markdown parser would take over 10 ms, so a few patterns find the opening words.
Where they are in doubt, they give nothing.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from remnic_ci.codebase.card.overview.title import Headline
from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.overview import Introduction
from remnic_ci.core.errors import RemnicError, Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

_FILE_NAMES = ("readme.md", "readme.markdown", "readme.rst", "readme.txt", "readme")
_MOST_CHARACTERS = 12_000
_LONGEST_PARAGRAPH = 2000
_LONGEST_TITLE = 60
_MOST_PARAGRAPHS = 5
_FEWEST_WORDS = 4
# Japanese and Chinese, which start here, put no spaces between words of about two letters.
_FIRST_UNSPACED_LETTER = "\u3040"

_NEVER_PROSE = lazy_pattern(
    r"""
      \A ---\n .*? \n---\n                                   # front matter
    | <!-- .*? (?: --> | \Z )
    | ^[ ]{0,3} (?P<fence>```|~~~) .*? (?: (?P=fence) | \Z )
    | < (?P<tag>table|details|pre|blockquote|ul|script|style|svg) \b .*? (?: </(?P=tag)> | \Z )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# ![build](badge.svg), ![build][badge], and reStructuredText's |build|
_IMAGE = lazy_pattern(r"!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])?|\|[\w-]+\|_?")
_HTML_HEADING = lazy_pattern(r"(?s)<h(?P<level>[1-6])\b[^<>]*>(?P<text>.{0,1000}?)</h[1-6]>")
_HTML_BREAK = lazy_pattern(r"</?(?:p|div|br|hr|center)\b[^<>]*>\s*")
_UNDERLINED_HEADING = lazy_pattern(r"(?m)^(?P<text>\S.*)\n(?P<line>={3,}|-{3,}|~{3,}|\*{3,})[ ]*$")
_HASH_HEADING = lazy_pattern(r"(?m)^ {0,3}#{1,6} .*")
_LINK = lazy_pattern(
    r"""
      \[ (?P<markdown>[^\[\]]*) \] (?: \( (?:[^()]|\([^()]*\))* \) | \[[^\[\]]*\] )?
    | <a\b[^<>]*> (?P<html>[\s\S]{0,500}?) </a>
    | ` (?P<rst>[^`<]*?) (?:[ ]<[^<>`]*>)? `_ _?
    """,
    re.VERBOSE,
)
# A tag, emphasis or :rocket:
_MARKUP = lazy_pattern(r"</?[a-zA-Z][^<>]*>|\*+|(?<!\w)_{1,3}|_{1,3}(?!\w)|(?<!\w):[a-z_]+:")
# A quote, a list, a table, indented code, a link's definition, a directive or a field.
_OTHER_BLOCK = lazy_pattern(
    r"\s*(?:[>|]|[-*+] |\d+[.)] |\[[^\]]*\]:|\.\. |:\w)|(?: {4}|\t)(?!\s*<)"
)
_SENTENCE_END = lazy_pattern(r"(?<=\w\w[.!?]|\w[)`\"][.!?])(?<!\bvs\.)\s+(?![a-z])|(?<=。)")
_WORD = lazy_pattern(r"[^\W\d]+")
# These run on lower-case text.
_OVERVIEW_HEADING = lazy_pattern(
    r"(?:project )?(?:readme|about|overview|introduction|intro|description|summary)\b"
    r"|what(?: is|'s)"
)
_LATER_HEADING = lazy_pattern(
    r"(?:table of )?contents|getting started|install|usage|licen[sc]e|features|quick ?start|donat"
)
_NOTICE = lazy_pattern(
    r"sponsor|deprecated|archived|no longer|has moved|hiring|in progress|in beta|under.{,8} develop"
)
_SAYS_SOMETHING_ELSE = lazy_pattern(
    r"""
    # Announcements and requests
      ^(?: note|notice|warning|important|caution|attention|update|new|news|status|tip|todo
         | please|see|read|learn|visit|check|join|follow|click|try|if|for|to|as|after|looking|want
         | thanks?|we|our|you|documentation|docs|copyright|licensed ) \b
    # What a project generator wrote
    | \b(?: bootstrapped|generated ) [ ] (?:with|using)\b | ^this[ ]template[ ](?:provides|should)
    # A row of links, a label with its value, or a question
    | [|·•] | :// | ^\w+(?:[ ]\w+)?:[ ] | \?$
    """,
    re.VERBOSE,
)
# "Shop is a place to buy bicycles", but not "A cart is a list of goods", which explains a term.
_DEFINITION = lazy_pattern(r"(?!An? )(?:\S+ ){1,6}is an? ")


class _Block(NamedTuple):
    text: str
    # Zero for a paragraph.
    heading_level: int = 0


def read_introduction(
    heading: Headline, snapshot: Snapshot, scan: Scan, cache: ParseCache
) -> Introduction:
    """Nothing is read if the manifests say it all. A README that cannot be read is no fault."""
    if heading.title and heading.description:
        return Introduction()
    by_lowered_name = {name.lower(): name for name in sorted(scan.folders.get("", ()))}
    for name in _FILE_NAMES:
        if name in by_lowered_name:
            try:
                text = snapshot.text(by_lowered_name[name])
            except (Unreadable, RemnicError):  # The second: a partial clone that is offline.
                break
            return cache.call(_introduction, text[:_MOST_CHARACTERS])
    return Introduction()


def _introduction(text: str) -> Introduction:
    title = ""
    # The first sentence of each paragraph: above all sections, and in those such as "Overview".
    at_the_top: list[str] = []
    in_overviews: list[str] = []
    collecting: list[str] | None = at_the_top
    is_first_heading = True
    for block in _blocks(text):
        if not block.heading_level:
            if collecting is not None and (sentence := _first_sentence(block.text)):
                collecting.append(sentence)
            continue
        words = _plain(block.text)
        if is_first_heading and not _LATER_HEADING.match(words.lower()):
            if block.heading_level == 1:
                title = _title(words)
        elif not _OVERVIEW_HEADING.match(words.lower()):
            collecting = None
        elif collecting is None:
            collecting = in_overviews
        is_first_heading = False
    return Introduction(title, _most_telling(at_the_top, in_overviews))


def _most_telling(at_the_top: list[str], in_overviews: list[str]) -> str:
    """The very first sentence, or a definition. Any other may be about anything."""
    opening = ""
    if at_the_top and _describes(at_the_top[0]):
        opening = at_the_top[0]
    # "A shop for bicycles" needs no improving on.
    if opening.startswith(("A ", "An ", "The ")):
        return opening.removesuffix(":")
    for sentence in (at_the_top + in_overviews)[:_MOST_PARAGRAPHS]:
        if _DEFINITION.match(sentence) and _describes(sentence):
            return sentence.removesuffix(":")
    if opening.endswith(":"):
        return ""
    return opening


def _describes(sentence: str) -> bool:
    lowered = sentence.lower()
    return not _NOTICE.search(lowered) and not _SAYS_SOMETHING_ELSE.search(lowered)


def _blocks(text: str) -> Iterator[_Block]:
    text = _IMAGE.sub("", _NEVER_PROSE.sub("\n\n", text))
    # Every kind of heading is first rewritten as a `#` line with blank lines around it.
    text = _HTML_HEADING.sub(_from_html_heading, text)
    text = _UNDERLINED_HEADING.sub(_from_underlined_heading, text)
    text = _HASH_HEADING.sub(r"\n\n\g<0>\n\n", text)
    for paragraph in re.split(r"\n(?:[ \t]*\n)+", _HTML_BREAK.sub("\n\n", text)):
        paragraph = paragraph.strip("\n")[:_LONGEST_PARAGRAPH]
        if _HASH_HEADING.match(paragraph):
            hashes, _, words = paragraph.lstrip().partition(" ")
            yield _Block(words.rstrip("# "), len(hashes))
        elif not _OTHER_BLOCK.match(paragraph):
            yield _Block(paragraph)


def _from_html_heading(heading: re.Match[str]) -> str:
    words = " ".join(_HTML_BREAK.sub(" ", heading["text"]).split())
    return f"\n{'#' * int(heading['level'])} {words}\n"


def _from_underlined_heading(heading: re.Match[str]) -> str:
    if heading["line"].startswith("="):
        return f"# {heading['text']}"
    return f"## {heading['text']}"


def _title(words: str) -> str:
    title = words.removeprefix("Welcome to ").removeprefix("the ").rstrip("!")
    # `Shop`, of "Shop: a fast way to sell bicycles"
    title = re.split(r": | [-\u2013\u2014|] ", title)[0]
    lowered = title.lower()
    if len(title) > _LONGEST_TITLE or _OVERVIEW_HEADING.match(lowered) or _NOTICE.search(lowered):
        return ""
    return title


def _first_sentence(paragraph: str) -> str:
    """Nothing for a row of links or a few stray words."""
    # A list may follow without a blank line.
    paragraph = re.split(r"\n *(?:[-*+>]|\d+[.)]) ", paragraph)[0]
    sentence = _SENTENCE_END.split(_plain(paragraph), maxsplit=1)[0]
    outside_links = _plain(_LINK.sub("", paragraph))
    if min(_word_count(sentence), _word_count(outside_links)) < _FEWEST_WORDS:
        return ""
    return sentence


def _word_count(text: str) -> int:
    count = 0
    for word in _WORD.findall(text):
        if max(word) < _FIRST_UNSPACED_LETTER:
            count += 1
        else:
            count += len(word) // 2
    return count


def _plain(written: str) -> str:
    """The words alone, on one line."""
    text = unescape(_MARKUP.sub("", _LINK.sub(r"\g<markdown>\g<html>\g<rst>", written)))
    # An emoji or a rule may stand before the first word.
    return re.sub(r"^[^\w`{(\"'.@]+", "", " ".join(text.replace("``", "`").split()))
