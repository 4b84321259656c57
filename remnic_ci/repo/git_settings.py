"""Keys of one clone's own git configuration."""

from remnic_ci.repo.git import Git


def local_setting(git: Git, key: str) -> str | None:
    return git.attempt("config", "--local", "--get", key)


def set_local_setting(git: Git, key: str, value: str | None) -> None:
    """None removes the key."""
    if value is None:
        git.text("config", "--local", "--unset", key)
    else:
        git.text("config", "--local", key, value)
