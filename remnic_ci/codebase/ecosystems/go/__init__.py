"""Go."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries, Spelling
from remnic_ci.codebase.ecosystems.go.libraries import STANDARD_ROOTS

GO = "Go"
LANGUAGE = Language(
    GO,
    folder="go",
    libraries=Libraries(STANDARD_ROOTS),
    # The go tool ignores a folder that starts with an underscore.
    not_shipped=r"(?:^|/)_[^/]*/ | ^magefile\.go$",
    configuration=r"go\.mod",
    shares_folder=True,
)
ECOSYSTEM = Ecosystem(
    "go",
    ("go.mod",),
    ("go.sum", "go.work.sum"),
    # `example.com/shop` will do for `example.com/shop/v2`.
    Spelling(optional_part=r"/v\d+$"),
    # Modules may require each other: only their packages must not.
    allows_cycles=True,
    runtime="go",
    language=LANGUAGE,
)
