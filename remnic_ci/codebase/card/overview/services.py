"""The services of a repository's Compose files."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Problem
from remnic_ci.codebase.overview import COMPOSE, Service, Unread
from remnic_ci.core.paths import name_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

# compose.yaml, docker-compose.prod.yml, db-compose.yml
_FILE_NAME = lazy_pattern(r"(?:.*[._-])?compose(?:[._-].*)?\.ya?ml")
# docker-compose.ci-test.yml and e2e_tests/ run what tests or an editor need, not the product.
_TEST_RIG = lazy_pattern(
    r"""
    (?i: (?:^|[/._-])
         (?: (?: load | perf | unit | integration | system | smoke | functional | i )?
             test (?: s | ing | bed | env | rig | suite | utils? | containers )?
           | e2e[a-z\d]* | end-?(?:to|2)-?end | (?:integration|spec)(?=\.[^/]*$) | src/it
           | ci | qa | bench | benchmarks? | lint | smoke | acceptance
           | cypress | playwright | puppeteer | selenium | wdio | cucumber | behat
           | pytest | phpunit | rspec | jest | vitest | k6 | locust | jmeter
           | gitpod | devcontainer | codespaces ) )
    [/._-]
    | [a-z\d]Tests?/
    """,
    re.VERBOSE,
)
# Folders for editors and CI, the manual, RSpec, Ansible's tasks and Cookiecutter's templates.
_SIDE_FOLDER = lazy_pattern(r"(?:^|/)(?:\.(?!docker/)[^/]+|docs?|spec|roles/[^/]+/\w+)/|\{\{")


class Services(NamedTuple):
    services: Sequence[Service] = ()
    problems: Sequence[Problem] = ()
    unread: Sequence[Unread] = ()


def read_services(snapshot: Snapshot, scan: Scan, cache: ParseCache) -> Services:
    paths = cache.call(_compose_files, scan)
    if not paths:
        return Services()
    # Importing yaml takes 15 ms.
    from remnic_ci.codebase.card.overview.compose import Compose

    sources = Sources(COMPOSE, snapshot, scan, cache)
    compose = Compose(snapshot, sources)
    services = compose.services(paths)
    return Services(services, list(sources.problems.values()), list(compose.unread))


def _compose_files(scan: Scan) -> list[str]:
    """The main file first: the outermost, with the plainest name."""
    paths = scan.main_paths(_is_compose_name)
    paths = [path for path in paths if not (_SIDE_FOLDER.search(path) or _TEST_RIG.search(path))]
    return sorted(paths, key=lambda path: (path.count("/"), len(name_of(path)), path))


def _is_compose_name(name: str) -> bool:
    return "compose" in name and bool(_FILE_NAME.fullmatch(name))
