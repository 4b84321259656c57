"""`check`: snapshots, bases, artifacts and the terminal."""

import json
import os
import shutil

import pytest
from support.samples import CONFIG, STATE, classic, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox, changes, only, statuses

import remnic_ci

PROJECT = {**monorepo(core=[], app=["core"]), path_of(1): record(1), STATE: log(entry(1))}


def artifacts(box):
    return {path.name: path.read_bytes() for path in (box.root / "remnic-report").iterdir()}


def test_the_artifacts_tell_the_whole_change(box):
    head = {
        **monorepo(web=["core"], api=["core"]),
        path_of(1): record(1, "superseded"),
        path_of(2): record(2, keys="supersedes: ADR-0001\nentityRefs: [pkgs/web]\n"),
    }
    report = box.review(PROJECT, head)
    written = {name: data.decode() for name, data in artifacts(box).items()}
    assert json.loads(written["report.json"]) == report
    assert "| added | edge to `core` | `api`, `web` |" in written["card-diff.md"]
    assert "==>|added|" in written["card-diff.md"]
    assert written["decisions.md"].index("AD-001") < written["decisions.md"].index("ADR-0001")
    assert "flowchart" in written["decisions.md"]
    for words in ("accepted → superseded", "govern this change", "1 commit, 6 files changed"):
        assert words in written["report.md"]
    assert "What to fix" not in written["report.md"]
    assert box.git("status", "--porcelain") == ""


def test_the_terminal_shows_place_rule_message_and_fix(box):
    box.fork({path_of(1): record(1, "nope")}, {**monorepo(a=[]), path_of(2): record(2, "acepted")})
    code, out, _ = box.cli("check", "--base", "main")
    assert code == 1
    assert out.startswith(f"{path_of(2)}:4: error adr-status [")
    for words in (
        "fix: Did you mean `accepted`?",
        "added packages `a` in `pkgs/a/`, `root` in `./`",
        "1 inherited",
    ):
        assert words in out
    assert out.endswith("Failed: 1 error.\n")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal_that_wants_it(box, no_color, coloured):
    reader, writer = os.openpty()
    box.process("check", stdout=writer, env={**os.environ, "NO_COLOR": no_color})
    assert (b"\x1b[" in os.read(reader, 4096)) == coloured
    os.close(reader)
    os.close(writer)


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (["--base", "main"], 0),
        (["--base", "main", "--fail-on", "warning"], 1),
        (["--base", "auto", "--include-inherited"], 1),
        ([], 1),
        (["--fail-on", "never"], 0),
    ],
)
def test_what_fails(box, args, code):
    box.fork({path_of(1): record(1, "nope")}, {path_of(2): classic(2, "Baked")})
    assert box.cli("check", *args).code == code


def test_findings_stay_inherited_through_moves_of_lines_files_and_packages(box):
    forbids = record(2, keys='forbid: ["* -> left-pad"]\n')
    base = {**monorepo(core=["left-pad"]), path_of(1): record(1, "nope"), path_of(2): forbids}
    moved = {
        p.replace("pkgs/core", "pkgs/base").replace("/adr/", "/adrs/"): t for p, t in base.items()
    }
    moved["docs/adrs/0001-topic.md"] = "\n" + record(1, "nope")
    report = box.review(base, {**dict.fromkeys(base), **moved})
    assert [(f["rule"], f["new"]) for f in report["findings"]] == [
        ("adr-status", False),
        ("decision-violated", False),
    ]


def test_fingerprints_never_change_between_releases(box):
    report = box.review(
        {STATE: log(entry(1), entry(2))},
        {STATE: log(entry(1, says="No.")), path_of(1): record(1, "x")},
    )
    assert {f["rule"]: f["fingerprint"] for f in report["findings"]} == {
        "adr-status": "64484ca617f8",
        "state-removed": "7041afef8cee",
        "state-rewritten": "b91130b6ffe3",
    }


def test_the_working_tree_is_tracked_and_untracked_files_but_not_ignored_ones(box):
    box.commit({**PROJECT, ".gitignore": "secret/\n"})
    box.put(
        {
            **monorepo(new=[]),
            "secret/package.json": {"name": "hidden"},
            "pkgs/app/package.json": None,
        }
    )
    assert changes(box.report()) == [
        "added package new",
        "removed package app",
        "removed edge app -> core",
    ]


def test_a_move_that_is_not_staged_yet_is_a_move(box):
    box.commit({path_of(1): record(1, keys="entityRefs: [old.py]\n"), "old.py": "x = 1\n"})
    (box.root / "old.py").rename(box.root / "new.py")
    assert "`new.py`" in only(box.report())["message"]


def test_every_kind_of_checkout_gives_the_same_result(box, tmp_path):
    box.commit(PROJECT)
    box.git("worktree", "add", "--quiet", tmp_path / "linked")
    box.git("clone", "--quiet", "--sparse", ".", tmp_path / "sparse")
    box.git("clone", "--quiet", "--bare", ".", tmp_path / "bare")
    shutil.copytree(box.root, tmp_path / "plain", ignore=shutil.ignore_patterns(".git"))
    Sandbox.new(tmp_path / "unborn").put(PROJECT)
    expected = box.report()
    for name in ("linked", "sparse", "plain", "unborn", "repo/pkgs/app", "bare"):
        report = Sandbox(tmp_path / name).report(*["--head", "main"] * (name == "bare"))
        assert (report["card"], report["decisions"]) == (expected["card"], expected["decisions"]), (
            name
        )
    assert "--head" in Sandbox(tmp_path / "bare").refusal("check", code=2)
    assert "not a git repository" in Sandbox(tmp_path / "plain").refusal(
        "check", "--base", "main", code=2
    )
    assert Sandbox(tmp_path / "unborn").cli("check", "--base", "auto").code == 0


def test_a_submodule_is_a_directory_that_is_not_entered(box):
    Sandbox.new(box.root / "lib").commit(monorepo(inner=[]))
    untracked = box.report()["card"]
    box.commit()
    assert untracked == box.report()["card"] == box.report("--head", "HEAD")["card"]
    assert (untracked["directories"], untracked["packages"]) == (["lib"], [])


def test_an_unknown_or_unrelated_base_is_exit_2(box):
    box.commit(PROJECT)
    box.git("switch", "--quiet", "--orphan", "island")
    box.commit({"a": ""})
    assert "no merge base" in box.refusal("check", "--base", "main", code=2)
    assert "git fetch" in box.refusal("check", "--base", "--nope", code=2)
    assert box.report()["base"] is None


def test_the_users_git_settings_and_locale_change_no_byte(box, tmp_path):
    box.fork(
        {**PROJECT, "größe/a.py": "1\n"}, {"größe/a.py": None, "größe/b.py": "1\n", STATE: log()}
    )
    box.process("check", "--base", "main")
    expected = artifacts(box)
    settings = {
        "color.ui": "always",
        "core.pager": "false",
        "core.quotepath": "true",
        "diff.external": "false",
        "diff.renames": "false",
        "core.autocrlf": "true",
        "diff.noprefix": "true",
        "format.pretty": "fuller",
        "log.decorate": "full",
        "i18n.logOutputEncoding": "UTF-16",
    }
    options = [f"--config={key}={value}" for key, value in settings.items()]
    box.git("clone", "--quiet", *options, ".", tmp_path / "other")
    other = Sandbox(tmp_path / "other")
    other.git("branch", "main", "origin/main")
    environment = {
        **os.environ,
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "GIT_DIR": "nowhere",
        "PYTHONHASHSEED": "7",
    }
    assert other.process("check", "--base", "main", env=environment).code == 1
    assert artifacts(other) == expected


def test_an_output_folder_that_exists_is_neither_scanned_nor_ignored(box):
    box.commit(PROJECT)
    box.put({"reports/tool.py": ""})
    first, second = (box.report("--out", "reports") for _ in range(2))
    assert first == second
    assert "reports" not in first["card"]["directories"]
    assert not (box.root / "reports/.gitignore").exists()


def test_the_python_api_matches_the_cli_and_writes_nothing(box):
    box.fork(PROJECT, {STATE: log()})
    report = remnic_ci.check(box.root, base="main")
    assert not (box.root / "remnic-report").exists()
    assert report == box.report("--base", "main")
    assert remnic_ci.build_card(box.root, head="HEAD") == report["card"]
    assert statuses(remnic_ci.check(box.root, settings=["adr.enabled=false"])) == {}
    with pytest.raises(remnic_ci.RemnicError, match="warning"):
        remnic_ci.check(box.root, fail_on="warn")
    assert not hasattr(remnic_ci, "judge")


def test_check_imports_no_server_parser_or_network_code(box):
    box.commit({**PROJECT, CONFIG: ""})
    imported = box.process("check", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "remnic_ci.repo.git" in imported
    assert not any(
        name in imported for name in (" mcp", "starlette", "tree_sitter", "urllib.request")
    )


def test_an_output_folder_that_holds_sources_hides_none_of_them(box):
    box.commit(PROJECT)
    assert (
        box.report()["card"]
        == box.report("--out", "pkgs")["card"]
        == box.report("--out", "pkgs")["card"]
    )


def test_auto_says_when_it_found_no_default_branch(box):
    box.commit(PROJECT)
    box.git("branch", "--move", "trunk")
    assert "No default branch" in box.report("--base", "auto")["notes"][0]


def test_a_pyproject_that_is_a_link_gets_a_note(box):
    box.put({"python/pyproject.toml": "[tool.remnic-ci]\n"})
    (box.root / "pyproject.toml").symlink_to("python/pyproject.toml")
    assert "`pyproject.toml` is a symbolic link" in box.report()["notes"][0]
