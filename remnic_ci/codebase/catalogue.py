"""The ecosystems. Each is one record here, and one module of its name that holds its reader."""

from remnic_ci.codebase.ecosystem import Ecosystem, Spelling

# `guava` will do for `com.google.guava:guava`, and in Gradle for the alias `libs.guava`.
_MAVEN_NAMES = Spelling(optional_part=r"^.*:")
_GRADLE_NAMES = Spelling(optional_part=r"^.*:|^libs\.", dots_are_dashes_in=r"^libs\.")
# `example.com/shop` will do for `example.com/shop/v2`.
_GO_NAMES = Spelling(optional_part=r"/v\d+$")
# `aws` will do for the provider `hashicorp/aws`.
_TERRAFORM_NAMES = Spelling(optional_part=r"^[^/]+/(?=[^/]+$)")
_PYTHON_NAMES = Spelling(dots_are_dashes_in=r".")
_REQUIREMENTS_FILES = (
    "requirements*.txt", "requirements*.in", "*requirements.txt", "*requirements.in",
)  # fmt: skip

# The order decides which root manifest titles the card.
_RECORDS = (
    Ecosystem(
        "npm",
        ("package.json", "pnpm-workspace.yaml"),
        ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lockb"),
    ),
    Ecosystem("cargo", ("Cargo.toml",), ("Cargo.lock",)),
    # Go modules may require each other: only their packages must not.
    Ecosystem("go", ("go.mod",), ("go.sum", "go.work.sum"), _GO_NAMES, allows_cycles=True),
    Ecosystem(
        "python",
        ("pyproject.toml", "setup.py", "setup.cfg", "Pipfile", *_REQUIREMENTS_FILES),
        ("pylock.toml", "poetry.lock", "uv.lock", "Pipfile.lock"),
        _PYTHON_NAMES,
        manifest_folders=("requirements",),
    ),
    Ecosystem("maven", ("pom.xml",), spelling=_MAVEN_NAMES),
    Ecosystem(
        "gradle",
        ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
        (".lockfile",),
        _GRADLE_NAMES,
    ),
    Ecosystem("ruby", ("*.gemspec", "Gemfile", "gems.rb"), ("Gemfile.lock", "gems.locked")),
    Ecosystem("composer", ("composer.json",), ("composer.lock",)),
    Ecosystem("mix", ("mix.exs",), ("mix.lock",)),
    Ecosystem("deno", ("deno.json", "deno.jsonc"), ("deno.lock",)),
    Ecosystem("dotnet", ("*.csproj", "*.fsproj", "*.vbproj"), ("packages.lock.json",)),
    Ecosystem("dart", ("pubspec.yaml",), ("pubspec.lock",)),
    Ecosystem("swift", ("Package.swift",), ("Package.resolved",)),
    # Static libraries may link each other.
    Ecosystem("cmake", ("CMakeLists.txt",), allows_cycles=True),
    Ecosystem("helm", ("Chart.yaml",), ("Chart.lock",)),
    Ecosystem("terraform", ("*.tf",), (".terraform.lock.hcl",), _TERRAFORM_NAMES),
)
ECOSYSTEMS = {ecosystem.name: ecosystem for ecosystem in _RECORDS}

# Tools that have no reader name their lock files alike: flake.lock, skills-lock.json.
_USUAL_LOCK_FILES = (".lock", ".lockb", "-lock.json", "-lock.yaml", ".lock.json")
_LOCK_FILES = _USUAL_LOCK_FILES + tuple(name for each in _RECORDS for name in each.lock_files)


def is_lock_file(path: str) -> bool:
    return path.endswith(_LOCK_FILES)
