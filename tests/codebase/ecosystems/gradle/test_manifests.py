"""Gradle: what a project depends on, and what it starts."""

import pytest
from support.card_views import changes_between, only_problem
from support.package_views import links, needs, packages, places, programs, runtimes, unread

ZORP = {"io:zorp": "runtime"}
CATALOG = {
    "gradle/libs.versions.toml": """
[versions]
java = "21"
[libraries]
zorp-core = { module = "io:zorp", version = "1" }
calm = { group = "io", name = "calm" }
short = "io:short:1"
[bundles]
net = ["zorp-core", "calm"]
[plugins]
android = { id = "com.android.application" }
feature = "shop.feature:1"
"""
}


def deps(*lines):
    return "dependencies {\n" + "\n".join(lines) + "\n}\n"


def build(app="", root="", **more):
    """A root with the projects app and data-store, and a catalog."""
    return {
        "settings.gradle": "include 'app', 'data-store'\n" + more.get("settings", ""),
        "build.gradle": root,
        "app/build.gradle": app,
        "data-store/build.gradle": "",
        **CATALOG,
    }


@pytest.mark.parametrize(
    "line",
    [
        "implementation 'io:zorp:1'",
        'api("io:zorp:${versions["zorp"]}") { exclude("io:other:1") }',
        "compile group: 'io', name: 'zorp', version: '1'",
        'implementation("io", "zorp", "1")',
        "implementation([group: 'io', name: 'zorp'])",
        "implementation 'io:zorp:' +\n  version",
        '"debugImplementation"("io:zorp@aar")',
        'add("runtimeOnly", platform("io:zorp:1"))',
        'implementation("io:zorp").because("it is needed")',
        "if (fast) implementation 'io:zorp'",
        "optional libs.zorp.core",
        "implementation(libs.zorp.core.get())",
        'implementation("${libs.zorp.core.get().module}:1:all")',
        'implementation(libs.findLibrary("zorp-core").get())',
        "['zorp'].each { implementation \"io:$it:1\" }",
        'for (name in listOf("zorp")) { api("io:$name") }',
        "implementation 'io:zorp'\nconstraints { api 'io:pinned:1' }",
        "implementation 'io:zorp', fileTree('libs')\napi(name: 'local', ext: 'aar')",
    ],
)
def test_the_ways_to_name_a_library(line):
    files = build(deps(line))
    assert (needs(files, "app"), unread(files, "app")) == (ZORP, "")


@pytest.mark.parametrize(
    "script",
    [
        deps("testImplementation 'io:zorp'"),
        deps("kapt 'io:zorp'"),
        deps("jmhImplementation 'io:zorp'"),
        "val jvmTest by getting {\n" + deps("api('io:zorp')") + "}",
        "commonTest." + deps("api('io:zorp')"),
    ],
)
def test_what_tests_and_tools_need_is_for_development(script):
    assert needs(build(script), "app") == {"io:zorp": "dev"}


@pytest.mark.parametrize(
    "written",
    [
        "project(':data-store')",
        "project(configuration: 'shadow', path: ':data-store')",
        "projects.dataStore",
        "testFixtures(project('data-store'))",
        "rootProject.subprojects.findAll { it.name.startsWith('data') }",
    ],
)
def test_the_ways_to_name_a_project(written):
    assert links(build(deps(f"api({written})")), "app") == {"data-store": "runtime"}


def test_both_sides_of_a_choice_count():
    files = build(deps("api(fast ? 'io:zorp' : 'io:calm')"))
    assert set(needs(files, "app")) == {"io:zorp", "io:calm"}


def test_kotlins_own_libraries():
    files = build(deps('api(kotlin("reflect"))'))
    assert set(needs(files, "app")) == {"org.jetbrains.kotlin:kotlin-reflect"}


def test_each_argument_is_located():
    files = build("// io:calm\n" + deps("api 'io:zorp',", "    'io:calm'"))
    assert places(files, "app") == {
        "io:zorp": "app/build.gradle:3",
        "io:calm": "app/build.gradle:4",
    }


def test_a_bundle_stands_for_its_libraries():
    assert set(needs(build(deps("api libs.bundles.net")), "app")) == {"io:zorp", "io:calm"}


def test_a_catalogs_library_keeps_its_alias_for_rules_and_waivers():
    [library] = packages(build(deps("api libs.short")))["app"].dependencies
    assert (library.name, library.aliases) == ("io:short", ("libs.short",))
    assert library.waiver_name == "libs.short"


@pytest.mark.parametrize(
    "catalog",
    [
        'create("tools") { from(files("gradle/libs.versions.toml")) }',
        "tools { library('zorp-core', 'io', 'zorp').version('1') }",
        "tools { library('zorp-core', 'io:zorp:1') }",
    ],
)
def test_a_catalog_that_the_settings_declare(catalog):
    settings = f"dependencyResolutionManagement {{ versionCatalogs {{ {catalog} }} }}"
    assert needs(build(deps("api tools.zorp.core"), settings=settings), "app") == ZORP


@pytest.mark.parametrize(
    ("root", "written"),
    [
        ("ext.deps = [zorp: 'io:zorp:1']", "deps.zorp"),
        ("ext {\n  deps = [net: ['zorp': \"io:zorp:$v\"]]\n}", "rootProject.ext.deps.net['zorp']"),
        ("ext.deps = [:]\ndeps += [zorp: 'io:zorp']", "deps.values()"),
        ("def net = [:]\nnet.zorp = 'io:zorp'\next.net = net", "net.zorp"),
        ('extra["zorp"] = "io:zorp"', 'property("zorp")'),
        ('val zorp by extra("io:zorp")', "zorp"),
        ('extra.set("all", mapOf("a" to "io:zorp"))', "all.a"),
        ("buildscript { apply from: 'gradle/names.gradle' }", "named"),
        ("", "fromProperties"),
        ("", "Libs.Net.zorp"),
    ],
)
def test_a_library_may_be_named_elsewhere(root, written):
    files = build(deps(f"api({written})"), root) | {
        "gradle/names.gradle": "ext { named = 'io:zorp' }",
        "gradle.properties": "fromProperties=io:zorp:1",
        "buildSrc/src/main/kotlin/Libs.kt": 'object Libs {\n  const val v = "1"\n'
        '  object Net { const val zorp = "io:zorp:$v" }\n}',
    }
    assert needs(files, "app") == ZORP


@pytest.mark.parametrize(
    ("head", "folders"),
    [
        ("subprojects", {"app", "data-store"}),
        ("allprojects", {"", "app", "data-store"}),
        ("project(':app')", {"app"}),
        ("configure([project(':app')])", {"app"}),
        ("configure(subprojects - project(':app'))", {"data-store"}),
        ("configure(subprojects.minus(project(':app')))", {"data-store"}),
        ("configure(subprojects.findAll { p -> p.name != 'app' })", {"data-store"}),
        ('configure(subprojects.filter { it.path in listOf(":app") })', {"app"}),
        ("configure(['app'].collect { project(it) })", {"app"}),
    ],
)
def test_a_block_for_other_projects(head, folders):
    files = build(root=f"{head} {{\n" + deps("api 'io:zorp'") + "}")
    assert {folder for folder in packages(files) if needs(files, folder)} == folders


@pytest.mark.parametrize(
    "body",
    [
        "if (name == 'app') { USE }",
        "if (name != 'app') { } else { USE }",
        "if (!project.name.contains('data') && true) { USE }",
        "if (it.name.endsWith('store') || false) return\nUSE",
        "plugins.withId('java') { USE }",
        "afterEvaluate { p -> if (p.plugins.hasPlugin('java-library')) { USE } }",
    ],
)
def test_a_shared_block_may_pick_its_projects(body):
    root = "subprojects {\n" + body.replace("USE", deps("api 'io:zorp'")) + "}"
    files = build("plugins { `java-library` }", root)
    assert {folder for folder in packages(files) if needs(files, folder)} == {"app"}


def test_a_loop_over_projects():
    root = "subprojects.findAll { it.name == 'app' }.each { p -> p." + deps("api 'io:zorp'") + "}"
    assert needs(build(root=root), "app") == ZORP


def test_a_property_that_can_be_overridden_rules_nothing_out():
    files = build("if (mode == 'fast') {" + deps("api 'io:zorp'") + "}")
    assert needs(files | {"gradle.properties": "mode=slow"}, "app") == ZORP


@pytest.mark.parametrize(
    ("root", "folder"),
    [
        ("subprojects { if (isLibrary(it)) { USE } }", "app"),
        ("configure(libraries()) { USE }", ""),
        ("libraryProjects().each { USE }", ""),
    ],
)
def test_a_block_for_unknown_projects_is_not_guessed_at(root, folder):
    files = build(root=root.replace("USE", deps("api 'io:zorp'")))
    reason = "build.gradle computes which projects get a dependency"
    assert (needs(files, folder), unread(files, folder)) == ({}, reason)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("pick()", "build.gradle computes a dependency"),
        ('"io:zorp_$scala:1"', "build.gradle computes a dependency"),
        ("libs.gone", "libs.gone is in no version catalog of the repository"),
        ("deps.zorp", "deps.zorp is defined where it cannot be read"),
        ("compose.material3", ""),
    ],
)
def test_what_is_computed_is_not_read(written, reason):
    assert unread(build(deps(f"api({written})")), "app") == reason


def test_a_computed_test_dependency_is_not_worth_saying():
    assert unread(build(deps("testImplementation(pick())")), "app") == ""


USES_STORE = deps("api project(':data-store')")
PLUGIN_CLASS = (
    "class Feature : Plugin<Project> {\n  override fun apply(target: Project) {\n"
    f"    with(target) {{ {USES_STORE} }}\n  }}\n}}"
)


@pytest.mark.parametrize(
    ("app", "files"),
    [
        ('apply from: "$rootDir/shared.gradle"', {"shared.gradle": USES_STORE}),
        ('apply(from = rootProject.file("shared.gradle"))', {"shared.gradle": USES_STORE}),
        ("plugins { id 'feature' }", {"buildSrc/src/main/groovy/feature.gradle": USES_STORE}),
        (
            "plugins { alias(libs.plugins.feature) }",
            {"logic/src/main/kotlin/shop/feature.gradle.kts": USES_STORE},
        ),
        (
            "apply plugin: 'feature'",
            {
                "logic/build.gradle": 'register("f") {\nid = "feature"\n'
                'implementationClass = "shop.Feature"\n}',
                "logic/src/main/kotlin/Feature.kt": PLUGIN_CLASS,
            },
        ),
        (
            "plugins { id('feature') }",
            {
                "buildSrc/src/main/resources/META-INF/gradle-plugins/feature.properties": (
                    "implementation-class=Feature"
                ),
                "buildSrc/src/main/kotlin/Feature.kt": PLUGIN_CLASS,
            },
        ),
        (
            "addStore()",
            {"buildSrc/src/main/kotlin/A.kt": f"fun Project.addStore() {{ {USES_STORE} }}"},
        ),
        ("def use = { p -> dependencies.add('api', project(p)) }\nuse(':data-store')", {}),
    ],
)
def test_an_edge_from_shared_logic(app, files):
    settings = "pluginManagement { includeBuild 'logic' }"
    assert links(build(app, settings=settings) | files, "app") == {"data-store": "runtime"}


def test_a_plugin_that_is_only_declared_gives_nothing():
    files = build("plugins { id 'feature' apply false }")
    assert links(files | {"buildSrc/src/main/groovy/feature.gradle": USES_STORE}, "app") == {}


def test_a_function_that_calls_itself_ends():
    script = "def again() {\nagain()\n" + deps("api 'io:zorp'") + "}\nagain()"
    assert needs(build(script), "app") == ZORP


def test_an_unclosed_bracket_hides_no_later_dependencies():
    assert needs(build("def pattern = /\\(/\n" + deps("api 'io:zorp'")), "app") == ZORP


BOOT = "plugins { id 'org.springframework.boot' version '3.4.0' }\n"


@pytest.mark.parametrize(
    ("app", "found"),
    [
        ('application { mainClass.set("shop.Main") }', {"application Main"}),
        ("mainClassName = 'shop.Main'", {"application Main"}),
        ("jar { manifest { attributes 'Main-Class': 'shop.Main' } }", {"application Main"}),
        ("task gen(type: JavaExec) { mainClass = 'shop.Gen' }", set()),
        ("idea { register('Run') { mainClass = 'shop.Gen' } }", set()),
        ("plugins { alias(libs.plugins.android) }", {"application app"}),
        (BOOT, {"application app"}),
        (BOOT + "bootJar { enabled = false }", set()),
        (BOOT + "bootJar.enabled = false", set()),
    ],
)
def test_applications(app, found):
    assert programs(build(app), "app") == found


def test_a_shared_boot_plugin_starts_only_a_project_with_an_application_class():
    files = build(root=BOOT + "subprojects { apply plugin: 'org.springframework.boot' }")
    files["app/src/main/kotlin/ShopApplication.kt"] = ""
    assert [folder for folder in packages(files) if programs(files, folder)] == ["app"]


@pytest.mark.parametrize(
    ("app", "found"),
    [
        ("sourceCompatibility = JavaVersion.VERSION_1_8", {"java": "8"}),
        ("java { toolchain { languageVersion = JavaLanguageVersion.of(17) } }", {"java": "17"}),
        ("kotlin { jvmToolchain(libs.versions.java.get().toInt()) }", {"java": "21"}),
        ("jvmToolchain(21)\ntasks.withType(JavaCompile) { options.release = 11 }", {"java": "11"}),
        ("android { defaultConfig { minSdk = 24 } }", {"android": ">=24"}),
    ],
)
def test_runtimes(app, found):
    assert runtimes(build(app), "app") == found


@pytest.mark.parametrize("written", ["description = 'Sells'", "description 'Sells'"])
def test_the_description_is_not_a_tasks(written):
    script = f"{written}\nregister('x') {{ description = 'Other' }}"
    assert packages(build(script))["app"].description == "Sells"


def test_a_broken_catalog_is_located():
    files = build() | {"gradle/libs.versions.toml": "[libraries]\nzorp = 1"}
    assert only_problem(files) == "gradle/libs.versions.toml:2: `zorp` is not a table of keys"


def test_a_broken_catalog_removes_nothing():
    assert changes_between(build(deps("api libs.calm")), {"gradle/libs.versions.toml": "["}) == []


def java_plugin(body, applying="plugins { id 'shop.web' }"):
    return build(applying) | {
        "buildSrc/build.gradle": "gradlePlugin { plugins { web {\n"
        "id = 'shop.web'\nimplementationClass = 'shop.WebPlugin'\n} } }",
        "buildSrc/src/main/java/shop/WebPlugin.java": body,
        "buildSrc/src/main/java/shop/Libraries.java": ADDS_IN_JAVA,
    }


ADDS_IN_JAVA = 'project.getDependencies().add("implementation", "io:zorp:1");'


@pytest.mark.parametrize("body", [ADDS_IN_JAVA, "new Libraries().apply(project);"])
def test_a_plugin_in_java_that_adds_dependencies_is_not_read(body):
    assert unread(java_plugin(body), "app") == "a plugin written in Java adds dependencies"


@pytest.mark.parametrize(
    "applying",
    ["apply plugin: shop.WebPlugin", "apply<WebPlugin>()", "plugins.apply(WebPlugin::class.java)"],
)
def test_a_plugin_may_be_applied_by_its_class(applying):
    assert "Java" in unread(java_plugin(ADDS_IN_JAVA, applying), "app")


@pytest.mark.parametrize("body", ["", ADDS_IN_JAVA.replace("implementation", "testImplementation")])
def test_a_plugin_in_java_that_adds_nothing_at_runtime_hides_nothing(body):
    assert unread(java_plugin(body), "app") == ""


@pytest.mark.parametrize(
    "script",
    [
        "apply from: 'https://scripts.test/web.gradle'",
        'val host = "https://scripts.test"\napply(from = "$host/web.gradle")',
        "apply from: '../node_modules/native/web.gradle'",
    ],
)
def test_a_script_from_outside_is_not_read(script):
    assert unread(build(script), "app") == "it applies a script from outside the repository"


def test_a_missing_local_script_hides_nothing():
    assert unread(build("apply from: 'signing.gradle'"), "app") == ""


def test_a_script_applied_in_a_block():
    files = build('apply { from("../web.gradle") }') | {"web.gradle": deps("api 'io:zorp:1'")}
    assert needs(files, "app") == ZORP


def test_a_catalog_reached_through_the_root():
    assert needs(build(deps("api(rootProject.libs.zorp.core)")), "app") == ZORP


@pytest.mark.parametrize("setting", ['jvmTarget = "17"', "jvmTarget.set(JvmTarget.JVM_17)"])
def test_kotlins_target_is_a_java_release(setting):
    assert runtimes(build(f"kotlinOptions {{ {setting} }}"), "app") == {"java": "17"}
