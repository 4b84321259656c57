"""The decisions that are linked to some places: files or folders, which need not exist."""

from collections import defaultdict
from functools import cached_property

from remnic_ci.core.paths import ancestors, join
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.forms import rules_binding
from remnic_ci.review.governing import file_links
from remnic_ci.review.governing.file_links import FileLink, ReferredFiles
from remnic_ci.review.sides.references import path_refs
from remnic_ci.review.sides.side import Side


class PlaceLinks:
    def __init__(self, side: Side, places: set[str]) -> None:
        self._side = side
        self._places = places
        self._rules = {place: rules_binding(side, place) for place in sorted(places)}

    def strongest_first(self) -> list[FileLink]:
        side = self._side
        if not side.graph.decisions:
            return []
        texts = file_links.texts_of(side.snapshot, file_links.may_cite(side, self._files))
        links = [
            *self._by_reference(),
            *self._by_rule(),
            *file_links.citation_links(side, texts),
            *file_links.mention_links(side, self._places | self._files),
        ]
        return file_links.strongest(links)

    def rules_of(self, decision: Decision) -> list[str]:
        """Those of its rules that bind any of the places."""
        rules: list[str] = []
        for binding in self._rules.values():
            rules += binding.get(decision, [])
        return list(dict.fromkeys(rules))

    @cached_property
    def _files(self) -> set[str]:
        snapshot = self._side.snapshot
        files = {place for place in self._places if place in snapshot}
        for folder, names in snapshot.folders.items():
            if not self._places.isdisjoint((folder, *ancestors(folder))):
                files.update(join(folder, name) for name in names)
        return files

    def _by_reference(self) -> list[FileLink]:
        """The deepest first: a reference to the file itself says more than one to `src`."""
        side, places = self._side, self._places
        declaring = [each for each in side.graph.decisions if each.active and each.refs]
        if not declaring:
            return []
        referred = ReferredFiles(places | self._files, list(filter(None, [side.card])))
        links = []
        depths: dict[Decision, int] = defaultdict(int)
        for decision in declaring:
            covered: set[str] = set()
            for ref in path_refs(decision):
                # A reference into a folder concerns it, even while it names no file.
                found = referred.by(ref) or places.intersection(ancestors(ref.path))
                if found:
                    covered |= found
                    depths[decision] = max(depths[decision], ref.path.count("/"))
            if covered:
                # A folder that is covered whole stands for the files in it.
                links.append(FileLink(decision, "reference", sorted((covered & places) or covered)))
        return sorted(links, key=lambda link: -depths[link.decision])

    def _by_rule(self) -> list[FileLink]:
        bound = defaultdict(list)
        for place, binding in self._rules.items():
            for decision in binding:
                bound[decision].append(place)
        return [FileLink(decision, "rule", places) for decision, places in bound.items()]
