"""RubyGems and Bundler."""

import pytest
from support.card_views import only_package, only_problem
from support.package_views import links, needs, packages, places, programs, runtimes, unread


def gemspec(body="", name="shop"):
    return {f"{name}.gemspec": f"Gem::Specification.new do |s|\n{body}\nend\n"}


@pytest.mark.parametrize(
    "body",
    [
        's.add_dependency "shop-a", "1"\ns.add_runtime_dependency(%q<shop-b>)',
        "%w[shop-a\n  shop-b].each do |name|\n  s.add_dependency name\nend",
        '["shop-a", "shop-b"].each { |name| s.add_dependency(name, "1") }',
        '%w(a b).each { |part| s.add_dependency "shop-#{part}" }',
        "PARTS = %w[shop-a shop-b].freeze\nPARTS.each { |name| s.add_dependency name }",
        '{ "shop-a" => "1", "shop-b" => "2" }.each { |name, v| s.add_dependency name, v }',
        '[["shop-a", "1"], ["shop-b", "2"]].each { |name, v| s.add_dependency name, v }',
        'name = "shop-a"\ns.add_dependency name\ns.add_dependency "shop-b"',
    ],
)
def test_the_ways_to_add_dependencies(body):
    assert needs(gemspec(body)) == {"shop-a": "runtime", "shop-b": "runtime"}


def test_a_name_in_a_loop_is_located_in_its_list():
    body = "%w[\n  zorp\n].each { |name| s.add_dependency name }"
    assert places(gemspec(body)) == {"zorp": "shop.gemspec:3"}


def test_a_development_dependency():
    body = "s.add_development_dependency 'rake'\n# s.add_dependency 'no'"
    assert needs(gemspec(body)) == {"rake": "dev"}


@pytest.mark.parametrize(
    "body",
    [
        "%w[a].each { |n| puts n }\nread(list).each { |n| s.add_dependency n }",
        's.add_dependency "shop-#{Shop.part}"',
    ],
)
def test_computed_dependencies_are_not_read(body):
    assert unread(gemspec(body)) == "the gemspec computes its dependencies"


def test_a_computed_name_is_taken_from_the_files():
    assert only_package(gemspec("s.name = Shop::NAME")).name == "shop"


@pytest.mark.parametrize(
    "body",
    [
        "s.executables = %w[go]",
        "s.executables << 'go'",
        "s.bindir = 'exe'\ns.executables = s.files.grep(/x/)",
        "s.executables = s.files.grep(%r{^exe/})",
    ],
)
def test_commands(body):
    assert programs(gemspec(body) | {"exe/go": ""}) == {"command go"}


def test_the_summary_is_the_description():
    assert only_package(gemspec('s.summary = "It\'s a shop"')).description == "It's a shop"


@pytest.mark.parametrize(
    "files",
    [
        gemspec('s.required_ruby_version = "3.3"'),
        {"Gemfile": 'ruby "3.3"'},
        {"Gemfile": 'ruby file: ".tool-versions"', ".tool-versions": "nodejs 22\nruby 3.3"},
        {"Gemfile": "", ".ruby-version": "ruby-3.3\n"},
    ],
)
def test_the_ruby_version(files):
    assert runtimes(files) == {"ruby": "3.3"}


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ('gem "zorp"', "runtime"),
        ('gem "zorp",\n  group: :test', "dev"),
        ('gem "zorp", groups: %i[development test], require: false', "dev"),
        ('group :development, :test do\n  if x\n  end\n  gem "zorp"\nend', "dev"),
        ('group :test do\nend\ngem "zorp"', "runtime"),
        ('group(:mysql) { gem "zorp" }', "runtime"),
        ("group :test do\n  %w[zorp].each { |name| gem name }\nend", "dev"),
    ],
)
def test_a_gemfiles_groups_give_the_scope(text, scope):
    assert needs({"Gemfile": text}) == {"zorp": scope}


@pytest.mark.parametrize(
    "statement",
    [
        'eval_gemfile "gems/web.rb"',
        'eval_gemfile "#{__dir__}/gems/web.rb"',
        'eval_gemfile File.join(__dir__, "gems", "web.rb")',
        'eval_gemfile File.expand_path("../gems/web.rb", __FILE__)',
        'instance_eval File.read("gems/web.rb")',
    ],
)
def test_an_included_gemfile(statement):
    files = {"Gemfile": statement, "gems/web.rb": '\ngem "zorp"\neval_gemfile "../Gemfile"'}
    assert places(files) == {"zorp": "gems/web.rb:2"}


def test_an_included_gemfile_keeps_its_group():
    files = {"Gemfile": 'group :test do\n  eval_gemfile "more"\nend', "more": 'gem "zorp"'}
    assert needs(files) == {"zorp": "dev"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("gem name", "the Gemfile computes the names of gems"),
        ("Dir[x].each { |f| eval_gemfile f }", "the Gemfile computes which files it includes"),
        ("eval_gemfile local if File.exist?(local)", ""),
    ],
)
def test_what_a_gemfile_computes(text, reason):
    assert unread({"Gemfile": text}) == reason


def test_a_gemfile_beside_a_gemspec_is_for_development():
    assert needs(gemspec() | {"Gemfile": 'gemspec\ngem "zorp"'}) == {"zorp": "dev"}


def test_a_gemfile_beside_a_gemspec_makes_no_edge():
    files = gemspec() | gemspec(name="db/db") | {"Gemfile": 'gem "db", path: "db"'}
    assert links(files) == {}


def test_an_application_has_edges_to_the_repositorys_gems():
    assert links(gemspec(name="db/db") | {"Gemfile": 'gem "db", path: "db"'}) == {"db": "runtime"}


def test_a_rails_site_is_an_application():
    assert programs({"Gemfile": "", "config/application.rb": ""}) == {"application rails"}


def test_a_rack_site_is_an_application():
    assert programs({"Gemfile": "", "config.ru": ""}) == {"application rackup"}


def test_a_rails_site_runs_with_its_gemfile_even_if_it_has_a_gemspec():
    files = gemspec() | {"Gemfile": 'gem "zorp"', "config/application.rb": ""}
    assert needs(files) == {"zorp": "runtime"}


def test_a_fixture_never_passes_for_the_gem_of_its_name():
    files = gemspec('s.add_dependency "rack"') | gemspec(name="test/fixtures/rack")
    assert set(packages(files)) == {""}


def test_a_binary_gemfile_is_reported():
    assert only_problem({"Gemfile": b"\0"}).startswith("Gemfile:1: it is binary")
