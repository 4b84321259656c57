"""Maven."""

from remnic_ci.codebase.ecosystem import Ecosystem, Spelling
from remnic_ci.codebase.ecosystems.jvm import LANGUAGE

# `guava` will do for `com.google.guava:guava`.
_NAMES = Spelling(optional_part=r"^.*:")
ECOSYSTEM = Ecosystem("maven", ("pom.xml",), spelling=_NAMES, runtime="java", language=LANGUAGE)
