"""Rust and Cargo."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries

RUST = "Rust"
LANGUAGE = Language(
    RUST,
    folder="cargo",
    libraries=Libraries({"std", "core", "alloc"}, separator="::|/", dash_is_underscore=True),
    not_shipped=r"(?:^|[/_])tests\.rs$ | ^build\.rs$",
    configuration=r"Cargo\.toml",
)
ECOSYSTEM = Ecosystem("cargo", ("Cargo.toml",), ("Cargo.lock",), runtime="rust", language=LANGUAGE)
