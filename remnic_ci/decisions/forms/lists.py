"""The lists in a rule: of names, and of texts in quotes."""

import re

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.paths import is_within_limits
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import quote

# Paths, globs, packages, dotted names or libraries, as the rule spells them; or else texts.
Names = tuple[str, ...]
# One of each group is needed.
Choices = tuple[Names, ...]

_MOST_SPELLINGS = 200
_NAME = lazy_pattern(r"[^\s>|;\0]+")
# A comma inside braces belongs to its glob, as in `src/{web,db}`.
_BETWEEN_ITEMS = lazy_pattern(r" ?,(?![^{}]{0,500}\}) ?(?:(?:and|or) )?| (?:and|or) ")
_QUOTED = r"""
    `{0,2}? " (?P<double> (?:\\"|[^"]){0,1000} ) "    # also `"text"`, whose backticks are markup
  | ' (?P<single> [^']{0,1000} ) ' | “ (?P<curly> [^”]{0,1000} ) ” | ` (?P<code> [^`]{1,1000} ) `
"""
_FIRST_TEXT = lazy_pattern(rf"(?ix) (?P<before> \s contain(?:s|ing)? \s+ ) (?: {_QUOTED} )")
# After a backtick, only double quotes go on with the list: anything else starts the next rule.
_NEXT_TEXT = lazy_pattern(
    rf"""(?x) (?P<before> `? (?: \s*,\s* (?:(?:and|or)\s+)? | \s+(?:and|or)\s+ ) )
    (?! ` [^`"]* \s (?:must|may|are|among|>) \s ) (?: {_QUOTED} )"""
)
_SEALED = lazy_pattern(r"\0((?:[0-9a-f]{2})*)\0")


class NoRule(RemnicError):
    """With no `hint`, the sentence is simply not of the form that was tried."""

    def __init__(self, problem: str = "", hint: str = "") -> None:
        super().__init__(f"{problem}. {hint}")
        self.problem, self.hint = problem, hint


def sealed(text: str) -> str:
    """With each quoted text in hexadecimal, so that nothing in one reads as a part of the rule."""
    pieces = []
    position = 0
    found = _FIRST_TEXT.search(text)
    while found:
        inside = found[found.lastgroup or 0]
        if found.lastgroup == "double":
            inside = inside.replace('\\"', '"')
        unwrapped = " ".join(re.split(r"(?<![ \t])[ \t]*\n\s*", inside))
        digits = unwrapped.encode("utf-8", "replace").hex()
        pieces += [text[position : found.end("before")], f"\0{digits}\0"]
        position = found.end()
        found = _NEXT_TEXT.match(text, position) or _FIRST_TEXT.search(text, position)
    return "".join(pieces) + text[position:]


def unsealed(text: str) -> str:
    return _SEALED.sub(lambda found: '"' + _opened(found).replace('"', '\\"') + '"', text)


def items_in(text: str) -> list[str]:
    return [item.replace(", ", ",") for item in _BETWEEN_ITEMS.split(text.strip())]


def names_in(text: str) -> Names:
    return tuple(name for item in items_in(text) for name in spellings(checked_name(item)))


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise NoRule
    if name.startswith("!"):
        hint = f"End the rule with {quote(f'except {name[1:]}')} instead."
        raise NoRule(f"{quote(name)} is a negation, which a rule cannot have", hint)
    if not is_within_limits(name):
        raise NoRule(f"{quote(name)} is too long, or has too many stars", "Split it up.")
    return name


def texts_in(text: str) -> Names:
    texts = []
    for item in items_in(text):
        found = _SEALED.fullmatch(item)
        if not found:
            raise NoRule("a text is not in quotes", 'Put each in double quotes: `"eval("`.')
        texts.append(_opened(found))
        if not texts[-1].strip("*"):
            raise NoRule("an empty text would match every line", "A star itself is `\\*`.")
    return tuple(texts)


def choices(items: Names, *, any_one: bool) -> Choices:
    if any_one:
        return (items,)
    return tuple((item,) for item in items)


def spellings(name: str) -> Names:
    """`src/{web,db}` is `src/web` and `src/db`."""
    # Go's `internal/...` is the folder with all that is below it, as every name is here.
    if name in ("math/rand/...", "encoding/json/..."):  # Without the dots, `v2` is left out.
        return name.removesuffix("/..."), name.replace("...", "v2")
    if name.endswith("/..."):
        name = name.removesuffix("/...") if name != "./..." else "/"
    if "{" not in name:
        return (name,)
    import bracex

    try:
        return tuple(bracex.expand(name.replace("\\", "\\\\"), limit=_MOST_SPELLINGS)) or (name,)
    except (bracex.ExpansionLimitException, RecursionError, ValueError):
        return (name,)


def spelled(names: Names, joined_by: str = "and") -> str:
    *others, last = map(quote, names)
    if not others:
        return last
    return f"{', '.join(others)} {joined_by} {last}"


def _opened(found: re.Match[str]) -> str:
    return bytes.fromhex(found[1]).decode("utf-8", "replace")
