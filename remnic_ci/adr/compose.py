"""A new record's text, in the layout of the log that it joins."""

import re
from collections.abc import Iterator

from remnic_ci.adr.draft import Draft
from remnic_ci.adr.edits import NUMBER_KEYS, link_to, scalar
from remnic_ci.adr.headings import role_of
from remnic_ci.adr.matching import with_number
from remnic_ci.adr.model import Record, heading_number
from remnic_ci.adr.names import split
from remnic_ci.text.authoring import inert_block, inert_line
from remnic_ci.text.outline import Heading
from remnic_ci.text.phrases import one_line
from remnic_ci.text.templates import render

_SECTIONS = ("context", "decision", "consequences")


class Composer:
    def __init__(self, model: Record, path: str, number: int, draft: Draft) -> None:
        self._model, self._path, self._number, self._draft = model, path, number, draft
        self._text, self._frontmatter, self._outline, self._header = model.document
        self._values = self._frontmatter.values if self._frontmatter else {}
        kinds = [source.field.kind for source in model.statuses]
        self._kinds = kinds or ["frontmatter" if self._frontmatter else "section"]

    def text(self) -> str:
        blocks = [self._front(), self._title(), self._fields(), *self._sections()]
        title = self._header.title
        if self._frontmatter and title and title.line == self._frontmatter.lines:
            blocks[:2] = ["\n".join(blocks[:2])]
        return render("record.md", blocks=[block for block in blocks if block])

    def _front(self) -> str:
        if self._frontmatter is None:
            return ""
        toml = self._frontmatter.syntax == "toml"
        fence, equals = ("+++", " =") if toml else ("---", ":")
        pairs = dict(self._followed_keys(toml=toml))
        if "frontmatter" in self._kinds:
            pairs.setdefault(self._key("status"), scalar(self._draft.status, quoted=toml))
        if self._draft.refs:
            refs = (scalar(one_line(ref), quoted=toml) for ref in self._draft.refs)
            pairs["entityRefs"] = f"[{', '.join(refs)}]"
        if old := self._draft.supersedes:
            pairs["supersedes"] = scalar(old.id, quoted=toml)
        return "\n".join(
            [fence, *(f"{key}{equals} {value}" for key, value in pairs.items()), fence]
        )

    def _followed_keys(self, *, toml: bool) -> Iterator[tuple[str, str]]:
        draft = self._draft
        for key, value in self._values.items():
            written = self._text[slice(*value.span)]
            quoted = toml or written[:1] in ("'", '"')
            if key == "id":
                numbered = self._model.number is not None and re.search(r"\d", value.text)
                new_id = (
                    with_number(self._model, self._number) if numbered else split(self._path)[1]
                )
                yield (
                    value.key,
                    new_id if new_id.isdigit() and not quoted else scalar(new_id, quoted=quoted),
                )
            elif key == "title":
                yield (
                    value.key,
                    scalar(self._numbered(value.text) + inert_line(draft.title), quoted=quoted),
                )
            elif key == "status":
                yield value.key, scalar(self._status(value.text), quoted=quoted)
            elif key == "date":
                yield value.key, f'"{draft.date}"' if written[:1] in ("'", '"') else draft.date
            elif key in _SECTIONS and getattr(draft, key):
                yield value.key, scalar(inert_block(getattr(draft, key)), quoted=True)
            elif key in NUMBER_KEYS and value.text == str(self._model.number):
                yield value.key, str(self._number)
            elif key in ("parent", "layout", "type") and value.text:
                yield value.key, scalar(value.text, quoted=quoted)

    def _title(self) -> str:
        heading = self._header.title
        if heading is None and "title" in self._values:
            return ""
        lead = self._numbered(heading.text) if heading else ""
        title = re.sub(r"#+$", lambda hashes: "\\" + hashes[0], inert_line(self._draft.title))
        return self._heading(lead + title, heading, level=1)

    def _numbered(self, model_title: str) -> str:
        """The model's "7. " or "ADR-007: ", with the new number."""
        found = heading_number(model_title)[0]
        if found is None:
            return ""
        group = "prefixed" if found["prefixed"] else "bare"
        number = f"{self._number:0{len(found[group])}}"
        return found[0][: found.start(group)].lstrip("*") + number + found[0][found.end(group) :]

    def _fields(self) -> str:
        stated = {f.name: f for f in reversed(self._header.fields) if f.name in ("status", "date")}
        fields = sorted((f for f in stated.values() if f.kind != "section"), key=lambda f: f.span)
        values = {
            f.name: self._draft.date if f.name == "date" else self._status(f.text) for f in fields
        }
        extra = self._extra_fields() if "section" not in self._kinds else {}
        if self._draft.refs and not self._frontmatter:
            extra["Entity refs"] = ", ".join(f"`{inert_line(ref)}`" for ref in self._draft.refs)
        if any(field.kind in ("row", "column") for field in fields):
            named = {name.capitalize(): value for name, value in values.items()} | extra
            return _table(named, by_column=fields[0].kind == "column")
        leads = [self._text[f.extent.start : f.span.start].lstrip(" |·•;—") for f in fields]
        leads = [
            lead.strip() + " " if "\n" not in lead else f"{f.name.capitalize()}: "
            for lead, f in zip(leads, fields, strict=True)
        ]
        pattern = leads[0] if leads else ":x: " if self._path.endswith((".adoc", ".rst")) else "x: "
        lines = [lead + values[field.name] for lead, field in zip(leads, fields, strict=True)]
        lines += [
            re.sub(r"[^\W_][\w ]*", name, pattern, count=1) + value for name, value in extra.items()
        ]
        return ("\n" if re.match(r"[-*+] |:", pattern) else "\n\n").join(lines)

    def _extra_fields(self) -> dict[str, str]:
        old = self._draft.supersedes
        return {"Supersedes": link_to(old, self._path)} if old and not self._frontmatter else {}

    def _sections(self) -> Iterator[str]:
        draft = self._draft
        bodies = {
            role: inert_block(getattr(draft, role))
            for role in _SECTIONS
            if role not in self._values
        }
        source = next((s.field for s in self._model.statuses if s.field.kind == "section"), None)
        if "section" in self._kinds:
            bodies = {"status": self._status(source.text if source else "A")} | bodies
            if draft.supersedes and not self._frontmatter:
                bodies["status"] += f"\n\nSupersedes {link_to(draft.supersedes, self._path)}"
        models = {role_of(heading.text): heading for heading in reversed(self._outline.headings)}
        neighbour = next((models[role] for role in _SECTIONS if role in models), None)
        if (outcome := models.get("decision")) and "Outcome" in outcome.text:
            # MADR keeps the consequences inside the outcome.
            models.setdefault(
                "consequences", outcome._replace(text="Consequences", level=outcome.level + 1)
            )
        order = list(bodies)
        if all(role in models for role in order if bodies[role]):
            order.sort(key=lambda role: models[role].line if role in models else 0)
        for role in (role for role in order if bodies[role]):
            name = models[role].text if role in models else role.capitalize()
            yield f"{self._heading(name, models.get(role, neighbour), level=2)}\n\n{bodies[role]}"

    def _heading(self, text: str, like: Heading | None, level: int) -> str:
        if self._path.endswith(".rst"):
            mark = self._outline.lines[like.body - 1][0] if like else "=-"[level - 1]
            return f"{text}\n{mark * max(len(text), 4)}"
        return (
            f"{'=' if self._path.endswith('.adoc') else '#'}" * (like.level if like else level)
            + f" {text}"
        )

    def _status(self, like: str) -> str:
        first = next(filter(str.isalpha, like), "a")
        return self._draft.status.capitalize() if first.isupper() else self._draft.status

    def _key(self, name: str) -> str:
        return self._values[name].key if name in self._values else name


def _table(fields: dict[str, str], *, by_column: bool) -> str:
    rows = (
        [list(fields), list(fields.values())]
        if by_column
        else [["Field", "Value"], *map(list, fields.items())]
    )
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
