"""The decisions that name a dependency, runtime or service, as chosen or as turned down."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from remnic_ci.codebase.card.overview.foundations import well_known
from remnic_ci.codebase.card.overview.images import image_of
from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.model import Card
from remnic_ci.core.paths import name_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.review.sides.decision_text import text_of

# What prose calls these, beside the name that the card has.
_ALSO_CALLED = {"postgresql": "postgres", "dotnet": ".net", "go": "golang", "mongo": "mongodb"}
# `kafka-clients` in Maven's name, `nestjs` in npm's, `echo` in Go's.
_OWN_PART = lazy_pattern(r"^@(?P<scope>[^/]+)/core$|^(?!@types/).*[:/](?P<last>[^:/]+)$")
# A decision that has one of these speaks of a role, a format or a subject, and of no product.
_TELLS_NOTHING = frozenset(
    """ai api app backend cache client code common config core csv database db framework frontend
    http json lib log logging main metrics net proxy sdk server service sync sys test text time
    toml tools types util utils web worker xml yaml""".split()  # noqa: SIM905
)
_CODE_BLOCK_OR_ADDRESS = lazy_pattern(r"(?ms)^\s{0,9}(```|~~~).*?(?:\1|\Z)|\]\([^()]*\)|\w+://\S+")
_CODE_SPAN = lazy_pattern(r"`([^`\n]+)`")
_OPENS_A_SENTENCE = lazy_pattern(r"(?:^|[.!?:|\n])[\W\d_]*$")
_SENTENCE_GOES_ON = lazy_pattern(r" [a-z]")
_AFTER_A_SMALL_WORD = lazy_pattern(r"\s[a-z]+,? \**$")
_AROUND = 20
# A title that has the name outweighs any other use of it.
_WEIGHT_OF_A_TITLE = 1000
_USERS_OF_A_WORD = 3
_MOST_FOR_A_NAME = 2


class Use(NamedTuple):
    """Something that a repository depends on."""

    # As the card's rows call it: the dependency, runtime, package or service.
    subject: str
    # The dependency, runtime or image.
    label: str
    path: str


def uses_by_name(card: Card) -> dict[str, list[Use]]:
    """Under each name that a decision may have for it, in lower case."""
    uses = []
    for package in card.main_packages().values():
        uses += [Use(each.name, each.name, each.path) for each in package.dependencies]
        uses += [Use(each.name, each.name, package.manifest) for each in package.runtimes]
        if usual := ECOSYSTEMS[package.ecosystem].runtime:
            uses.append(Use(package.label, usual, package.manifest))
    for service in card.overview.services:
        labels = [image_of(image).repository for image in service.images] + [service.name]
        # The `kafka` of `confluentinc/cp-kafka`.
        words = re.findall(r"\w+", " ".join(map(name_of, labels)))
        labels += [name for product in well_known().group if (name := product.lower()) in words]
        uses += [Use(service.name, label, min(service.files)) for label in labels]
    by_name = defaultdict(list)
    for use in uses:
        for name in _names_of(use.label):
            by_name[name].append(use)
    return by_name


def _names_of(label: str) -> list[str]:
    names = [re.sub(r"/v\d+$", "", label.lower())]
    if part := _OWN_PART.match(names[0]):
        names.append(part["scope"] or part["last"])
    if found := well_known().find(label) or well_known().find(names[-1]):
        names.append(found.product.lower())
    names += [_ALSO_CALLED[name] for name in names if name in _ALSO_CALLED]
    return [name for name in dict.fromkeys(names) if name not in _TELLS_NOTHING]


def naming(decisions: Sequence[Decision], names: Iterable[str]) -> list[tuple[Decision, str]]:
    """The decisions that are most about each name, with that name. The surest come first."""
    # A record that states no status is in force until it says otherwise.
    accepted = [each for each in decisions if each.status == "accepted" or not each.states_status]
    texts = {each: _CODE_BLOCK_OR_ADDRESS.sub(" ", text_of(each)) for each in accepted}
    folded = {each: f"{each.title} {text}".lower() for each, text in texts.items()}
    found = []
    for name in sorted(names):
        words = re.split(r"[-_ ]", name)
        holders = [each for each in accepted if all(word in folded[each] for word in words)]
        spelled = "[-_ ]".join(map(re.escape, words))
        # "Redis-backed" is about Redis, but "react-query" is not React.
        pattern = rf"(?<![\w/@.-])(?!{spelled}-\w)(?i:{spelled}(?:\.?js)?)(?![\w/])"
        prose = {
            each: _CODE_SPAN.sub("code", texts[each].replace(each.title, "")) for each in holders
        }
        plain = sum(_has_in_lower_case(pattern, text) for text in prose.values())
        weights = {}
        for each in holders:
            # Where many speak of storage, a title that has the word is not about a library.
            if plain >= _USERS_OF_A_WORD:
                uses = _around_capitals(pattern, prose[each])
                weights[each] = sum(bool(_AFTER_A_SMALL_WORD.search(before)) for before, _ in uses)
            else:
                weights[each] = _weight(pattern, each.title, texts[each], prose[each])
        best = sorted(weights, key=lambda each: -weights[each])[:_MOST_FOR_A_NAME]
        # Beside a decision that is about it, one that mentions it in passing is noise.
        found += [(weights[d], d, name) for d in best if weights[d] >= max(1, weights[best[0]] / 2)]
    return [(each, name) for _, each, name in sorted(found, key=lambda row: -row[0])]


def _weight(pattern: str, title: str, text: str, prose: str) -> int:
    """How much a decision is about a name. "At the same moment" names no library."""
    weight = _WEIGHT_OF_A_TITLE * bool(re.search(pattern, title))
    weight += sum(bool(re.fullmatch(pattern, _bare(code))) for code in _CODE_SPAN.findall(text))
    is_a_word = _has_in_lower_case(pattern, prose)
    for before, after in _around_capitals(pattern, prose):
        opens = _OPENS_A_SENTENCE.search(before) and _SENTENCE_GOES_ON.match(after)
        weight += not (opens and is_a_word)
    return weight


def _has_in_lower_case(pattern: str, prose: str) -> bool:
    return any(map(str.islower, re.findall(pattern, prose)))


def _around_capitals(pattern: str, prose: str) -> Iterator[tuple[str, str]]:
    """What stands before and after each use that has a capital."""
    for use in re.finditer(pattern, prose):
        if not use[0].islower():
            start, end = use.span()
            yield prose[max(0, start - _AROUND) : start], prose[end : end + _AROUND]


def _bare(requirement: str) -> str:
    """Without its version or extras."""
    return re.sub(r"(?<=\w)(?:[@:=~^<> ]+v?\d.*|\[.*)$", "", requirement)
