""".NET."""

import pytest
from support.card_views import changes_between, only_problem
from support.package_views import links, main_folders, needs, places, programs, runtimes, unread

ZORP = '<PackageReference Include="Zorp"/>'


def project(body="", sdk="Microsoft.NET.Sdk"):
    return f'<Project Sdk="{sdk}">{body}</Project>'


def items(body, condition=""):
    return f'<ItemGroup Condition="{condition}">{body}</ItemGroup>'


def properties(**values):
    body = "".join(f"<{name}>{value}</{name}>" for name, value in values.items())
    return f"<PropertyGroup>{body}</PropertyGroup>"


def web(body="", **shared):
    files = {f"Directory.{name}.props": project(text) for name, text in shared.items()}
    return files | {"Web/Web.csproj": project(body)}


@pytest.mark.parametrize("extension", ["csproj", "fsproj", "vbproj"])
def test_each_language(extension):
    assert needs({f"A.{extension}": project(items(ZORP))}) == {"Zorp": "runtime"}


@pytest.mark.parametrize(
    "written", [r"..\core\CORE.csproj", "$(Root)Core.csproj", "../C*/*.csproj"]
)
def test_the_ways_to_name_a_project(written):
    files = web(f'<ProjectReference Include="{written}"/>') | {"Core/Core.csproj": project()}
    assert links(files, "Web") == {"Core": "runtime"}


@pytest.mark.parametrize(
    "item",
    [
        '<PackageReference Include="Zorp" PrivateAssets="All"/>',
        '<ProjectReference Include="Zorp.csproj" OutputItemType="Analyzer"/>',
        '<GlobalPackageReference Include="Zorp"/>',
        '<ProjectReference Include="Zorp.csproj" ReferenceOutputAssembly="false"/>',
    ],
)
def test_what_only_the_build_needs(item):
    assert needs(web(items(item)), "Web") == {"Zorp": "dev"}


@pytest.mark.parametrize("name", ["Build.props", "Build.targets", "Packages.props"])
def test_a_package_from_a_shared_file_is_located_there(name):
    files = web() | {f"Directory.{name}": project("\n" + items(ZORP))}
    assert places(files, "Web") == {"Zorp": f"Directory.{name}:2"}


def test_only_the_nearest_shared_file_counts():
    files = web(Build=items(ZORP)) | {"Web/Directory.Build.props": project()}
    assert needs(files, "Web") == {}


@pytest.mark.parametrize(
    "path",
    [
        "$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '../'))",
        r"$(MSBuildThisFileDirectory)..\Directory.Build.props",
    ],
)
def test_a_shared_file_may_import_the_one_above(path):
    nearer = {"Web/Directory.Build.props": project(f'<Import Project="{path}"/>')}
    assert needs(web(Build=items(ZORP)) | nearer, "Web") == {"Zorp": "runtime"}


def test_a_project_may_remove_a_shared_package():
    files = web(items('<PackageReference Remove="zorp"/>'), Build=items(ZORP))
    assert needs(files, "Web") == {}


@pytest.mark.parametrize(
    ("condition", "found"),
    [
        ("'$(MSBuildProjectName)' == 'web'", {"Zorp": "runtime"}),
        ("'$(MSBuildProjectName)' != 'Web'", {}),
        ("'$(IsTestProject)' == 'true'", {}),
        ("'$(UseZorp)' == 'true'", {}),
        ("$(MSBuildProjectName.EndsWith('Tests'))", {}),
        ("!$(MSBuildProjectName.Contains('Tests'))", {"Zorp": "runtime"}),
        ("$(MSBuildProjectName.StartsWith('A')) or '$(A)' == ''", {"Zorp": "runtime"}),
        ("'$(Configuration)' == 'Debug' and '$(A)' != ''", {}),
        ("'$(Configuration)' == 'Debug'", {"Zorp": "runtime"}),
        ("$(Folder.Contains('tests'))", {"Zorp": "dev"}),
    ],
)
def test_the_condition_of_a_shared_item(condition, found):
    assert needs(web(Build=items(ZORP, condition)), "Web") == found


def test_packages_config():
    listed = (
        '<packages><package id="Zorp"/><package id="Lint" developmentDependency="true"/></packages>'
    )
    files = web() | {"Web/packages.config": listed}
    assert needs(files, "Web") == {"Zorp": "runtime", "Lint": "dev"}


def test_paket_references():
    files = web() | {"Web/paket.references": "group Main\nZorp\nFile: A.fs"}
    assert needs(files, "Web") == {"Zorp": "runtime"}


def test_a_computed_reference_is_not_read():
    files = web(items('<PackageReference Include="@(Wanted)"/>'))
    assert unread(files, "Web") == "the build computes the name of a reference"


@pytest.mark.parametrize(
    "files",
    [
        {"A.Tests.csproj": project()},
        {"A.csproj": project(items('<PackageReference Include="xunit"/>'))},
        {"A.csproj": project(properties(IsTestProject="true"))},
        {"A.csproj": project(sdk="MSTest.Sdk/3.0")},
    ],
)
def test_a_test_project_is_auxiliary(files):
    assert main_folders(files) == set()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (project(), set()),
        (project(properties(OutputType="Exe")), {"command A"}),
        (project(properties(OutputType="WinExe")), {"application A"}),
        (project(properties(OutputType="Exe", UseMaui="true")), {"application A"}),
        (project(sdk="Microsoft.NET.Sdk.BlazorWebAssembly"), {"application A"}),
        (project('<Sdk Name="Microsoft.NET.Sdk.Web"/>'), {"application A"}),
        (project(properties(OutputType="Library"), "Microsoft.NET.Sdk.Web"), set()),
    ],
)
def test_entry_points(text, found):
    assert programs({"A.csproj": text}) == found


@pytest.mark.parametrize(
    ("values", "version"),
    [
        ({"TargetFramework": "net8.0-android"}, "8.0"),
        ({"Lts": "net8.0", "TargetFrameworks": "netstandard2.0;$(Lts)"}, "8.0, netstandard2.0"),
        ({"TargetFrameworkVersion": "v4.8"}, "net48"),
    ],
)
def test_the_framework_may_be_shared(values, version):
    assert runtimes(web(Build=properties(**values)), "Web") == {"dotnet": version}


def test_a_broken_shared_file_is_located():
    problem = only_problem(web(Build="\n<oops>"))
    assert problem == "Directory.Build.props:2: it is not valid XML (mismatched tag)"


def test_a_broken_shared_file_removes_nothing():
    assert changes_between(web(Build=items(ZORP)), {"Directory.Build.props": "<"}) == []
