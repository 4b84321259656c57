"""The rules of the base branch bind a change, whatever it does to them or to their folders."""

from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.forms.files import Absent, Accompanied
from remnic_ci.decisions.forms.form import Form
from remnic_ci.decisions.model import Decision
from remnic_ci.project.config.settings import ADR_STATUSES
from remnic_ci.review.enforcement.inherited import baseline_of
from remnic_ci.review.enforcement.renamed import Renames
from remnic_ci.review.enforcement.weakened import demands_of
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side


def base_rules(change: Change) -> Iterator[Constraint]:
    """Those that demand more than the head's do, and that no successor has lifted.

    They come from the tip: a branch escapes no rule by starting before it.
    """
    head, tip, baseline = change.head, change.tip, baseline_of(change)
    if tip is None or baseline is None or not change.files:
        return
    if tip.config != tip.own_config:
        tip = Side(tip.snapshot, tip.own_config, cache=tip.cache)
    in_head = {(old.path, old.id): new for old, new in change.decisions.items()}
    for rule in tip.constraints:
        if rule.form is None or not rule.binds:
            continue
        form = _following(rule.form, baseline.renames) if change.moves_or_deletes else rule.form
        now = in_head.get((rule.decision.path, rule.decision.id))
        if not (demands_of(head).include(form) or (now and _has_a_successor(now, head, tip))):
            yield rule._replace(decision=now or rule.decision, form=form)


def _following(form: Form, renames: Renames) -> Form:
    """With the new name of each part. Files that join an older folder come under its rules."""
    if isinstance(form, Absent):
        return form  # To move such a file away is the remedy.
    beside_each_file = set()
    if isinstance(form, Accompanied):
        beside_each_file = {name for names in form.companions for name in names if name[0] != "/"}

    def new_name(name: str) -> str:
        new = renames.new_name(name)
        return new if renames.old_name(new) == name and name not in beside_each_file else name

    return form.renamed(new_name)


def _has_a_successor(decision: Decision, head: Side, tip: Side) -> bool:
    """One that is accepted in the base's words: to redefine a status accepts nothing."""
    successors = {heir.key for heir in head.graph.standing_for(decision)}
    return bool(successors and successors & head.cache.call(_accepted, head, tip))


def _accepted(head: Side, tip: Side) -> set[str]:
    values = head.own_config.values.items()
    places = {key: value for key, value in values if not key.startswith(ADR_STATUSES.key)}
    own_config = replace(head.own_config, values=places)
    reread = Side(head.snapshot, tip.own_config, own_config=own_config, cache=head.cache)
    return {decision.key for decision in reread.graph.decisions if decision.status == "accepted"}
