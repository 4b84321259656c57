"""What `brief` says."""

from remnic_ci.answers.delta import delta_text
from remnic_ci.operations.brief import Brief
from remnic_ci.text.templates import render, tidy


def brief_text(found: Brief) -> str:
    since = ""
    if found["delta"]:
        since = delta_text(found["delta"])
    return tidy(render("brief.md", brief=found, delta=since))
