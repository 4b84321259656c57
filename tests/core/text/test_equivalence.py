"""What counts as a change of words."""

import pytest

from remnic_ci.core.text.equivalence import comparable_tokens, equivalent


def fenced(code, language="js"):
    return f"Like so:\n\n```{language}\n{code}\n```\n"


SAME = {
    "emphasis": ("Never *cache* __this__.", "never _cache_ **this**"),
    "punctuation-in-prose": ("Cache (for a day)?", "Cache, for a day."),
    "backticks-around-a-call": ("Call close() on a[0].", "Call `close()` on `a[0]`."),
    "spacing-in-a-span": ("`f(a,b)-1` and `[1,2]`", "`f( a, b ) - 1` and `[1, 2]`"),
    "spacing-in-json": (fenced('{"a":[1,2]}', "json"), fenced('{ "a": [1, 2] }', "json")),
    "parentheses-in-a-script": (fenced("a.map(x=>(x*.50))"), fenced("a.map((x) => x * 0.5);")),
    "operator-moved-up": (fenced("a\n  + b"), fenced("a +\n  b")),
    "indented-code-fenced": ("Like so:\n\n    f(a)\n", fenced("f(a)", "")),
    "fence-style": (fenced("a[0]"), fenced("a[0]").replace("```", "~~~~")),
    "markdown-in-a-fence": (fenced("* [a](b)", "md"), fenced("- [a][b]", "md")),
    "mail-address": ("Ask ops@example.invalid.", "Ask <ops@example.invalid>."),
    "escapes": ("a_ [b][c] * d", r"a\_ \[b\]\[c\] \* d"),
    "glob-taken-for-emphasis": ("Lint src/**/*.py", r"Lint src/\*_/_.py"),
    "number-wrapped-to-the-margin": ("Wait (see step 3) first", "Wait (see step\n3) first"),
    "list-renumbered": ("Do:\n1. this\n1. that", "Do:\n\n1. this\n2. that"),
    "link-style": ('See [it](a.md "A").', "See [it][a].\n\n[a]: a.md 'A'"),
    "empty-cells": ("|a|||b|", "| a |   |   | b |"),
    "link-named-by-its-text": (r"See [\#81].", r"See [#81][\#81]."),
    "end-of-a-tag-on-its-own-line": (fenced("<A b={c}>d</A>"), fenced("<A\n  b={c}\n>d</A>")),
    "code-in-a-quote": ("> ```js\n> a +\n> b\n> ```", fenced("a + b").removeprefix("Like so:")),
    "no-list-starts-at-four": ("1. a\n\nPeer with:\n4. None", "1. a\n\nPeer with: 4. None"),
    "no-definition-below-text": ("See\n[a]: b", "See [a]: b"),
    "wrapped-definition": ("[a]: b.md 'C'", '[a]:\n  b.md\n  "C"'),
    "construction": (fenced("new Ledger"), fenced("new Ledger();")),
    "spaces-lost-beside-backticks": ("`a` or `b`", "`a`or`b`"),
    "mistyped-link": ("(the spec)[spec.md]", "[the spec](spec.md)"),
    "list-that-skips-renumbered": ("1. a\n   b\n1. c\n5. d", "1. a\n   b\n2. c\n3. d"),
    "fence-inside-code": ("    ```cs\n    a\n", "````\n```cs\na\n````\n"),
    "spacing-of-a-minus": ("`a -1`", "`a - 1`"),
    "wrapper": ("Older", "<details><summary>Older</summary></details>"),
    "anchor": ("One ledger", 'One ledger <a id="ad-1"></a>'),
}
DIFFERENT = {
    "array": ("A `string[]`.", "A `string`."),
    "optional": ("`id?: number`", "`id: number`"),
    "required": ("`ID!`", "`ID`"),
    "index": ("`rows[i][j]`", "`rows[i][k]`"),
    "grouping": ("`(a || b) && c`", "`a || (b && c)`"),
    "brackets-gone-with-the-backticks": ("A `string[]`.", "A string."),
    "array-in-a-fence": (fenced("tags: string[]", "ts"), fenced("tags: string", "ts")),
    "call-in-a-fence": (fenced("return close()"), fenced("return close")),
    "unclosed-fence": ("```\na[0]", "```\na(0)"),
    "escaped-operator-in-a-row": (r"| `a \|\| b` |", "| `a b` |"),
    "tag-in-code": ("`List<b>`", "`List`"),
    "tag-in-a-sentence": ("Use <details> here", "Use <div> here"),
    "operator": ("n < 5", "n <= 5"),
    "sign": ("Add 5", "Add -5"),
    "decimal": ("1.5 s", "15 s"),
    "whole-number-in-a-fence": (fenced("10.0"), fenced("1.0")),
    "struck-word": ("Do not cache", "Do ~~not~~ cache"),
    "glob": ("`src/*`", "`src/**`"),
}


@pytest.mark.parametrize(("one", "other"), SAME.values(), ids=SAME)
def test_formatting_says_nothing(one, other):
    assert equivalent(one, other)


@pytest.mark.parametrize(("one", "other"), DIFFERENT.values(), ids=DIFFERENT)
def test_a_small_change_is_a_change(one, other):
    assert not equivalent(one, other)


def test_brackets_are_words_only_in_code():
    assert comparable_tokens("Use (only) `T[]`.") == ["use", "only", "t", "[", "]"]
