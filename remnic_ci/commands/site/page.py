"""One side, as index.html."""

from base64 import b64encode
from collections import Counter, defaultdict
from functools import partial
from hashlib import sha256
from itertools import chain, zip_longest
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from remnic_ci.codebase.card.layout.text import card_text
from remnic_ci.codebase.files.modules import Module
from remnic_ci.codebase.imports.graph import ModuleGraph, ModuleLink
from remnic_ci.codebase.imports.languages import READ
from remnic_ci.commands.modules.command import modules_at
from remnic_ci.commands.site.decisions import ShownDecision, shown_decisions, unreadable_logs
from remnic_ci.commands.site.markup import Prose, href
from remnic_ci.commands.site.modules import ModulesView, label_of, short_path
from remnic_ci.core.paths import relative_to
from remnic_ci.core.second_process import side_by_side
from remnic_ci.core.text.phrases import noun_for, plural, shorten
from remnic_ci.review.enforcement.coverage import coverage_notes
from remnic_ci.review.enforcement.forms import binding_rules
from remnic_ci.review.sides.side import Side

# A page has more room than an agent's context does.
_CARD_BYTES = 8000
# Where a decision's text goes. The repository's own `<` is always escaped.
_BODY = Markup("<!--body-->")
_PACKAGE = Path(__file__).parents[2]


def page_of(side: Side, files_url: str) -> bytes:
    modules, links = _modules_and_links(side)
    view = ModulesView(modules, links)
    module_of = {file: path for path, module in modules.items() for file in module.files}
    decisions = shown_decisions(side, module_of)
    governing = defaultdict(list)
    broken_at: dict[tuple[str, int], ShownDecision] = {}
    for shown in decisions.values():
        for module in shown.modules:
            governing[module].append(shown)
        for rule in shown.rules:
            if rule.constraint.binds:
                broken_at |= {(each.path, each.line): shown for each in rule.violations}
    nodes = (*view.nodes.values(), *view.folds)
    places = {path: node.address for node in nodes for path in (node.path, node.label) if path}
    addresses = {decision: shown.address for decision, shown in decisions.items()}
    prose = Prose(side, addresses, places, files_url)
    render = partial(
        _template().render,
        side=side,
        prose=prose,
        body=_BODY,
        card=card_text(side.card, _CARD_BYTES).text if side.card else "",
        view=view,
        languages=READ,
        not_read=Counter(side.code.unread_files.values()),
        decisions=decisions,
        unreadable_logs=unreadable_logs(side),
        governing=governing,
        broken_at=broken_at,
        broken_modules={module_of.get(path) for path, _ in broken_at},
        broken_links={
            (link.source, link.target)
            for link in links
            if any((found.path, found.line) in broken_at for found in link.imports)
        },
        rule_notes=list(coverage_notes(list(binding_rules(side)))),
    )
    # This saves 1.4 s on 1,000 records. Only the first may read files, as images need.
    bodies, frame = side_by_side(lambda: list(map(prose.of_decision, decisions)), render)
    page = "".join(chain(*zip_longest(frame.split(_BODY), bodies, fillvalue="")))
    return page.encode(errors="replace")


def _modules_and_links(side: Side) -> tuple[dict[str, Module], list[ModuleLink]]:
    if not side.config.allows("imports"):
        return {}, []
    code = side.code
    code.widen()
    modules = {module.path: module for module in modules_at(code, "")}
    links = sorted(ModuleGraph(code, code.cut).links_in(code.files).items())
    return modules, [link for _, link in links if link.target in modules]


def _template() -> Template:
    loader = FileSystemLoader([_PACKAGE / "templates", _PACKAGE.parent / "templates"])
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    for function in (digest, href, label_of, noun_for, plural, relative_to, short_path, shorten):
        environment.filters[function.__name__] = function
    for name, file in {"style": "site/page.css", "script": "site/page.js"}.items():
        environment.globals[name] = Markup(loader.get_source(environment, file)[0])
    return environment.get_template("site/page.html.j2")


def digest(source: str) -> str:
    """As a content security policy names a script or a style: CSP Level 3, `hash-source`."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
