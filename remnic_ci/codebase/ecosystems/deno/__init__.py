"""Deno."""

from remnic_ci.codebase.ecosystem import Ecosystem
from remnic_ci.codebase.ecosystems.npm import LANGUAGE

ECOSYSTEM = Ecosystem(
    "deno", ("deno.json", "deno.jsonc"), ("deno.lock",), runtime="deno", language=LANGUAGE
)
