"""A small change of meaning is reported, and a correction is at most a notice."""

import pytest
from support.memory import new_findings
from support.samples import STATE, classic, entry, log, path_of

PLACES = {
    "record": (lambda text: {path_of(1): classic(1, body=text)}, "adr-edited"),
    "entry": (lambda text: {STATE: log(entry(1, says=text))}, "state-rewritten"),
    "loose": (lambda text: {STATE: log(f"{text}\n\n", entry(1))}, "state-text-lost"),
    "log": (
        lambda text: {"DECISIONS.md": f"Bake at dawn daily.\n\n{text}\n"},
        "decision-text-lost",
    ),
}
in_each_place = pytest.mark.parametrize(("place", "rule"), PLACES.values(), ids=PLACES)


def rules(base, head):
    return [finding.rule.id for finding in new_findings(base, head)]


@in_each_place
@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Do:\n  - [ ] Sign images", "Do:\n  - [x] Sign images", "`[x] sign images`"),
        ("List with `ls -r`.", "List with `ls -R`.", "`r` → `R`"),
        ("Wait (once a) day or two.", "Wait once (a day) or two.", "`(a day)`"),
        ("Serve (EU or UK) and paying users.", "Serve EU or UK and paying users.", "(EU or UK)"),
        ("Charge (base + tip) * rate.", "Charge base + tip * rate.", "(base + tip)"),
        ("Charge (a - b) * rate.", "Charge a - b * rate.", "(a - b)"),
        ("Charge a / (b * c) today.", "Charge a / b * c today.", "(b * c)"),
        ("Serve [EU or UK] and payers.", "Serve EU or [UK and payers].", "[EU or UK]"),
        ("Deny not (paid and due).", "Deny not paid and due.", "(paid and due)"),
        ("Return string[] always.", "Return string always.", "[]"),
        ("Allow `10MB` each.", "Allow `10Mb` each.", "`MB` → `Mb`"),
        ("Sample within (lo, hi] today.", "Sample within [lo, hi] today.", "`[lo,hi]`"),
        ("Sample within [0, 1) today.", "Sample within [0, 1] today.", "`[0,1]`"),
        ("Keep one sharded table.", "Keep one shared table.", "shared"),
        ("Keep an async client.", "Keep an sync client.", "sync"),
        ("Render with preact.", "Render with react.", "react"),
        ("Call `recieve` first.", "Call `receive` first.", "receive"),
        ("Ask Recieve first.", "Ask Receive first.", "receive"),
        ("Call on_recieve first.", "Call on_receive first.", "on_receive"),
        ("Keep teh ledger.", "Keep the ledger.", "the"),
        ("Keep separate books.", "Keep seperate books.", "seperate"),
        ("Keep seperate books open.", "Keep separate books shut.", "shut"),
        ("Do not not cache pages.", "Do not cache pages.", "not"),
    ],
)
def test_a_change_of_meaning_is_shown(place, rule, old, new, shown):
    [finding] = new_findings(place(old), place(new))
    assert finding.rule.id == rule
    assert shown in finding.message


@in_each_place
@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("recieve", "receive"),
        ("occured", "occurred"),
        ("useing", "using"),
        ("databse", "database"),
        ("behaviuor", "behaviour"),
        ("comming", "coming"),
        ("dont", "don't"),
        ("it's", "its"),
        ("the the", "the"),
    ],
)
def test_a_correction_is_a_notice_with_both_spellings(place, rule, wrong, right):
    [finding] = new_findings(place(f"Note {wrong} here."), place(f"Note {right} here."))
    assert finding.rule.id == "decision-corrected"
    assert f"`{wrong}` → `{right}`" in finding.message


@pytest.mark.parametrize("path", [STATE, "DECISIONS.md"])
def test_corrections_in_a_short_log_are_no_erasure(path):
    wrong, right = "- Vans recieve and seperate.\n\n", "- Vans receive and separate.\n\n"
    assert rules({path: log(wrong)}, {path: log(right)}) == ["decision-corrected"]


def test_a_path_may_follow_a_document_that_moved(box):
    base = {path_of(1): classic(1, body="See `notes/disks.md`."), "notes/disks.md": "They fail.\n"}
    head = {path: text.replace("notes/", "old/") for path, text in base.items()}
    report = box.review(base, head | {"notes/disks.md": None, "old/disks.md": "They fail.\n"})
    assert [finding["rule"] for finding in report["findings"]] == ["decision-corrected"]


def test_a_correction_beside_a_note_is_no_rewrite():
    before = entry(1).replace("Disks fail.", "Disks definately fail.")
    after = entry(1).replace("Disks fail.", "Disks definitely fail. Two did in May.")
    assert rules({STATE: log(before)}, {STATE: log(after)}) == ["state-edited"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("**Warning**: hot.", "> [!WARNING]\n> Hot.", []),
        ("> Hot.", "> [!WARNING]\n> Hot.", []),
        ("![A map](a.png)", '<img src="a.png" alt="A map" width="9">', []),
        ("See www.a.invalid/x.", "See www.b.invalid/y.", ["decision-corrected"]),
        ("Keep m<sup>2</sup>.", "<center>Keep m 2.</center>", []),
        ("See [a.md](a.md).", "See [b/a.md](b/a.md).", []),
        ("See <http://a.invalid/x>.", "See https://b.invalid/y.", ["decision-corrected"]),
        ("See https://a.invalid/x.", "See.", ["adr-edited"]),
        ("Call `https://a.invalid`.", "Call `https://b.invalid`.", ["adr-edited"]),
    ],
)
def test_markup_and_addresses_in_a_record(old, new, expected):
    assert rules(*(PLACES["record"][0](text) for text in (old, new))) == expected


@pytest.mark.parametrize(
    ("old", "new", "is_noticed"),
    [
        ("Accepted until June", "Accepted", True),
        ("Accepted", "Accepted (EU only)", True),
        ("Accepted, if legal agrees", "Accepted, if sales agrees", True),
        ("Accepted for new depots", "Accepted", True),
        ("Accepted, but not for billing", "Accepted", True),
        ("Accepted", "Accepted (trial)", True),
        ("Provisionally accepted", "Accepted", True),
        ("Baked", "Proposed", True),
        ("Propsed", "Proposed", False),
        ("Accepted until June", "Deprecated", False),
        ("Proposed, pending review", "Accepted", False),
        ("Accepted", "Accepted (checked in May)", False),
    ],
)
def test_a_status_that_changes_the_past(old, new, is_noticed):
    in_records = rules(*({path_of(1): classic(1, status)} for status in (old, new)))
    in_entries = rules(*({STATE: log(entry(1, status))} for status in (old, new)))
    assert (in_records, in_entries) == (["adr-edited"] * is_noticed, ["state-edited"] * is_noticed)


def test_only_a_proposal_can_be_rejected():
    rejected = {STATE: log(entry(1, "rejected"))}
    assert rules({STATE: log(entry(1))}, rejected) == ["state-status"]
    assert rules({STATE: log(entry(1, "proposed"))}, rejected) == []
