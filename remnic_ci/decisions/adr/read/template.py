"""The sections that a log's template asks for."""

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import join
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import Heading
from remnic_ci.decisions.adr.names import EXTENSIONS, is_template_name, split
from remnic_ci.decisions.adr.read.syntax.document import read_document
from remnic_ci.decisions.adr.read.syntax.frontmatter import read_frontmatter
from remnic_ci.decisions.adr.read.syntax.roles import role_of
from remnic_ci.repo.snapshot import Snapshot

_SUBFOLDERS = ("", "templates", "template", "_templates", "_template", ".templates", ".template")
# "{title of option 1}", "[option 1]" or "<name>"
_BLANK_TO_FILL = lazy_pattern(r"^[\[<]|[{…]|\.\.\.$")


def template_sections(snapshot: Snapshot, *folders: str) -> list[Heading]:
    """From the first of these folders that has a template. Empty if none has."""
    for folder in folders:
        for path in _templates_in(snapshot, folder):
            try:
                return _sections(path, snapshot.text(path))
            except Unreadable:
                continue
    return []


def _templates_in(snapshot: Snapshot, log: str) -> list[str]:
    """The one with the plainest name comes first: `template.md`, not `template-short.md`."""
    found = []
    for subfolder in _SUBFOLDERS:
        folder = join(log, subfolder)
        for name in snapshot.folders.get(folder, ()):
            if name.lower().endswith(EXTENSIONS) and is_template_name(split(name).stem):
                found.append((len(name), join(folder, name)))
    return [path for _, path in sorted(found)]


def _sections(path: str, text: str) -> list[Heading]:
    try:
        frontmatter = read_frontmatter(text)
    except Unreadable:
        # Placeholders are often no valid YAML.
        frontmatter = None
        text = text.partition("\n---\n")[2] or text
    header = read_document(path, text, frontmatter).header
    headings = [heading for heading in header.headings if not _BLANK_TO_FILL.search(heading.text)]
    if header.title and header.title.level == 1 and header.title in headings:
        headings.remove(header.title)
    top = min((heading.level for heading in headings), default=0)
    return [heading for heading in headings if heading.level == top or role_of(heading.text)]
