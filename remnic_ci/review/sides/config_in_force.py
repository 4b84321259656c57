"""The configuration that a change is checked by. Whatever loosens it waits for the base."""

from collections.abc import Sequence
from dataclasses import replace

from remnic_ci.core.paths import ancestors, join, matcher
from remnic_ci.decisions.statuses import read_status
from remnic_ci.project.config import settings
from remnic_ci.project.config.model import Config
from remnic_ci.rules.catalogue import RULES

SWITCHES = (settings.ENABLED, *settings.GATES.values(), settings.ADR_STRICT)


def stricter_of(base: Config, head: Config) -> Config:
    """`--set` is in both, so it takes effect at once. The waivers are the head's."""
    values = dict(head.values)
    values |= {switch.key: True for switch in SWITCHES if base[switch] and not head[switch]}
    for rule in RULES.values():
        if settings.LEVELS.index(base.level(rule)) < settings.LEVELS.index(head.level(rule)):
            values[f"{settings.RULE_LEVELS.key}.{rule.id}"] = base.level(rule)
    old, new = base[settings.CARD_EXCLUDE], head[settings.CARD_EXCLUDE]
    if set(new) - set(old):
        values[settings.CARD_EXCLUDE.key] = sorted({*_covered(old, new), *_covered(new, old)})
    old_words, new_words = base[settings.ADR_STATUSES], head[settings.ADR_STATUSES]
    for word in {*old_words, *new_words}:
        before, after = read_status(word, old_words).status, read_status(word, new_words).status
        if before not in (None, "proposed", after) and after != "accepted":
            values[f"{settings.ADR_STATUSES.key}.{word}"] = before
    if base[settings.ADR_DEFAULT_STATUS] == "accepted":
        values[settings.ADR_DEFAULT_STATUS.key] = "accepted"
    # The stored card is not scanned, so naming source as the card would hide it.
    if not head[settings.CARD_FILE].endswith(".md"):
        values[settings.CARD_FILE.key] = base[settings.CARD_FILE]
    return replace(head, values=values)


def _covered(patterns: Sequence[str], others: Sequence[str]) -> list[str]:
    """The exclusions that the others make too."""
    excludes = matcher(join("", other.lstrip("/")) for other in others)
    paths = {pattern: join("", pattern.lstrip("/")) for pattern in patterns}
    return [each for each, path in paths.items() if any(map(excludes, (path, *ancestors(path))))]
