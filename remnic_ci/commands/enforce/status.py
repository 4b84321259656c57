"""`enforce status`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import both_logs
from remnic_ci.core.text.phrases import plural, shorten
from remnic_ci.decisions.constraints import Constraint, read_rule
from remnic_ci.decisions.forms.lists import NoRule
from remnic_ci.decisions.model import Decision
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.review.enforcement.checker import count
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.sides.side import Side


class CountedRule(TypedDict):
    rule: str
    violations: int


class RuleStatus(CountedRule, total=False):
    # Why it cannot do its job.
    problem: str


class DecisionRules(TypedDict):
    id: str
    title: str
    path: str
    rules: list[RuleStatus]


def status(invocation: Invocation) -> list[DecisionRules]:
    """List the accepted decisions with their rules, then those with none."""
    with reading(invocation) as project:
        side = both_logs(project)
        rules: dict[Decision, list[RuleStatus]] = defaultdict(list)
        accepted = [each for each in side.graph.decisions if each.status == "accepted"]
        for constraint in side.constraints:
            if constraint.decision.status == "accepted":
                rules[constraint.decision].append(_rule_status(side, constraint))
        unstated = [each for each in side.graph.decisions if each.active and not each.states_status]
        if unaccepted := set(unstated).difference(accepted):
            invocation.remark(
                f"Left out: {plural(len(unaccepted), 'record')} with no status. If merged means "
                'accepted, set `adr.default-status = "accepted"`.'
            )
        return [
            DecisionRules(id=each.id, title=each.title, path=each.path, rules=rules[each])
            for each in sorted(accepted, key=lambda each: not rules[each])
        ]


def _rule_status(side: Side, constraint: Constraint) -> RuleStatus:
    found = RuleStatus(rule=constraint.sentence, violations=0)
    try:
        checker = checker_of(side, constraint.form or read_rule(constraint.text))
    except NoRule as refusal:
        found["problem"] = refusal.problem
        return found
    found["violations"] = count(checker.violations())
    for problem in checker.problems(constraint.decision.path):
        found.setdefault("problem", problem.problem)
    return found


def rule_line(rule: RuleStatus) -> str:
    if "problem" in rule:
        return f"  {rule['rule']}  (not enforced: {rule['problem']})"
    if rule["violations"]:
        return f"  {rule['rule']}  ({plural(rule['violations'], 'old violation')})"
    return f"  {rule['rule']}  (holds)"


def _rows(decisions: list[DecisionRules]) -> Iterator[str]:
    with_rules = [decision for decision in decisions if decision["rules"]]
    yield f"Accepted decisions with a rule: {len(with_rules)} of {len(decisions)}."
    for decision in with_rules:
        yield from ("", f"{decision['id']}  {shorten(decision['title'])}")
        yield from map(rule_line, decision["rules"])
    if without := decisions[len(with_rules) :]:
        yield from ("", "No rule yet; see `remnic-ci enforce suggest`:")
        yield from (f"  {decision['id']}  {shorten(decision['title'])}" for decision in without)


STATUS = Command(status, lambda decisions: lines(_rows(decisions)))
