"""The git commands that actions/checkout v7 runs, for each of its options.

Run as a script, it is that action's stand-in under act.
"""

import base64
import os
import subprocess
from pathlib import Path


def check_out(
    folder,
    server_url,
    token,
    ref,
    commit,
    *,
    fetch_depth=1,
    fetch_tags=False,
    filter="",
    sparse_checkout=(),
    cone_mode=True,
    persist_credentials=True,
):
    """`ref` is empty where the workflow's `ref:` input is a commit id."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)

    def git(*args, check=True):
        done = subprocess.run(["git", *map(str, args)], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stderr

    git("init")
    git("remote", "add", "origin", f"{server_url}/team/app")
    git("config", "--local", "gc.auto", "0")

    # The header is kept in a file outside the clone, which the clone's configuration includes.
    credentials = folder.with_name("git-credentials.config")
    include = f"includeIf.gitdir:{(folder / '.git').resolve().as_posix()}.path"
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    header = f"AUTHORIZATION: basic {basic}"
    git("config", "--file", credentials, f"http.{server_url}/.extraheader", header)
    git("config", "--local", include, credentials)

    fetch = ["-c", "protocol.version=2", "fetch", "--no-tags", "--prune", "--no-recurse-submodules"]
    if filter or sparse_checkout:
        fetch.append(f"--filter={filter or 'blob:none'}")
    if fetch_depth > 0:
        git(*fetch, f"--depth={fetch_depth}", "origin", *_one_ref(ref, commit, fetch_tags))
    else:
        git(*fetch, "origin", *_all_refs(ref, commit))

    if not sparse_checkout:
        git("sparse-checkout", "disable")
        git("config", "--local", "--unset-all", "extensions.worktreeConfig", check=False)
    elif cone_mode:
        git("sparse-checkout", "set", *sparse_checkout)
    else:
        git("config", "core.sparseCheckout", "true")
        (folder / ".git/info/sparse-checkout").write_text("\n".join(["", *sparse_checkout, ""]))

    git("checkout", "--progress", "--force", *_what_to_check_out(ref, commit))
    if not persist_credentials:
        git("config", "--local", "--unset", include)
        credentials.unlink()


def _tracking_ref(ref):
    ref = ref.replace("refs/heads/", "refs/remotes/origin/")
    return ref.replace("refs/pull/", "refs/remotes/pull/")


def _one_ref(ref, commit, fetch_tags):
    refspecs = []
    if fetch_tags:
        refspecs.append("+refs/tags/*:refs/tags/*")
    if ref.startswith(("refs/heads/", "refs/pull/")):
        refspecs.append(f"+{commit}:{_tracking_ref(ref)}")
    elif not ref.startswith("refs/tags/"):
        refspecs.append(commit)
    elif not fetch_tags:
        refspecs.append(f"+{ref}:{ref}")
    return refspecs


def _all_refs(ref, commit):
    refspecs = ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"]
    if ref.startswith("refs/pull/"):
        refspecs.append(f"+{commit}:{_tracking_ref(ref)}")
    return refspecs


def _what_to_check_out(ref, commit):
    if ref.startswith("refs/heads/"):
        return ["-B", ref.removeprefix("refs/heads/"), _tracking_ref(ref)]
    return [_tracking_ref(ref) or commit]


if __name__ == "__main__":
    check_out(
        os.environ["GITHUB_WORKSPACE"],
        os.environ["GITHUB_SERVER_URL"],
        os.environ["INPUT_TOKEN"],
        os.environ["CHECKOUT_REF"],
        os.environ["CHECKOUT_SHA"],
        fetch_depth=int(os.environ["INPUT_FETCH_DEPTH"]),
        persist_credentials=os.environ["INPUT_PERSIST_CREDENTIALS"] == "true",
    )
