"""Terraform."""

import pytest
from support.card_views import card_of, changes_between, edges, only_package, only_problem, scopes

VERSIONS = """\
terraform {
  required_version = ">= 1.5"
  required_providers {
    aws = {
      source                = "registry.terraform.io/HashiCorp/aws"
      configuration_aliases = [aws.east]
    }
    dns    = { version = "1", source = "cloudflare/cloudflare" }
    random = "~> 2.0"
  }
}
"""


def module(source):
    return f'module "net" {{\n  source = "{source}"\n}}\n'


def test_providers_go_by_their_addresses():
    files = {"versions.tf": VERSIONS, "main.tf": 'provider "dns" {}\nprovider "google" {}'}
    assert list(scopes(only_package(files))) == [
        "cloudflare/cloudflare",
        "hashicorp/aws",
        "hashicorp/google",
        "hashicorp/random",
    ]


def test_a_provider_is_located_in_its_own_file():
    first, *_ = only_package({"main.tf": "", "versions.tf": VERSIONS}).dependencies
    assert (first.path, first.line) == ("versions.tf", 8)


def test_the_required_version_is_a_runtime():
    assert dict(only_package({"versions.tf": VERSIONS}).runtimes) == {"terraform": ">= 1.5"}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("terraform-aws-modules/vpc/aws", "terraform-aws-modules/vpc/aws"),
        ("git::https://git.test/acme/net.git//vpc?ref=v1", "git.test/acme/net//vpc"),
        ("git@git.test:acme/net.git", "git.test/acme/net"),
        ("git::https://me:secret@git.test:8443/net.git", "git.test:8443/net"),
    ],
)
def test_a_remote_module_is_named_without_version_or_password(source, name):
    assert list(scopes(only_package({"main.tf": module(source)}))) == [name]


@pytest.mark.parametrize("folder", ["modules/net", "templates/net"])
def test_a_local_module_is_an_edge_wherever_it_lies(folder):
    files = {"main.tf": module(f"./{folder}"), f"{folder}/outputs.tf": ""}
    assert edges(files) == {("", folder)}


@pytest.mark.parametrize(
    "text",
    [
        '# module "a" { source = "x" }',
        '/* module "a" {\n source = "x" } */',
        'locals {\n  a = <<-EOT\n    module "a" { " \n  EOT\n}',
        'locals {\n  a = "${join("}", ["a"])} $${ %{ if x }y%{ endif } \\" #"\n}',
        "locals {\n  a = { for k, v in var.x :\n k => v if v >= 1 }\n  b = (\n1 +\n2)\n}",
        'resource "a" "b" {\n  module {\n    source = "x"\n  }\n}',
        'provider "terraform" {}\r\nmodule "a" {\r\n}\r\n',
    ],
    ids=["comment", "long-comment", "heredoc", "template", "expressions", "nested", "built-in"],
)
def test_what_only_looks_like_a_dependency(text):
    assert list(scopes(only_package({"main.tf": f"{text}\n{module('a/b/c')}"}))) == ["a/b/c"]


def test_a_computed_source_is_said_to_be_unread():
    [unread] = card_of({"main.tf": module("${local.base}/net")}).overview.unread
    assert unread == ("main.tf", "a module's `source` is computed")


def test_a_new_first_file_changes_nothing():
    assert changes_between({"net/versions.tf": VERSIONS}, {"net/main.tf": ""}) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('\nmodule "a" {\n', "2: this `{` is never closed"),
        ("locals {\n  a = [1)\n}", "2: this `)` closes nothing"),
        ('locals {\n  a = "b\n}', "2: this string is never closed"),
        ("locals {\n  a = <<EOT\n}", "2: this heredoc is never closed"),
        ("\n/* a", "2: this comment is never closed"),
        ("\n<<<<<<< HEAD\n", "2: this line is neither a block nor an attribute"),
        ("a = " + "[" * 5000, "1: it is nested too deeply"),
    ],
    ids=["block", "bracket", "string", "heredoc", "comment", "conflict", "deep"],
)
def test_bad_input_is_located(text, expected):
    assert only_problem({"main.tf": text}) == f"main.tf:{expected}"


def test_a_broken_file_removes_nothing():
    assert changes_between({"main.tf": "", "versions.tf": VERSIONS}, {"versions.tf": "{"}) == []
