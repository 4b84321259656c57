"""`site`: the architecture and its decisions as one web page."""

from pathlib import Path
from typing import Annotated, TypedDict

from remnic_ci.commands.check import output_folder, unscanned
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.site.page import page_of
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.repo.writing import write_output
from remnic_ci.report.artifacts import PAGE_NAME, create_ignored
from remnic_ci.review.sides.side import Side

_SIGNATURE = b'<meta name="generator" content="remnic-ci">'


class WrittenPage(TypedDict):
    path: str


def site(
    invocation: Invocation,
    out: Annotated[
        Path | None,
        About("Where index.html goes, in place of remnic-report in the root.", metavar="DIR"),
    ] = None,
    head: Annotated[
        str | None, About("The commit to show, in place of the working tree.", metavar="REV")
    ] = None,
    files_url: Annotated[
        str, About("Link files here, as in https://github.com/acme/shop/blob/main.", metavar="URL")
    ] = "",
) -> WrittenPage:
    """Write the architecture and its decisions as one web page."""
    if files_url and not files_url.startswith(("https://", "http://")):
        raise RemnicError("--files-url must start with https:// or http://.")
    with reading(invocation, head=head) as project:
        return WrittenPage(path=str(write_page(project, out, files_url)))


def write_page(project: Project, out: Path | None, files_url: str) -> Path:
    file = output_folder(project, out) / PAGE_NAME
    if file.is_file() and _SIGNATURE not in file.read_bytes():
        raise RemnicError(f"remnic-ci did not write {file}, and keeps it. Choose another `out`.")
    side = Side(project.snapshot, project.config, unscanned(project, out))
    side.require_configured_logs()
    page = page_of(side, files_url)
    # A folder that the user named may be meant for a commit.
    if out is None and not file.parent.exists():
        create_ignored(file.parent)
    write_output(file, page)
    return file


SITE = Command(site, lambda written: written["path"])
