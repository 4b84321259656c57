"""Elixir and Mix."""

from remnic_ci.codebase.ecosystem import Ecosystem

ECOSYSTEM = Ecosystem("mix", ("mix.exs",), ("mix.lock",), runtime="elixir")
