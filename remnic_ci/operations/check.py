"""`check`: judge a change and write its artifacts."""

from typing import TYPE_CHECKING

from remnic_ci.operations.check_options import CheckOptions
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.base import find_base

if TYPE_CHECKING:
    from remnic_ci.report.model import Report


def check(invocation: Invocation, options: CheckOptions, *, write: bool = True) -> "Report":
    """Raises GatedOff if the master gate is off on both sides."""
    with invocation.repository() as repository:
        head = repository.resolve(options.head) if options.head else None
        if head:
            repository.start_listing(head)
        base = find_base(repository, options.base, head)
        if head and base:
            repository.start_comparing(base.merge_base, head)
        # Imported here, while git works: the two take about as long.
        from remnic_ci.operations.judging import judge, output_folder
        from remnic_ci.report.artifacts import write_artifacts

        project = Project(invocation, repository, head)
        report = judge(project, base, options, inherits=bool(options.base))
        if write:
            write_artifacts(report, output_folder(project, options.out))
        return report
