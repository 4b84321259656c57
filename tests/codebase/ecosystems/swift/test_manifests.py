"""Swift packages."""

import pytest
from support.card_views import (
    card_of,
    changes_between,
    edges,
    entry_points,
    only_package,
    only_problem,
    scopes,
)

SHOP = """\
// swift-tools-version:5.9
import PackageDescription

let name = "Shop"
/* .package(url: "https://git.test/old", /* nested */ from: "1") */
let package = Package(
    name: name,
    platforms: [.macOS(.v10_15), .iOS("16.0")],
    products: [
        .library(name: "ShopKit", targets: ["ShopKit"]),
        .executable(name: "shop", targets: ["ShopCLI"]),
    ],
    dependencies: [
        .package(url: "https://git.test/apple/swift-nio.git", from: "2.0.0"),
        .package(url: "git@git.test:quick/Nimble.git", .upToNextMajor(from: "13.0.0")),
        .package(url: "https://git.test/quick/Quick", "7.0.0"..<"8.0.0"),
        .package(url: "https://git.test/apple/swift-docc-plugin", from: "1.0.0"),
        .package(id: "acme.money", from: "1.0.0"),
    ],
    targets: [
        .target(name: "ShopKit", dependencies: [.product(name: "NIO", package: "swift-nio")]),
        .executableTarget(name: "ShopCLI", settings: [.define(#"A")"#), .define("\\(f("a"))")]),
        .executableTarget(name: "migrate"),
        .executableTarget(name: "demo", path: "Examples/Demo"),
        .testTarget(name: "Tests", dependencies: [
            "Quick",
            .product(name: "Nimble", package: "nimble"),
            .product(name: "NIOEmbedded", package: "swift-nio"),
        ]),
    ]
)
"""


def manifest(name, dependency=""):
    return f'let package = Package(name: "{name}", dependencies: [{dependency}])'


def test_a_name_may_be_a_constant():
    assert only_package({"Package.swift": SHOP}).name == "Shop"


def test_what_only_tests_and_plugins_use_is_dev():
    assert scopes(only_package({"Package.swift": SHOP})) == {
        "Nimble": "dev",
        "Quick": "dev",
        "acme.money": "runtime",
        "swift-docc-plugin": "dev",
        "swift-nio": "runtime",
    }


def test_a_dependency_has_its_line_and_its_address():
    nio = only_package({"Package.swift": SHOP}).dependencies[-1]
    assert (nio.line, nio.aliases) == (14, ("git.test/apple/swift-nio",))


def test_the_tools_version_and_the_platforms_are_runtimes():
    runtimes = only_package({"Package.swift": SHOP}).runtimes
    assert dict(runtimes) == {"swift": "5.9", "macos": "10.15", "ios": "16.0"}


def test_products_and_executables_without_one_are_entry_points():
    found = entry_points({"Package.swift": SHOP})
    assert found == {"library ShopKit", "command shop", "command migrate"}


def test_a_path_is_an_edge():
    files = {
        "App/Package.swift": manifest("App", '.package(name: "C", path: "../Cart")'),
        "Cart/Package.swift": manifest("Cart"),
    }
    assert edges(files) == {("App", "Cart")}


@pytest.mark.parametrize("url", ['"\\(host)/a"', 'host + "/a"', "base"])
def test_a_computed_address_is_said_to_be_unread(url):
    text = 'let base = "https://" + host\n' + manifest("A", f'.package(url: {url}, from: "1")')
    [unread] = card_of({"Package.swift": text}).overview.unread
    assert unread.reason == "Package.swift computes a dependency's address"


@pytest.mark.parametrize("folder", ["Sources/Shop", "Examples/Demo", "IntegrationTests/A", "App"])
def test_a_type_named_package_and_a_side_folder_are_no_packages(folder):
    files = {f"{folder}/Package.swift": "struct Package {}", "App/Cart.swift": ""}
    assert only_package(files | {"Package.swift": manifest("Shop")}).name == "Shop"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('\nPackage(name: "a",\n', "2: this bracket is never closed"),
        ('Package(name: "a"\n]', "2: this `]` closes nothing"),
        ('Package(\nname: "a)\n', "2: this string is never closed"),
        ("\n/* /* */", "2: this comment is never closed"),
        ("import Foundation", "1: it declares no `Package`"),
    ],
)
def test_bad_input_is_located(text, expected):
    assert only_problem({"Package.swift": text}) == f"Package.swift:{expected}"


def test_a_manifest_that_is_cut_short_removes_nothing():
    assert changes_between({"Package.swift": SHOP}, {"Package.swift": SHOP[:400]}) == []
