"""Swift."""

from remnic_ci.codebase.ecosystem import Ecosystem

ECOSYSTEM = Ecosystem("swift", ("Package.swift",), ("Package.resolved",), runtime="swift")
