"""Changes to STATE.md, checked without git."""

from support.memory import new_findings
from support.samples import STATE, pause


def sections(text):
    return f"# STATE\n\n{text}\n## Handoff\n\n{pause()}"


def findings_of(before, after):
    """`before` and `after` are the file's text, None for no file, or a dict of files."""
    found = new_findings(_files(before), _files(after))
    return [finding for finding in found if finding.rule.id.startswith("state-")]


def raised(before, after):
    return [finding.rule.id for finding in findings_of(before, after)]


def _files(version):
    if isinstance(version, str):
        return {STATE: version}
    return version or {}
