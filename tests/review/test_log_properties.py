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
    marks = st.sampled_from(["", "", "**", "*", "_", "`"])
    gaps = st.sampled_from([" ", "  ", ", ", *["\n    "] * may_wrap])
    marked = [f"{(mark := draw(marks))}{word}{mark}" for word in words]
    return "".join(f"{draw(gaps) * bool(n)}{word}" for n, word in enumerate(marked)) + draw(
        st.sampled_from(["", "."])
    )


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
        rows = [label.format(name) + value for name, value in zip(LABELS, values, strict=True)]
        rows += [label.format("Date") + "2024-05-06", label.format("Status") + "active"]
        blocks.append(
            {
                "heading": "\n".join([f"### AD-{number:03}", *rows, "\n"]),
                "table": " | ".join([f"AD-{number:03}", *values, "2024-05-06"]),
                "bullet": "\n  ".join([f"- AD-{number:03}: {values[0]}", *rows[1:]]) + "\n",
            }[form]
        )
    body = (
        table(*blocks, columns=f"ID | {' | '.join(LABELS)} | Date")
        if form == "table"
        else "".join(blocks) + "\n"
    )
    return {STATE: draw(saved(log(body)))}


def reworded(data, words):
    at = data.draw(st.integers(0, len(words) - 1))
    other = data.draw(st.sampled_from([word for word in WORDS if word != words[at]]))
    return [
        *words[:at],
        *data.draw(st.sampled_from([[other], [other, words[at]], []])),
        *words[at + 1 :],
    ]


def rules_between(data, before, after):
    return {
        f.rule.id for f in new_findings(data.draw(state_file(before)), data.draw(state_file(after)))
    }


@given(ENTRIES, st.data())
def test_reformatting_a_log_yields_no_finding(entries, data):
    numbered = dict(enumerate(entries, 1))
    assert rules_between(data, numbered, numbered) == set()


@given(ENTRIES, st.data())
def test_dropping_an_entry_is_an_error(entries, data):
    numbered, lost = dict(enumerate(entries, 1)), data.draw(st.integers(1, len(entries)))
    assert "state-removed" in rules_between(
        data, numbered, {n: e for n, e in numbered.items() if n != lost}
    )


@given(ENTRIES, st.data())
def test_rewording_an_entry_is_an_error(entries, data):
    numbered, number = dict(enumerate(entries, 1)), data.draw(st.integers(1, len(entries)))
    fields, at = list(numbered[number]), data.draw(st.integers(0, len(LABELS) - 1))
    fields[at] = reworded(data, fields[at])
    assert "state-rewritten" in rules_between(data, numbered, numbered | {number: fields})


@given(SENTENCES, st.booleans(), st.data())
def test_a_record_is_edited_exactly_when_its_words_change(words, edit, data):
    def file(said):
        body = "Rule: " + data.draw(dressed(said, may_wrap=True))
        return {
            path_of(1): data.draw(
                saved(data.draw(st.sampled_from([record, classic]))(1, body=body))
            )
        }

    findings = new_findings(file(words), file(reworded(data, words) if edit else words))
    assert [finding.rule.id for finding in findings] == ["adr-edited"] * edit
