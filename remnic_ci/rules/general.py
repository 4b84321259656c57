"""The rules that belong to no one part."""

from remnic_ci.rules.model import Rule

CONFIG_LOOSENED = Rule(
    "config-loosened", "warning", "The change weakens its own check", compares=True
)
FILE_UNREADABLE = Rule("file-unreadable", "error", "A record or STATE.md cannot be read")
