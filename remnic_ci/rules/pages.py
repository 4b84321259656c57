"""Each rule's page, from `page_files/RULE.toml`: the text of `explain`, the manual and SARIF."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypedDict, cast

from remnic_ci.core.text.formats import parse_toml
from remnic_ci.rules.model import Rule

# Path -> content. False deletes the file.
ExampleFiles = Mapping[str, str | Literal[False]]


class Page(TypedDict):
    """The tests commit `base`, and check that `before` has the finding and `after` has not."""

    base: ExampleFiles
    what: str
    why: str
    fix: str
    before: ExampleFiles
    after: ExampleFiles


def page_of(rule: Rule) -> Page:
    path = Path(__file__).with_name("page_files") / f"{rule.id}.toml"
    return cast(Page, {"base": {}, **parse_toml(path.read_text("utf-8"))})
