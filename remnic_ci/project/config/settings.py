"""The configuration's keys, their defaults and the values that each takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from remnic_ci.rules.model import SEVERITIES

STATUSES = ("proposed", "accepted", "superseded", "rejected", "deprecated")

Value = TypeVar("Value", covariant=True)
Feature = Literal["card", "adr", "state", "delta", "imports"]

LEVELS = (*SEVERITIES, "off")
MIN_CARD_BYTES = 512


@dataclass(frozen=True, eq=False)
class Setting(Generic[Value]):
    key: str
    default: Value
    meaning: str
    choices: tuple[str, ...] = ()
    is_path: bool = False

    @property
    def is_table(self) -> bool:
        """Users choose its keys, as in `[rules]`, and each takes one of the `choices`."""
        return isinstance(self.default, dict)


ENABLED = Setting("enabled", True, "The master gate")
CARD_ENABLED = Setting("card.enabled", True, "Build the architecture card")
CARD_MAX_BYTES = Setting(
    "card.max-bytes", 4096, f"The card's size limit, at least {MIN_CARD_BYTES}"
)
CARD_FILE = Setting(
    "card.file", "docs/architecture-card.md", "The stored card; optional", is_path=True
)
CARD_EXCLUDE = Setting[Sequence[str]](
    "card.exclude",
    [],
    "Paths or globs that no card, map or rule sees; a glob with no slash applies at any depth",
)
CARD_LLM_SUMMARY = Setting("card.llm-summary", False, "Put a model-written overview first")
CARD_MODULES = Setting[Sequence[str]](
    "card.modules", [], "Globs of the modules; empty: find them from the file names"
)
IMPORTS_ENABLED = Setting("imports.enabled", True, "Read the imports of source files")
ADR_ENABLED = Setting("adr.enabled", True, "Check decision records")
ADR_DIRS = Setting[Sequence[str]](
    "adr.dirs", [], "The records' folders; empty: discover them", is_path=True
)
ADR_STRICT = Setting("adr.strict", False, "Demand remnic-ci's own record format")
ADR_STATUSES = Setting[Mapping[str, str]]("adr.statuses", {}, "A team's own status words", STATUSES)
ADR_DEFAULT_STATUS = Setting(
    "adr.default-status",
    "proposed",
    "What a record that states no status counts as",
    ("proposed", "accepted"),
)
STATE_ENABLED = Setting("state.enabled", True, "Check STATE.md")
STATE_FILE = Setting(
    "state.file",
    ".specs/STATE.md",
    "Where STATE.md is; by default .specs/project/STATE.md is guarded too",
    is_path=True,
)
DELTA_ENABLED = Setting("delta.enabled", True, "Report the commits and files of a change")
STRUCTURAL_PROVIDER = Setting(
    "review.structural-provider",
    "none",
    "What narrows path#symbol references",
    ("none", "subprocess", "native"),
)
RULE_LEVELS = Setting[Mapping[str, str]]("rules", {}, "Each rule's severity", LEVELS)

SETTINGS: dict[str, Setting[object]] = {
    setting.key: setting for setting in list(vars().values()) if isinstance(setting, Setting)
}
GATES: dict[Feature, Setting[bool]] = {
    "card": CARD_ENABLED,
    "adr": ADR_ENABLED,
    "state": STATE_ENABLED,
    "delta": DELTA_ENABLED,
    "imports": IMPORTS_ENABLED,
}
