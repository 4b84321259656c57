"""A library is known by its import name and by its manifest's name."""

import pytest
from support.samples import enforcing
from support.sandbox import raised

GUAVA = "dependencies { testImplementation 'com.google.guava:guava:33.0-jre' }"
JAVA = "src/main/java/org/shop/A.java"


def violations(box, library, files):
    return raised(box.put({**files, **enforcing(f"nothing may import {library}")}).report())


@pytest.mark.parametrize(
    ("library", "files"),
    [
        ("lodash", {"a.js": "import 'lodash/fp'"}),
        ("node:fs", {"a.js": "require('fs')"}),
        ("fs", {"a.js": "import 'node:fs/promises'"}),
        ("@old/*", {"a.js": "import '@old/db/pool'"}),
        (
            "moment",
            {
                "a.js": "import 'dates'",
                "package.json": {"devDependencies": {"dates": "npm:moment@2"}},
            },
        ),
        ("PyYAML", {"a.py": "import yaml"}),
        ("python-dateutil", {"a.py": "from dateutil import parser"}),
        ("google-cloud-storage", {"a.py": "from google.cloud import storage"}),
        ("yaml", {"pyproject.toml": "[project]\nname = 'a'\ndependencies = ['PyYAML']"}),
        ("net/http", {"go.mod": "module x.io/a", "net/a.go": 'package a\nimport "net/http/pprof"'}),
        (
            "serde-json",
            {"Cargo.toml": "[package]\nname = 'a'", "src/lib.rs": "use serde_json::Value;"},
        ),
        ("org.slf4j", {JAVA: "package org.shop;\nimport org.slf4j.Logger;"}),
        ("org.slf4j", {"build.gradle": "dependencies { api 'org.slf4j:slf4j-api:2' }"}),
        ("guava", {"build.gradle": GUAVA, JAVA: "import com.google.common.base.Joiner;"}),
        ("org.springframework:spring-jdbc", {JAVA: "import org.springframework.jdbc.core.Row;"}),
    ],
)
def test_the_same_library(box, library, files):
    assert violations(box, library, files) == ["decision-violated"]


@pytest.mark.parametrize(
    ("library", "files"),
    [
        ("lodash", {"a.js": "import 'lodash.get'"}),
        ("lodash/fp", {"package.json": {"dependencies": {"lodash": "4"}}}),
        ("flask", {"pyproject.toml": "[project]\nname = 'a'\ndependencies = ['flask-login']"}),
        ("net/http", {"go.mod": "module x.io/a", "net/a.go": 'package a\nimport "net"'}),
        ("org.springframework:spring-jdbc", {JAVA: "import org.springframework.web.Page;"}),
        ("org.slf4j", {JAVA: "package org.shop;"}),
    ],
)
def test_another_library(box, library, files):
    assert violations(box, library, files) == []
