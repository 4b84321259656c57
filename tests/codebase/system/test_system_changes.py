"""Operations, deployments, upgrades and other tools' rules."""

import pytest

SPEC = "openapi: 3.1.0\npaths:\n"
ORDERS = SPEC + "  /orders/{id}:\n    get: {}\n    delete: {}\n"
PROTO = "service Orders {\n  rpc Get(A) returns (B) { option (x) = { get: '/{id}' }; }\n%s}\n"
QUERY = 'type Query {\n  """gone: Int"""\n  me(as: Role = {a: 1}): ID @old(why: "a: b")\n%s}\n'
BUCKET = 'resource "aws_s3_bucket" "photos" {}\n'
WEB = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  labels: {name: x}\n  name: web\n"
POM = "<project><artifactId>a</artifactId>%s<dependencies><dependency>%s</dependency></dependencies></project>"  # noqa: E501
BOOT = "<groupId>org.springframework.boot</groupId>\n<artifactId>spring-boot-%s</artifactId>\n"

# The base, the head, and the rows.
CASES = {
    "openapi as json": (
        {"docs/swagger.json": {"swagger": "2.0", "paths": {"/a": {"get": {}, "parameters": []}}}},
        {"docs/swagger.json": {"swagger": "2.0", "paths": {"/a": {"put": {}}, "x-b": {"get": 1}}}},
        ["api added PUT /a", "api removed GET /a"],
    ),
    "a parameter renamed": ({"a.yml": ORDERS}, {"a.yml": ORDERS.replace("{id}", "{order}")}, []),
    "a path moved behind a reference": (
        {"a.yml": ORDERS},
        {"a.yml": SPEC + "  /orders/{id}: {$ref: 'b.yml#/one'}\n", "b.yml": "one: {get: {}}"},
        ["api removed DELETE /orders/{id}"],
    ),
    "a reference to nowhere": (
        {"a.yml": ORDERS},
        {"a.yml": SPEC + "  /orders/{id}: {$ref: b.yml}\n"},
        ["api changed a.yml"],
    ),
    "broken yaml": ({"a.yml": ORDERS}, {"a.yml": SPEC + "  /a: [\n"}, ["api changed a.yml"]),
    "mended yaml": ({"a.yml": SPEC + "  /a: [\n"}, {"a.yml": ORDERS}, ["api changed a.yml"]),
    "deep yaml": ({"a.yml": ORDERS}, {"a.yml": SPEC + " - " * 50_000}, ["api changed a.yml"]),
    "a commented rpc": (
        {"a.proto": PROTO % "rpc Purge(A) returns (B);"},
        {"a.proto": PROTO % "// rpc Purge(A) returns (B);\n"},
        ["api removed Orders.Purge"],
    ),
    "moved into a file that is cut short": (
        {"a.proto": PROTO % "rpc Purge(A) returns (B);"},
        {"a.proto": PROTO % "", "b.proto": "service Orders { rpc Purge("},
        ["api added b.proto"],
    ),
    "graphql": (
        {"a.graphql": QUERY % ""},
        {
            "a.graphql": QUERY % ""
            + "schema { mutation: Do }\ntype Subscription\nextend type Do { pay: ID }"
        },
        ["api added Do.pay"],
    ),
    "a query of a client": ({}, {"a.graphql": "query Me { me { type name } }"}, []),
    "a namesake of another kind": (
        {"k8s/a.yaml": WEB},
        {
            "k8s/a.yaml": WEB
            + "  annotations: {a: '{{ b }}'}\n---\n"
            + WEB.replace("Deployment", "Job")
        },
        ["deployment added web"],
    ),
    "a name that is computed now": (
        {"k8s/a.yaml": WEB},
        {"k8s/a.yaml": WEB.replace("web", "{{ name }}")},
        ["deployment changed k8s/a.yaml"],
    ),
    "a broken workload": (
        {"k8s/a.yaml": WEB},
        {"k8s/a.yaml": "kind: [\n"},
        ["deployment changed k8s/a.yaml"],
    ),
    "a patch": ({}, {"k/a.yaml": WEB, "k/kustomization.yaml": "patches:\n- path: a.yaml\n"}, []),
    "a chart": (
        {"chart/Chart.yaml": "name: shop\n"},
        {"chart/templates/worker.yaml": "kind: Job\nmetadata:\n  name: {{ .Release.Name }}\n"},
        ["deployment added worker"],
    ),
    "a chart with a folder for each workload": (
        {"chart/Chart.yaml": "name: shop\n"},
        {
            "chart/templates/mailer/job.yaml": "kind: Job\nmetadata:\n  name: {{ .Name }}\n",
            "chart/templates/job.yaml": "kind: Job\nmetadata:\n  name: seed\n",
        },
        ["deployment added seed", "deployment added mailer"],
    ),
    "gathered in a list": (
        {"a.yaml": WEB},
        {"a.yaml": "kind: List\nitems:\n- {kind: Deployment, metadata: {name: web}}\n"},
        [],
    ),
    "a release by its name": (
        {"Dockerfile": "FROM debian:bullseye-slim\n", "a/Dockerfile": "FROM debian:12\n"},
        {"Dockerfile": "FROM debian:bookworm-slim\n", "a/Dockerfile": "FROM debian:bookworm\n"},
        ["deployment changed debian"],
    ),
    "a renamed resource": (
        {"a.tf": BUCKET},
        {
            "a.tf": BUCKET.replace("photos", "media") + 'module "net" {}\n',
            "moved.tf": "moved {\n from = aws_s3_bucket.photos\n to = aws_s3_bucket.media\n}\n",
        },
        ["deployment added aws_s3_bucket.media", "deployment added module.net"],
    ),
    "broken terraform": ({"a.tf": BUCKET}, {"a.tf": "resource {"}, ["deployment changed a.tf"]),
    "an image by an argument": (
        {"Dockerfile": "FROM node:20\n"},
        {"Dockerfile": "ARG V=22\nfrom --platform=$P node:${V}-slim as a\nFROM a\n"},
        ["deployment changed node"],
    ),
    "an image that cannot be known": (
        {"Dockerfile": "FROM node:20\n"},
        {"Dockerfile": "ARG V\nFROM node:$V\n"},
        [],
    ),
    "another registry": (
        {"Dockerfile": "FROM node:20\n"},
        {"Dockerfile": "FROM mirror.example/library/node:20.1\n"},
        [],
    ),
    "images for development": (
        {},
        dict.fromkeys(["Dockerfile.dev", ".devcontainer/Dockerfile"], "FROM node:20\n"),
        [],
    ),
    "rules laid out anew": (
        {"tach.toml": 'modules = ["a"]\n'},
        {"tach.toml": '# Ours\nmodules = [\n  "a",\n]\n'},
        [],
    ),
    "rules come and go": (
        {"setup.cfg": "[importlinter]\nroot_package = a\n[flake8]\n"},
        {"setup.cfg": "[flake8]\n", "deptrac.yaml": "deptrac: {}\n"},
        ["guard added deptrac.yaml", "guard removed setup.cfg"],
    ),
}


def rows(box, base, head):
    found = box.review(base, head)["system_changes"]
    return [f"{row['kind']} {row['action']} {row['subject']}" for row in found]


@pytest.mark.parametrize("name", CASES)
def test_a_change(box, name):
    base, head, expected = CASES[name]
    assert rows(box, base, head) == expected


# `@@` stands for the major version.
UPGRADES = {
    "React": {"package.json": '{"dependencies": {"preact": "9", "react": "^@@.1.0", "a": "@@"}}'},
    "Vue": {
        "pnpm-workspace.yaml": "packages: [web]\ncatalog:\n  vue: ^@@.0.0\n",
        "web/package.json": '{"dependencies": {"vue": "catalog:"}}',
    },
    "Django": {"requirements.txt": "django-filter==1\nDjango[argon2] <9, >=@@.2\n"},
    "Flask": {"pyproject.toml": '[tool.poetry.dependencies]\nflask = { version = "^@@.0" }\n'},
    "psycopg for PostgreSQL": {"requirements.txt": "psycopg==@@.1\n"},
    "Rails": {"Gemfile": 'gem "rails", "~> @@.1"\n'},
    "Laravel": {"composer.json": '{"require": {"laravel/framework": "^@@.0"}}'},
    "Phoenix": {"mix.exs": 'def project, do: [app: :a]\ndefp deps, do: [{:phoenix, "~> @@.7"}]\n'},
    "Echo": {"go.mod": "module a\nrequire github.com/labstack/echo/v@@ v@@.1.0\n"},
    "Axum": {
        "Cargo.toml": '[workspace]\nmembers = ["a"]\n[workspace.dependencies]\naxum = "@@.0"\n',
        "a/Cargo.toml": '[package]\nname = "a"\n[dependencies]\naxum = { workspace = true }\n',
    },
    "Spring Boot": {
        "pom.xml": POM
        % (f"<parent>{BOOT % 'parent'}<version>@@.1</version></parent>", BOOT % "web")
    },
    "Ktor": {
        "build.gradle.kts": "dependencies { implementation(libs.ktor) }\n",
        "gradle/libs.versions.toml": '[versions]\nk = "@@.0"\n[libraries]\n'
        'ktor = { module = "io.ktor:ktor-server", version.ref = "k" }\n',
    },
    "Avalonia": {
        "A/A.csproj": '<Project><ItemGroup><PackageReference Include="Avalonia" /></ItemGroup></Project>',  # noqa: E501
        "Directory.Packages.props": "<Project><PropertyGroup><Ui>@@.0</Ui></PropertyGroup>\n"
        '<ItemGroup><PackageVersion Include="Avalonia" Version="$(Ui)" /></ItemGroup></Project>',
    },
}


@pytest.mark.parametrize("name", UPGRADES)
def test_a_major_version(box, name):
    base, head = ({p: t.replace("@@", v) for p, t in UPGRADES[name].items()} for v in "23")
    [row] = box.review(base, head)["system_changes"]
    assert (row["kind"], row["subject"], row["detail"]) == ("upgrade", name, "2 → 3")


@pytest.mark.parametrize("version", ["^18.9", ">=18 <20", "^18 || ^19", "latest", "github:a/b#19"])
def test_no_major_version(box, version):
    base, head = ({"package.json": {"dependencies": {"react": v}}} for v in ("^18.1", version))
    assert rows(box, base, head) == []
