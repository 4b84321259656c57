"""The ecosystems. Each is a folder in `ecosystems/`, whose `__init__.py` describes it."""

from importlib import import_module

from remnic_ci.codebase.ecosystem import Ecosystem

# The order decides which root manifest titles the card.
_NAMES = (
    "npm", "cargo", "go", "python", "maven", "gradle", "ruby", "composer",
    "mix", "deno", "dotnet", "dart", "swift", "cmake", "helm", "terraform",
)  # fmt: skip
ECOSYSTEMS: dict[str, Ecosystem] = {
    name: import_module(f"remnic_ci.codebase.ecosystems.{name}").ECOSYSTEM for name in _NAMES
}
LANGUAGE_OF_ECOSYSTEM = {
    each.name: each.language.name for each in ECOSYSTEMS.values() if each.language
}
LANGUAGES = {each.language.name: each.language for each in ECOSYSTEMS.values() if each.language}

# Tools that have no reader name their lock files alike: flake.lock, skills-lock.json.
_USUAL_LOCK_FILES = (".lock", ".lockb", "-lock.json", "-lock.yaml", ".lock.json")
_LOCK_FILES = sum((each.lock_files for each in ECOSYSTEMS.values()), _USUAL_LOCK_FILES)


def is_lock_file(path: str) -> bool:
    return path.endswith(_LOCK_FILES)
