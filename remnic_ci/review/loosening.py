"""`config-loosened`: a change cannot weaken its own check unseen."""

from collections.abc import Iterator

from remnic_ci.config.loading import FEATURES, Config
from remnic_ci.config.settings import LEVELS
from remnic_ci.rules.catalogue import RULES, UNWAIVABLE
from remnic_ci.rules.finding import Finding
from remnic_ci.text.file import quote


def loosened(base: Config, head: Config) -> list[Finding]:
    return [
        Finding(
            UNWAIVABLE,
            head.path,
            head.line(key),
            f"This change {what}.",
            "Check that this is meant: it applies to the change that makes it.",
            owner=key,
            detail=what,
        )
        for key, what in _weakenings(base, head)
    ]


def _weakenings(base: Config, head: Config) -> Iterator[tuple[str, str]]:
    for key in ("enabled", *(f"{feature}.enabled" for feature in FEATURES), "adr.strict"):
        if base[key] and not head[key]:
            yield key, f"turns `{key}` off"
    for rule in RULES:
        before, after = base.level(rule), head.level(rule)
        if LEVELS.index(after) > LEVELS.index(before):
            yield f"rules.{rule}", f"lowers `{rule}` from {before} to {after}"
    for pattern in sorted(set(head["card.exclude"]) - set(base["card.exclude"])):
        yield "card.exclude", f"excludes {quote(pattern)} from the card"
    for key in ("state.file", "card.file"):
        if base[key] != head[key]:
            yield key, f"moves `{key}` from {quote(base[key])} to {quote(head[key])}"
    old_dirs, new_dirs = set(base["adr.dirs"]), set(head["adr.dirs"])
    if old_dirs - new_dirs or (new_dirs and not old_dirs):
        folders = ", ".join(quote(folder or ".") for folder in sorted(new_dirs))
        yield "adr.dirs", f"points `adr.dirs` at {folders or 'discovery'}"
    for word, meaning in sorted(base["adr.statuses"].items()):
        if head["adr.statuses"].get(word, meaning) != meaning:
            yield f"adr.statuses.{word}", f"changes what the status {quote(word)} means"
