"""Reading one sentence as one of the forms, or saying which form it is nearest to."""

import re
from dataclasses import replace

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.forms import dependencies, files, imports, text
from remnic_ci.decisions.forms.form import ENDINGS, OUTSIDE_COMMENTS, Form
from remnic_ci.decisions.forms.lists import NoRule, choices, names_in, sealed, texts_in

FORMS: tuple[type[Form], ...] = (
    imports.Ban,
    imports.Only,
    imports.Nobody,
    imports.AllowList,
    imports.Layered,
    imports.Independent,
    imports.Acyclic,
    text.BannedText,
    text.ReservedText,
    text.TextNowhere,
    text.RequiredText,
    files.Placed,
    files.Absent,
    files.Accompanied,
    dependencies.MustUse,
)

_LONGEST_SENTENCE = 4000
# Braces multiply, and some forms relate each name to every other.
_MOST_NAMES = 500
_ENDING = lazy_pattern(rf"(?i),? ({'|'.join(ENDINGS)})$")
_EXCEPT = lazy_pattern(r"(?i),? except (?:for |in )?")
_CONTAINING = lazy_pattern(r"(?i) containing (\0.*?\0)(?= (?:must|may|are) )")
# How people say the words of the forms.
_SAID_FOR = {
    "not": "never cannot can't cant don't dont shouldn't shouldnt mustn't mustnt avoid forbidden",
    "nothing": "nobody no ban",
    "import": "imports depend depends require requires reference call",
    "contain": "contains containing include includes mention text string",
    "be": "live lives belong belongs go goes placed located reside stay",
    "exist": "exists committed present",
    "have": "has need needs",
    "use": "uses using version",
    "cycles": "cycle circular cyclic",
    "layers": "layer layered",
}
_WORD_FOR = {said: word for word, others in _SAID_FOR.items() for said in others.split()}
# These tell forms apart only where another word has.
_SMALL_WORDS = {"must", "may", "not", "only", "nothing", "in", "are", "among"}


def read_form(sentence: str) -> Form:
    """`sentence` has single spaces, and no quoting but that of its texts. Raises NoRule."""
    if len(sentence) > _LONGEST_SENTENCE:
        raise NoRule(f"it has more than {_LONGEST_SENTENCE:,} characters", "Split it up.")
    rest, *excepted = _EXCEPT.split(sealed(sentence), maxsplit=1)
    if excepted and _ENDING.search(excepted[0]):
        raise NoRule("`except` is not its last ending", "Put the other endings before it.")
    endings = set()
    while ending := _ENDING.search(rest):
        endings.add(ending[1].lower())
        rest = rest[: ending.start()]
    try:
        form = _narrowed_form(rest)
        exceptions = names_in(excepted[0]) if excepted else ()
    except NoRule as refusal:
        if refusal.hint:
            raise
        raise NoRule("it has none of the forms of a rule", _how_to_write(rest)) from None
    return _checked(replace(form, endings=frozenset(endings), exceptions=exceptions))


def _narrowed_form(sentence: str) -> Form:
    found = _CONTAINING.search(sentence)
    if found is None:
        return _bare_form(sentence)
    containing = choices(texts_in(found[1]), any_one=" and " not in found[1])
    form = _bare_form(sentence[: found.start()] + sentence[found.end() :])
    return replace(form, containing=containing)


def _bare_form(sentence: str) -> Form:
    for form in FORMS:
        if found := re.fullmatch(form.PATTERN, sentence, re.IGNORECASE):
            return form.read(*found.groups(""))
    raise NoRule


def _checked(form: Form) -> Form:
    misfits = sorted(form.endings.difference(form.TAKES))
    if form.containing and not form.NARROWS:
        misfits.append("containing")
    reads_text = form.containing or isinstance(form, text.TextForm)
    if OUTSIDE_COMMENTS in form.endings and not reads_text:
        misfits.append(OUTSIDE_COMMENTS)
    if misfits:
        raise NoRule(f"`{misfits[0]}` means nothing for `{form.SHAPE}`", "Leave it out.")
    if max(len(form.subjects), len(form.names())) > _MOST_NAMES:
        raise NoRule(f"it has more than {_MOST_NAMES} names", "Use a glob, or split it up.")
    return form


def _how_to_write(sentence: str) -> str:
    words = [_WORD_FOR.get(word, word) for word in sentence.lower().split()]
    if "\0" in sentence:
        words += ["contain", "contain"]

    def likeness(form: type[Form]) -> tuple[int, int, bool]:
        own = [_WORD_FOR.get(word, word) for word in form.SHAPE.split() if word.islower()]
        telling = sum(words.count(word) for word in own if word not in _SMALL_WORDS)
        differing = {"not", "only", "nothing"} & ({*own} ^ {*words})
        return telling, -len(differing), form.SHAPE.startswith("only") == (words[:1] == ["only"])

    nearest = max(FORMS, key=likeness)
    others = "; ".join(f"`{form.SHAPE}`" for form in FORMS if form is not nearest)
    return f"The nearest form is `{nearest.SHAPE}`, as in `{nearest.EXAMPLE}`. Others: {others}."
