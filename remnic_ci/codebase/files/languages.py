"""File extensions under GitHub Linguist's names. Data and prose are left out."""

from collections import Counter
from collections.abc import Mapping

_EXTENSIONS = {
    "Ada": "ada adb ads",
    "ASP.NET": "aspx ascx asax",
    "Assembly": "asm s nasm",
    "Astro": "astro",
    "Awk": "awk",
    "Batchfile": "bat cmd",
    "Bicep": "bicep",
    "C": "c",
    "C#": "cs csx",
    "C++": "cc cpp cxx c++ hh hpp hxx ino",
    "Clojure": "clj cljs cljc",
    "CMake": "cmake",
    "COBOL": "cob cbl",
    "CoffeeScript": "coffee",
    "Common Lisp": "lisp",
    "Crystal": "cr",
    "CSS": "css",
    "Cuda": "cu cuh",
    "Cython": "pyx pxd",
    "Dart": "dart",
    "Dockerfile": "dockerfile",
    "EJS": "ejs",
    "Elixir": "ex exs",
    "Elm": "elm",
    "Emacs Lisp": "el",
    "Erlang": "erl hrl",
    "F#": "fs fsi fsx",
    "Fortran": "f f77 f90 f95 f03",
    "GDScript": "gd",
    "Gherkin": "feature",
    "Gleam": "gleam",
    "GLSL": "glsl vert frag",
    "Go": "go",
    "Groovy": "groovy",
    "Haml": "haml",
    "Handlebars": "hbs handlebars",
    "Haskell": "hs",
    "Haxe": "hx",
    "HCL": "hcl tf tfvars",
    "HTML": "html htm xhtml",
    "HTML+EEX": "eex heex leex",
    "HTML+ERB": "erb",
    "HTML+Razor": "cshtml razor",
    "Java": "java",
    "JavaScript": "js cjs mjs jsx",
    "Jinja": "j2 jinja jinja2",
    "Jsonnet": "jsonnet libsonnet",
    "Julia": "jl",
    "Jupyter Notebook": "ipynb",
    "Kotlin": "kt kts",
    "Less": "less",
    "Lua": "lua",
    "Makefile": "mk mak",
    "Nim": "nim",
    "Nix": "nix",
    "Objective-C": "m",
    "Objective-C++": "mm",
    "OCaml": "ml mli",
    "Pascal": "pas",
    "Perl": "pl pm",
    "PHP": "php",
    "PowerShell": "ps1 psm1 psd1",
    "Pug": "pug",
    "PureScript": "purs",
    "Python": "py pyi pyw",
    "R": "r",
    "Racket": "rkt",
    "Ruby": "rb rake gemspec ru",
    "Rust": "rs",
    "Sass": "sass",
    "Scala": "scala sbt",
    "Scheme": "scm",
    "SCSS": "scss",
    "Shell": "sh bash zsh bats",
    "Solidity": "sol",
    "Starlark": "bzl star bazel",
    "Stylus": "styl",
    "Svelte": "svelte",
    "Swift": "swift",
    "SystemVerilog": "sv svh",
    "Tcl": "tcl",
    "Twig": "twig",
    "TypeScript": "ts cts mts tsx",
    "VHDL": "vhd vhdl",
    "Vim Script": "vim",
    "Visual Basic .NET": "vb",
    "Vue": "vue",
    "WebAssembly": "wat wast",
    "Zig": "zig",
}
LANGUAGE_OF_EXTENSION = {
    extension: language
    for language, extensions in _EXTENSIONS.items()
    for extension in extensions.split()
}


def count_languages(name_counts: Mapping[str, int]) -> dict[str, int]:
    """Files by language, given how many files there are of each name."""
    counts: Counter[str] = Counter()
    headers = 0
    for name, count in name_counts.items():
        stem, _, extension = name.rpartition(".")
        if not stem or not count:
            continue
        extension = extension.lower()
        if extension == "h":
            headers += count
        elif extension in LANGUAGE_OF_EXTENSION:
            counts[LANGUAGE_OF_EXTENSION[extension]] += count
    if headers:
        # Four languages end their headers in `.h`. The one with most files gets them, or else C.
        owner = max(("C", "C++", "Objective-C", "Objective-C++"), key=counts.__getitem__)
        counts[owner] += headers
    return dict(sorted(counts.items()))
