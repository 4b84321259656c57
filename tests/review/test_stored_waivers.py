"""A stored waiver keeps waiving. The fingerprints here were printed by a release."""

import pytest
from support.memory import new_findings
from support.samples import CONFIG, STATE, entry, log, path_of

ONE = path_of(1)


@pytest.mark.parametrize(
    ("header", "released"),
    [
        ("- **ステータス**: 承認\n- **日付**: 2024-01-02", "da8a81e98658"),
        ("Status: Accepted\n날짜: 2024-01-02", "d2f7f5226b24"),
        ("## Статус\n\nПринято", "9214ea21ee05"),
        ("Stato: accettato", "d167d0b2a68e"),
        ("![status](https://badges.example/status-accepted-green)", "48e70c224788"),
        ("Deciders: Ann Status: Accepted", "903c5627a044"),
        ("Status:\n\nLiving", "9fe08d585560"),
        ("Status: Accepted | Enforce: a must not import b", "e813c0d5e36c"),
    ],
)
def test_a_newly_understood_field_leaves_a_records_fingerprint_alone(header, released):
    found = new_findings({ONE: f"# 1. Vans\n\n{header}\n\n## Context\n\nDisks fail.\n"}, {})
    assert released in [finding.fingerprint for finding in found]


@pytest.mark.parametrize(
    ("removed", "released"),
    [
        (entry(2, "active\n  - Exception: never cards."), "7041afef8cee"),
        (entry(2) + "Last updated: 2026-01-05\n\n", "0d2cb163b63b"),
        (entry(2) + "</details>\n\n_Keep appending._\n\n", "e19612d8f90b"),
        (entry(2, more="- **Amended by**: AD-001\n"), "9594febe9320"),
        (entry(2, says="Keep a `**Status:** draft` line."), "ff123e48fc3d"),
        (
            "### AD-002: Books\nDecision: One ledger. Reason: Simple. Status: active\n\n",
            "619ea738dca7",
        ),
    ],
)
def test_an_entry_that_is_now_read_differently_stays_waived(removed, released):
    [removal, *_] = new_findings({STATE: log(entry(1), removed)}, {STATE: log(entry(1))})
    assert released in removal.fingerprints


@pytest.mark.parametrize(
    ("now", "released"),
    [
        (entry(1, says="Use `a`.").replace("Disks", "Tapes"), "f7c187012f8b"),
        (entry(1, says="Use `a[]`.").replace("Disks", "Disks often"), "c342af7bb32a"),
        (entry(1, "active\n  - Never cards.", says="Use b."), "8189731af61b"),
    ],
)
def test_an_edit_that_is_now_judged_differently_stays_waived(now, released):
    [edit] = new_findings({STATE: log(entry(1, says="Use `a[]`."))}, {STATE: log(now)})
    assert released in edit.fingerprints


VANS = "# Vans\n\nStatus: Accepted\n\n## Decision\n\nLease vans.\n"
MARCH, LOG = "adr/2024-3-vans.md", "DECISIONS.md"
NESTED = (
    "## D-001: Vans\n\nStatus: Accepted\n\nLease them.\n\n"
    "### D-002: Maps\n\nStatus: Accepted\n\nPrint them.\n\n"
)
REST = "## D-003: Fuel\n\nBuy it.\n\n## D-004: Tyres\n\nPatch them.\n"
SUBHEADING = "---\n\n#### AD-002 rollout\n\nNorth.\n\n"
MISREAD = {
    "070f1447d9e0": ({MARCH: VANS}, {MARCH: None}),
    "24d5d55f2916": ({}, {MARCH: VANS.replace("Accepted", "Baked")}),
    "1ef1b19ce655": ({"adr/2025_4_vans.md": VANS[8:]}, {"adr/2025_4_vans.md": None}),
    "c736cbf13278": (
        {"adr/202403-vans.md": VANS},
        {"adr/202403-vans.md": VANS.replace("Lease", "Buy")},
    ),
    "0218f089938e": (
        {},
        {
            "adr/0001-a.md": VANS,
            MARCH: VANS.replace("Accepted", "Accepted. Supersedes [a](0001-a.md)"),
        },
    ),
    "3e92def04cb8": ({LOG: NESTED + REST}, {LOG: REST}),
    "5a6a9ffd1c26": ({LOG: NESTED + REST}, {LOG: NESTED.replace("Lease", "Buy") + REST}),
    "4cd3e361ca50": ({LOG: NESTED + REST}, {LOG: NESTED.replace("Print", "Draw") + REST}),
    "b7651acc08f1": (
        {STATE: log(entry(1), entry(2), SUBHEADING)},
        {STATE: log(entry(1), entry(2, says="Other."), SUBHEADING)},
    ),
}


@pytest.mark.parametrize("released", MISREAD)
def test_a_decision_that_was_misread_stays_waived(box, released):
    base, head = MISREAD[released]
    waiver = {CONFIG: f'[[allow]]\nfinding = "{released}"\nreason = "Old."\n'}
    findings = box.review(base | waiver, head)["findings"]
    assert [found["fingerprint"] for found in findings if found["waiver"]] == [released]
