"""What ends with a decision that is superseded: its rules, and its references."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from remnic_ci.core.paths import is_glob
from remnic_ci.decisions.constraints import checked_rules, rules_of
from remnic_ci.decisions.model import Decision
from remnic_ci.project.opening import Project
from remnic_ci.review.sides.references import path_refs
from remnic_ci.review.sides.side import Side


class Legacy(NamedTuple):
    # Each as it would stand under `enforce`.
    rules: list[str]
    refs: list[str]

    def without(self, rules: Collection[str], refs: Collection[str]) -> "Legacy":
        """What a successor with these rules and references still lacks."""
        places = {ref.strip("/") for ref in refs}
        return Legacy(
            [rule for rule in self.rules if rule not in rules],
            [ref for ref in self.refs if ref.strip("/") not in places],
        )


def given_rules(enforce: Iterable[str]) -> list[str]:
    """The sentences of every `--enforce`, each once. One that could never work is refused."""
    return list(dict.fromkeys(rule for text in enforce for rule in checked_rules(text)))


def legacy_of(side: Side, old: Decision) -> Legacy:
    if old.source == "adr":
        return Legacy(rules_of(old), [ref.text for ref in old.refs])
    # An entry's Scope is prose, of which only some words are references.
    packages = set()
    if side.card:
        packages = {package.name for package in side.card.packages.values()}
    refs = []
    for ref in path_refs(old):
        if side.has(ref.path) or is_glob(ref.path) or ref.written in packages:
            refs.append(ref.written)
    return Legacy(rules_of(old), refs)


def tell_what_ends(project: Project, old: Decision, ending: Legacy) -> None:
    named = [f"the rule `{rule}`" for rule in ending.rules]
    named += [f"the reference `{ref}`" for ref in ending.refs]
    if named:
        project.plan.remarks.append(
            f"These end with {old.id}: {'; '.join(named)}. To carry them over, run "
            "`remnic-ci undo` and repeat the command with --keep-rules."
        )
