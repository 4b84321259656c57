"""The few decisions that bear on some files, though none declares it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from remnic_ci.core.paths import name_of
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.model import Decision
from remnic_ci.review.governing import file_links
from remnic_ci.review.governing.citing import Citations
from remnic_ci.review.governing.dependencies import Use, naming
from remnic_ci.review.governing.file_links import FileLink
from remnic_ci.review.governing.similarity import Similarity
from remnic_ci.review.sides.decision_text import DOCUMENTS
from remnic_ci.review.sides.side import Side

MOST_INFERRED = 3
_MOST_SIMILAR = 2
# In a shorter log, the median says nothing of what is usual.
_FEWEST_TO_COMPARE = 10
# How far above the median a decision must stand. These fit only the formula in similarity.py.
_LEAD_IF_ONLY_SIMILAR = 0.1
_LEAD_IF_STATED = 0.05
_LEAD_IF_CITED_IN_A_CHANGED_LINE = 0.02


class FileText(NamedTuple):
    # With the lines that the change removes: those were governed too.
    whole: str
    changed: str


class Inference:
    """`links` are the best few. `others` are the citations and mentions that were left out."""

    def __init__(
        self,
        side: Side,
        texts: Mapping[str, FileText],
        uses: Mapping[str, tuple[str, Sequence[Use]]],
        but: Collection[Decision],
    ) -> None:
        """`uses` has, by name, what is depended on and the verb for it, such as "adds"."""
        self._active = [each for each in side.graph.decisions if each.active]
        # Beside a long log, the decisions that have no number mostly sum it up.
        if len(self._active) < _FEWEST_TO_COMPARE:
            self._active = [each for each in side.every_decision if each.active]
        self._but = but
        manifests = side.card.packages if side.card else ()
        code = {path: text for path, text in texts.items() if path not in manifests}
        wholes = ((path, text.whole) for path, text in code.items())
        stated = [*file_links.citation_links(side, wholes), *file_links.mention_links(side, code)]
        stated = [link for link in file_links.strongest(stated) if link.decision not in but]

        likely = stated
        if texts and len(self._active) >= _FEWEST_TO_COMPARE:
            citations = Citations(side.graph)
            in_changed_lines: set[Decision] = set()
            for path, text in code.items():
                in_changed_lines.update(citations.in_file(path, text.changed))
            changed = {path: text.changed for path, text in texts.items()}
            likely = self._by_likeness(Similarity(self._active, changed), stated, in_changed_lines)
        self.links = file_links.strongest([*self._by_dependency(uses), *likely])[:MOST_INFERRED]
        shown = {link.decision for link in self.links}
        self.others = [link for link in stated if link.decision not in shown]

    def _by_dependency(self, uses: Mapping[str, tuple[str, Sequence[Use]]]) -> Iterator[FileLink]:
        # Of the names that one thing has, as `pg` and PostgreSQL, only the surest counts.
        surest: dict[str, str] = {}
        for decision, name in naming(self._active, uses) if uses else ():
            verb, found = uses[name]
            label = quote(found[0].label)
            if surest.setdefault(label, name) == name and decision not in self._but:
                reason = f"names {label}, which this {verb}"
                if name.removesuffix(".js") not in label.lower():
                    reason = f"names {quote(name)}, and this {verb} {label}"
                yield FileLink(decision, "dependency", sorted({use.path for use in found}), reason)

    def _by_likeness(
        self, similarity: Similarity, stated: list[FileLink], in_changed_lines: set[Decision]
    ) -> list[FileLink]:
        """A file may cite many decisions, of which a change to it concerns few."""
        lead = similarity.lead
        ranked = sorted((each for each in lead if each not in self._but), key=lambda d: -lead[d])
        links = []
        for link in sorted(stated, key=lambda link: -lead[link.decision]):
            needed = _LEAD_IF_STATED
            if link.decision in in_changed_lines:
                needed = _LEAD_IF_CITED_IN_A_CHANGED_LINE
            is_among_the_best = link.decision in ranked[:MOST_INFERRED] and lead[link.decision] > 0
            if is_among_the_best or lead[link.decision] >= needed:
                links.append(link)
        for decision in ranked[:_MOST_SIMILAR]:
            if lead[decision] >= _LEAD_IF_ONLY_SIMILAR:
                words = ", ".join(map(quote, similarity.shared_words(decision)))
                files = similarity.closest_files(decision)
                links.append(FileLink(decision, "similar", files, f"also speaks of {words}"))
        return links


def is_document(path: str) -> bool:
    """A page of HTML is source, unless it is part of a manual."""
    if path.endswith(".html"):
        return not {"doc", "docs"}.isdisjoint(path.split("/"))
    return path.endswith(DOCUMENTS) and name_of(path) != "CMakeLists.txt"
