"""Undoing markdownlint's repairs, which can turn an asterisk into emphasis or the reverse."""

import re

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.equivalence import equivalent

_REPAIRED = lazy_pattern(
    r"""^\s*(?:\$\ | [-*+]\ \d+\.\ )?       # It drops a prompt, and renumbers "- 2. Step".
    # It writes "2 * a * b" as "2 *a* b", and "#46" as "# 46".
    | (?<![\ \t])[\ \t]+(?=[*_\#]|$) | (?<=[*_\#])[\ \t]+
    """,
    re.VERBOSE,
)


def is_only_reformatted(old: str, new: str) -> bool:
    return equivalent(old, new) or equivalent(old, with_old_spacing(old, new))


def with_old_spacing(old: str, new: str) -> str:
    """The new text, in which each line that was only repaired is as it was."""
    old_lines = old.split("\n")
    unchanged = set(old_lines)
    by_repaired = {_REPAIRED.sub("", line): line for line in old_lines}
    lines = []
    for line in new.split("\n"):
        if line not in unchanged:
            line = by_repaired.get(_REPAIRED.sub("", line), line)
        lines.append(line)
    return "\n".join(lines)
