"""Each reader, on the ways in which its manifests are really written."""

import json

import pytest
from support.memory import side


def described(files):
    """Each package as one line: `name (flags) -> edges | external | entry points`."""
    card = side({p: json.dumps(t) if isinstance(t, dict) else t for p, t in files.items()}).card
    assert card.problems == ()

    def needs(items):
        named = (
            (card.packages[n.manifest].label if n.manifest else n.name, n.scope) for n in items
        )
        return " ".join(name + "(dev)" * (scope == "dev") for name, scope in named)

    return [
        " | ".join(
            [
                p.label + "?" * p.auxiliary,
                needs(p.edges),
                needs(p.dependencies),
                " ".join(f"{e.kind[:3]}:{e.name}" for e in p.entry_points),
            ]
        ).rstrip(" |")
        for p in card.packages.values()
    ]


def pom(artifact, body=""):
    parent = "<parent><groupId>g</groupId><artifactId>top</artifactId></parent>"
    return f"<project>{parent}<artifactId>{artifact}</artifactId>{body}</project>"


def needing(group, artifact, more=""):
    return (
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>{more}"
        "</dependency>"
    )


CASES = {
    "npm: with the workspace protocol in use, a plain range means the registry": (
        {
            "pnpm-workspace.yaml": "packages: ['p/*', 'examples/*', 'build']",
            "p/a/package.json": {"name": "a", "dependencies": {"b": "^1", "x": "workspace:c@*"}},
            "p/b/package.json": {
                "name": "b",
                "peerDependencies": {"c": "1"},
                "devDependencies": {"c": "workspace:^"},
            },
            "p/c/package.json": {
                "name": "c",
                "exports": {"./x": "x", ".": [{"types": "t", "import": "./i.js"}]},
            },
            "p/c/dist/package.json": "{broken",
            "build/package.json": {
                "name": "tool",
                "scripts": {"start": "node ."},
                "bin": ["bin/t"],
            },
            "examples/e/package.json": {
                "name": "e",
                "dependencies": {"a": "link:../../p/a", "t": "file:t.tgz"},
            },
            "other/package.json": {"name": "@s/other", "bin": "o.js", "main": False},
        },
        [
            "tool |  |  | app:start com:t",
            "e? | a | t",
            "@s/other? |  |  | com:other",
            "a | c | b",
            "b | c",
            "c |  |  | lib:c",
        ],
    ),
    "npm: aliases and git addresses are external": (
        {
            "pnpm-workspace.yaml": "onlyBuiltDependencies: [x]",
            "package.json": {
                "name": "top",
                "workspaces": {"packages": ["{a,b}"]},
                "devDependencies": {"a": "1"},
            },
            "a/package.json": {
                "name": "a",
                "dependencies": {"b": "npm:other@1", "top": "someone/top"},
            },
            "b/package.json": {"name": "b"},
        },
        ["a |  | b top", "b", "top | a(dev)"],
    ),
    "npm: the workspace protocol with no root that we read": (
        {
            "a/package.json": {"name": "a", "dependencies": {"b": "workspace:*", "//": "note"}},
            "b/package.json": {"name": "b"},
        },
        ["a | b", "b"],
    ),
    "gradle: some includes computed, a relative path and a task's main class": (
        {
            "settings.gradle": "include 'svc'\n['api'].each { include \"svc:$it\" }",
            "svc/build.gradle": (
                "dependencies { api project('api') }\n"
                "task gen(type: JavaExec) { mainClass = 'a.Gen' }"
            ),
            "svc/api/build.gradle": "jar { manifest { attributes 'Main-Class': 'a.Main' } }",
        },
        ["api |  |  | app:Main", "svc | api"],
    ),
    "ruby, mix and setup.cfg: wrapped and computed spellings": (
        {
            "Gemfile": (
                'gem "y",\n  group: :test\ngroup(:mysql) { gem "z" }\ngroup :test do gem "t" end'
            ),
            "m/mix.exs": (
                "@envs [:dev]\n[app: :m]\n"
                '[{:a, "~> #{@v}"}, {:b, version()}, {:c, tag: "1", only: @envs}]'
            ),
            "p/setup.cfg": "[metadata]\nname = p\n[options]\ninstall_requires = six; attrs",
        },
        [". |  | t(dev) y(dev) z", "m |  | a b c(dev)", "p |  | attrs six"],
    ),
    "dotnet: a wildcard reference": (
        {
            "A/A.csproj": '<Project><ProjectReference Include="../B*/*.csproj"/></Project>',
            "B/B.csproj": "<Project/>",
        },
        ["A | B", "B"],
    ),
    "cargo": (
        {
            "Cargo.toml": '[package]\nname = "top"\nautobins = false\n[[bin]]\nname = "t"\n'
            "[workspace]\n"
            'exclude = ["lab"]\n'
            "[target.'cfg(unix)'.dependencies]\nrenamed = { path = 'a', package = 'a' }\n"
            "[build-dependencies]\ncc = '1'\n"
            "[dev-dependencies]\nlab = { path = 'lab' }\naway = { path = '../away' }",
            "src/main.rs": "",
            "a/Cargo.toml": (
                '[package]\nname = "a"\n[lib]\nname = "a_lib"\n[[bin]]\nname = "named"\n'
                'path = "src/main.rs"'
            ),
            "a/src/main.rs": "",
            "a/src/bin/one.rs": "",
            "a/src/bin/two/main.rs": "",
            "a/src/bin/two/util/main.rs": "",
            "lab/Cargo.toml": '[package]\nname = "lab"',
        },
        [
            "top | a lab(dev) | away(dev) cc(dev) | com:t",
            "a |  |  | lib:a_lib com:named com:one com:two",
            "lab?",
        ],
    ),
    "go": (
        {
            "go.mod": (
                'module "x.io/top/v2"\nrequire x.io/sub v1.0.0\nrequire (\n'
                " y.io/z v1 // indirect\n y.io/w v1\n)\nreplace x.io/sub => ./sub\n"
            ),
            "main.go": "",
            "_tools/main.go": "",
            "examples/go.mod": "module x.io/examples",
            "examples/main.go": "",
            "sub/go.mod": "module x.io/sub",
            "sub/cmd/s/main.go": "",
            "sub/testdata/go.mod": "broken!",
        },
        ["x.io/examples?", "x.io/top/v2 | x.io/sub | y.io/w | com:top", "x.io/sub |  |  | com:s"],
    ),
    "python: uv and Poetry": (
        {
            "pyproject.toml": '[tool.uv.workspace]\nmembers = ["p/*"]\nexclude = ["p/old"]',
            "p/a/pyproject.toml": '[project]\nname = "A_a"\ndependencies = ["b @ file:///b"]\n'
            'gui-scripts = {g = "a:g"}\n'
            'optional-dependencies = {all = ["a-a[x]", "Rich>1"]}\n[dependency-groups]\n'
            't = ["pytest", {include-group = "u"}]',
            "p/b/pyproject.toml": '[tool.poetry]\nname = "b"\n'
            'scripts = {s = {reference = "s.sh", type = "file"}}\n'
            'dependencies = {python = "3", x = {optional = true}, y = "1"}\n'
            'group.docs.dependencies = {"a.a" = "1"}',
            "p/old/pyproject.toml": '[project]\nname = "old"',
            "tools/pyproject.toml": "[tool.ruff]",
        },
        ["A_a | b | pytest(dev) rich(dev) | com:g", "b | A_a(dev) | x(dev) y | com:s", "old?", "."],
    ),
    "python: setuptools": (
        {
            "a/setup.py": "from setuptools import setup as s\nBASE: list = ['x']\n"
            "BASE = BASE + ['loop']\n"
            "META = dict(name='a' + 'b', extras_require={'t': ['y']})\n"
            "s(**META, install_requires=[*BASE, f()] + ['c'], scripts=['bin/run'], "
            "entry_points='''\n  [console_scripts]\n  go = a:go\n''')",
            "b/setup.py": "def configure(): pass",
            "c/setup.cfg": (
                "[metadata]\nname = c\n[options]\ninstall_requires =\n  z>=1\n  # note\n"
            ),
            "d/pyproject.toml": '[project]\nname = "d"\ndynamic = ["dependencies"]',
            "d/setup.py": "setup(install_requires=('c',))",
            "e/setup.cfg": "[flake8]\nselect = E",
        },
        ["ab | c | loop x y(dev) | com:go com:run", "c |  | z", "d | c"],
    ),
    "maven": (
        {
            "pom.xml": "<project><groupId>g</groupId><artifactId>top</artifactId><properties>"
            "<v>2</v>"
            "<main>g.Main</main></properties>"
            "<modules><module>a/pom.xml</module></modules><profiles><profile><modules><module>b</module></modules></profile></profiles>"
            "<dependencyManagement>"
            f"<dependencies>{needing('j', 'unit', '<scope>test</scope>')}{needing('g', 'a')}"
            "</dependencies></dependencyManagement></project>",
            "a/pom.xml": pom(
                "a",
                f"<dependencies>{needing('${project.parent.groupId}', 'b_${v}')}"
                f"{needing('j', 'unit')}</dependencies>"
                "<build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><mainClass>${main}</mainClass></plugin>"
                "<plugin><artifactId>exec-maven-plugin</artifactId><mainClass>g.Tool</mainClass></plugin></plugins></build>",
            ),
            "a/src/it/pom.xml": "broken",
            "b/pom.xml": pom("b_${v}"),
            "c/pom.xml": pom("c"),
        },
        ["g:a | g:b_2 | j:unit(dev) | app:Main", "g:b_2", "g:c?", "g:top"],
    ),
    "gradle": (
        {
            "settings.gradle": "include 'app',\n  'libs:util', \"$x\"\nif (y) include(':old')\n"
            "project(':old').name = 'new'\nproject(':old').projectDir = file(\"$rootDir/moved\")",
            "app/build.gradle.kts": 'application { mainClass.set("a.Main") }\n'
            "kotlin { sourceSets {\n"
            " commonMain.dependencies { api(projects.libs.util) }\n"
            ' val jvmTest by getting { dependencies { implementation(project(":new")) } } } }\n'
            'dependencies {\n "debugImplementation"("g:lib:1") { exclude("g:no:1") }\n'
            ' kapt(libs.gen)\n constraints { api("g:pin:1") } }',
            "libs/util/build.gradle": (
                "dependencies { compile group: 'g', name: 'old'; api project(path: ':new'),\n"
                " project(':gone') }"
            ),
            "moved/build.gradle": "// dependencies { api project(':app') }",
            "buildSrc/build.gradle": "",
        },
        [
            "app | util new(dev) | g:lib libs.gen(dev) | app:Main",
            "buildSrc?",
            "util | new | g:old",
            "new",
        ],
    ),
    "gradle: computed includes": (
        {
            "settings.gradle.kts": (
                'rootProject.name = "top"\nfile(".").list().forEach { include(it) }'
            ),
            "build.gradle.kts": 'subprojects { dependencies { api(project(":a")) } }',
            "a/build.gradle.kts": "",
            "x/b/build.gradle.kts": 'dependencies { runtimeOnly(project(":a")) }',
        },
        ["a", "top", "b | a"],
    ),
    "ruby": (
        {
            "Gemfile": (
                'gem "a", path: "a"\ngroup :development, :test do\n  if x\n    gem "pry"\n'
                '  end\nend\ngem "pg"\ngem "rspec", group: :test'
            ),
            "a/Gemfile": 'gem "ignored"',
            "a/a.gemspec": "Gem::Specification.new do |s|\n s.name = A::NAME\n s.bindir = 'exe'\n"
            " s.executables = s.files.grep(/x/)\n"
            " s.add_runtime_dependency(%q<b>)\n # s.add_dependency 'no'\n"
            " s.add_development_dependency 'rake'\nend",
            "a/exe/tool": "",
            "a/other.gemspec": (
                "Gem::Specification.new 'b' do |s|\n s.executables = %w[one two]\n"
                " s.executables << 'three'\nend"
            ),
        },
        [
            ". | a | pg pry(dev) rspec(dev)",
            "a | b | ignored(dev) rake(dev) | com:tool",
            "b |  |  | com:one com:three com:two",
        ],
    ),
    "composer": (
        {
            "composer.json": {
                "name": "v/top",
                "bin": "bin/t",
                "require": {"php": "8", "V/A": "*"},
                "require-dev": {"x/y": "1"},
            },
            "a/composer.json": {"name": "v/a", "require": []},
        },
        ["v/a", "v/top | v/a | x/y(dev) | com:t"],
    ),
    "mix": (
        {
            "mix.exs": 'def project, do: [apps_path: "apps"]',
            "apps/a/mix.exs": '@app :a\n[app: @app, escript: [main_module: A.CLI, name: "tool"]]\n'
            "[mod: {A.App, []}]\n"
            '[{:b, path: "../b"}, {:x, "~> 1", only: [:dev, :test], app: false}, {:y, '
            'github: "y/y", only: :prod}, {:ok, value}]',
            "apps/b/mix.exs": "[app: :b]",
        },
        ["a | b | x(dev) y | app:a com:tool", "b", "."],
    ),
    "deno": (
        {
            "deno.json": {
                "workspace": {"members": ["p/*"]},
                "imports": {"std/": "https://std.invalid/"},
            },
            "p/a/deno.jsonc": (
                '{"name": "@s/a", /* c */ "imports": {"b": "../b/mod.ts", "c": '
                '"npm:@n/c@1/sub", "~": "./src"}}'
            ),
            "p/b/deno.json": {"name": "@s/b", "exports": {".": "./mod.ts"}},
        },
        [". |  | std", "@s/a | @s/b | @n/c", "@s/b |  |  | lib:@s/b"],
    ),
    "dotnet": (
        {
            "Web/Web.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup>'
            '<ProjectReference Include="$(Root)Lib.fsproj"/>'
            '<PackageReference Include="Lint" PrivateAssets="all"/>'
            '<PackageReference Include="Json"/></ItemGroup></Project>',
            "Lib/Lib.fsproj": (
                "<Project><PropertyGroup><IsTestProject>false</IsTestProject></PropertyGroup>"
                "</Project>"
            ),
            "Checks/Checks.csproj": (
                r'<Project><PackageReference Include="xunit"/>'
                r'<ProjectReference Include="..\web\WEB.csproj"/></Project>'
            ),
        },
        ["Checks? | Web | xunit", "Lib", "Web | Lib | Json Lint(dev) | app:Web"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_reads(name):
    files, expected = CASES[name]
    assert described(files) == expected


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("package.json", '{\n"name": "a",\n"dependencies": ["b"]}', 3),
        ("package.json", '{\n"workspaces": [1]}', 2),
        ("package.json", "null", 1),
        ("package.json", "[" * 99_999, 1),
        ("pnpm-workspace.yaml", "\npackages: {a: b}", 2),
        ("pnpm-workspace.yaml", "- a", 1),
        ("Cargo.toml", 'bin = [1]\n[package]\nname = "a"', 1),
        ("go.mod", "module a\n\nrequire (\n", 3),
        ("go.mod", "module a\n<<<<<<< HEAD", 2),
        ("go.mod", "require a v1", 1),
        ("setup.py", "\nsetup(", 2),
        ("setup.cfg", "name = a", 1),
        ("pom.xml", "<project>\n<a></project>", 2),
        ("pom.xml", '<!DOCTYPE a [<!ENTITY b "c">]><project/>', 1),
        ("a.csproj", "<html/>", 1),
        ("deno.json", '{\n"a": 1\n"b"}', 3),
        ("Gemfile", b"\0", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_manifest_is_located(path, text, line):
    assert [(p.path, p.line) for p in side({path: text}).card.problems] == [(path, line)]


def test_a_repeated_name_means_the_nearest_package():
    files = {
        f"{top}/{name}/composer.json": {"name": f"v/{name}", "require": {"v/b": "*"}}
        for top in "xy"
        for name in "ab"
    }
    card = side({path: json.dumps(data) for path, data in files.items()}).card
    assert card.packages["y/a/composer.json"].edges[0].manifest == "y/b/composer.json"
