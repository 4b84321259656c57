"""Python."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries, Spelling
from remnic_ci.codebase.ecosystems.python.libraries import STANDARD_LIBRARY, import_names

PYTHON = "Python"
LANGUAGE = Language(
    PYTHON,
    folder="python",
    libraries=Libraries(
        {name.lower() for name in STANDARD_LIBRARY},
        separator="[./]",
        dash_is_underscore=True,
        import_names=import_names,
    ),
    not_shipped=r"""
      (?:^|/) (?: test_[^/]* | tests | conftest | [^/]*_tests ) \.py$
    | ^(?:setup|manage|noxfile|toxfile|fabfile|versioneer|hatch_build|pdm_build|conanfile)\.py$
    """,
    configuration=r"pyproject\.toml | setup\.(?:py|cfg) | requirements\.txt",
)
_REQUIREMENTS = ("requirements*.txt", "requirements*.in", "*requirements.txt", "*requirements.in")
ECOSYSTEM = Ecosystem(
    "python",
    ("pyproject.toml", "setup.py", "setup.cfg", "Pipfile", *_REQUIREMENTS),
    ("pylock.toml", "poetry.lock", "uv.lock", "Pipfile.lock"),
    Spelling(dots_are_dashes_in=r"."),
    manifest_folders=("requirements",),
    runtime="python",
    language=LANGUAGE,
)
