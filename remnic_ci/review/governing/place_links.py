"""The decisions that are linked to some places: files or folders, which need not exist."""

from collections import defaultdict
from functools import cached_property

from remnic_ci.codebase.catalogue import is_lock_file
from remnic_ci.core.paths import ancestors, join
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.forms import rules_binding
from remnic_ci.review.governing import file_links
from remnic_ci.review.governing.dependencies import Use, uses_by_name
from remnic_ci.review.governing.file_links import FileLink, ReferredFiles
from remnic_ci.review.governing.inferring import MOST_INFERRED, FileText, Inference, is_document
from remnic_ci.review.sides.references import path_refs
from remnic_ci.review.sides.side import Side


class PlaceLinks:
    def __init__(self, side: Side, places: set[str]) -> None:
        self._side = side
        self._places = places
        self._rules = {place: rules_binding(side, place) for place in sorted(places)}
        # The strongest first, and the citations and mentions that seem to matter less.
        self.links: list[FileLink] = []
        self.others: list[FileLink] = []
        if side.every_decision:
            declared = file_links.strongest([*self._by_reference(), *self._by_rule()])
            but = {link.decision for link in declared}
            inference = Inference(side, self._texts(), self._uses(), but)
            self.links, self.others = declared + inference.links, inference.others
        # "No decision is linked" would be untrue of a file that cites one.
        if not self.links:
            self.links, self.others = self.others[:MOST_INFERRED], self.others[MOST_INFERRED:]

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

    def _texts(self) -> dict[str, FileText]:
        """A file's whole text stands for the change. Of one that is yet to be, its path does."""
        side = self._side
        # A document counts if it was asked about, but not as one of a folder's files.
        wanted = [path for path in self._files if path in self._places or not is_document(path)]
        paths = [path for path in file_links.may_cite(side, wanted) if not is_lock_file(path)]
        texts = dict.fromkeys(file_links.may_cite(side, self._places), "")
        texts |= dict(file_links.texts_of(side.snapshot, paths))
        return {path: FileText(text, text) for path, text in texts.items()}

    def _uses(self) -> dict[str, tuple[str, list[Use]]]:
        """What is declared in the manifests and Compose files that were asked about."""
        card = self._side.card
        found = {}
        for name, uses in uses_by_name(card).items() if card else ():
            if here := [use for use in uses if use.path in self._places]:
                found[name] = ("file declares", here)
        return found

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
