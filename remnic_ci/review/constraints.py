"""`forbid`: dependencies that an accepted decision rules out."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from remnic_ci.card.model import Card, Dependency, Package
from remnic_ci.core.paths import ancestors, join, matcher
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.review.change import Change
from remnic_ci.review.side import Side
from remnic_ci.rules.adr import ADR_FIELD
from remnic_ci.rules.decision import DECISION_VIOLATED
from remnic_ci.rules.finding import Finding, Identity
from remnic_ci.rules.state import STATE_FORBID
from remnic_ci.text.file import line_of
from remnic_ci.text.phrases import quote

_SEPARATOR = lazy_pattern(r"[;\n]|,(?![^{}]{0,200}\})")
_RULE = lazy_pattern(r"(?:[-+] +|\* +(?![-→]))?([^\s>→]+?) *(?:->|→) *([^\s>→]+?)\.?")
_RUNTIME_SECTION = lazy_pattern(
    r"""(?m)"(?:dependencies|require)"|^\[(?:\w+\.\w+\.)?dependencies\b"""
)


class Constraint(NamedTuple):
    decision: Decision
    source: str
    target: str


def check_constraints(change: Change) -> Iterator[Finding]:
    side = change.head
    constraints = []
    for decision, written, line in _written(side):
        if parsed := _RULE.fullmatch(written[:500]):
            constraints += (
                [Constraint(decision, parsed[1], parsed[2])]
                if decision.status == "accepted"
                else []
            )
        else:
            rule = ADR_FIELD if decision.source == "adr" else STATE_FORBID
            message = f"{decision.id} forbids {quote(written)}, which is not of the form `a -> b`."
            hint = "Write each rule as `package -> dependency`; both sides may be globs."
            yield decision.finding(rule, line, message, hint, f"forbid {written}")
    if card := side.card:
        yield from (found for rule in constraints for found in _violations(side, card, rule))


def idle_constraints(side: Side) -> Iterator[str]:
    """Notes on the constraints that cannot catch anything, so that a typo is no silent pass."""
    for decision, written, _ in _written(side):
        parsed = _RULE.fullmatch(written[:500])
        if not parsed or decision.status != "accepted":
            continue
        if side.card is None:
            yield f"{decision.id} forbids {quote(written)}, unchecked while the card is off."
        elif not any(map(_package_matcher(parsed[1]), side.card.main_packages().values())):
            yield f"{decision.id} forbids {quote(written)}, but no package matches its left side."


def _written(side: Side) -> Iterator[tuple[Decision, str, int]]:
    for decision in side.graph.decisions:
        for text, line in decision.forbids:
            for part in _SEPARATOR.split(re.sub(r"""[`"'\\]""", "", text)):
                if not re.fullmatch(r"(?i)\s*(?:none|nothing|n/a|[-—])?\.?\s*", part):
                    yield decision, part.strip(), line


def _violations(side: Side, card: Card, constraint: Constraint) -> Iterator[Finding]:
    is_target, is_named = _package_matcher(constraint.target), _name_matcher(constraint.target)
    decision = constraint.decision
    for package in filter(_package_matcher(constraint.source), card.main_packages().values()):
        local = ((edge, card.packages[edge.manifest or ""]) for edge in package.edges)
        banned = [(edge, target.label) for edge, target in local if is_target(target)]
        banned += [
            (need, need.name)
            for need in package.dependencies
            if is_named(need.name, package.ecosystem) or is_named(need.written, package.ecosystem)
        ]
        for need, name in (pair for pair in banned if pair[0].scope == "runtime"):
            yield Finding(
                DECISION_VIOLATED,
                package.manifest,
                _line_of_need(side.snapshot.text(package.manifest), need),
                f"{quote(package.label)} depends on {quote(name)}, which {decision.id} "
                f"({quote(decision.title, 60)}) forbids.",
                f"Remove the dependency, or supersede {decision.id} in this change.",
                decision.id,
                package.manifest,
                f"{decision.id}\n{name}",
                Identity(frozenset({package.manifest}), decision.id, target=name),
            )


def _name_matcher(pattern: str) -> Callable[[str, str], bool]:
    """Matches a name in an ecosystem, under each spelling that its users go by."""

    def spelled(name: str, *, loosely: bool) -> str:
        # In a name a slash is just a character: `*` has to match `@scope/name`.
        # The leading mark lets it match the nameless root package, ".", too.
        name = "=" + name.replace("/", "\x01").replace("_", "-").lower()
        return name.replace(".", "-") if loosely else name

    matchers = {loosely: matcher([spelled(pattern, loosely=loosely)]) for loosely in (True, False)}

    def matches(name: str, ecosystem: str) -> bool:
        loosely = ecosystem == "python" or name.startswith("libs.")
        # `guava` for `com.google.guava:guava` or `libs.guava`; a Go module without its /v2.
        short = re.sub(r"^.*:|^libs\.|/v\d+$", "", name)
        return bool(name) and any(
            matchers[loosely](spelled(n, loosely=loosely)) for n in {name, short}
        )

    return matches


def _package_matcher(pattern: str) -> Callable[[Package], bool]:
    is_named, is_folder = _name_matcher(pattern), matcher([join("", pattern)])

    def matches(package: Package) -> bool:
        folders = [folder for folder in ancestors(package.manifest) if folder] or [""]
        return is_named(package.label, package.ecosystem) or any(map(is_folder, folders))

    return matches


def _line_of_need(manifest: str, need: Dependency) -> int:
    name = re.escape(need.written or need.name)
    mention = re.compile(rf"(?m)^(?![ \t]*(?:#|//|\"?name\"?[ :=])).*?(?<![\w/@-]){name}(?![\w/-])")
    if name.startswith(">"):
        mention = re.compile(name)
    section = _RUNTIME_SECTION.search(manifest)
    start = manifest.rfind("\n", 0, section.start()) + 1 if section else 0
    found = mention.search(manifest, start) or mention.search(manifest)
    return line_of(manifest, found.start() if found else 0)
