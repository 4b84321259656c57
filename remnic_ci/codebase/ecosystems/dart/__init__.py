"""Dart and Flutter."""

from remnic_ci.codebase.ecosystem import Ecosystem

ECOSYSTEM = Ecosystem("dart", ("pubspec.yaml",), ("pubspec.lock",), runtime="dart")
