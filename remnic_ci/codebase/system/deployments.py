"""What is deployed: Kubernetes workloads, Terraform's resources and Dockerfiles' images."""

import re
from collections.abc import Iterator

from remnic_ci.codebase.card.overview.images import image_of
from remnic_ci.codebase.ecosystems.terraform.hcl import parse_hcl
from remnic_ci.codebase.manifests.scripts import first
from remnic_ci.codebase.system.facts import Fact, Reader, as_table
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import child, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.formats import load_yaml
from remnic_ci.core.text.phrases import quote
from remnic_ci.repo.snapshot import Snapshot

_WORKLOAD = r"""^kind:[ \t]*["']?(Deployment|StatefulSet|DaemonSet|ReplicaSet|CronJob|Job|Pod)\b"""
_FROM = lazy_pattern(r"(?im)^[ \t]*FROM\s+(?:--\S+\s+)*(\S+)(?:\s+AS\s+(\S+))?[ \t]*$")
_VARIABLE = lazy_pattern(r"\$\{?(\w+)(?::-([^}]*))?\}?")


def _kubernetes(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://kubernetes.io/docs/concepts/workloads/"""
    if _is_a_patch(snapshot, path):
        return
    for document in re.split(r"(?m)^---.*", snapshot.text(path)):
        kind = first(_WORKLOAD, document)
        if "templates/" in path:
            name = name_of(path).partition(".")[0]  # Helm computes the real one.
        else:
            metadata = as_table(as_table(load_yaml(document) or {}).get("metadata", {}))
            name = str(metadata.get("name") or metadata.get("generateName") or "")
        if kind and (not name or "{{" in name):
            raise Unreadable("a workload's name is not known")
        if kind:
            yield Fact((kind, name), name, kind)


def _is_a_patch(snapshot: Snapshot, path: str) -> bool:
    """Kustomize's patches look like the workloads that they adjust."""
    listing = child(parent(path), "kustomization.yaml")
    if listing not in snapshot:
        return "patch" in path.lower().replace("dispatch", "")
    return name_of(path) in "".join(
        re.findall(r"(?m)^patches\w*:.*(?:\n[ #-].*)*", snapshot.text(listing))
    )


def _terraform(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://developer.hashicorp.com/terraform/language/resources/syntax"""
    text = snapshot.text(path)
    for block in parse_hcl(text).entries:
        if block.name in ("resource", "module"):
            address = ".".join([block.name, *block.labels]).removeprefix("resource.")
            yield Fact(address, address)
    # What a `moved` block names lives on under another address.
    for address in re.findall(r"\bmoved\s*\{[^{}]*?\bfrom\s*=\s*([\w.-]+)", text):
        yield Fact(address, "")


def _dockerfile(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://docs.docker.com/reference/dockerfile/#from"""
    text = snapshot.text(path).replace("\\\n", " ")
    defaults = dict(reversed(re.findall(r"""(?im)^[ \t]*ARG\s+(\w+)=["']?([^\s"']+)""", text)))
    stages: dict[str, str] = {}
    reference = ""
    for written, stage in _FROM.findall(text):
        reference = _VARIABLE.sub(lambda used: defaults.get(used[1]) or used[2] or used[0], written)
        reference = stages[stage.lower()] = stages.get(reference.lower(), reference)
    if not reference:
        raise Unreadable("it has no FROM")
    image = image_of(reference)
    # The registry that it is pulled through does not make it another image.
    value = None if "$" in name_of(reference) else (name_of(image.repository), image.major_version)
    yield Fact("image", image.repository, quote(reference.partition("@")[0]), value)


READERS = (
    Reader("deployment", r".*\.ya?ml", _kubernetes, _WORKLOAD),
    Reader("deployment", r"[^.].*\.tf", _terraform),
    Reader(
        "deployment",
        r"(?i)(?!.*\b(?:dev|tests?|e2e|ci|dockerignore|md|go|py|rs|[jt]s)\b)"
        r"(?:.*\.)?(?:Docker|Container)file(?:[.-].*)?",
        _dockerfile,
    ),
)
