"""Values and links, spelled so that a record's format reads them as they are meant."""

import json
import re
from urllib.parse import quote

from remnic_ci.core.paths import parent, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.escaping import code
from remnic_ci.decisions.adr.read.antora import pages_folder
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.dialects import Markup, markup_of

# Frontmatter keys in which a site generator repeats the record's number.
NUMBER_KEYS = ("id", "title", "navorder", "sidebarposition", "weight", "slug", "number", "adr")
_PLAIN_SCALAR = lazy_pattern(r"[^\W\d_][\w ./()'+-]*[\w.)]")
_UNSAFE_IN_A_LINK = lazy_pattern(r"[\s\x00-,:-@\[-^`{-}]")
_NO_STRINGS_IN_YAML = ("true", "false", "yes", "no", "on", "off", "null")


def scalar(text: str, *, quoted: bool = False) -> str:
    """A string as YAML and TOML both read it; bare only where YAML would not misread it."""
    if not quoted and _PLAIN_SCALAR.fullmatch(text) and text.lower() not in _NO_STRINGS_IN_YAML:
        return text
    return json.dumps(text, ensure_ascii=False)


def assignment(key: str, value: str, *, toml: bool) -> str:
    """A line of frontmatter, without its line end."""
    if toml:
        return f"{key} = {value}"
    return f"{key}: {value}"


def link_to(target: Record, source_path: str) -> str:
    """A reference to a record, in the markup and habits of the file that makes it."""
    if not target.has_own_file and target.path == source_path:
        return target.id
    start = pages_folder(source_path) or parent(source_path)
    # Only what would end a link is escaped, so that a name in any script stays legible.
    href = _UNSAFE_IN_A_LINK.sub(lambda found: quote(found[0]), relative_to(target.path, start))
    label = _link_label(target)
    markup = markup_of(source_path)
    if markup is Markup.ASCIIDOC:
        return f"xref:{href}[{label}]"
    if markup is Markup.RST:
        return f"`{label} <{href}>`_"
    return f"[{label}]({href})"


def code_span(text: str, markup: Markup) -> str:
    """Inside it, no `*`, `_` or `{` is markup."""
    if markup is Markup.RST:
        return f"``{text}``"
    return code(text)


def cased_like(model: str, status: str) -> str:
    """The status, with its first word in the case of the word that it replaces."""
    word, space, rest = status.partition(" ")
    is_abbreviation = len(model) <= len("WIP")
    if model.isupper() and not is_abbreviation:
        word = word.upper()
    elif not model[:1].islower():
        word = word.capitalize()
    return word + space + rest


def _link_label(target: Record) -> str:
    """adr-tools labels a link with the whole heading, others with the id."""
    heading = target.document.header.title
    numbered = target.document.heading_number
    if heading and numbered and not numbered.has_prefix:
        return re.sub(r"[\[\]|<>`*]", "", heading.text)
    return target.id
