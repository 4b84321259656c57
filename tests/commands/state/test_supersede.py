"""`state supersede`, and the rules that `add` and `supersede` write."""

import pytest
from support.samples import NEW_ENTRY, STATE, entry, log, table
from support.sandbox import raised, statuses

from remnic_ci.core.text.file import Edit

SUPERSEDE = ["state", "supersede", "1", *NEW_ENTRY]
RULE = "src/core must not import src/web"
FORMS = {
    "headings": entry(1),
    "bullets": "- **AD-001**: One.\n\n",
    "table": table("AD-001 | One. | active"),
}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("active", "superseded by AD-002"),
        ("✅ Active", "superseded by AD-002"),
        ("**active**", "**superseded by AD-002**"),
        ("active (only in the EU)", "superseded by AD-002. Was: active (only in the EU)"),
        ("2026-01-02, accepted", "superseded by AD-002. Was: 2026-01-02, accepted"),
        ("shipped", "superseded by AD-002. Was: shipped"),
        ("active\n  - Except audit rows.", "superseded by AD-002\n  - Except audit rows."),
    ],
)
def test_only_a_bare_status_word_is_replaced(box, old, new):
    box.commit({STATE: log(entry(1, old))})
    box.data(*SUPERSEDE)
    assert entry(1, new) in box.text(STATE)
    assert raised(box.report()) == []


@pytest.mark.parametrize(
    "body",
    [
        "### AD-001: One (accepted)\n\nWords.\n\n",
        "### AD-001 (active since May): One\n\nWords.\n\n",
        "### Decision AD-001: One\n**Decision:** One.\n\n",
        "- AD-001 active: One.\n\n",
        "- AD-001 (2026-01-02, active): One.\n\n",
        "- AD-001 — One. Reason: Simple. Status: active, for now.\n\n",
        "**AD-001: One.**\nWords.\n\n",
        "1. AD-001: One.\n\n",
        table("AD-001 | One. | active, but see the spec"),
        table("AD-001 | One. | "),
        "ID | Decision\n--- | ---\nAD-001 | One.\n\n",
    ],
)
def test_every_form_can_be_superseded(box, body):
    box.commit({STATE: log(body)})
    box.data(*SUPERSEDE)
    report = box.report()
    assert statuses(report) == {"AD-001": "superseded", "AD-002": "accepted"}
    assert set(raised(report)) <= {"state-fields"}


def rules_in_force(box):
    return [rule for found in box.data("state", "list") for rule in found["rules"]]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "rule",
    [
        "* must not import @scope/a, node:fs",
        "layers src/__cli__ > src/http | src/jobs > src/core",
        "src/*/{a,b}/* are independent",
    ],
)
def test_a_rule_reads_back_as_given(box, form, rule):
    box.put({STATE: log(FORMS[form])}).data("state", "add", *NEW_ENTRY, "--enforce", rule)
    assert rules_in_force(box) == [rule]


def test_several_rules_share_one_field(box):
    box.data(
        "state", "add", *NEW_ENTRY, "--enforce", RULE, "--enforce", "nothing may import moment"
    )
    assert f"- **Enforce**: `{RULE}`; `nothing may import moment`\n" in box.text(STATE)


def test_a_rule_that_could_never_work_is_refused(box):
    assert "is not a rule" in box.refusal(
        "state", "add", *NEW_ENTRY, "--enforce", "be kind", code=2
    )


@pytest.fixture
def ruled(box):
    old = entry(1, scope="the core, `src/core`", more=f"- **Enforce**: {RULE}\n")
    box.commit({STATE: log(old), "src/core/a.py": "", "src/web/b.py": ""})
    return box


def test_supersede_says_which_rules_and_references_end(ruled):
    told = ruled.cli(*SUPERSEDE).err
    assert f"These end with AD-001: the rule `{RULE}`; the reference `src/core`." in told
    assert rules_in_force(ruled) == []


def test_what_the_successor_repeats_does_not_end(ruled):
    assert ruled.cli(*SUPERSEDE, "--scope", "src/core/", "--enforce", RULE).err == ""


def test_keep_rules_carries_them_over(ruled):
    assert ruled.cli(*SUPERSEDE, "--keep-rules").err == ""
    assert rules_in_force(ruled) == [RULE]
    assert "- **Scope**: all, `src/core`\n" in ruled.text(STATE)


@pytest.mark.parametrize("form", FORMS)
def test_after_restore_the_kept_decision_becomes_the_successor(box, form):
    changed = FORMS[form].replace("One.", "Store cents.")
    changed = changed.replace("Keep 1 replicas of the ledger.", "Store cents.")
    box.fork({STATE: log(FORMS[form])}, {STATE: log(changed)})
    box.data("state", "restore", "--base", "main")
    box.data(*SUPERSEDE)
    assert statuses(box.report("--base", "main")) == {"AD-001": "superseded", "AD-002": "accepted"}
    assert "Exact." in box.text(STATE)


def test_the_kept_decision_keeps_a_reason_of_its_own(box):
    changed = entry(1, says="Store cents.").replace("Disks fail.", "Floats drift.")
    box.fork({STATE: log(entry(1))}, {STATE: log(changed)})
    box.data("state", "restore", "--base", "main")
    box.data(*SUPERSEDE)
    assert "- **Reason**: Floats drift. Exact.\n- **Trade-off**: Wide.\n" in box.text(STATE)


def test_an_entry_of_the_default_branch_is_never_filled_in(box):
    box.commit({STATE: log(entry(1), entry(2, says="Store cents."))})
    assert box.data(*SUPERSEDE)["id"] == "AD-003"


def test_a_status_that_would_not_read_back_is_refused(box, monkeypatch):
    def no_retirement(old, _successor):
        return Edit(old.span.end, old.span.end, "")

    monkeypatch.setattr("remnic_ci.commands.state.opened.retirement", no_retirement)
    assert "would not read back" in box.put({STATE: log(entry(1))}).refusal(*SUPERSEDE)
    assert box.text(STATE) == log(entry(1))


def test_an_empty_status_is_filled_in(box):
    box.put({STATE: log(entry(1, "").replace("**Status**: ", "**Status**:"))}).data(*SUPERSEDE)
    assert entry(1, "superseded by AD-002") in box.text(STATE)


def test_a_status_that_is_a_list_item_stays_one(box):
    box.put({STATE: log(entry(1, "\n  - active\n  - Never for audit rows."))})
    box.data("state", "supersede", "AD-001", *NEW_ENTRY)
    assert "\n  - superseded by AD-002\n  - Never for audit rows." in box.text(STATE)
