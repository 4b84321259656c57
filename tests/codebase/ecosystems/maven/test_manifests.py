"""Maven."""

import pytest
from support.card_views import changes_between, only_problem
from support.package_views import (
    links,
    main_folders,
    needs,
    packages,
    places,
    programs,
    runtimes,
    unread,
)

TEST = "<scope>test</scope>"


def tag(name, content):
    return f"<{name}>{content}</{name}>"


def coordinates(name):
    group, artifact = name.split(":")
    return tag("groupId", group) + tag("artifactId", artifact)


def needing(name, more=""):
    return tag("dependencies", tag("dependency", coordinates(name) + more))


def plugin(artifact, configuration=""):
    body = tag("artifactId", artifact) + tag("configuration", configuration)
    return tag("build", tag("plugins", tag("plugin", body)))


def profile(body):
    return tag("profiles", tag("profile", body))


def module(artifact, body="", parent="shop:root"):
    return tag("project", tag("parent", coordinates(parent)) + tag("artifactId", artifact) + body)


def build(root="", web=""):
    """A root with the modules web and db."""
    modules = tag("modules", tag("module", "web") + tag("module", "db/pom.xml"))
    return {
        "pom.xml": tag(
            "project", coordinates("shop:root") + tag("packaging", "pom") + modules + root
        ),
        "web/pom.xml": module("web", web),
        "db/pom.xml": module("db"),
    }


def test_a_module_takes_its_parents_group():
    assert packages(build())["web"].name == "shop:web"


def test_properties_are_put_in():
    files = build(tag("properties", tag("store", "db")), needing("${project.groupId}:${store}"))
    assert links(files, "web") == {"db": "runtime"}


def test_a_name_from_an_unknown_property_is_not_read():
    assert "property" in unread(build(web=needing("io:zorp_${scala}")), "web")


def test_a_module_has_its_parents_dependencies_at_the_parents_line():
    assert places(build("\n\n" + needing("io:zorp")), "web") == {"io:zorp": "pom.xml:3"}


def test_a_module_may_narrow_an_inherited_scope():
    assert needs(build(needing("io:zorp"), needing("io:zorp", TEST)), "web") == {"io:zorp": "dev"}


def test_a_parent_of_another_group_is_not_the_namesake_here():
    files = build(needing("io:zorp")) | {"web/pom.xml": module("web", parent="apache:root")}
    assert needs(files, "web") == {}


def test_a_parent_whose_group_is_a_property_is_found_by_its_name():
    files = build(needing("io:zorp")) | {"web/pom.xml": module("web", parent="${group}:root")}
    assert needs(files, "web") == {"io:zorp": "runtime"}


def test_a_modules_own_profiles_count():
    assert needs(build(web=profile(needing("io:zorp"))), "web") == {"io:zorp": "runtime"}


@pytest.mark.parametrize(("active", "found"), [("true", {"io:zorp"}), ("false", set())])
def test_a_parents_profile_counts_if_it_is_on_by_default(active, found):
    body = tag("activation", tag("activeByDefault", active)) + needing("io:zorp")
    assert set(needs(build(profile(body)), "web")) == found


@pytest.mark.parametrize(
    ("managed", "used", "scope"),
    [
        ("", "", "dev"),
        ("<type>test-jar</type>", "<type>test-jar</type>", "dev"),
        ("<type>test-jar</type>", "", "runtime"),
        ("<classifier>tests</classifier>", "<classifier>tests</classifier>", "dev"),
        ("<classifier>tests</classifier>", "", "runtime"),
    ],
)
def test_a_managed_scope_goes_by_type_and_classifier(managed, used, scope):
    root = tag("dependencyManagement", needing("shop:db", managed + TEST))
    assert links(build(root, needing("shop:db", used)), "web") == {"db": scope}


def test_a_pom_that_no_module_list_names_is_auxiliary():
    assert main_folders(build() | {"old/pom.xml": module("old")}) == {"", "web", "db"}


def test_a_pom_among_sources_is_never_parsed():
    assert set(packages(build() | {"web/src/it/pom.xml": "broken"})) == {"", "web", "db"}


BOOT = "spring-boot-maven-plugin"


@pytest.mark.parametrize(
    ("web", "found"),
    [
        (plugin("maven-jar-plugin", tag("mainClass", "shop.Main")), {"application Main"}),
        (plugin("exec-maven-plugin", tag("mainClass", "shop.Tool")), set()),
        (plugin(BOOT), {"application web"}),
        (plugin(BOOT) + tag("properties", tag("start-class", "shop.Go")), {"application Go"}),
        (plugin(BOOT, tag("skip", "true")), set()),
        (plugin(BOOT) + tag("properties", tag("spring-boot.repackage.skip", "true")), set()),
    ],
)
def test_applications(web, found):
    assert programs(build(web=web), "web") == found


def test_an_inherited_boot_plugin_starts_only_a_module_with_an_application_class():
    files = build(plugin(BOOT)) | {"web/src/main/java/shop/WebApplication.java": ""}
    assert [folder for folder in packages(files) if programs(files, folder)] == ["web"]


@pytest.mark.parametrize(
    ("root", "release"),
    [
        (tag("properties", tag("maven.compiler.release", "21")), "21"),
        (tag("properties", tag("java.version", "1.8")), "8"),
        (plugin("maven-compiler-plugin", tag("release", "17")), "17"),
    ],
)
def test_the_java_release_is_inherited(root, release):
    assert runtimes(build(root), "web") == {"java": release}


def test_a_broken_parent_removes_nothing():
    base = {
        "parent/pom.xml": tag("project", coordinates("shop:root") + needing("io:zorp")),
        "web/pom.xml": module("web"),
    }
    assert changes_between(base, {"parent/pom.xml": "<project>"}) == []


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("<project>\n<a></project>", "2: it is not valid XML (mismatched tag)"),
        ("<html/>", "1: its root element is not `project`"),
        (
            '<!DOCTYPE a [<!ENTITY b "c">]><project/>',
            "1: it declares XML entities, which are never expanded",
        ),
    ],
)
def test_a_broken_pom_is_located(text, problem):
    assert only_problem({"pom.xml": text}) == f"pom.xml:{problem}"


def test_boots_plugin_in_a_parents_profile_starts_a_module_with_an_application():
    plugin = "<plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin>"
    profile = f"<profiles><profile><build><plugins>{plugin}</plugins></build></profile></profiles>"
    parent = "<parent><artifactId>root</artifactId></parent>"
    files = {
        "pom.xml": f"<project><artifactId>root</artifactId>{profile}</project>",
        "web/pom.xml": f"<project>{parent}<artifactId>web</artifactId></project>",
        "web/src/main/java/WebApplication.java": "",
    }
    assert programs(files, "web") == {"application web"}
