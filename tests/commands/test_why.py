"""`why`."""

import pytest
from support.samples import STATE, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox

TAX = "src/pay/tax.py"
THREE = {path_of(number): record(number) for number in (1, 2, 3)}


def links(box, *paths):
    return [(found["id"], found["via"]) for found in box.data("why", *paths)]


def declaring(number, reference):
    return {path_of(number): record(number, keys=f'entityRefs: ["{reference}"]\n')}


def saying(number, body):
    return {path_of(number): record(number, body=body)}


def test_the_strongest_link_comes_first(box):
    box.put(saying(1, f"Round in `{TAX}`.") | saying(2, "Cents.") | declaring(3, "src"))
    box.put({TAX: "# ADR-0002\n"})
    assert links(box, TAX) == [
        ("ADR-0003", "reference"),
        ("ADR-0002", "citation"),
        ("ADR-0001", "mention"),
    ]


def test_a_rule_links_the_files_that_it_binds(box):
    rules = 'enforce: ["src/pay must not import requests", "src/web must not import src/pay"]\n'
    box.put({path_of(1): record(1, keys=rules), TAX: "", "src/web/page.py": "", "src/log.py": ""})
    [found] = box.data("why", "src/pay/new.py")
    assert (found["via"], found["rules"]) == ("rule", ["src/pay must not import requests"])
    assert links(box, "src/log.py") == []


def test_a_folder_has_the_rules_of_what_is_in_it(box):
    box.put(
        {path_of(1): record(1, keys='enforce: ["src/pay must not import requests"]\n'), TAX: ""}
    )
    assert "  enforce: src/pay must not import requests\n" in box.cli("why", "src").out


def test_a_decision_with_two_links_is_listed_once(box):
    box.put({**declaring(1, "src"), TAX: "# ADR-0001\n"})
    assert links(box, TAX) == [("ADR-0001", "reference")]


def test_a_reference_to_the_file_comes_before_one_to_its_folder(box):
    box.put({**declaring(1, "src"), **declaring(2, TAX), TAX: ""})
    assert [id for id, _ in links(box, TAX)] == ["ADR-0002", "ADR-0001"]


@pytest.mark.parametrize(
    "path", ["src/pay/new.py", "src/pay", "src/", ".", "src\\pay", "src/*/*.py"]
)
def test_a_path_may_be_new_a_folder_or_a_glob(box, path):
    box.put({**declaring(1, "src/pay/"), TAX: ""})
    assert links(box, path) == [("ADR-0001", "reference")]


def test_a_new_folder_is_governed_by_a_reference_into_it(box):
    assert links(box.put(declaring(1, "jobs/*.py")), "jobs") == [("ADR-0001", "reference")]


def test_a_package_name_covers_a_new_file_in_it(box):
    box.put({**monorepo(core=[]), **declaring(1, "core")})
    assert links(box, "pkgs/core/new.js") == [("ADR-0001", "reference")]


def test_a_path_is_taken_from_the_folder_where_it_runs(box):
    box.put({**declaring(1, TAX), TAX: ""})
    assert links(Sandbox(box.root / "src"), "pay/tax.py") == [("ADR-0001", "reference")]


def test_an_absolute_path_is_understood(box):
    box.put({**declaring(1, TAX), TAX: ""})
    assert links(box, box.root / TAX) == [("ADR-0001", "reference")]


@pytest.mark.parametrize("path", ["../other", "/elsewhere/a.py", "", "C:\\a.py"])
def test_a_path_outside_says_what_to_give(box, path):
    assert "Give a file or folder under" in box.refusal("why", path, code=2)


def test_none_is_an_answer(box):
    done = box.put({**THREE, TAX: ""}).cli("why", TAX)
    assert (done.code, done.err) == (0, "")
    assert done.out.startswith("No decision is linked")


def test_a_mistyped_path_gets_the_nearest(box):
    assert f"`{TAX}`" in box.put({TAX: ""}).cli("why", "src/pya/tax.py").err


def test_an_unreadable_state_file_is_not_passed_over(box):
    assert "its entries are left out" in box.put({STATE: "x" * 5_000_000}).cli("why", ".").err


def test_the_text_names_the_link_and_the_place(box):
    box.put({STATE: log(entry(1)), TAX: "# AD-001\n"})
    assert box.cli("why", "src").out == (
        "AD-001  accepted  Keep 1 replicas of the ledger.\n"
        f"  {STATE}:5\n"
        f"  citation: cited in {TAX}\n"
    )


@pytest.mark.parametrize(
    "comment",
    [
        "see ADR-0002.",
        "(ADR-002)",
        "ADR 2",
        "ADR #2",
        "adr-0002",
        "ADR0002",
        "@ADR(2)",
        "test_adr_0002_holds",
        "ADR-0009/0002",
        "docs/adr/0002-topic.md",
        "https://example.invalid/adr/0002-topic.html",
    ],
)
def test_a_file_cites_a_record(box, comment):
    assert links(box.put({**THREE, TAX: comment}), TAX) == [("ADR-0002", "citation")]


@pytest.mark.parametrize(
    "text",
    [
        "ADR-0020",
        "QUADR-2",
        "ADR-2b",
        "in AD 1",
        "LOAD-001",
        "https://example.invalid/theirs/ADR-0002",
        "adr/0002-their-topic.md",
        "\0ADR-0002",
    ],
)
def test_what_only_looks_like_a_citation_is_none(box, text):
    assert links(box.put({**THREE, STATE: log(entry(1)), TAX: text}), TAX) == []


def test_a_citation_of_a_retired_decision_leads_to_what_stands(box):
    entries = entry(1, "superseded by AD-002"), entry(2, "superseded by AD-003"), entry(3)
    assert links(box.put({STATE: log(*entries), TAX: "AD-001"}), TAX) == [("AD-003", "citation")]


def test_a_rejected_decision_governs_nothing(box):
    box.put({path_of(1): record(1, "rejected", body=f"`{TAX}`"), TAX: "ADR-0001"})
    assert links(box, TAX) == []


def test_of_two_logs_a_file_means_the_nearer(box):
    box.put({path_of(1): record(1), f"web/{path_of(1)}": record(1)})
    box.put({"web/a.js": "ADR-0001", "api/a.js": "ADR-0001"})
    assert [found["path"] for found in box.data("why", "web/a.js")] == [f"web/{path_of(1)}"]
    assert [found["path"] for found in box.data("why", "api/a.js")] == [path_of(1)]


@pytest.mark.parametrize("path", ["docs/adr/README.md", "DECISIONS.md", "vendor/x/a.go", STATE])
def test_a_log_or_an_index_cites_nothing(box, path):
    assert links(box.put({**THREE, path: "ADR-0002"}), path) == []


def test_a_page_that_lists_most_of_a_log_is_an_index(box):
    box.put({path_of(number): record(number) for number in range(1, 7)})
    box.put({"menu.yml": "ADR-1 ADR-2 ADR-3 ADR-4 ADR-5", "jobs.yml": "ADR-1 ADR-2"})
    assert {found["files"][0] for found in box.data("why", ".")} == {"jobs.yml"}


@pytest.mark.parametrize(
    "words",
    [
        f"`{TAX}`",
        f"`./{TAX}:12`",
        f"`{TAX}::rate`",
        f"`../../{TAX}`",
        "`pay/tax.py`",
        "`tax.py`",
        f"[here](../../{TAX}#L3)",
        f"[here](/{TAX})",
        f"[here][1]\n\n[1]: ../../{TAX}",
        f"[here](https://example.invalid/acme/shop/blob/main/{TAX})",
    ],
)
def test_a_decision_mentions_a_file(box, words):
    assert links(box.put({**saying(1, words), TAX: ""}), TAX) == [("ADR-0001", "mention")]


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("`src/pay/`", TAX),
        (f"in {TAX}", TAX),
        ("`ax.py`", TAX),
        ("`index.js`", "a/index.js"),
        ("`build`", "a/build"),
        ("[theirs](https://example.invalid/o/r/blob/main/README.md)", "README.md"),
    ],
)
def test_what_may_be_another_file_is_no_mention(box, words, path):
    box.put({**saying(1, words), path: "", "b/index.js": ""})
    assert links(box, path) == []


@pytest.mark.parametrize("place", [":12", ":12:5", "#L12-L20", "::test_rate"])
def test_a_path_may_be_pasted_with_a_place_in_the_file(box, place):
    box.put(THREE | {TAX: "# ADR-0002\n"})
    assert links(box, TAX + place) == [("ADR-0002", "citation")]


def test_an_accent_may_be_composed_either_way(box):
    box.put(THREE | {"caf\u00e9.py": "# ADR-0002\n"})
    assert links(box, "cafe\u0301.py") == [("ADR-0002", "citation")]
