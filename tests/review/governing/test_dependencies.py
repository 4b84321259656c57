"""A dependency that comes or goes brings up the decision that names it."""

import pytest
from support.samples import STATE, entry, log, path_of, record
from support.sandbox import governed


def needs(*names, path="package.json"):
    return {path: {"name": path.split("/")[0], "dependencies": dict.fromkeys(names, "^1")}}


def saying(body, title="Dates", status="accepted", number=1):
    return {path_of(number): record(number, status, title=title, body=body)}


def compose(image):
    return {"compose.yaml": f"services:\n  db:\n    image: {image}\n"}


@pytest.mark.parametrize(
    ("head", "reason"),
    [
        (needs("luxon", "moment"), "names `moment`, which this change adds"),
        (needs(), "names `luxon`, which this change removes"),
    ],
)
def test_it_is_news_with_its_reason(box, head, reason):
    report = box.review(saying("We use Luxon, and not Moment.") | needs("luxon"), head)
    [link] = report["governing"]
    assert (link["via"], link["reason"], link["files"]) == ("dependency", reason, ["package.json"])
    assert report["news"] is True
    assert reason in box.text("remnic-report/report.md")


@pytest.mark.parametrize(
    "decision",
    [
        saying("Never.", title="Drop moment"),
        saying("Not `moment`."),
        saying("Not `moment@2`."),
        saying("Not Moment.js."),
        saying("Moment is too large."),
        saying("At the moment:\n\n- Moment\n- Luxon"),
        {STATE: log(entry(1, says="Use no Moment."))},
    ],
)
def test_a_name(box, decision):
    assert governed(box.review(decision | needs(), needs("moment"))) == [1]


@pytest.mark.parametrize(
    "decision",
    [
        saying("We release at the same moment."),
        saying("Moment by moment, we release."),
        saying("Not `momentum`, nor `src/moment`."),
        saying("Yes.", title="Use moment-timezone"),
        saying("See [this](https://example.invalid/Moment)."),
        saying("Not Moment.", status="proposed"),
        saying("Not Moment.", status="deprecated"),
    ],
)
def test_no_name(box, decision):
    assert governed(box.review(decision | needs(), needs("moment"))) == []


POM = (
    "<project><artifactId>a</artifactId><dependencies><dependency><groupId>org.projectlombok"
    "</groupId><artifactId>lombok</artifactId></dependency></dependencies></project>"
)


@pytest.mark.parametrize(
    ("name", "base", "head"),
    [
        ("Postgres", {}, needs("pg")),
        ("React Query", {}, needs("@tanstack/react-query")),
        ("Lombok", {}, {"pom.xml": POM}),
        ("Chi", {}, {"go.mod": "module a\nrequire github.com/go-chi/chi/v5 v5.0.0\n"}),
        ("Go", needs(), {"api/go.mod": "module a\ngo 1.22\n"}),
        ("Kafka", {}, compose("confluentinc/cp-kafka:7")),
        ("MongoDB", {}, compose("mongo:7")),
        ("PostgreSQL", compose("postgres:16"), compose("mysql:8")),
    ],
)
def test_the_name_that_prose_has_for_it(box, name, base, head):
    assert governed(box.review(saying(f"We decided on {name}.") | base, head)) == [1]


@pytest.mark.parametrize(
    "head",
    [needs("luxon") | needs("luxon", path="web/package.json"), {"package.json": "{"}],
    ids=["one-more-user", "unreadable"],
)
def test_what_neither_comes_nor_goes(box, head):
    assert governed(box.review(saying("Use Luxon.") | needs("luxon"), head)) == []


def test_a_passing_mention_yields_to_the_decision_about_it(box):
    records = saying("Redis it is.", title="Use Redis") | saying("Unlike Redis.", number=2)
    assert governed(box.review(records | needs(), needs("ioredis"))) == [1]


def test_many_mentions_yield_to_a_title(box):
    records = saying("Yes.", title="Use Redis") | saying("Unlike Redis. " * 4, number=2)
    [link] = box.review(records | needs(), needs("redis"))["governing"]
    assert link["title"] == "Use Redis"


def test_a_title_outweighs_a_mention_of_another_name_for_it(box):
    records = saying("Yes.", title="Use PostgreSQL") | saying("Log what `pg` says.", number=2)
    assert governed(box.review(records | needs(), needs("pg"))) == [1]


def test_the_reason_has_the_name_that_the_decision_has(box):
    [link] = box.review(saying("We use PostgreSQL.") | needs(), needs("pg"))["governing"]
    assert link["reason"] == "names `postgresql`, and this change adds `pg`"


def test_a_service_that_is_called_by_its_role_is_no_choice(box):
    head = {"compose.yaml": "services:\n  frontend:\n    build: .\n"}
    assert governed(box.review(saying("Yes.", title="Frontend tooling"), head)) == []


def test_a_word_that_the_whole_log_uses_needs_its_capital(box):
    records = {}
    for number in (1, 2, 3):
        records |= saying("Keep storage small.", title="Cheap Storage", number=number)
    records |= saying("Files go to Storage.", number=4)
    assert governed(box.review(records | needs(), needs("@google-cloud/storage"))) == [4]


def test_stating_a_runtimes_version_does_not_add_it(box):
    crate = '[package]\nname = "a"\n'
    base = saying("Yes.", title="Use Rust") | {"Cargo.toml": crate}
    assert governed(box.review(base, {"Cargo.toml": crate + 'rust-version = "1.80"\n'})) == []


def test_why_on_a_manifest(box):
    [found] = box.put(saying("Use Luxon.") | needs("luxon")).data("why", "package.json")
    assert found["reason"] == "names `luxon`, which this file declares"
