"""Comments, in any language."""

import re

from remnic_ci.codebase.files.languages import LANGUAGE_OF_EXTENSION

_COMMENT_MARK = re.compile(r"/\*(?!/)|\*/")
_SLASHES = r"//.* | \{?/\* [\s\S]*? (?:\*/|\Z)"
_HASH = r"\#.*"
_MARKUP = r"<!-- [\s\S]*? (?:-->|\Z) | \{\# [\s\S]*? (?:\#\}|\Z)"
_DASHES = r"--.*"
# By language, or by extension where that is no language's. Any other file has `#`.
_COMMENTS = {
    _SLASHES: """Bicep, C, C#, C++, Cuda, Dart, F#, Gleam, GLSL, Go, Groovy, Haxe, Java, Kotlin,
        JavaScript, Less, Objective-C, Objective-C++, Rust, Sass, Scala, SCSS, CSS, Solidity,
        Swift, SystemVerilog, TypeScript, Zig, h, gradle, json, jsonc, json5, prisma, proto""",
    rf"{_SLASHES} | \#(?!\[).*": "PHP, HCL, Jsonnet, Nix",
    f"{_SLASHES} | {_MARKUP}": "Astro, HTML, Svelte, Vue",
    rf"{_SLASHES} | {_MARKUP} | @\* [\s\S]*? (?:\*@|\Z)": "HTML+Razor",
    rf"{_MARKUP} | <%\# [\s\S]*? (?:%>|\Z)": "HTML+ERB, EJS",
    rf"{_MARKUP} | \{{\{{! [\s\S]*? (?:\}}\}}|\Z)": "Handlebars",
    r"(?i: @?rem\b | :: ) .*": "Batchfile",
    _MARKUP: "Jinja, Twig, md, mdx, xml, xaml, svg, csproj, props, targets, config",
    f"{_DASHES} | {_SLASHES}": "Ada, Elm, Haskell, Lua, PureScript, VHDL, sql",
    f";.* | {_HASH}": "ini, cfg",
    ";.*": "Assembly, Clojure, Common Lisp, Emacs Lisp, Racket, Scheme",
    "%.*": "Erlang, tex",
    "'.*": "Visual Basic .NET",
}
_COMMENT_IN = {
    name.strip(): comment for comment, names in _COMMENTS.items() for name in names.split(",")
}


def without_comment_lines(path: str, text: str) -> str:
    """A comment that follows code is not looked for. Every line keeps its number."""
    extension = path.rpartition(".")[2].lower()
    comment = _COMMENT_IN.get(LANGUAGE_OF_EXTENSION.get(extension, extension), _HASH)
    return re.sub(rf"(?mx) ^[ \t]* (?:{comment})", lambda found: "\n" * found[0].count("\n"), text)


def end_of_comment(text: str, start: int, *, nests: bool) -> int | None:
    """Rust, Kotlin and Swift allow `/* a /* b */ c */`. None if it is never closed."""
    depth = 1
    for mark in _COMMENT_MARK.finditer(text, start + len("/*")):
        if mark[0] == "*/":
            depth -= 1
        elif nests:
            depth += 1
        if depth == 0:
            return mark.end()
    return None
