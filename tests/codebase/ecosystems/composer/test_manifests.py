"""Composer."""

from support.card_views import only_package
from support.package_views import links, needs, programs, runtimes

SHOP = {
    "composer.json": {
        "name": "v/shop",
        "bin": "bin/go",
        "require": {"php": "^8.2", "ext-json": "*", "Io/Zorp": "*"},
        "require-dev": {"io/check": "1"},
        "scripts": {"test": "phpunit"},
    }
}


def test_the_platform_is_no_dependency():
    assert needs(SHOP) == {"io/zorp": "runtime", "io/check": "dev"}


def test_the_php_version():
    assert runtimes(SHOP) == {"php": "^8.2"}


def test_commands():
    assert programs(SHOP) == {"command go"}


def test_tasks():
    assert only_package(SHOP).tasks == (("test", "composer run test"),)


def test_an_empty_list_is_an_empty_table():
    assert needs({"composer.json": {"require": []}}) == {}


def test_a_repeated_name_means_the_nearest_package():
    files = {}
    for top in ("x", "y"):
        files[f"{top}/web/composer.json"] = {"name": "v/web", "require": {"v/db": "*"}}
        files[f"{top}/db/composer.json"] = {"name": "v/db"}
    assert links(files, "y/web") == {"y/db": "runtime"}


def test_artisan_is_an_application():
    assert programs({"composer.json": {}, "artisan": ""}) == {"application artisan"}


def test_php_for_64_bits_is_php():
    assert runtimes({"composer.json": {"require": {"php-64bit": "^8.3"}}}) == {"php": "^8.3"}
