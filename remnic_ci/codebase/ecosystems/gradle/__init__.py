"""Gradle's scripts, in Groovy or Kotlin, followed as far as their literals go. None is run.

`statements` and `expressions` parse. `evaluation` gives an expression its value, with `values`
and `members`. `runner` walks through variables, conditions, loops and functions; `settings` and
`configuration` build on it.
"""

from remnic_ci.codebase.ecosystem import Ecosystem, Spelling
from remnic_ci.codebase.ecosystems.jvm import LANGUAGE

ECOSYSTEM = Ecosystem(
    "gradle",
    ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
    (".lockfile",),
    # `guava` will do for `com.google.guava:guava`, and for the alias `libs.guava`.
    Spelling(optional_part=r"^.*:|^libs\.", dots_are_dashes_in=r"^libs\."),
    runtime="java",
    language=LANGUAGE,
)
