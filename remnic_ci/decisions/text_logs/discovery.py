"""Which files are logs, by their names alone.

`.planning/` is GSD's, and `memory-bank/decisionLog.md` is Roo Code's.
"""

from enum import Enum, auto

from remnic_ci.core.paths import join
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.adr.read.discovery import is_side_folder
from remnic_ci.repo.snapshot import Listing


class LogKind(Enum):
    # All of the file is the log.
    DECISIONS = auto()
    # Only the sections that speak of decisions are.
    STATE = auto()
    PROJECT = auto()
    # The same, but its tool trims it on purpose.
    DIGEST = auto()


_NAME = lazy_pattern(
    r"(?i)(?:(?:architecture[-_])?decisions|decisions?[-_ ]?log|adrs)(?:[-_.]archive)?"
    r"\.(?:mdx?|markdown|mk?down|mkdn?|mdwn|mdte?xt)$"
)
_IN_A_TOOLS_FOLDER = {
    ("/.specs", "STATE.md"): LogKind.STATE,
    ("/.specs/project", "STATE.md"): LogKind.STATE,
    ("/.planning", "PROJECT.md"): LogKind.PROJECT,
    ("/.planning", "STATE.md"): LogKind.DIGEST,
}


def text_logs_in(listing: Listing) -> dict[str, LogKind]:
    found: dict[str, LogKind] = {}
    of_tools = {name for _, name in _IN_A_TOOLS_FOLDER}
    # Testing the first letter spares the pattern most names of a large repository.
    for folder, names in listing.named(lambda name: name[0] in "aAdD" or name in of_tools):
        logs = dict.fromkeys(filter(_NAME.match, names), LogKind.DECISIONS)
        for (ending, name), kind in _IN_A_TOOLS_FOLDER.items():
            # At the root, `.specs` is the main STATE.md's.
            is_main = kind is LogKind.STATE and f"/{folder}" == ending
            if name in names and f"/{folder}".endswith(ending) and not is_main:
                logs[name] = kind
        if logs and not (is_side_folder(folder) or is_side_folder(folder.lower())):
            found |= {join(folder, name): kind for name, kind in logs.items()}
    return dict(sorted(found.items()))
