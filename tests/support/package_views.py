"""Plain views of what the readers make of a few files. A package goes by its folder."""

from support.card_views import card_of, scopes


def packages(files):
    card = card_of(files)
    assert card.problems == ()
    return {package.folder: package for package in card.packages.values()}


def main_folders(files):
    return {folder for folder, package in packages(files).items() if not package.auxiliary}


def needs(files, folder=""):
    """The external dependencies of one package, each with its scope."""
    return scopes(packages(files)[folder])


def links(files, folder=""):
    """The folders that one package has an edge to, each with its scope."""
    found = packages(files)[folder].edges
    return {edge.manifest.rpartition("/")[0]: edge.scope for edge in found}


def places(files, folder=""):
    package = packages(files)[folder]
    return {d.name: f"{d.path}:{d.line}" for d in (*package.edges, *package.dependencies)}


def programs(files, folder=""):
    return {f"{entry.kind} {entry.name}" for entry in packages(files)[folder].entry_points}


def runtimes(files, folder=""):
    return dict(packages(files)[folder].runtimes)


def unread(files, folder=""):
    return packages(files)[folder].unread_reason
