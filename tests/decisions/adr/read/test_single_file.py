"""A whole log in one file."""

import pytest
from support.memory import new_findings, side
from support.samples import classic, path_of

LOG = "DECISIONS.md"


def entry(number, title, status="Accepted", heading="## {}. {}"):
    body = f"- **Status**: {status}\n- **Decision**: {title}, from Monday on.\n\n"
    return f"{heading.format(number, title)}\n\n{body}"


def log(*entries):
    return {LOG: "# Decisions\n\n" + "".join(entries)}


VANS, MAPS, SUNDAYS = entry(1, "Lease vans"), entry(2, "Buy maps"), entry(3, "Close on Sundays")


def found(base, head):
    return [(finding.rule.id, finding.decision) for finding in new_findings(base, head)]


@pytest.mark.parametrize(
    ("heading", "ids"),
    [
        ("## {}. {}", ["ADR-1", "ADR-2"]),
        ("### ADR-{:03}: {}", ["ADR-001", "ADR-002"]),
        ("## D{} — {}", ["D1", "D2"]),
        ("## Decision #{}: {}", ["ADR-1", "ADR-2"]),
        ("## [DEC-{:02}] {}", ["DEC-01", "DEC-02"]),
    ],
)
def test_each_numbered_heading_is_a_record(heading, ids):
    files = log(entry(1, "Vans", heading=heading), entry(2, "Maps", "Rejected", heading))
    read = [(record.id, record.title, record.status) for record in side(files).records]
    assert read == [(ids[0], "Vans", "accepted"), (ids[1], "Maps", "rejected")]


@pytest.mark.parametrize("path", ["docs/decision-log.md", "docs/adr/DECISIONS.md"])
def test_its_names(path):
    assert len(side({path: VANS + MAPS}).records) == 2


@pytest.mark.parametrize(
    "text", [VANS, "## 2024-05-06 Vans\n\n## 2024-05-07 Maps\n", "## S3 buckets\n\n## EC2 hosts\n"]
)
def test_it_needs_several_numbered_headings(text):
    assert side({LOG: text}).records == []


def test_one_that_sums_up_the_files_beside_it_is_no_log():
    files = {path_of(1): classic(1), path_of(2): classic(2), "docs/adr/DECISIONS.md": VANS + MAPS}
    assert [record.path for record in side(files).records] == [path_of(1), path_of(2)]


def test_the_state_file_is_not_read_twice():
    assert side(log(VANS, MAPS), f"state.file={LOG}").records == []


CHANGES = {
    "added-on-top": ((entry(4, "Hire a cook"), VANS, MAPS, SUNDAYS), []),
    "reordered": ((SUNDAYS, MAPS, VANS), []),
    "removed": ((VANS, SUNDAYS), [("adr-removed", "ADR-2")]),
    "all-but-one-removed": (
        (VANS,),
        [("config-loosened", None), ("adr-removed", "ADR-2"), ("adr-removed", "ADR-3")],
    ),
    "renumbered": ((VANS, MAPS, entry(4, "Close on Sundays")), [("adr-removed", "ADR-3")]),
    "retitled": ((VANS, entry(2, "Buy charts"), SUNDAYS), [("adr-edited", "ADR-2")]),
    "duplicate-above": (
        (entry(3, "Hire a cook"), VANS, MAPS, SUNDAYS),
        [("adr-duplicate-id", "ADR-3")],
    ),
    "amended": ((VANS, MAPS, SUNDAYS, entry(2, "Amendment: charts too")), []),
    "backwards": ((VANS, entry(2, "Buy maps", "Proposed"), SUNDAYS), [("adr-transition", "ADR-2")]),
    "superseded": ((entry(1, "Lease vans", "Superseded by 3"), MAPS, SUNDAYS), []),
    "numbers-start-again": ((VANS, MAPS, SUNDAYS, "# Depot\n\n", entry(1, "Hire a cook")), []),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change(name):
    entries, expected = CHANGES[name]
    assert found(log(VANS, MAPS, SUNDAYS), log(*entries)) == expected


def test_numbers_that_start_again_each_day_are_no_ids():
    def day(date, *titles):
        entries = (
            entry(n, title, heading="### Decision {}: {}") for n, title in enumerate(titles, 1)
        )
        return f"## {date}\n\n{''.join(entries)}"

    days = day("2026-01-05", "Lease vans", "Buy maps"), day("2026-01-06", "Hire a cook")
    assert found(log(*days), log(day("2026-01-07", "Close on Sundays"), *days)) == []
    assert ("decision-text-lost", None) in found(log(*days), log(days[0]))


def test_a_later_id_at_a_deeper_level_is_a_record():
    first, second = (entry(n, "Vans", heading="#" * n + "# D-{:03}: {}") for n in (1, 2))
    cited = "### D-001 still holds\n\n"
    assert [record.id for record in side(log(first, second, cited)).records] == ["D-001", "D-002"]


def test_a_change_of_heading_levels_erases_nothing():
    parts = "## Why\n\n" + "The old vans break down in the cold, one after the other.\n\n" * 9
    before = log("## D-001: Maps\n\n# D-002: Vans\n\n", parts)
    after = {LOG: before[LOG].replace("\n# D-002", "\n## D-002")}
    assert found(before, after) == [("adr-edited", "D-002")]


def test_a_status_after_the_title_may_change():
    def titled(status):
        return log(VANS, f"## 2. Maps — {status}\n\nBuy them.\n")

    assert found(titled("LOCKED"), titled("partially superseded by 1")) == []
    assert found(titled("open format"), titled("open source")) == [("adr-edited", "ADR-2")]


def test_a_revised_record_may_replace_its_original():
    assert found({}, log(VANS, f"{MAPS}Supersedes: ADR-2 original\n")) == []


def test_a_count_is_no_successor():
    assert found({}, log(VANS, entry(2, "Maps", "Superseded by 4-tier pricing"))) == []


def test_a_finding_is_at_its_line_of_the_file():
    [finding] = new_findings({}, log(VANS, entry(2, "Buy maps", "Baked")))
    assert finding.line == 10


def test_an_old_finding_stays_old_when_its_entry_moves_down():
    baked = entry(2, "Buy maps", "Baked")
    assert found(log(VANS, baked), log(SUNDAYS, VANS, baked)) == []


def test_a_file_that_cannot_be_read_has_lost_no_record():
    assert found(log(VANS, MAPS), {LOG: b"\0"}) == [("file-unreadable", "DECISIONS")]


def test_its_records_may_move_to_files_of_their_own():
    files = {path_of(1, "vans"): VANS.removeprefix("#"), path_of(2, "maps"): MAPS.removeprefix("#")}
    assert found(log(VANS, MAPS), files) == []
