"""Reformatting never yields a finding; dropping or rewording always does."""

from hypothesis import given
from hypothesis import strategies as st
from support.memory import new_findings
from support.samples import STATE, classic, log, path_of, record, table

WORDS = ["cache", "never", "always", "ledger", "v2", "42", "größe", "user_id", "read/write", "数据"]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6)
LABELS = ("Decision", "Reason", "Trade-off", "Scope")
ENTRIES = st.lists(st.tuples(*[SENTENCES] * len(LABELS)), min_size=1, max_size=4)


@st.composite
def dressed(draw, words, *, may_wrap):
    """The words, with random emphasis, spacing and punctuation."""
    marks = st.sampled_from(["", "", "**", "*", "_", "`"])
    gaps = [" ", "  ", ", "]
    if may_wrap:
        gaps.append("\n    ")
    text = ""
    for word in words:
        if text:
            text += draw(st.sampled_from(gaps))
        mark = draw(marks)
        text += f"{mark}{word}{mark}"
    return text + draw(st.sampled_from(["", "."]))


@st.composite
def saved(draw, text):
    lines = text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
    return lines.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))


@st.composite
def state_file(draw, entries):
    """`entries` maps a number to its fields' words."""
    form = draw(st.sampled_from(["heading", "table", "bullet"]))
    label = draw(st.sampled_from(["- **{}**: ", "* **{}:** ", "+ {}: "]))
    blocks = []
    for number, fields in entries.items():
        values = [draw(dressed(words, may_wrap=form != "table")) for words in fields]
        blocks.append(written(f"AD-{number:03}", values, form, label))
    body = "".join(blocks) + "\n"
    if form == "table":
        body = table(*blocks, columns=f"ID | {' | '.join(LABELS)} | Date")
    return {STATE: draw(saved(log(body)))}


def written(identifier, values, form, label):
    if form == "table":
        return " | ".join([identifier, *values, "2024-05-06"])
    rows = [label.format(name) + value for name, value in zip(LABELS, values, strict=True)]
    rows += [label.format("Date") + "2024-05-06", label.format("Status") + "active"]
    if form == "heading":
        return "\n".join([f"### {identifier}", *rows, "\n"])
    return "\n  ".join([f"- {identifier}: {values[0]}", *rows[1:]]) + "\n"


def reworded(data, words):
    """One word is replaced, added or removed."""
    at = data.draw(st.integers(0, len(words) - 1))
    other = data.draw(st.sampled_from([word for word in WORDS if word != words[at]]))
    replacement = data.draw(st.sampled_from([[other], [other, words[at]], []]))
    return words[:at] + replacement + words[at + 1 :]


def rules_between(data, before, after):
    findings = new_findings(data.draw(state_file(before)), data.draw(state_file(after)))
    return {finding.rule.id for finding in findings}


def record_file(data, words):
    body = "Rule: " + data.draw(dressed(words, may_wrap=True))
    style = data.draw(st.sampled_from([record, classic]))
    return {path_of(1): data.draw(saved(style(1, body=body)))}


@given(ENTRIES, st.data())
def test_reformatting_a_log_yields_no_finding(entries, data):
    numbered = dict(enumerate(entries, 1))
    assert rules_between(data, numbered, numbered) == set()


@given(ENTRIES, st.data())
def test_dropping_an_entry_is_an_error(entries, data):
    before = dict(enumerate(entries, 1))
    after = dict(before)
    del after[data.draw(st.integers(1, len(entries)))]
    assert "state-removed" in rules_between(data, before, after)


@given(ENTRIES, st.data())
def test_rewording_an_entry_is_noticed(entries, data):
    before = dict(enumerate(entries, 1))
    number = data.draw(st.integers(1, len(entries)))
    fields = list(before[number])
    at = data.draw(st.integers(0, len(LABELS) - 1))
    fields[at] = reworded(data, fields[at])
    only_adds = len(fields[at]) > len(before[number][at])
    expected = "state-rewritten"
    if only_adds and LABELS[at] in ("Reason", "Trade-off"):
        expected = "state-edited"
    assert expected in rules_between(data, before, before | {number: fields})


@given(SENTENCES, st.data())
def test_reformatting_a_record_yields_no_finding(words, data):
    assert new_findings(record_file(data, words), record_file(data, words)) == []


@given(SENTENCES, st.data())
def test_rewording_a_record_is_an_edit(words, data):
    [finding] = new_findings(record_file(data, words), record_file(data, reworded(data, words)))
    assert finding.rule.id == "adr-edited"
