"""JavaScript and TypeScript, with npm, Yarn, pnpm and Bun."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries
from remnic_ci.codebase.ecosystems.npm.libraries import NODE_MODULES

JAVASCRIPT = "JavaScript"
LANGUAGE = Language(
    JAVASCRIPT,
    relatives=("TypeScript", "Vue", "Svelte", "Astro"),
    folder="npm",
    libraries=Libraries({*NODE_MODULES, "bun"}, schemes=("node:", "npm:", "jsr:", "bun:")),
    not_shipped=r"""
      (?: [.-](?:test-d|spec-d|e2e-spec) | (?:^|/)setupTests ) \.\w+$
    | \.(?:tests?|spec|cy|e2e|bench|stories)\.svelte\.[jt]s$
    | ^[^/]*\.(?:config|conf|setup|workspace)(?:\.[\w-]+)?\.[cm]?[jt]s$    # vite.config.ts
    | ^(?i:gulpfile|gruntfile|dangerfile)\.[^/]*$ | ^tests?\.[cm]?[jt]s$
    """,
    configuration=r"package\.json | deno\.jsonc? | pnpm-workspace\.yaml | .*[jt]sconfig.*\.json",
    declaration_files=(".d.ts", ".d.mts", ".d.cts"),
)
ECOSYSTEM = Ecosystem(
    "npm",
    ("package.json", "pnpm-workspace.yaml"),
    ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lockb"),
    runtime="node",
    language=LANGUAGE,
)
