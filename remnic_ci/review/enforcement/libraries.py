"""A library has two names: the one in a manifest, and the one that source files import."""

import re
import sys

from remnic_ci.codebase.files.source_files import GO, JAVASCRIPT, JVM, PYTHON, RUST

# A name split where its language splits it: `os.path` is ("os", "path").
Segments = tuple[str, ...]

# By language, or by ecosystem where no import is read. Any other has slashes.
_SEPARATORS = {PYTHON: r"[./]", JVM: r"[./]", RUST: r"::|/", "dotnet": r"\."}
_SCHEMES = ("node:", "npm:", "jsr:", "bun:")

# Distributions whose import name does not follow from their own.
_PYTHON_IMPORT_NAMES = {
    "attrs": "attr",
    "beautifulsoup4": "bs4",
    "django-cors-headers": "corsheaders",
    "django-filter": "django_filters",
    "djangorestframework": "rest_framework",
    "dnspython": "dns",
    "gitpython": "git",
    "google-api-python-client": "googleapiclient",
    "grpcio": "grpc",
    "markdown-it-py": "markdown_it",
    "mysql-connector-python": "mysql.connector",
    "mysqlclient": "MySQLdb",
    "opencv-python": "cv2",
    "opencv-python-headless": "cv2",
    "pillow": "PIL",
    "protobuf": "google.protobuf",
    "pycryptodome": "Crypto",
    "pygithub": "github",
    "pyjwt": "jwt",
    "pymupdf": "fitz",
    "pyopenssl": "OpenSSL",
    "pyserial": "serial",
    "pyyaml": "yaml",
    "pyzmq": "zmq",
    "scikit-image": "skimage",
    "scikit-learn": "sklearn",
}
# `google-cloud-storage` is `google.cloud.storage`, but `flask-login` is no part of `flask`.
_PYTHON_NAMESPACES = ("azure", "backports", "google", "jaraco", "opentelemetry", "ruamel", "zope")
_JVM_PACKAGES = {
    "com.google.guava:guava": "com.google.common",
    "com.google.code.gson:gson": "com.google.gson",
    "com.squareup.okhttp3:okhttp": "okhttp3",
    "com.squareup.retrofit2:retrofit": "retrofit2",
    "joda-time:joda-time": "org.joda.time",
    "commons-io:commons-io": "org.apache.commons.io",
    "commons-lang:commons-lang": "org.apache.commons.lang",
    "org.projectlombok:lombok": "lombok",
    "com.fasterxml.jackson.core:jackson-databind": "com.fasterxml.jackson.databind",
}
# These end an artifact's name, and are no part of its Java package.
_JVM_FILLERS = ("api", "core", "java", "jvm")
_STANDARD_ROOTS = {
    PYTHON: {name.lower() for name in sys.stdlib_module_names},
    JVM: {"java", "javax", "jdk", "kotlin"},
    GO: set(
        """archive bufio bytes cmp compress container context crypto database debug embed encoding
        errors expvar flag fmt go hash html image index io iter log maps math mime net os path
        plugin reflect regexp runtime slices sort strconv strings structs sync syscall testing text
        time unicode unique unsafe weak""".split()  # noqa: SIM905
    ),
    RUST: {"std", "core", "alloc"},
    JAVASCRIPT: set(
        """assert async_hooks buffer child_process cluster console crypto dgram dns events fs http
        http2 https inspector module net os path perf_hooks process querystring readline stream
        string_decoder timers tls tty url util v8 vm worker_threads zlib""".split()  # noqa: SIM905
    ),
}


def segments(name: str, language: str) -> Segments:
    for scheme in _SCHEMES:
        name = name.removeprefix(scheme)
    if language in (PYTHON, RUST):
        name = name.replace("-", "_")
    return tuple(re.split(_SEPARATORS.get(language, "/"), name.lower()))


def import_names(manifest_name: str, language: str) -> set[Segments]:
    """What source files may call the library that a manifest calls this."""
    names = [manifest_name]
    if language == PYTHON:
        names += _python_names(manifest_name)
    elif language == JVM and ":" in manifest_name:
        names = [_java_package(manifest_name)]
    return {segments(name, language) for name in names}


def is_standard(name: str, language: str) -> bool:
    root = segments(name, language)[0]
    return name.startswith("node:") or root in _STANDARD_ROOTS.get(language, ())


def _python_names(distribution: str) -> list[str]:
    name = re.sub(r"[_.]", "-", distribution.lower())
    if name in _PYTHON_IMPORT_NAMES:
        return [_PYTHON_IMPORT_NAMES[name]]
    if name.partition("-")[0] in _PYTHON_NAMESPACES:
        return [name.replace("-", ".")]
    # python-dateutil, kafka-python, psycopg2-binary
    return [re.sub(r"^python-|-(?:python|py|binary)$", "", name)]


def _java_package(coordinates: str) -> str:
    """By convention `org.springframework:spring-jdbc` holds `org.springframework.jdbc`."""
    if coordinates in _JVM_PACKAGES:
        return _JVM_PACKAGES[coordinates]
    group, _, artifact = coordinates.partition(":")
    words = [word for word in artifact.split("-") if word not in group]
    while words and words[-1] in _JVM_FILLERS:
        words.pop()
    return ".".join([group, *words])
