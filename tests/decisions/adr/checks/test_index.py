"""`adr-index`, and mending an index in its own style."""

import pytest
from support.memory import new_findings, side
from support.samples import classic, path_of

from remnic_ci.core.text.file import TextFile
from remnic_ci.decisions.adr.read.index.reading import find_indexes
from remnic_ci.decisions.adr.write.index import Mender

README = "docs/adr/README.md"
LOG = {path_of(number): classic(number) for number in (1, 2, 3)}
TABLE = "| No | Title | Status | Date |\n|---|---|---|---|\n"
# Each style's file, its top, and its row for a number.
STYLES = {
    "table": (README, TABLE, "| [{0:04}]({0:04}-topic.md) | Topic {0} | Accepted | 2024-05-06 |\n"),
    "title-as-link": (
        README,
        TABLE,
        "| ADR-{0:03} | [Topic {0}]({0:04}-topic.md) | ✅ Active | 2024-05-06 |\n",
    ),
    "list": (README, "# Log\n\n", "- [ADR {0}](./{0:04}-topic.md) (accepted)\n"),
    "adr-tools": (README, "", "* [{0}. Topic {0}]({0:04}-topic.md)\n"),
    "adr-log": (README, "", "- [ADR-{0:04}]({0:04}-topic.md) - Topic {0}\n"),
    "bold": (README, "", "- **[ADR-{0}]({0:04}-topic.md)**: Topic {0} — *Accepted*\n"),
    "status-first": (README, "", "{0}. Accepted: [Topic {0}]({0:04}-topic.md)\n"),
    "title-first": (README, "", "- {0:03}: Topic {0} ([link]({0:04}-topic.md))\n"),
    "file-names": (README, "", "- [`{0:04}-topic.md`]({0:04}-topic.md)\n"),
    "headings": (README, "# Log\n", "\n### [Topic {0}]({0:04}-topic.md)\n"),
    "site": ("docs/adr/index.md", "", "- [Topic {0}](/adr/{0:04}-topic/)\n"),
    "github": (README, "", "- [Topic {0}](https://x.invalid/docs/adr/{0:04}-topic.md)\n"),
    "hugo": ("docs/adr/_index.md", "", '- [Topic {0}]({{{{< ref "{0:04}-topic.md" >}}}})\n'),
    "html": (README, "", '- <a href="{0:04}-topic.md">Topic {0}</a>\n'),
    "asciidoc": ("docs/adr/index.adoc", "= Log\n\n", "* xref:{0:04}-topic.md[Topic {0}]\n"),
    "toctree": ("docs/adr/index.rst", ".. toctree::\n   :maxdepth: 1\n\n", "   {0:04}-topic\n"),
}


def index(style, *numbers):
    path, top, row = STYLES[style]
    return {path: top + "".join(map(row.format, numbers))}


def messages(files, base=None):
    return [finding.message for finding in new_findings(base or {}, files)]


def mended(files):
    read = side(files)
    [found] = find_indexes(read.snapshot, read.records, {})
    text = TextFile(found.text).edited(Mender(found).edits()).text
    assert messages(files | {found.path: text}) == []
    return {found.path: text}


@pytest.mark.parametrize("style", STYLES)
def test_a_missing_record_is_found(style):
    assert messages(LOG | index(style, 1, 2)) == ["ADR-0003 is missing from this index."]


@pytest.mark.parametrize("style", STYLES)
def test_a_new_row_is_like_the_others(style):
    assert mended(LOG | index(style, 1, 2)) == index(style, 1, 2, 3)


@pytest.mark.parametrize(
    ("listed", "expected"),
    [((1, 3), (1, 2, 3)), ((2, 3), (1, 2, 3)), ((2, 1), (3, 2, 1)), ((3, 2), (3, 2, 1))],
)
def test_a_new_row_keeps_the_order(listed, expected):
    assert mended(LOG | index("table", *listed)) == index("table", *expected)


def test_an_aligned_table_stays_aligned():
    head = "| Record              | Title     |\n| ------------------- | --------- |\n"
    row = "| [{0}]({0:04}-topic.md)  | Topic {0}   |\n"
    assert mended(LOG | {README: head + row.format(1) + row.format(2)})[README].endswith(
        row.format(3)
    )


def test_a_summary_is_not_copied():
    rows = "".join(f"- [Topic {n}]({n:04}-topic.md): why {n} matters\n" for n in (1, 2))
    assert mended(LOG | {README: rows}) == {README: rows + "- [Topic 3](0003-topic.md)\n"}


def test_a_title_stays_text():
    files = LOG | {path_of(3): classic(3, title="A | b] c")} | index("title-as-link", 1, 2)
    assert "[A \\| b\\] c](0003-topic.md)" in mended(files)[README]


def test_links_by_name_count():
    text = "- [One][1]\n- [Two][2]\n\n[1]: 0001-topic.md\n[2]: 0002-topic.md\n"
    assert "[Two][2]\n- [Topic 3](0003-topic.md)\n" in mended(LOG | {README: text})[README]


@pytest.mark.parametrize("style", ["table", "list", "bold", "status-first", "title-as-link"])
def test_an_old_status_is_found_and_mended(style):
    files = LOG | {path_of(2): classic(2, "Deprecated")} | index(style, 1, 2, 3)
    assert messages(files) == ["This index shows ADR-0002 as accepted, but it is deprecated."]
    assert mended(files)[README].lower().count("deprecated") == 1


def test_a_record_with_no_status_contradicts_no_index():
    assert messages(LOG | {path_of(2): "# 2. Topic\n"} | index("table", 1, 2, 3)) == []


def test_a_dead_link_is_found():
    files = LOG | index("list", 1, 2, 3, 4)
    assert messages(files) == ["The link to `./0004-topic.md` leads nowhere."]


def test_a_dead_entry_of_a_toctree_is_found():
    assert messages(LOG | index("toctree", 1, 2, 3, 4)) == [
        "The link to `0004-topic` leads nowhere."
    ]


def test_links_between_code_spans_count():
    rows = [f"- [`{n:04}-topic.md`]({n:04}-topic.md): uses `x`\n" for n in (1, 2, 3)]
    assert messages(LOG | {README: "".join(rows)}) == []


def test_a_wrapped_row_keeps_its_status():
    text = row(1) + "- A long\n  way to [Topic\n  2](0002-topic.md)\n  (rejected)\n" + row(3)
    assert messages(LOG | {README: text}) == [
        "This index shows ADR-0002 as rejected, but it is accepted."
    ]


def test_an_emoji_is_not_copied_to_another_status():
    files = LOG | {
        path_of(3): classic(3, "Proposed"),
        README: (row(1) + row(2)).replace("- ", "- ✅ "),
    }
    assert mended(files)[README].endswith(f"\n{row(3)}")


def test_an_index_of_dated_folders():
    days = ("2024-05-06", "2024-05-07", "2024-05-08")
    files = {f"docs/adr/{day}-a/README.md": "# Vans\n" for day in days}
    rows = [f"- [{day} Vans]({day}-a/)\n" for day in days]
    assert mended(files | {README: "".join(rows[:2])}) == {README: "".join(rows)}


def test_a_dead_link_follows_the_renamed_file():
    files = {path_of(1): classic(1), path_of(2, "better"): classic(2)} | index("list", 1, 2)
    assert mended(files)[README].endswith("- [ADR 2](./0002-better.md) (accepted)\n")


def test_a_dead_link_follows_the_renumbered_file():
    files = {path_of(1, "a"): classic(1), path_of(5): classic(5)}
    text = "- [ADR 1](0001-a.md)\n- [ADR 2](0002-topic.md)\n"
    assert mended(files | {README: text})[README].endswith("- [ADR 5](0005-topic.md)\n")


def test_the_row_of_a_dropped_proposal_goes():
    whole = index("adr-tools", 1, 2, 3)
    assert mended(LOG | {README: whole[README] + "* [4. Gone](0004-gone.md)\n"}) == whole


def row(number):
    return f"- [Topic {number}]({number:04}-topic.md)\n"


def test_a_row_moves_to_the_heading_of_its_status():
    text = f"## Accepted\n\n{row(1)}{row(2)}\n## Rejected\n\n{row(3)}"
    files = LOG | {path_of(n): classic(n, "Rejected") for n in (2, 3)} | {README: text}
    assert mended(files)[README] == f"## Accepted\n\n{row(1)}\n## Rejected\n\n{row(2)}{row(3)}"


def test_a_heading_is_added_for_a_status_that_has_none():
    text = f"## Accepted\n\n{row(1)}{row(2)}\n## Proposed\n\n{row(3)}"
    changed = {path_of(2): classic(2, "Deprecated"), path_of(3): classic(3, "Proposed")}
    assert mended(LOG | changed | {README: text})[README].endswith(f"\n\n## Deprecated\n\n{row(2)}")


@pytest.mark.parametrize(
    "text",
    [
        row(1),
        "Start with [one](0001-topic.md) and [two](0002-topic.md).\n",
        f"```\n{row(1)}{row(2)}```\n",
        f"<!--\n{row(1)}{row(2)}-->\n",
    ],
)
def test_what_is_no_index(text):
    assert messages(LOG | {README: text}) == []


def test_an_index_may_leave_all_retired_records_out():
    assert messages(LOG | {path_of(3): classic(3, "Rejected")} | index("list", 1, 2)) == []


def test_a_nested_link_to_the_successor_is_no_row():
    text = f"{row(1)}  - Superseded by [2](0002-topic.md)\n{row(2)}{row(3)}"
    assert messages(LOG | {README: text}) == []


def test_an_old_gap_is_not_the_changes():
    base = LOG | index("table", 1, 2)
    head = LOG | {path_of(4): classic(4)} | index("table", 1, 2, 4)
    assert messages(head, base) == []


def test_many_new_records_do_not_end_the_index():
    base = LOG | index("table", 1, 2, 3)
    head = base | {path_of(number): classic(number) for number in range(4, 9)}
    assert len(messages(head, base)) == 5
