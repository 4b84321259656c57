"""Helm."""

from remnic_ci.codebase.ecosystem import Ecosystem

ECOSYSTEM = Ecosystem("helm", ("Chart.yaml",), ("Chart.lock",), runtime="kubernetes")
