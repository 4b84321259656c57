"""The checks and the notes of a change whose decisions state rules."""

from remnic_ci.review.enforcement.blind_spots import blind_spots
from remnic_ci.review.enforcement.coverage import coverage_notes, lone_member_notes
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
    head = change.head
    return [*violation_notes(change), *coverage_notes(head), *lone_member_notes(head)]
