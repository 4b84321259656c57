"""`config-loosened`: a change cannot weaken its own check unseen."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.statuses import read_status
from remnic_ci.project.config import settings
from remnic_ci.project.config.model import Config
from remnic_ci.review.sides.config_in_force import SWITCHES
from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.general import CONFIG_LOOSENED


class _Weakening(NamedTuple):
    key: str
    # It completes "This change …", and is part of the fingerprint.
    what: str


def loosened(base: Config, head: Config) -> list[Finding]:
    weakenings = [
        *_switched_off(base, head),
        *_lowered_rules(base, head),
        *_paths_out_of_sight(base, head),
        *_remapped_statuses(base, head),
    ]
    return [
        Finding(
            CONFIG_LOOSENED,
            head.path,
            head.line(key),
            f"This change {what}.",
            "Check that this is meant: it takes effect once this change is merged.",
            owner=key,
            detail=what,
        )
        for key, what in weakenings
    ]


def _switched_off(base: Config, head: Config) -> Iterator[_Weakening]:
    for switch in SWITCHES:
        if base[switch] and not head[switch]:
            yield _Weakening(switch.key, f"turns `{switch.key}` off")


def _lowered_rules(base: Config, head: Config) -> Iterator[_Weakening]:
    for rule in RULES.values():
        before, after = base.level(rule), head.level(rule)
        if settings.LEVELS.index(after) > settings.LEVELS.index(before):
            yield _Weakening(f"rules.{rule.id}", f"lowers `{rule.id}` from {before} to {after}")


def _paths_out_of_sight(base: Config, head: Config) -> Iterator[_Weakening]:
    exclude = settings.CARD_EXCLUDE
    for pattern in sorted(set(head[exclude]) - set(base[exclude])):
        yield _Weakening(exclude.key, f"excludes {quote(pattern)} from the card")
    for file in (settings.STATE_FILE, settings.CARD_FILE):
        if base[file] != head[file]:
            before, after = quote(base[file]), quote(head[file])
            yield _Weakening(file.key, f"moves `{file.key}` from {before} to {after}")
    old_dirs, new_dirs = set(base[settings.ADR_DIRS]), set(head[settings.ADR_DIRS])
    ends_discovery = new_dirs and not old_dirs
    if old_dirs - new_dirs or ends_discovery:
        folders = ", ".join(quote(folder or ".") for folder in sorted(new_dirs))
        yield _Weakening(settings.ADR_DIRS.key, f"points `adr.dirs` at {folders or 'discovery'}")


def _remapped_statuses(base: Config, head: Config) -> Iterator[_Weakening]:
    old_words, new_words = base[settings.ADR_STATUSES], head[settings.ADR_STATUSES]
    for word in sorted({*old_words, *new_words}):
        before = read_status(word, old_words).status
        after = read_status(word, new_words).status
        # A word that we did not know protects its records, and "proposed" does not.
        if before != after and (before or after == "proposed"):
            yield _Weakening(f"adr.statuses.{word}", f"changes what the status {quote(word)} means")
    default = settings.ADR_DEFAULT_STATUS
    if base[default] == "accepted" and head[default] != "accepted":
        yield _Weakening(default.key, f"lowers `{default.key}` from accepted to {head[default]}")
