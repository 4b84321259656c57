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

_WORKLOADS = "Deployment|StatefulSet|DaemonSet|ReplicaSet|CronJob|Job|Pod"
_KIND = rf"""^kind:[ \t]*["']?({_WORKLOADS}|List)\b"""
_FROM = lazy_pattern(r"(?im)^[ \t]*FROM\s+(?:--\S+\s+)*(\S+)(?:\s+AS\s+(\S+))?[ \t]*$")
_VARIABLE = lazy_pattern(r"\$\{?(\w+)(?::-([^}]*))?\}?")
_RELEASES = {"buster": "10", "bullseye": "11", "bookworm": "12", "trixie": "13", "forky": "14"}
_RELEASES |= {"bionic": "18", "focal": "20", "jammy": "22", "noble": "24", "resolute": "26"}


def _kubernetes(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://kubernetes.io/docs/concepts/workloads/"""
    if _is_a_patch(snapshot, path):
        return
    for document in re.split(r"(?m)^---.*", snapshot.text(path)):
        if "templates/" not in path:
            yield from _workloads(as_table(load_yaml(document) or {}))
        elif kind := first(_KIND, document):
            # Where Helm computes the name, the path has to tell it.
            name = first(r"""^metadata:\n {2}name: *["']?([\w.-]+)["']?$""", document)
            name = name or name_of(re.sub(rf"(?i)/templates|[/-]{kind}\b|\.\w+$", "", path))
            yield Fact((kind, name), name, kind)


def _workloads(document: dict[str, object]) -> Iterator[Fact]:
    kind, items = str(document.get("kind")), document.get("items")
    for item in items if isinstance(items, list) else ():
        yield from _workloads(as_table(item))
    if re.fullmatch(_WORKLOADS, kind):
        metadata = as_table(document.get("metadata"))
        name = metadata.get("name") or metadata.get("generateName")
        if not isinstance(name, str) or "{{" in name:
            raise Unreadable("a workload's name is not known")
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
    version = image.major_version or _RELEASES.get(first(r"(?:debian|ubuntu):(\w+)", reference), "")
    # The registry that it is pulled through does not make it another image.
    value = None if "$" in name_of(reference) else (name_of(image.repository), version)
    yield Fact("image", image.repository, quote(reference.partition("@")[0]), value)


READERS = (
    Reader("deployment", r".*\.ya?ml", _kubernetes, _KIND),
    Reader("deployment", r"[^.].*\.tf", _terraform),
    Reader(
        "deployment",
        r"(?i)(?!.*\b(?:dev|tests?|e2e|ci|dockerignore|md|go|py|rs|[jt]s)\b)"
        r"(?:.*\.)?(?:Docker|Container)file(?:[.-].*)?",
        _dockerfile,
    ),
)
