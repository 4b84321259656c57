"""Which files are records, and what their ids are."""

import pytest
from support.memory import new_findings, side


def ids(*paths, text="# T\n"):
    return [record.id for record in side(dict.fromkeys(paths, text)).records]


def rules(files):
    return [finding.rule.id for finding in new_findings({}, files)]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("Docs/ADRs/007_x.md", "ADR-007"),
        ("a/decisions/adr007-x.mdx", "ADR-007"),
        ("decisions/ADR-7.rst", "ADR-7"),
        ("decisions/API-0007-x.md", "API-0007"),
        ("decisions/20240219-x.md", "20240219-x"),
        ("decisions/2021-06-07_001-x.md", "ADR-001"),
        ("decisions/008-x/index.md", "ADR-008"),
        ("decisions/0012-use-a-template-engine.md", "ADR-0012"),
    ],
)
def test_the_name_gives_the_id(path, expected):
    assert ids(path) == [expected]


@pytest.mark.parametrize(
    "path",
    [
        "decisions/README.md",
        "decisions/0000-template.md",
        "decisions/phase-2-plan.md",
        "solo/adr-001-x.md",
        "examples/adr/0001-x.md",
        "vendor/adr/0001-x.md",
        "decisions/_templates/0001-x.md",
    ],
)
def test_what_is_no_record(path):
    assert ids(path) == []


def test_a_translation_is_no_record():
    assert ids("decisions/ADR-7.rst", "decisions/ADR-7.fr.rst") == ["ADR-7"]


def test_in_any_other_folder_only_files_named_adr_count():
    assert ids("notes/adr-001-x.md", "notes/adr-002-x.md", "notes/01-intro.md") == [
        "ADR-001",
        "ADR-002",
    ]


def test_adr_dir_names_a_log():
    [record] = side({".adr-dir": "why\n", "why/0001-x.md": "# T\n"}).records
    assert record.log == "why"


def test_an_id_in_the_frontmatter_makes_any_file_a_record():
    assert ids("adr/named.md", text="---\nid: X\ntitle: T\n---\n") == ["X"]


def test_each_folder_has_its_own_numbers():
    assert rules({"adr/ui/0001-a.md": "# A", "adr/db/0001-b.md": "# B"}) == []


def test_each_prefix_has_its_own_numbers():
    assert rules({"adr/0001-a.md": "# A", "adr/API-0001-b.md": "# B"}) == []


def test_folders_named_for_a_status_share_their_numbers():
    files = {"adr/accepted/0001-a.md": "# A", "adr/proposed/0001-b.md": "# B"}
    assert rules(files) == ["adr-duplicate-id"]
