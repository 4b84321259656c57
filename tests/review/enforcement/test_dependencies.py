"""`must use`: dependencies, runtimes and images, at the lowest version that is allowed."""

import pytest
from support.sandbox import only, raised


def npm(version, section="dependencies"):
    return {"package.json": {section: {"kit": version}}}


def compose(image):
    return {"compose.yaml": f"services:\n  db:\n    image: {image}\n"}


def pom(body):
    return f"<project><groupId>g</groupId>{body}</project>"


KIT = "<dependency><groupId>io.kit</groupId><artifactId>kit</artifactId>{}</dependency>"
AT_4_2 = {
    "npm": npm("^4.2.1"),
    "for development": npm("~4.2", "devDependencies"),
    "one of two": npm("^5 || ^4.2"),
    "an alias": {"package.json": {"dependencies": {"other": "npm:kit@^4.2"}}},
    "pnpm's catalog": npm("catalog:") | {"pnpm-workspace.yaml": "catalog:\n  kit: ^4.2.0\n"},
    "a named catalog": npm("catalog:old")
    | {"pnpm-workspace.yaml": "catalog:\n  kit: ^5\ncatalogs:\n  old:\n    kit: ^4.2.0\n"},
    "Bun's catalog": {
        "package.json": {"workspaces": {"packages": ["a"], "catalog": {"kit": "4.2.0"}}},
        "a/package.json": {"dependencies": {"kit": "catalog:"}},
    },
    "pyproject": {"pyproject.toml": '[project]\nname = "a"\ndependencies = ["Kit[x]<5,>=4.2"]\n'},
    "poetry": {"pyproject.toml": '[tool.poetry.dependencies]\nkit = { version = "^4.2" }\n'},
    "requirements": {"requirements.txt": "kit==4.2.7\n"},
    "Cargo's workspace": {
        "Cargo.toml": '[workspace]\nmembers = ["a"]\n[workspace.dependencies]\nkit = "4.2"\n',
        "a/Cargo.toml": '[package]\nname = "a"\n[dependencies]\nkit.workspace = true\n',
    },
    "Cargo's table": {"Cargo.toml": '[dependencies.kit]\nfeatures = []\nversion = "4.2"\n'},
    "a Maven parent": {
        "pom.xml": pom(
            "<parent><groupId>io.kit</groupId><artifactId>all</artifactId><version>4.2</version>"
            f"</parent><artifactId>a</artifactId><dependencies>{KIT.format('')}\n"
            + KIT.format("<version>1</version>").replace(">kit<", ">other<")
            + "</dependencies>"
        )
    },
    "go": {"go.mod": "module a\n\nrequire kit/v4 v4.2.0\n"},
    "a Maven property": {
        "pom.xml": pom(
            "<artifactId>a</artifactId><properties><v>4.2</v></properties><dependencies>"
            + KIT.format("<version>${v}</version>")
            + "</dependencies>"
        )
    },
    "gradle": {"build.gradle": "dependencies {\n  api 'io.kit:kit:4.2.0'\n}\n"},
    "Gradle's catalog": {
        "build.gradle": "dependencies {\n  api libs.tools\n}\n",
        "gradle/libs.versions.toml": '[versions]\nk = "4.2"\n[libraries]\n'
        'tools = { module = "io.kit:kit", version.ref = "k" }\n',
    },
    "NuGet's central list": {
        "A/A.csproj": '<Project><ItemGroup><PackageReference Include="Kit"/></ItemGroup></Project>',
        "Directory.Packages.props": '<Project><ItemGroup><PackageVersion Include="Kit" '
        'Version="4.2.0"/></ItemGroup></Project>',
    },
    "ruby": {"Gemfile": 'gem "kit", "~> 4.2"\n'},
    "dart": {"pubspec.yaml": "name: a\ndependencies:\n  kit: ^4.2.0\n"},
    "constraints": {"requirements.txt": "kit\n", "constraints.txt": "kit==4.2.7\n"},
    "deno": {"deno.json": {"imports": {"kit": "npm:kit@^4.2.0"}}},
    "helm": {"Chart.yaml": "name: a\ndependencies:\n- name: kit\n  version: 4.2.0\nversion: 1\n"},
    "terraform": {
        "main.tf": 'terraform {\n  required_providers {\n    kit = {\n      source = "a/kit"\n'
        '      version = "~> 4.2"\n    }\n  }\n}\n'
    },
    "swift": {
        "Package.swift": 'let package = Package(name: "A", dependencies: [\n'
        '.package(url: "https://a.example/kit.git", from: "4.2.0")])\n'
    },
    "the end of a Go module": {"go.mod": "module a\n\nrequire a.example/b/kit/v4 v4.2.0\n"},
    "the start of an artifact": {"build.gradle": "dependencies {\n  api 'a.b:kit-web:4.2.0'\n}\n"},
    "an image": compose("docker.io/bitnami/kit:4.2-alpine@sha256:00"),
    "an image's default": compose("kit:${TAG:-4.2}"),
    "an image beside its client": compose("kit:4.2") | npm("^1"),
}


@pytest.mark.parametrize("files", AT_4_2.values(), ids=AT_4_2)
def test_the_lowest_version_is_found(broken, files):
    assert broken("must use kit 4.2", files) == []
    assert len(broken("must use kit >=4.3", files)) == 1


@pytest.mark.parametrize(
    ("versions", "holds"),
    [
        *((versions, True) for versions in ("", "4", ">=4", "<5", "<=4", ">=4, <4.3")),
        *((versions, False) for versions in ("42", "4.20", ">4", "<4.2", ">=10")),
    ],
)
def test_a_prefix_or_a_comparison(broken, versions, holds):
    assert broken(f"must use kit {versions}", npm("4.2.1")) == ([] if holds else ["package.json:1"])


@pytest.mark.parametrize(
    ("wanted", "files"),
    [
        ("node 20", {"package.json": {"engines": {"node": ">=20.1"}}}),
        ("Python 3.12", {"pyproject.toml": '[project]\nname = "a"\nrequires-python = ">=3.12"\n'}),
        ("go", {"go.mod": "module a\n"}),
        ("PostgreSQL 16", compose("postgres:16.2")),
        ("postgres:16, kit@4", compose("postgres:16") | npm("4")),
    ],
)
def test_runtimes_and_other_spellings(broken, wanted, files):
    assert broken(f"must use {wanted}", files) == []


@pytest.mark.parametrize(
    "files",
    [npm("latest"), npm("*"), compose("kit"), compose("kit:$TAG"), {"package.json": "{"}],
)
def test_what_cannot_be_known_is_no_violation_and_no_success(checker, files):
    checked = checker("must use kit 4", files)
    assert (checked.violations(), len(list(checked.problems()))) == ([], 1)


def test_a_wrong_version_counts_beside_an_unknown_one(broken):
    files = npm("latest") | {"web/package.json": {"dependencies": {"kit": "3"}}}
    assert broken("must use kit 4", files) == ["web/package.json:1"]
    assert broken("web must use kit 3", files) == []


def test_a_test_project_of_dotnet_counts(broken):
    items = '<PackageReference Include="Kit.Core" Version="4.0.0"/>'
    files = {"tests/A/A.csproj": f"<Project><ItemGroup>{items}</ItemGroup></Project>"}
    assert broken("must use Kit.Core 4, Kit 4", files) == []


def test_other_manifests_among_tests_count_on_request(broken):
    files = {"package.json": {}, "e2e/package.json": {"devDependencies": {"kit": "4"}}}
    assert broken("must use kit", files) == ["package.json:1"]
    assert broken("must use kit including tests", files) == broken("e2e must use kit", files) == []


def test_at_runtime_leaves_out_what_is_for_development(broken):
    assert broken("must use kit at runtime", npm("4", "devDependencies")) == ["package.json:1"]


def test_another_version_fails_on_its_line(under):
    finding = only(under("must use kit 4", compose("kit:5"), compose("kit:4")))
    assert (finding["path"], finding["line"]) == ("compose.yaml", 3)


def test_a_version_that_was_wrong_already_is_inherited(under):
    assert raised(under("must use kit >=5", npm("4.1"), npm("4.0"))) == []


def test_a_new_module_is_not_blamed_for_the_version_of_its_parent(under):
    java = "<properties><maven.compiler.release>21</maven.compiler.release></properties>"
    module = pom("<parent><artifactId>all</artifactId></parent><artifactId>a</artifactId>")
    base = {"pom.xml": pom(f"<artifactId>all</artifactId>{java}")}
    assert raised(under("must use java 25", {"a/pom.xml": module}, base)) == []


def test_the_framework_of_dotnet_is_blamed_where_it_is_stated(broken):
    framework = "<PropertyGroup>\n<TargetFramework>net8.0</TargetFramework></PropertyGroup>"
    files = {"A/A.csproj": "<Project/>", "Directory.Build.props": f"<Project>{framework}</Project>"}
    assert broken("must use dotnet 9", files) == ["Directory.Build.props:2"]
