"""The recipes in the manual, exactly as a reader would copy them."""

import re

import yaml

from support.sandbox import ROOT, Sandbox

# Where the manual says that this project is hosted.
HOSTED_AT = "https://github.com/OWNER/remnic-ci"


def yaml_blocks(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(r"^```yaml\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def workflows():
    """By name."""
    pages = ("README.md", "docs/guides/action.md", "docs/guides/site.md")
    blocks = [block for page in pages for block in yaml_blocks(page)]
    return {yaml.safe_load(text).get("name"): text for text in blocks if "\njobs:" in text}


def integration(top_level_key):
    blocks = yaml_blocks("docs/guides/integrations.md")
    [text] = [text for text in blocks if text.startswith(f"{top_level_key}:")]
    return text


def hosting(source):
    """The environment in which git finds the manual's URL in a local repository."""
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{source.root.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": HOSTED_AT,
    }


def copy_of_the_project(folder):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    names = Sandbox(ROOT).git("ls-files", "--cached", "--others", "--exclude-standard").split("\n")
    copy = Sandbox.new(folder)
    copy.commit({name: (ROOT / name).read_bytes() for name in names if (ROOT / name).exists()})
    return copy
