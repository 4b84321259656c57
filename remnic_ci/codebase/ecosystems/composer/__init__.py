"""PHP and Composer."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries
from remnic_ci.codebase.ecosystems.composer.libraries import import_names

PHP = "PHP"
LANGUAGE = Language(
    PHP,
    folder="composer",
    libraries=Libraries(
        unqualified_is_standard=True, separator=r"[\\/]", schemes=("\\",), import_names=import_names
    ),
    not_shipped=r"""
      [a-z0-9](?:Test|Spec|Cest)\.php$ | \.blade\.php$ | ^var/
    | ^(?:rector|ecs|deploy|monorepo-builder|composer-[\w-]+|phparkitect|_ide_helper\w*)\.php$
    """,
    shares_folder=True,
    declares_namespaces=True,
)
ECOSYSTEM = Ecosystem(
    "composer", ("composer.json",), ("composer.lock",), runtime="php", language=LANGUAGE
)
