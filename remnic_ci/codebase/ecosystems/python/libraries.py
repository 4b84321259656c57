"""The names under which Python's distributions are imported."""

import re
import sys

# Names that some supported Python lacks, so that every Python gives the same answer.
STANDARD_LIBRARY = sys.stdlib_module_names | {
    *("tomllib", "annotationlib", "compression", "distutils", "imp", "asyncore", "asynchat"),
    *("cgi", "cgitb", "chunk", "crypt", "imghdr", "pipes", "smtpd", "telnetlib", "audioop"),
}
# Distributions whose import name does not follow from their own.
_IMPORT_NAMES = {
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
_NAMESPACES = ("azure", "backports", "google", "jaraco", "opentelemetry", "ruamel", "zope")


def normalised(distribution: str) -> str:
    """As PEP 503 has it."""
    return re.sub(r"[-_.]+", "-", distribution).lower()


def import_names(distribution: str) -> list[str]:
    name = normalised(distribution)
    if name in _IMPORT_NAMES:
        return [distribution, _IMPORT_NAMES[name]]
    if name.partition("-")[0] in _NAMESPACES:
        return [distribution, name.replace("-", ".")]
    # python-dateutil, kafka-python, psycopg2-binary
    return [distribution, re.sub(r"^python-|-(?:python|py|binary)$", "", name)]
