"""The checks and the notes of a change whose decisions state rules."""

from remnic_ci.review.enforcement.at_stake import rules_at_stake
from remnic_ci.review.enforcement.blind_spots import blind_spots
from remnic_ci.review.enforcement.coverage import coverage_notes, lone_member_notes
from remnic_ci.review.enforcement.forms import binding_rules
from remnic_ci.review.enforcement.unenforced import lost_targets, unenforced
from remnic_ci.review.enforcement.violated import violated, violation_notes
from remnic_ci.review.enforcement.weakened import weakened
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.checks import Checks

CHECKS = Checks[Change]()
CHECKS.about_state(violated)
CHECKS.about_state(unenforced)
CHECKS.about_change(lost_targets)
CHECKS.about_change(blind_spots)
CHECKS.about_change(weakened)


def notes(change: Change) -> list[str]:
    rules = list(binding_rules(change.head, rules_at_stake(change)))
    return [*violation_notes(change), *coverage_notes(rules), *lone_member_notes(rules)]
