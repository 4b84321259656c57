"""Compose services, on the card and in its diff."""

import pytest
from support.card_views import card_changes, card_of, changes_between, only_problem, section

SHOP = """\
services:
  db:
    image: postgres:17.2
  web:
    build: {context: ./web}
    depends_on:
      db: {condition: service_healthy}
"""


def db(image):
    return f"services:\n  db:\n    image: {image}\n"


def services(files):
    card = card_of(files)
    assert card.problems == ()
    return {service.name: service for service in card.overview.services}


def test_what_is_built_here_comes_first_and_versions_are_major():
    assert section({"compose.yaml": SHOP}, "Services") == [
        "- `web`: built from `web/` → `db`",
        "- `db`: `postgres` 17",
    ]


def test_services_away_from_the_root_say_where_they_are_from():
    lines = section({"deploy/compose.yaml": db("postgres")}, "Services")
    assert lines == ["From `deploy/`:", "- `db`: `postgres`"]


def test_many_workers_of_one_image_share_a_line():
    workers = {f"worker-{n}": {"build": ".", "depends_on": [f"db{n % 2}"]} for n in range(7)}
    [line] = section({"compose.yaml": {"services": workers}}, "Services")
    assert line.endswith("`worker-5` and 1 more: built from `./` → `db0`, `db1`")


def test_the_json(box):
    assert box.put({"compose.yaml": SHOP}).data("card", "show")["services"] == [
        {
            "name": "db",
            "folder": ".",
            "image": "postgres:17.2",
            "images": ["postgres:17.2"],
            "build": None,
            "depends_on": [],
        },
        {
            "name": "web",
            "folder": ".",
            "image": None,
            "images": [],
            "build": "web",
            "depends_on": ["db"],
        },
    ]


@pytest.mark.parametrize(
    "path", ["docker-compose.yml", "deploy/compose.prod.yaml", ".docker/db-compose.yml"]
)
def test_a_compose_file(path):
    assert list(services({path: db("postgres")})) == ["db"]


@pytest.mark.parametrize(
    "path",
    [
        "examples/compose.yaml",
        "docker-compose.ci-test.yml",
        ".github/workflows/compose.yml",
        "ansible/roles/docker/tasks/compose.yml",
        "composer.yml",
        "{{cookiecutter.name}}/compose.yml",
    ],
)
def test_not_the_products_compose_file(path):
    assert services({path: "{"}) == {}


def test_an_empty_last_document_is_allowed():
    assert list(services({"compose.yaml": f"---\n{db('postgres')}---\n"})) == ["db"]


def test_an_image_from_a_required_variable_is_shown_as_the_variable():
    files = {"compose.yaml": db("${IMAGE:?Set it first}")}
    assert section(files, "Services") == ["- `db`: `$IMAGE`"]


def test_files_that_disagree_give_alternatives():
    files = {"compose.yaml": db("postgres:17"), "compose.maria.yaml": db("mariadb:11.4")}
    assert section(files, "Services") == ["- `db`: `postgres` 17 or `mariadb` 11"]


@pytest.mark.parametrize(
    "text",
    [
        "x-db: &db {image: 'postgres:17'}\nservices:\n  db: {<<: *db}",
        "x-a: &a {image: 'postgres:17'}\nx-b: &b {image: b}\nservices:\n  db: {<<: [*a, *b]}",
        "x-a: &a {image: a}\nservices:\n  db: {<<: *a, image: 'postgres:17'}",
        "services:\n  db: {extends: {file: parts/base.yml, service: db}}",
        "services:\n  db: {extends: base}\n  base: {image: 'postgres:17', extends: db}",
        "include: [parts/base.yml, compose.yaml]",
        "include: [{path: parts/base.yml}, {path: [parts/base.yml]}]",
        db("${IMAGE:-postgres:${TAG-17}}"),
        "db:\n  image: postgres:17",
    ],
    ids=[
        *("anchor", "anchors", "own-key", "extends-file", "extends"),
        *("include", "include-long", "defaults", "first-format"),
    ],
)
def test_ways_to_give_an_image(text):
    files = {"compose.yaml": text, "parts/base.yml": db("postgres:17")}
    assert services(files)["db"].images == ("postgres:17",)


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ("..", "."),
        ("{dockerfile: a}", "deploy"),
        ("https://token@git.test/a/b.git#main", "git.test/a/b"),
    ],
)
def test_a_build_folder_is_relative_to_the_repository(build, expected):
    files = {"deploy/compose.yaml": f"services:\n  web:\n    build: {build}"}
    assert services(files)["web"].build == expected


@pytest.mark.parametrize(
    "image",
    ["postgres:17.9-alpine", "postgres:17.2@sha256:ab12", "docker.io/library/postgres:17"],
)
def test_the_same_major_version_is_no_change(image):
    assert changes_between({"compose.yaml": db("postgres:17.2")}, {"compose.yaml": db(image)}) == []


@pytest.mark.parametrize("image", ["postgres:18", "mysql:17.2", "host:5000/postgres:17.2"])
def test_a_new_image_or_major_version_is_a_change(image):
    [change] = card_changes({"compose.yaml": db("postgres:17.2")}, {"compose.yaml": db(image)})
    assert (change.action, change.before, change.after) == ("changed", "postgres:17.2", image)


def test_of_several_images_only_the_replaced_one_is_named():
    base = {"compose.yaml": db("mariadb:11"), "compose.pg.yaml": db("postgres:17")}
    [change] = card_changes(base, {"compose.pg.yaml": db("postgres:18")})
    assert (change.before, change.after) == ("postgres:17", "postgres:18")


def test_an_image_that_gives_way_to_a_build():
    head = {"compose.yaml": "services:\n  db: {build: db}"}
    [change] = card_changes({"compose.yaml": db("postgres")}, head)
    assert (change.before, change.after) == ("postgres", "built from db/")


def test_a_removed_service():
    head = {"compose.yaml": db("postgres:17.2")}
    assert changes_between({"compose.yaml": SHOP}, head) == ["removed service web"]


def test_a_renamed_file_is_no_change():
    head = {"docker-compose.yml": None, "compose.yaml": SHOP}
    assert changes_between({"docker-compose.yml": SHOP}, head) == []


def test_the_comment_names_both_images(box):
    box.review({"compose.yaml": db("postgres:17")}, {"compose.yaml": db("postgres:18")})
    assert "service `db` (postgres:17 → postgres:18)" in box.text("remnic-report/report.md")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\nservices: [db]", "2: `services` is not a table of keys"),
        ("services:\n  db: postgres", "2: `db` is not a table of keys"),
        ("services:\n  db:\n    image: [a]", "3: `image` is not a string"),
        ("include: [[a]]", "1: `include` is not a list of strings or tables"),
    ],
)
def test_bad_input_is_located(text, expected):
    assert only_problem({"compose.yaml": text}) == f"compose.yaml:{expected}"


def test_aliases_that_multiply_are_refused():
    keys = ", ".join(f"k{number}: 1" for number in range(1100))
    uses = "".join(f"  s{number}: *a\n" for number in range(1100))
    problem = only_problem({"compose.yaml": f"x-a: &a {{{keys}}}\nservices:\n{uses}"})
    assert problem == "compose.yaml:1: its aliases repeat too much"


@pytest.mark.parametrize(("before", "after"), [(SHOP, "a: ["), ("a: [", SHOP)])
def test_a_file_that_breaks_or_is_repaired_changes_nothing(before, after):
    base = {"compose.yaml": before, "compose.maria.yaml": db("mariadb")}
    assert changes_between(base, {"compose.yaml": after}) == []


def test_a_file_that_was_always_broken_hides_no_other():
    base = {"compose.old.yaml": "a: [", "compose.yaml": db("postgres:17.2")}
    assert changes_between(base, {"compose.yaml": SHOP}) == ["added service web"]


@pytest.mark.parametrize(
    ("before", "after"), [("postgres:17", "postgres:$TAG"), ("$HOST/db:17", "${HOST}/db:17")]
)
def test_a_variable_alone_is_no_change(before, after):
    assert changes_between({"compose.yaml": db(before)}, {"compose.yaml": db(after)}) == []


NAMING_A_FILE = [
    "# Stores\ninclude: [db.yml]\n",
    "services:\n  db: {extends: {file: db.yml, service: db}}\n",
]


@pytest.mark.parametrize("text", NAMING_A_FILE)
def test_a_named_file_that_is_missing_is_located(text):
    problem = only_problem({"compose.yaml": text})
    assert problem == "compose.yaml:2: it names `db.yml`, which is not there"


@pytest.mark.parametrize("text", NAMING_A_FILE)
@pytest.mark.parametrize("other", ["typo.yml", "oci://images.test/db", "../db.yml"])
def test_a_named_file_that_cannot_be_seen_removes_nothing(text, other):
    base = {"compose.yaml": text, "db.yml": db("postgres")}
    assert changes_between(base, {"compose.yaml": text.replace("db.yml", f"'{other}'")}) == []


def test_a_remote_include_is_not_read():
    lines = section({"compose.yaml": "include: ['oci://images.test/db']"}, "Not read")
    assert lines == ["- `compose.yaml`: it takes services from outside the repository"]


@pytest.mark.parametrize(
    "rig",
    [
        *("pkgs/e2e_tests/", "cypress/", "docker/testing/", "Shop.IntegrationTests/", "spec/"),
        *("e2etests/", "end-to-end/", "testbed/", "src/it/", "playwright.", "jest."),
    ],
)
def test_a_test_rig_is_not_the_product(rig):
    assert not services({f"{rig}compose.yaml": SHOP})


@pytest.mark.parametrize("folder", ["contests", "attestation", "integration", "circus"])
def test_a_folder_that_only_looks_like_one_is(folder):
    assert services({f"{folder}/compose.yaml": SHOP})


def test_namesakes_in_other_folders_are_other_services():
    files = {f"{at}/compose.yaml": db("postgres:17") for at in ("blog", "shop")}
    files["wiki/compose.yaml"] = db("mariadb:11")
    assert section(files, "Services")[1:] == [
        "- `db` in `blog/`, `shop/`: `postgres` 17",
        "- `db` in `wiki/`: `mariadb` 11",
    ]
    [change] = card_changes(files, {"shop/compose.yaml": db("mariadb:11")})
    assert (change.action, change.subject) == ("changed", "db in shop/")
    [change] = card_changes(files, {"shop/compose.yaml": "services: {}"})
    assert (change.action, change.subject) == ("removed", "db in shop/")


def test_a_moved_file_changes_no_service():
    base = {"a/compose.yaml": db("postgres"), "a/x": "", "b/x": ""}
    assert not card_changes(base, {"a/compose.yaml": None, "b/compose.yaml": db("postgres")})


def test_a_later_document_is_merged_over_an_earlier():
    found = services({"compose.yaml": f"%YAML 1.2\n---\n{SHOP}--- # more\n{db('mariadb')}---\n"})
    assert (found["db"].images, found["web"].build) == (("mariadb",), "web")
    assert only_problem({"compose.yaml": f"{SHOP}---\na: b: c\n"}).startswith("compose.yaml:9:")
