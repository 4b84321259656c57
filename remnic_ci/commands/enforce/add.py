"""`enforce add`."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from remnic_ci.commands.adr.saving import file_of, records_in
from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.succession import given_rules
from remnic_ci.commands.enforce.status import RuleStatus, rule_line
from remnic_ci.commands.enforce.trying import enforceable_checker
from remnic_ci.commands.get_decision import AnyId, find_decision
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.core.errors import Refused
from remnic_ci.core.parameters import About
from remnic_ci.core.text.equivalence import equivalent
from remnic_ci.decisions.adr.compare.protected import protected_texts
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.write.rules import ways_to_add_rules
from remnic_ci.decisions.constraints import constraints_of, read_rule
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.state.write.draft import added_rules
from remnic_ci.project.files import save
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.review.enforcement.checker import count
from remnic_ci.review.sides.side import Side


class Added(TypedDict):
    id: str
    path: str
    # Without those that it had already.
    rules: list[RuleStatus]


def add(
    invocation: Invocation,
    id: AnyId,
    rules: Annotated[Sequence[str], About("The rules.", positional=True, metavar="RULE...")],
) -> Added:
    """Add rules to the record or entry ID. The violations that exist fail nobody."""
    given = given_rules(rules)
    with writing(invocation) as project:
        side = Side(project.snapshot, project.config)
        decision, _ = find_decision(project, side, id)
        if not decision.active:
            raise Refused(f"{decision.id} is {decision.status}. Name a decision that stands.")
        stated = {constraint.form for constraint in constraints_of(decision)}
        added = []
        for rule in given:
            if read_rule(rule) in stated:
                project.plan.remarks.append(f"{decision.id} has the rule `{rule}` already.")
                continue
            stated.add(read_rule(rule))
            checker = enforceable_checker(side, rule, decision.path)
            added.append(RuleStatus(rule=rule, violations=count(checker.violations())))
        if added:
            write_rules(project, decision, [each["rule"] for each in added])
        if decision.status != "accepted":
            project.plan.remarks.append(
                f"These rules bind nobody until you run `remnic-ci adr accept {decision.id}`."
            )
        return Added(id=decision.id, path=decision.path, rules=added)


def add_one(
    invocation: Invocation, id: AnyId, rule: Annotated[str, About("One rule, as a sentence.")]
) -> Added:
    return add(invocation, id, [rule])


def write_rules(project: Project, decision: Decision, rules: list[str]) -> None:
    if isinstance(decision, Record):
        _add_to_record(project, decision, rules)
        return
    opened = OpenState(project, decision.path)
    opened.require_sound()
    position = [entry.line for entry in opened.state.entries].index(decision.line)
    entry = opened.state.entries[position]
    opened.write([added_rules(entry, rules)])
    if not _gained_only(entry, opened.state.entries[position], rules):
        raise opened.misread(entry.line)


def _add_to_record(project: Project, record: Record, rules: list[str]) -> None:
    file = file_of(project, record)
    before = records_in(project, record.path, record.log, file.text)
    position = [each.key for each in before].index(record.key)
    for edit in ways_to_add_rules(before[position], rules):
        edited = file.edited([edit])
        after = records_in(project, record.path, record.log, edited.text)
        if len(after) != len(before) or not _gained_only(record, after[position], rules):
            continue
        if equivalent(*protected_texts(record, after[position])):
            save(project, record.path, edited)
            return
    raise Refused(
        f"{record.path}:{record.line}: the rule would not read back as meant, so nothing was "
        "written. Add it by hand, under `enforce`."
    )


def _gained_only(old: Decision, new: Decision, rules: list[str]) -> bool:
    before, after = ([rule.sentence for rule in constraints_of(each)] for each in (old, new))
    same_standing = (old.status, old.date, old.title) == (new.status, new.date, new.title)
    return same_standing and sorted(after) == sorted(before + rules)


def added_text(added: Added) -> str:
    return lines([f"{added['id']}  {added['path']}", *map(rule_line, added["rules"])])


ADD = Command(add, added_text)
