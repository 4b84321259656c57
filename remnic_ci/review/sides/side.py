"""One snapshot, read as far as it is asked about."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from remnic_ci.codebase.card.build import read_card
from remnic_ci.codebase.files.scan import Scan, scan_of
from remnic_ci.codebase.model import Card
from remnic_ci.core.errors import RemnicError, Unreadable
from remnic_ci.core.paths import ancestors, join, with_ancestors
from remnic_ci.decisions.adr.read.discovery import candidates
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.decisions.text_logs.discovery import LogKind, text_logs_in
from remnic_ci.project.config.model import Config
from remnic_ci.project.config.settings import (
    ADR_DIRS,
    ADR_ENABLED,
    CARD_EXCLUDE,
    CARD_FILE,
    CARD_MAX_BYTES,
    CARD_MODULES,
    STATE_FILE,
)
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.report.artifacts import DEFAULT_OUT
from remnic_ci.review.sides.references import FileIndex

# Importing the logs' code only where there is a log saves 17 ms.
if TYPE_CHECKING:
    from remnic_ci.codebase.card.layout.text import CardText
    from remnic_ci.codebase.imports.codebase import CodeBase
    from remnic_ci.decisions.adr.read.model import Record
    from remnic_ci.decisions.constraints import Constraint
    from remnic_ci.decisions.state.model import StateFile
    from remnic_ci.decisions.text_logs.collection import TextLogs

_OLDER_STATE_FILE = ".specs/project/STATE.md"


class Side:
    """Every side is read by the `config` in force. Its `own_config` says where its logs are."""

    def __init__(
        self,
        snapshot: Snapshot,
        config: Config,
        out: Collection[str] = (),
        own_config: Config | None = None,
        cache: ParseCache | None = None,
    ) -> None:
        self.snapshot, self.config, self._out = snapshot, config, out
        self.own_config = own_config or config
        self.cache = cache or ParseCache()

    def beside(self, snapshot: Snapshot, own_config: Config) -> "Side":
        """Another snapshot, read by the same rules. A file that both have is parsed once."""
        if snapshot is self.snapshot and own_config == self.own_config:
            return self
        return Side(snapshot, self.config, self._out, own_config, self.cache)

    @property
    def scan(self) -> Scan:
        return scan_of(self.snapshot, self.config[CARD_EXCLUDE], self._ours, self.cache)

    @cached_property
    def card(self) -> Card | None:
        if not self.config.allows("card"):
            return None
        exclude, modules = self.config[CARD_EXCLUDE], self.config[CARD_MODULES]
        return read_card(self.snapshot, exclude, self._ours, self.cache, modules)

    @cached_property
    def code(self) -> "CodeBase":
        from remnic_ci.codebase.imports.codebase import CodeBase

        exclude, modules = self.config[CARD_EXCLUDE], self.config[CARD_MODULES]
        return CodeBase(self.snapshot, self.card, self.cache, exclude, self._ours, modules)

    @cached_property
    def card_text(self) -> "CardText":
        # It brings Jinja2, which would cost `modules` 25 ms.
        from remnic_ci.codebase.card.layout.text import CardText, card_text

        if self.card is None:
            return CardText("", truncated=False)
        return card_text(self.card, self.config[CARD_MAX_BYTES])

    @cached_property
    def record_files(self) -> dict[str, str]:
        """Each file that may be a record, with its log's folder."""
        if not self.config.allows("adr"):
            return {}
        return candidates(self.snapshot, self.own_config[ADR_DIRS], self.cache)

    @cached_property
    def records(self) -> list["Record"]:
        if not self.record_files:
            return []
        from remnic_ci.decisions.adr.read.log import records_of

        found = self.record_files
        return records_of(self.snapshot, found, self.config, self.own_config, self.cache)

    @cached_property
    def state_path(self) -> str:
        path = self.own_config[STATE_FILE]
        absent_default = path == STATE_FILE.default and path not in self.snapshot
        if absent_default and _OLDER_STATE_FILE in self.snapshot:
            return _OLDER_STATE_FILE
        return path

    @cached_property
    def state_paths(self) -> list[str]:
        """Those that exist, `state_path` first. Both of the usual places may hold a file."""
        paths = [self.state_path]
        if self.state_path == STATE_FILE.default:
            paths.append(_OLDER_STATE_FILE)
        return [path for path in paths if path in self.snapshot and self.config.allows("state")]

    @property
    def state(self) -> "StateFile | None":
        return next((file for file in self.states if file.path == self.state_path), None)

    @cached_property
    def states(self) -> list["StateFile"]:
        files = [read for read in self._read_states.values() if not isinstance(read, Unreadable)]
        if len(files) > 1:
            from remnic_ci.decisions.state.compare.second_file import told_apart

            files[1] = told_apart(files[1], files[0])
        return files

    @property
    def state_errors(self) -> dict[str, Unreadable]:
        results = self._read_states.items()
        return {path: error for path, error in results if isinstance(error, Unreadable)}

    @cached_property
    def text_log_kinds(self) -> dict[str, LogKind]:
        """The paths of the logs that are guarded by their text, such as DECISIONS.md."""
        reports = {join(folder, "decisions.md") for folder in self._ours}
        return {
            path: kind
            for path, kind in self.cache.call(text_logs_in, self.snapshot.listing).items()
            if self.config.allows("adr" if kind is LogKind.DECISIONS else "state")
            and path not in (self.state_path, *reports)
        }

    @cached_property
    def text_logs(self) -> "TextLogs":
        from remnic_ci.decisions.text_logs.collection import TextLogs

        return TextLogs(self.snapshot, self.text_log_kinds, self.records, self.states, self.cache)

    @property
    def every_decision(self) -> list[Decision]:
        """Records and entries, and also the unnumbered decisions of the text logs."""
        return [*self.graph.decisions, *(self.text_logs.decisions if self.text_log_kinds else ())]

    @cached_property
    def graph(self) -> Supersession:
        entries = [entry for file in self.states for entry in file.entries]
        return Supersession([*self.records, *entries])

    @cached_property
    def constraints(self) -> list["Constraint"]:
        """The rules that its decisions state, binding or not."""
        stating = [each for each in self.graph.decisions if each.enforces or each.forbids]
        if not stating:
            return []
        # Most logs state no rule, and their grammar takes nearly 10 ms to import.
        from remnic_ci.decisions.constraints import constraints_of

        return [found for each in stating for found in self.cache.call(constraints_of, each)]

    @cached_property
    def file_index(self) -> FileIndex:
        return FileIndex(self.snapshot.paths())

    def has(self, path: str) -> bool:
        """Whether a file or a folder is there."""
        return path in self.snapshot or path in self._folders

    def require_configured_logs(self) -> None:
        if not self.own_config[ADR_ENABLED]:
            return
        for folder in self.own_config[ADR_DIRS]:
            if any(folder in ancestors(record.path) for record in self.records):
                continue
            problem = "does not exist"
            if self.has(folder):
                problem = "holds no decision record"
            raise RemnicError(
                f"{self.config.place(ADR_DIRS.key)}: `adr.dirs` names `{folder or '.'}`, "
                f"which {problem}. Correct the path, or remove it to have logs discovered."
            )

    @property
    def _ours(self) -> set[str]:
        """The files and folders that remnic-ci itself writes."""
        card = self.own_config[CARD_FILE]
        if not card.endswith(".md"):
            card = self.config[CARD_FILE]
        return {card, DEFAULT_OUT, *self._out}

    @cached_property
    def _folders(self) -> set[str]:
        return with_ancestors(self.snapshot.folders) | self.snapshot.submodules

    @cached_property
    def _read_states(self) -> dict[str, "StateFile | Unreadable"]:
        return {path: self._read_state(path) for path in self.state_paths}

    def _read_state(self, path: str) -> "StateFile | Unreadable":
        from remnic_ci.decisions.state.read.parser import parse_state

        try:
            return self.cache.call(parse_state, path, self.snapshot.text(path))
        except Unreadable as error:
            return error
