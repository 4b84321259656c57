"""Whether two texts say the same, whatever a formatter did to one of them."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.marks import changed_marks
from remnic_ci.core.text.tokens import BREAK, IDEOGRAPH, NESTED_EMPHASES, UNPAIRED_BOLD

# In prose these are punctuation. In code, `string[]` is not `string`. While the markup is
# stripped, private-use characters stand in for those that count.
_CODE_MARKS = "()[]{}?!"
MARKS = frozenset(_CODE_MARKS)
_STAND_INS = "\ue000\ue001\ue002\ue003\ue004\ue005\ue006\ue007"
_TO_STAND_INS = str.maketrans(_CODE_MARKS, _STAND_INS)
# In code, a tag is text.
_START_OF_A_TAG = lazy_pattern(r"<(?=[a-zA-Z/])")
_STAND_IN_FOR_A_TAG = "\ue008"
_MARK_OF = dict(zip(_STAND_INS, _CODE_MARKS, strict=True))

_FENCE = lazy_pattern(
    r"""
    (?: [ \t>] | [-*+][ ] | \d{1,3}[.)][ ] ){0,80}
    (?P<fence> `{3,} (?=[^`]*$) | ~{3,} ) [ \t]* (?P<language> [\w-]* )
    """,
    re.VERBOSE,
)
_CODE_SPAN = lazy_pattern(
    r"(?<![`\\])(?P<ticks>`{1,3})(?!`)(?:[^\n]|\n(?![ \t]*\n)){1,1000}?(?<!`)(?P=ticks)(?!`)"
)
_CODE_ELEMENT = lazy_pattern(r"(?<!`)<code>([^<>`\n]{1,200})</code>")
# Prettier rewrites code in these languages.
_REFORMATTED = frozenset(
    """js jsx mjs cjs javascript ts tsx mts cts typescript flow vue html css scss less graphql gql
    json jsonc json5""".split()  # noqa: SIM905
)
_PROSE_LANGUAGES = ("md", "markdown", "mdx")
# It adds and drops these, as in `x => (x)` and `(x) => x`. An empty pair is a call,
# but for the one in `new Ledger()`.
_GROUPING = lazy_pattern(r"(?P<call>\(\s*\))|[()]")
_CONSTRUCTION = lazy_pattern(r"\b(new [\w.]+)\(\)")
# It writes .50 as 0.5.
_DECIMAL = lazy_pattern(r"(?<![\w.])(?P<whole>\d*)\.(?P<fraction>\d+)(?![\d.])")

_LINE_MARKUP = lazy_pattern(
    r"""
    ^ [ \t|:]* [-=*_~^#+] [-=*_~^#+|: \t]{2,} $                   # a rule or an underline
    | ^ (?: [ \t]* (?: >(?![=\d]) | \#{1,6}(?=[ ])                # a quote or heading
                     | [-*+•](?=\s|$) (?:[ ]+\[[ xX]\](?=[ ]))? ) )+     # a bullet or task
    """,
    re.MULTILINE | re.VERBOSE,
)
# As in `[spec]: https://… "Title"`. Right below a line of text, it is more of that text.
_LINK_DEFINITIONS = lazy_pattern(
    r"""
    (?P<above> \A | ^[ \t]*\n | ^\#.*\n )
    (?: [ ]{0,3} \[ (?!\^) [^\]\n]{1,200} \]: \s{0,80} \S+
        (?: \s{1,9} ["'(] .* ["')] )? [ \t]* (?:\n|\Z) )+
    """,
    re.MULTILINE | re.VERBOSE,
)
# Right below a footnote, mdformat takes them for definitions, and prettier for more of the note.
_FOOTNOTE = lazy_pattern(r"(?m)^\[\^[^\]\n]{1,200}\]:.*(?:\n.+)*")
_DEFINITION_IN_A_FOOTNOTE = lazy_pattern(r"(?<!\S)\[(?!\^)[^\[\]]{1,200}\]:\s{1,9}[^\s/.]*[/.]\S+")
# In the middle of a sentence, such a tag is what the sentence is about.
_WRAPPER = lazy_pattern(
    r"""
    ^ [ \t]{0,40} (?: </? (?:div|details|summary) (?:\s[^<>]{0,200})? > [ \t]? )+
    | </ (?:div|details|summary) >
    """,
    re.MULTILINE | re.VERBOSE,
)
_ROW = lazy_pattern(r"(?m)^[ \t]*\|.*")
_ITEM_NUMBER = lazy_pattern(r"(?m)^(?P<indent>[ \t>]*)(?P<number>\d{1,3})[.)](?= +\S)")
_END_OF_A_LIST = lazy_pattern(r"\n\n[^\s\d]")
_ESCAPE = lazy_pattern(r"(?m)\\+(?=[^\w\s]|_|$)")
_INLINE_MARKUP = lazy_pattern(
    r"""
    (?<=\]) \( \s? (?: <[^<>\n]{0,999}> | (?:[^()\s]|\([^()\s]*\)){0,999} )    # a link's (target)
        (?: \s+ ["'][^\n]{0,200}?["'] )? \s? \)
    | (?<=\]) \[ [^\[\]]{0,99} \]                                  # or its [name]
    | </? (?: b|i|em|strong|code|u|kbd|span ) (?: \s[^<>]{0,200} )? >
    | <a \s [^<>]{1,300} > | </a>
    | \{\#[\w-]{1,80}\}                                            # a heading's anchor
    | (?<=\)) \[ [^\s\[\]]{0,300} [/.#] [^\s\[\]]{0,300} \]        # a (mistyped)[link.md]
    | ! (?=\[)                                                     # an image
    """,
    re.VERBOSE,
)
# markdownlint takes `(text)[1]` for a link whose brackets were swapped.
_REVERSED_LINK = lazy_pattern(r"(?<![\w\]])(\([^()\n]{1,200}\))\[(?!\^)[^\s\[\]]{1,300}\](?![(\[])")
_AUTOLINK = lazy_pattern(r"<((?:[a-z][a-z0-9+.-]{1,30}:|www\.|[\w.+-]{1,64}@)[^\s<>]{1,2000})>")
# Formatters write `*this*` as `_this_` and back, even in the middle of `src/**/*.py`.
_UNDERSCORES_AT_AN_EDGE = lazy_pattern(r"(?<!\w)_+|(?<!_)_+(?!\w)")
_EMPHASIS = lazy_pattern(
    r"""
    (?<![\w/*.]) (?P<mark>\*{1,3}) (?![\s*/])
    (?P<inside> [^*]{1,2000} (?: \*{1,3} [^*]{1,2000} ){0,6}? )
    (?<![\s*]) (?P=mark) (?![\w*])
    """,
    re.VERBOSE,
)
_BACKTICKS_BESIDE_A_MARK = lazy_pattern(r"(?<!`)`+(?=[*_])|(?<=[*_])`+")
_WORD = rf"""
    [{IDEOGRAPH}]                                       # these scripts have no spaces
    | (?<![\w.)\]{_STAND_INS[1]}{_STAND_INS[3]}]) [-.] \d+ (?:\.\d+)*     # -1.5, but not (a)-1
    | \d+ (?:\.\d+)*
    | [^\W{IDEOGRAPH}]+
    | ~~ | [<>!=]=+ | !(?=\w) | \|\| | --(?=\w)          # <=, !ready, --force
    | [<>=+*/%&^~$#@€£¥°\u2190-\u22ff±×÷✅❌✓✗]
"""
_TOKEN = lazy_pattern(rf"{_WORD} | [{_STAND_INS}]", re.VERBOSE)
_TOKEN_OR_MARK = lazy_pattern(rf"{_WORD} | [{re.escape(_CODE_MARKS)}]", re.VERBOSE)


def comparable_tokens(text: str) -> list[str]:
    """Words, numbers and operators; and in code also brackets, `?` and `!`."""
    return [
        _MARK_OF.get(token, token)
        for token in _TOKEN.findall(_without_markup(text).replace("`", ""))
    ]


def equivalent(one: str, other: str) -> bool:
    if one == other:
        return True
    same_words = comparable_tokens(one) == comparable_tokens(other) or (
        # Putting backticks around foo() makes words of its brackets, but says nothing new.
        tokens_with_every_mark(one) == tokens_with_every_mark(other)
    )
    return same_words and not any(changed_marks(one, other))


def differing_tokens(old: str, new: str) -> tuple[list[str], list[str]]:
    """What shows how two texts that are not equivalent differ: their words, or else their marks."""
    before, after = comparable_tokens(old), comparable_tokens(new)
    if before == after:
        return changed_marks(old, new)
    return before, after


def tokens_with_every_mark(text: str) -> list[str]:
    """As if all of it were code."""
    # Prettier drops the spaces around backticks in a row that has a `|` in its code.
    bare = _without_markup(text).replace("`", " ").translate(str.maketrans(_STAND_INS, _CODE_MARKS))
    # `a - 1` is `a -1`.
    return _TOKEN_OR_MARK.findall(re.sub(r" - (?=\d)", " -", bare))


# An edited field is looked at from several angles.
@lru_cache(maxsize=16)
def _without_markup(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    text = _CODE_ELEMENT.sub(r"`\1`", text)
    text = "\n".join(_with_code_marked(text))
    # With the indent, a break inside a list item does not end the list.
    text = _WRAPPER.sub("", BREAK.sub("\n ", text))
    text = _LINK_DEFINITIONS.sub(r"\g<above>", text)
    text = _FOOTNOTE.sub(lambda note: _DEFINITION_IN_A_FOOTNOTE.sub("", note[0]), text)
    if "||" in text:
        # An empty cell is no operator.
        text = _ROW.sub(lambda row: re.sub(r"(?<!\\)\|", " ", row[0]), text)
    text = _without_item_numbers(text)
    text = _LINE_MARKUP.sub(" ", text)
    text = _ESCAPE.sub("", text)
    text = _AUTOLINK.sub(r"\1", text)
    text = _REVERSED_LINK.sub(r"\1", text)
    text = _INLINE_MARKUP.sub("", text)
    text = html.unescape(" ".join(text.split()))
    # Emphasis is found in the same way with and without backticks around it.
    text = _BACKTICKS_BESIDE_A_MARK.sub("", text)
    text = _UNDERSCORES_AT_AN_EDGE.sub(lambda run: "*" * len(run[0]), text)
    for _ in range(NESTED_EMPHASES):
        text = _EMPHASIS.sub(r"\g<inside>", text)
    text = UNPAIRED_BOLD.sub("", text)
    return text.replace(_STAND_IN_FOR_A_TAG, "<").casefold()


def _with_code_marked(text: str) -> Iterator[str]:
    """The text in pieces, without fences, and with stand-ins in its code."""
    opening = None
    lines: list[str] = []
    for line in text.split("\n"):
        fence = _FENCE.match(line)
        if fence and opening is None:
            yield _prose("\n".join(lines))
            opening, lines = fence, []
        elif fence and opening and fence["fence"].startswith(opening["fence"]):
            yield _code_block("\n".join(lines), opening)
            opening, lines = None, []
        elif not fence:
            lines.append(line)
    if opening is None:
        yield _prose("\n".join(lines))
    else:
        yield _code_block("\n".join(lines), opening)


def _prose(text: str) -> str:
    return _CODE_SPAN.sub(lambda span: _code(span[0]), text)


def _code_block(code: str, fence: re.Match[str]) -> str:
    language = fence["language"].lower()
    if language in _PROSE_LANGUAGES:
        return _prose(code)
    if language in _REFORMATTED:
        code = code.replace("/>", ">")
        code = _CONSTRUCTION.sub(r"\1", code)
        code = _GROUPING.sub(lambda found: found["call"] or " ", code)
        code = _DECIMAL.sub(_shortest_decimal, code)
        # An operator that starts a line is no bullet or quote mark.
        if ">" in fence[0]:
            code = re.sub(r"(?m)^[ \t]*>", "", code)
        code = code.replace("\n", " ")
    return f"\n{_code(code)}\n"


def _code(code: str) -> str:
    marked = _START_OF_A_TAG.sub(_STAND_IN_FOR_A_TAG, code).translate(_TO_STAND_INS)
    # `!=` is one operator, in code as in prose.
    return marked.replace("!".translate(_TO_STAND_INS) + "=", "!=")


def _shortest_decimal(number: re.Match[str]) -> str:
    whole = number["whole"] or "0"
    return f"{whole}.{number['fraction']}".rstrip("0").rstrip(".")


def _without_item_numbers(text: str) -> str:
    """A wrapped line may start with "3)" too. A list starts at 1, or below a blank line."""
    # For each indent, where the last item of a list starts.
    last_items: dict[str, int] = {}

    def stripped(item: re.Match[str]) -> str:
        start, indent = item.start(), item["indent"]
        if indent in last_items and _END_OF_A_LIST.search(text, last_items[indent], start):
            del last_items[indent]
        starts_a_block = start == 0 or text.endswith("\n\n", 0, start)
        if not (starts_a_block or int(item["number"]) == 1 or indent in last_items):
            return item[0]
        last_items[indent] = start
        return " "

    return _ITEM_NUMBER.sub(stripped, text)
