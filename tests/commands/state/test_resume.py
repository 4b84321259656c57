"""`state resume`."""

import pytest
from support.samples import NEW_ENTRY, STATE, entry, log, path_of, pause, record, table
from support.sandbox import Sandbox

FEATURE = ".specs/features/ledger"
APPROVED = "**Approved**: 2024-05-06\n"
PLANNED = {"spec.md": APPROVED, "tasks.md": APPROVED + "- [x] T1\n"}
PROVED = {**PLANNED, "proofs.md": "All green.\n"}
WALKED = "**Walked:** yes\n"


def resumed(box):
    return box.data("state", "resume")


def discrepancies(box):
    return {found["kind"]: found["detail"] for found in resumed(box)["discrepancies"]}


def in_feature(files):
    return {f"{FEATURE}/{name}": text for name, text in files.items()}


def features(*names):
    return {f".specs/features/{name}/spec.md": "Draft\n" for name in names}


def test_without_the_file_it_points_to_init(box):
    assert "state init" in box.refusal("state", "resume")


def test_an_empty_handoff_is_a_discrepancy(box):
    assert list(discrepancies(box.put({STATE: log(handoff="")}))) == ["no-handoff"]


def test_a_plain_folder_has_no_discrepancies(tmp_path):
    assert discrepancies(Sandbox(tmp_path).put({STATE: log()})) == {}


def test_a_pause_that_ends_with_a_commit_is_consistent(box):
    box.commit({STATE: log(handoff=pause(files="`a.py`")), "a.py": ""})
    box.commit({STATE: log(entry(1), handoff=pause(files="`a.py`"))})
    assert discrepancies(box) == {}


def test_another_branch(box):
    box.put({STATE: log(handoff=pause(branch="`topic`, pushed"))})
    assert discrepancies(box) == {"branch": "It names topic, but main is checked out."}


def test_a_file_that_the_handoff_does_not_list(box):
    box.put({STATE: log(handoff=pause(files="src/")), "stray.py": "", "src/listed.py": ""})
    detail = "Uncommitted, but not in the Handoff: stray.py."
    assert discrepancies(box) == {"unexplained-changes": detail}


def test_files_that_the_handoff_only_counts_are_explained(box):
    box.put({STATE: log(handoff=pause(files="`a` and 1 more")), "a": "", "b": ""})
    assert discrepancies(box) == {}


def test_a_listed_file_that_is_clean(box):
    box.put({STATE: log(handoff=pause(files="gone.py (draft)"))})
    detail = "Listed as uncommitted, but clean now: gone.py."
    assert discrepancies(box) == {"missing-changes": detail}


def test_prose_in_place_of_a_list_names_no_file(box):
    assert discrepancies(box.put({STATE: log(handoff=pause(files="some local edits"))})) == {}


def test_tasks_without_an_approved_spec_are_pointed_out(box):
    box.put({STATE: log(), **in_feature({"tasks.md": "- [x] T1\n- [ ] T2\n"})})
    assert resumed(box)["next"]["detail"].endswith("all the same, with 1 open task.")


def test_commits_after_the_handoff(box):
    box.commit({STATE: log()})
    box.commit({"a.py": ""})
    assert discrepancies(box) == {"stale": "1 commit came after the Handoff was written."}


def test_an_open_task_that_a_commit_names_is_done(box):
    tasks = APPROVED + "### T1: Map\n- [ ] maps\n\n- [ ] T2 Save\n"
    box.fork({STATE: log(), **in_feature({"spec.md": APPROVED, "tasks.md": tasks})}, {})
    box.commit(message="feat: finish T1")
    assert discrepancies(box)["task-committed"].endswith(": T1.")
    assert resumed(box)["next"] == {"step": "execute", "detail": "The next open task is: T2 Save"}


def test_a_task_of_an_earlier_feature_does_not_count(box):
    box.commit(message="T1 of something else")
    box.commit({STATE: log(), **in_feature({"tasks.md": "- [ ] T1\n"})})
    assert discrepancies(box) == {}


@pytest.mark.parametrize(
    ("files", "step"),
    [
        ({"spec.md": "**Approved**: {date}\n"}, "specify"),
        ({"spec.md": "**Approved**:\n**Owner**: Ana\n"}, "specify"),
        ({"spec.md": "", "validation.md": "**Verdict**: FAIL\n## Verdict: ✅ PASS\n"}, "done"),
        ({"spec.md": "", "validation.md": "**Verdict: FAIL**\n"}, "fix"),
        ({"spec.md": APPROVED}, "plan"),
        ({"spec.md": APPROVED, "proofs.md": "All green.\n"}, "done"),
        ({"spec.md": APPROVED, "verification.md": "Fine.\n"}, "prove"),
        ({"spec.md": APPROVED, "tasks.md": "<!--\n**Approved**: yes\n-->"}, "approve-tasks"),
        ({**PLANNED, "spec.md": APPROVED + "## Screens\n"}, "walk"),
        (PLANNED, "prove"),
        ({**PLANNED, "proofs.md": "At 1234abc.\n"}, "prove"),
        ({**PLANNED, "proofs.md": "At 1234abc.\n**Dispatched:** verification.md\n"}, "wait"),
        ({**PROVED, "verification.md": "- [ ] F1 leaks\n"}, "fix"),
        ({**PROVED, "screens.md": WALKED + "**Round**: 1\nHome diverges.\n"}, "fix"),
        ({**PROVED, "screens.md": WALKED + "**Round**: 2\nHome diverges.\n"}, "final-gate"),
        ({**PROVED, "screens.md": WALKED + "**Round**: 1\nNo divergences.\n"}, "done"),
    ],
)
def test_the_next_step(box, files, step):
    handoff = table(f"**Feature ativa** | `{FEATURE}/`", columns="Campo | Valor")
    box.put({STATE: log(handoff=handoff), **in_feature(files)})
    assert resumed(box)["next"]["step"] == step


@pytest.mark.parametrize(
    ("dispatched", "step"),
    [
        ("none yet", "execute"),
        ("batch 2", "wait"),
        ("batch 2 (T2-T4)", "wait"),
        ("worker, T2 to T4, not yet returned", "wait"),
        ("a worker, whose last commit is 1234abc", "wait"),
        ("batch 1 (T1-T2)", "execute"),
        ("batch 2 (T2..T4), returned with T3 open", "execute"),
        ("batch 1 (T1) returned; batch 2 (T2-T4)", "wait"),
    ],
)
def test_a_dispatched_batch_is_waited_for_until_its_commits_are_here(box, dispatched, step):
    tasks = f"{APPROVED}- [x] T1\n- [ ] T2\n- [ ] T3\n\n**Dispatched:** {dispatched}\n"
    box.commit({STATE: log(), **in_feature({"spec.md": APPROVED, "tasks.md": tasks})})
    box.commit(message="Finish T2")
    assert resumed(box)["next"]["step"] == step


@pytest.mark.parametrize("handoff", ["", "Went home.\n", pause(feature="none")])
@pytest.mark.parametrize("branch", ["feat/tax", "ana/12-TAX-rounding"])
def test_where_no_feature_is_named_the_branch_names_it(box, handoff, branch):
    box.commit({STATE: log(handoff=handoff), **features("tax", "syntax")})
    box.git("switch", "--quiet", "--create", branch)
    assert resumed(box)["feature"] == {"path": ".specs/features/tax", "found_by": "branch"}


def test_a_branch_need_not_repeat_the_folders_number(box):
    box.commit({STATE: log(handoff=""), **features("003-tax", "004-mail")})
    box.git("switch", "--quiet", "--create", "tax")
    assert resumed(box)["feature"]["path"] == ".specs/features/003-tax"


def test_else_it_is_the_feature_last_committed(box):
    box.commit({STATE: log(handoff=""), **features("a", "c")})
    box.commit(features("b"))
    assert resumed(box)["feature"] == {"path": ".specs/features/b", "found_by": "last-change"}


def test_an_uncommitted_feature_is_newer_still(box):
    box.commit({STATE: log(handoff=""), **features("a")})
    assert resumed(box.put(features("b")))["feature"]["path"] == ".specs/features/b"


def test_a_guess_is_called_one(box):
    box.put({STATE: log(handoff=""), **features("a")})
    assert "in .specs/features/a (guessed" in box.cli("state", "resume").out


def test_with_no_folder_for_its_feature_the_step_is_the_handoffs_own(box):
    box.put({STATE: log(), **features("another")})
    assert resumed(box)["next"] == {"step": "handoff", "detail": "Add the index."}


def test_it_shows_what_was_settled_mid_build(box):
    tasks = "- **Settled mid-build:** round\n  half up\n- **Settled mid-build:** none\n"
    box.put({STATE: log(), **in_feature({"tasks.md": tasks})})
    assert "Settled mid-build:\nround half up\n" in box.cli("state", "resume").out
    assert resumed(box)["settled"] == ["round half up"]


def test_it_shows_the_recent_commits(box):
    commit = box.commit({STATE: log()}, "Pause here")
    assert f"Recent commits:\n{commit[:10]} Pause here\n" in box.cli("state", "resume").out


def test_it_shows_the_active_records(box):
    box.put({STATE: log(), path_of(1): record(1), path_of(2): record(2, "rejected")})
    assert [found["id"] for found in resumed(box)["records"]] == ["ADR-0001"]


def test_it_shows_what_was_superseded_since_the_pause(box):
    box.commit({STATE: log(entry(1, "superseded by AD-002"), entry(2))})
    box.data("state", "supersede", "AD-002", *NEW_ENTRY)
    assert [found["id"] for found in resumed(box)["superseded"]] == ["AD-002"]
    assert "since the pause:\nAD-002, by AD-003" in box.cli("state", "resume").out


def test_of_two_files_it_reads_the_handoff_of_one_and_the_entries_of_both(box):
    box.put({STATE: log(entry(1), handoff=""), ".specs/project/STATE.md": log(entry(2))})
    assert resumed(box)["next"]["detail"] == "Add the index."
    assert [found["id"] for found in resumed(box)["decisions"]] == ["AD-001", "AD-002"]
