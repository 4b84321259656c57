"""The rules that a change can bear on. In a large repository, the others are not checked again."""

from functools import cached_property

from remnic_ci.codebase.imports.affected import affected_files
from remnic_ci.core.paths import name_of, parent
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.forms.dependencies import MustUse
from remnic_ci.decisions.forms.form import Form
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.index.contents import contents_of
from remnic_ci.review.enforcement.index.uses import Use, index_of
from remnic_ci.review.enforcement.inherited import Baseline, baseline_of
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side

# With fewer source files than this, it costs little to count every old violation.
_FEWEST_FILES = 500
# With more changed files than this, to pick the rules costs as much as to check them.
_MOST_PATHS = 200


def rules_at_stake(change: Change) -> list[Constraint]:
    """Those of the head. Any other has no finding that the base lacks, and has lost none."""
    return change.head.cache.call(_rules_at_stake, change)


def _rules_at_stake(change: Change) -> list[Constraint]:
    head, base, baseline = change.head, change.base, baseline_of(change)
    if change.lists_inherited or base is None or baseline is None:
        return head.constraints
    now, before = index_of(head), index_of(base)
    if len(now.source_files) < _FEWEST_FILES or now.packages != before.packages:
        return head.constraints
    old = {(rule.form, rule.decision.status) for rule in base.constraints if rule.form}
    reach = _Reach(change, base, baseline)
    return [
        rule
        for rule in head.constraints
        if not rule.form or (rule.form, rule.decision.status) not in old or reach.covers(rule.form)
    ]


class _Reach:
    def __init__(self, change: Change, base: Side, baseline: Baseline) -> None:
        self._change, self._baseline = change, baseline
        self._sides = (base, change.head)

    def covers(self, form: Form) -> bool:
        if self._baseline.leaves_alone(checker_of(self._change.head, form)):
            return False
        if isinstance(form, MustUse) or len(self._paths) > _MOST_PATHS:
            return True
        for side, uses in zip(self._sides, self._altered_uses, strict=True):
            checker = checker_of(side, form)
            if not isinstance(checker, ImportChecker):
                if checker.violations(self._paths) or checker.unread(self._paths):
                    return True
            elif uses and (checker.is_indirect or any(map(checker.forbids, uses))):
                return True
        return False

    @cached_property
    def _paths(self) -> frozenset[str]:
        """The changed files, those whose imports may lead elsewhere now, and what they ship."""
        base, head = self._sides
        paths = self._change.paths.union(*affected_files(base.code, head.code, self._change.files))
        added = (new for old, new in self._change.files if new and new != old)
        # An import may have led nowhere until a test, an example or an asset was added.
        if words := {_word_for(path) for path in added if path not in head.code.files}:
            contents = contents_of(index_of(head)).read(head.code.files).items()
            paths |= {path for path, text in contents if any(word in text for word in words)}
        return frozenset(paths.union(*(side.code.shipped_with(paths) for side in self._sides)))

    @cached_property
    def _altered_uses(self) -> tuple[list[Use], list[Use]]:
        """Those that only the base has, and those that only the head has."""
        before, now = map(self._uses_in, self._sides)
        gone, added = before.keys() - now.keys(), now.keys() - before.keys()
        return [before[key] for key in gone], [now[key] for key in added]

    def _uses_in(self, side: Side) -> dict[object, Use]:
        """Each under all that a rule can ask about it."""
        index = index_of(side)
        source = self._paths & side.code.files.keys()
        shipped = side.code.shipped_with(source).union(source)
        found: dict[object, Use] = {}
        for use in index.uses_by(*self._paths):
            ends = (index.spellings_of(use.source), index.spellings_of(use.target))
            found[ends, use.source in shipped, use.type_only, use.for_tests] = use
        return found


def _word_for(path: str) -> bytes:
    """What an import of it has to say."""
    stem = name_of(path).partition(".")[0]
    if stem in ("index", "__init__", ""):
        stem = name_of(parent(path))
    return stem.encode(errors="ignore")
