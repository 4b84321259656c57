"""Files read the same however they were saved, and a write keeps how they were saved."""

import codecs

import pytest
from support.samples import CONFIG, NEW_ENTRY, STATE, classic, entry, log, path_of, record
from support.sandbox import Sandbox, raised

ENCODINGS = {
    "utf-8-with-a-mark": (codecs.BOM_UTF8, "utf-8"),
    "utf-16-le": (codecs.BOM_UTF16_LE, "utf-16-le"),
    "utf-16-be": (codecs.BOM_UTF16_BE, "utf-16-be"),
    "utf-32": (codecs.BOM_UTF32_LE, "utf-32-le"),
    "windows-1252": (b"", "cp1252"),
}
FILES = {
    path_of(1): record(1, "proposed", title="Café — “one” queue"),
    path_of(2): classic(2, "Validé"),
    STATE: log(entry(1, says="Prices in € are naïve.")),
    "package.json": '{\n  "name": "café",\n  "dependencies": {"express": "5"}\n}\n',
    "api/pyproject.toml": '[project]\nname = "api"\n# Señor\ndependencies = ["django"]\n',
    "api/app.py": "# Señor\nimport django\n",
    CONFIG: '# Señor\n[adr.statuses]\n"validé" = "rejected"\n',
}


def saved(text, encoding, newline):
    mark, codec = ENCODINGS[encoding]
    return mark + text.replace("\n", newline).encode(codec)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_reading_and_writing(tmp_path, encoding, newline):
    clean = Sandbox.new(tmp_path / "clean/shop").put(FILES)
    other = Sandbox.new(tmp_path / "other/shop")
    other.put({path: saved(text, encoding, newline) for path, text in FILES.items()})
    expected, found = clean.report(), other.report()
    assert [d["status"] for d in expected["decisions"]] == ["proposed", "rejected", "accepted"]
    for part in ("decisions", "findings"):
        assert found[part] == expected[part]
    assert other.cli("card").out == clean.cli("card").out
    for box in (clean, other):
        box.data("adr", "accept", "1")
        box.data("state", "add", *NEW_ENTRY)
    for path in (path_of(1), STATE):
        assert (other.root / path).read_bytes() == saved(clean.text(path), encoding, newline)


def test_an_empty_file_is_read_in_silence(box):
    assert box.put({CONFIG: ""}).process("check").err == ""


def in_conflict(box, path, base, mine, theirs):
    box.fork(*({path: text.encode("utf-16")} for text in (base, mine, theirs)))
    box.git("merge", "main", check=False)
    return box


COLLIDING = (
    log(entry(1)),
    log(entry(1), entry(2, says="Ship weekly.")),
    log(entry(1), entry(2, says="Store cents.")),
)


@pytest.mark.parametrize("driver", [False, True])
@pytest.mark.parametrize("repair", ["renumber", "restore"])
def test_a_conflict_that_git_cannot_mark_is_settled(box, repair, driver):
    if driver:
        box.data("init", "--merge-driver")
    in_conflict(box, STATE, *COLLIDING).data("state", repair, "--base", "main")
    both = log(entry(1), entry(2, says="Store cents."), entry(3, says="Ship weekly."))
    assert (box.root / STATE).read_bytes() == both.encode("utf-16")
    box.commit()
    assert raised(box.report("--base", "main")) == []


def test_no_other_write_builds_on_one_side_of_it(box):
    assert "holds only one side" in in_conflict(box, STATE, *COLLIDING).refusal(
        "state", "add", *NEW_ENTRY
    )


def test_the_same_goes_for_records(box):
    base = "# Decisions\n\n## ADR-1: One\n\nA.\n\n## ADR-2: Two\n\nB.\n"
    sides = (f"{base}\n## ADR-3: {title}\n\nC.\n" for title in ("Mine", "Theirs"))
    in_conflict(box, "DECISIONS.md", base, *sides)
    assert "holds only one side" in box.refusal("adr", "renumber", "--base", "main")
