"""Text that no parser knows is scattered through each form of log. No command loses a word of it.

Set SEEDS for a longer run.
"""

import os
import random
import re
from itertools import count

import pytest
from support.samples import STATE, classic, entry, log, path_of, pause, record, table
from support.sandbox import raised

SEEDS = range(int(os.environ.get("SEEDS", 1)))
# Each `{}` becomes a word that stands nowhere else.
FOR_THE_WHOLE_FILE = [
    "\n<!-- {}\n{} -->\n\n",
    "\n[{}]: https://example.invalid/{}\n\n",
    "\n[^{}]: A note on {}.\n\n",
]
CHAPTERS = ["\n# {}\n\nAbout {}.\n", "\n## {}\n\n- {}\n"]
BESIDE_THE_SNAPSHOT = [
    "\n### {}\n\n- {}\n- Next: {}\n",
    "\n---\n\n_{} {}_\n",
    "\n```sh\n{}\nBranch: {}\n```\n",
    "\n{} is about {}.\n",
]
CODE = "Like {}:\n\n```yaml\n{}:\n  status: {}\n```"
# With the line end. Git takes UTF-16 for binary.
STORED_AS = [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\n")]
ANYWHERE_IN_A_LOG = [
    *FOR_THE_WHOLE_FILE,
    "  - {}\n    - {}\n",
    "\nA `**Status:** {}` line stays {}.\n\n",
    "\n> **Status**: {}\n\n",
    "\n```\n### AD-900 {}\n```\n\n",
    "\n#### {}\n\n",
    "\n<details><summary>{}</summary></details>\n\n",
    "\n*{}*\n\n",
    "{}\n",
]
STATUS = re.compile(r"(?i)(?<=[ |\n])(active|accepted)(?= \||\n)")
HARMLESS = {"state-edited", "state-fields", "state-handoff"}
LOGS = {
    "headings": (entry(1) + entry(2), record(1)),
    "titles": ("### AD-001: One (active)\n\nWords.\n\n### AD-002: Two\n\nMore.\n\n", classic(1)),
    "groups": (f"### Data\n\n#{entry(1)}### API\n\n#{entry(2)}", classic(1, "Accepted on Monday")),
    "table": (
        table("AD-001 | One. | active", "AD-002 | Two. | active"),
        "# One\n\n| Status | Accepted |\n|-|-|\n\n## Decision\n\nWords.\n",
    ),
    "bullets": (
        "- **AD-001**: One.\n- AD-002 active: Two.\n\n",
        "# One\n\n* Status: accepted\n* Date: 2024-05-06\n\n## Decision\n\nWords.\n",
    ),
    "no-numbers": (
        table("2026-01-02 | One ledger", columns="Date | Decision"),
        '+++\ntitle = "One"\nstatus = "accepted"\n+++\n\n## Decision\n\nWords.\n',
    ),
}


class Author:
    """Edits the logs by hand and by command, and remembers every word that it wrote."""

    def __init__(self, box, seed, stored_as):
        self.box = box
        self.encoding, self.newline = stored_as
        self.random = random.Random(seed)
        self.numbers = count()
        self.words = set()
        self.accepted_commands = 0

    def word(self):
        word = f"w{next(self.numbers)}x"
        self.words.add(word)
        return word

    def read_state(self):
        return (self.box.root / STATE).read_text(self.encoding)

    def write_state(self, text):
        self.box.put({STATE: text.replace("\n", self.newline).encode(self.encoding)})

    def unknown_text(self, kinds):
        return re.sub("{}", lambda _: self.word(), self.random.choice(kinds))

    def scatter(self, text, pieces):
        """Below the first two lines, and outside any frontmatter."""
        lines = text.splitlines(keepends=True)
        fences = [index for index, line in enumerate(lines) if line in ("---\n", "+++\n")]
        first = max([1, *fences]) + 1
        for _ in range(pieces):
            index = self.random.randint(first, len(lines))
            in_a_block = re.search(r"<!--[^>]*$", "".join(lines[:index]))
            if not in_a_block and "".join(lines[:index]).count("```") % 2 == 0:
                lines.insert(index, self.unknown_text(ANYWHERE_IN_A_LOG))
        return STATUS.sub(lambda status: f"{status[0]} ({self.word()})", "".join(lines), count=1)

    def edit_by_hand(self, pieces):
        above, heading, below = self.read_state().partition("## Handoff\n")
        below += self.unknown_text(BESIDE_THE_SNAPSHOT)
        below += self.unknown_text(FOR_THE_WHOLE_FILE + CHAPTERS)
        state = self.scatter(above, pieces) + "\n" + heading + below
        self.write_state(state)
        self.box.put({path_of(1): self.scatter(self.box.text(path_of(1)), pieces)})

    def run_any_command(self):
        decided = self.random.choice(["{}", CODE])
        new_entry = [f"--decision={decided}", "--reason={}", "--trade-off={}", "--scope={}"]
        new_record = ["--title={}", "--context={}", f"--decision={decided}"]
        number = str(self.random.randint(1, 2))
        command = self.random.choice(
            [
                ["state", "add", *new_entry],
                ["state", "supersede", number, *new_entry],
                ["state", "supersede", number, *new_entry, "--keep-rules"],
                ["state", "handoff", f"--feature=f{next(self.numbers)}", "--next-step=Go."],
                ["adr", "record", *new_record],
                ["adr", "supersede", "1", *new_record],
                ["adr", "deprecate", "1", "--reason={}"],
            ]
        )
        self.run(*command)

    def run(self, *command):
        known, before = set(self.words), self.all_text()
        done = self.box.cli(*(re.sub("{}", lambda _: self.word(), part) for part in command))
        if done.code or "the reason was not written" in done.err:
            self.words = known
            assert self.all_text() == before, f"a refusal wrote something: {done.err}"
        elif any(CODE in part for part in command):
            block = r"(?m)^( *)```yaml\n\1w\d+x:\n\1  status: w\d+x\n\1```$"
            assert len(re.findall(block, self.all_text())) > len(re.findall(block, before))
        self.accepted_commands += done.code == 0
        self.assert_every_word_is_there(command)

    def all_text(self):
        records = [path.read_text("utf-8") for path in sorted(self.box.root.glob("docs/adr/*.md"))]
        return "\n".join([self.read_state(), *records])

    def assert_every_word_is_there(self, after):
        assert self.words - set(re.findall(r"w\d+x", self.all_text())) == set(), after


def in_turn(form, seed):
    return STORED_AS[(list(LOGS).index(form) + seed) % len(STORED_AS)]


def author_of(box, form, seed, stored_as=STORED_AS[0]):
    entries, first_record = LOGS[form]
    author = Author(box, f"{form} {seed} {stored_as}", stored_as)
    author.write_state(log(entries, handoff=pause("café")))
    box.put({path_of(1): first_record})
    author.edit_by_hand(pieces=4)
    return author


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", LOGS)
def test_commands_keep_every_word(box, form, seed):
    author = author_of(box, form, seed, in_turn(form, seed))
    for _ in range(7):
        author.run_any_command()
    assert author.accepted_commands > 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", LOGS)
def test_merges_and_their_repair_keep_every_word(box, form, seed):
    author = author_of(box, form, seed, in_turn(form, seed))
    box.data("init", "--merge-driver")
    box.commit()
    box.git("branch", "topic")
    words_of_the_base, words_of_both = set(author.words), set()
    for branch in ("main", "topic"):
        box.git("switch", "--quiet", branch)
        author.words = set(words_of_the_base)
        if author.random.random() < 0.5:
            author.edit_by_hand(pieces=1)
        for _ in range(3):
            author.run_any_command()
        author.run("state", "handoff", f"--feature={branch}", "--next-step=Go.")
        box.commit()
        words_of_both |= author.words
    author.words = words_of_both
    box.git(author.random.choice(["merge", "rebase"]), "main", check=False)
    author.assert_every_word_is_there("the merge")
    author.run("state", "renumber", "--base", "main")
    author.run("adr", "renumber", "--base", "main")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", LOGS)
def test_restore_mends_any_deletion(box, form, seed):
    author = author_of(box, form, seed)
    box.commit()
    paragraphs = box.text(STATE).split("\n\n")
    for _ in range(3):
        start = author.random.randrange(len(paragraphs))
        end = start + author.random.randint(1, 3)
        box.put({STATE: "\n\n".join(paragraphs[:start] + paragraphs[end:])})
        box.data("state", "restore", "--base", "main")
        assert set(raised(box.report("--base", "main"))) <= HARMLESS, paragraphs[start:end]
