import pytest
from support.code import UNRESOLVED, cases, code_base, leads_to

from remnic_ci.codebase.ecosystems.dotnet.imports import scan


def project(*references, package="Newtonsoft.Json"):
    items = "".join(f'<ProjectReference Include="../{n}/{n}.csproj" />' for n in references)
    return (
        f'<Project><ItemGroup>{items}<PackageReference Include="{package}" /></ItemGroup></Project>'
    )


SHOP = {
    "Shop/Shop.csproj": project(),
    "Shop/Pages/View.cs": "namespace Shop { namespace Web { class View { class Part {} } } }",
    "Shop/Text/Trim.cs": "namespace Shop.Text; static class Trim { static int Cut(this int a) {} }",
}
POOL = "Shop/Data/Pool.cs"
VIEW = "Shop/Pages/View.cs"
NO_CODE = [
    '"Shop.Web.View \\" Shop.Web.View"',
    '@"a""\nusing Shop.Web;\\"',
    '"""\n"" using Shop.Web;\n"""',
    '$$"""{ Shop.Web.View }"""',
    '$"{{Shop.Web.View}} {(a ? "Shop.Web.View" : "}")} Shop.Web.View"',
    '$@"{a}\\"',
    '@$"{a}\n Shop.Web.View\\"',
    "'\"'",
    "/* Shop.Web.View */",
    "\n#region Don't \"Shop.Web.View\n",
]


@pytest.mark.parametrize("text", NO_CODE)
def test_text_hides_no_code_and_is_none(text):
    files = SHOP | {POOL: f"class Pool {{ object a = {text}; Shop.Text.Trim b; }}"}
    assert leads_to(files, POOL) == ["Shop/Text/Trim.cs"]


USES = {
    "namespace": ("using Shop.Web;", ["Shop/Pages"]),
    "global": ("global using global::Shop.Web;", ["Shop/Pages"]),
    "static": ("using static Shop.Web.View.Part;", [VIEW]),
    "alias": ("using V = Shop.Web.View;", [VIEW]),
    "generic alias": ("using V = System.Lazy<Shop.Web.View>;", ["library System.Lazy", VIEW]),
    "through an alias": ("using S = Shop; class A { S.Web.View v; }", [VIEW]),
    "inside a namespace": ("namespace Shop.Db { using Web; }", ["Shop/Pages"]),
    "partly qualified": ("namespace Shop.Db; class A { Web.View v; }", [VIEW]),
    "from the root": ("class A { global::Shop.Web.View v; }", [VIEW]),
    "in a hole": ('class A { string s = $"a {Shop.Web.View.Name}"; }', [VIEW]),
    "same namespace": ("namespace Shop.Web; class A { object v = new View(); }", [VIEW]),
    "a property": ("namespace Shop.Web; class A { int View { get; } int b = View.Size; }", []),
    "statements": ("using var a = B(); using (c) {} using Stream d = e;", []),
    "library": ("class A { Newtonsoft.Json.Token t; }", ["library Newtonsoft.Json.Token"]),
    "generated": ("using Shop.Web.Generated;", [UNRESOLVED]),
}


@pytest.mark.parametrize(("text", "expected"), **cases(USES))
def test_where_a_name_leads(text, expected):
    assert leads_to(SHOP | {POOL: text}, POOL) == expected


def test_an_attribute_goes_by_its_short_name():
    files = SHOP | {VIEW: "namespace Shop.Web; class PageAttribute {}", POOL: "[Shop.Web.Page]"}
    assert leads_to(files, POOL) == [VIEW]


def test_what_a_file_declares():
    text = """namespace A { record struct B; delegate List<int> C<T>(T t); enum D {}
    class E<T> where T : class where U : struct { class Inner {} } } namespace F { record G(); }"""
    assert scan(text, "cs").offers.names == {"A.B", "A.C", "A.D", "A.E", "F.G"}


@pytest.mark.parametrize(
    "usings",
    [
        {"Shop/Usings.cs": "global using Shop.Web;"},
        {"Shop/Shop.csproj": '<Project><Using Include="Shop.Web"/></Project>'},
    ],
)
def test_a_global_using_serves_the_whole_project(usings):
    files = SHOP | usings | {POOL: "class A { List<View> v; }"}
    assert leads_to(files, POOL) == [VIEW]


def test_of_a_namespace_in_several_folders_the_one_that_is_used():
    files = SHOP | {"Shop/Forms/Form.cs": "namespace Shop.Web; class Form {}"}
    assert leads_to(files | {POOL: "using Shop.Web; class A : Form {}"}, POOL) == ["Shop/Forms"]
    assert {*leads_to(files | {POOL: "using Shop.Web;"}, POOL)} == {"Shop/Forms", "Shop/Pages"}


def test_a_folder_with_two_namespaces_is_not_the_target():
    files = SHOP | {"Shop/Pages/A.cs": "namespace Other; class A {}", POOL: "using Shop.Web;"}
    assert leads_to(files, POOL) == [VIEW]


@pytest.mark.parametrize(("call", "more"), [("Other", []), ("AddShop", ["Shop/Setup"])])
def test_a_librarys_namespace_leads_here_only_for_what_is_declared_here(call, more):
    files = SHOP | {
        "Shop/Setup/A.cs": "namespace Microsoft.DI; static class A { static B AddShop(this B b); }",
        POOL: f"using Microsoft.DI; services.{call}();",
    }
    assert leads_to(files, POOL) == ["library Microsoft.DI", *more]


@pytest.mark.parametrize(("needs", "to"), [(["Mid"], "Shop/Pages"), ([], "library Shop.Web")])
def test_a_project_sees_its_references_and_theirs(needs, to):
    files = SHOP | {"Mid/Mid.csproj": project("Shop"), "App/App.csproj": project(*needs)}
    assert leads_to(files | {"App/A.cs": "using Shop.Web;"}, "App/A.cs") == [to]


def test_the_project_and_not_the_folder_tells_tests_from_source():
    files = {"Shop.csproj": project(), "tests/Unit/Unit.csproj": project()}
    files |= {"Checks/Checks.csproj": project(package="xunit")}
    files |= dict.fromkeys(["Samples/A.cs", "obj/B.cs", "tests/Unit/C.cs", "Checks/D.cs"], "")
    files["Properties/AssemblyInfo.cs"] = ""
    assert list(code_base(files).files) == ["Samples/A.cs"]


@pytest.mark.parametrize(("other", "to"), [("A", "library Gen"), ("B", "Shop/Gen")])
def test_the_generated_half_of_a_class_is_not_read_for_declarations(other, to):
    files = SHOP | {"Shop/Gen/A.Designer.cs": "namespace Gen; class A {}", POOL: "using Gen;"}
    files[f"Shop/Gen/{other}.cs"] = "namespace Other; class C {}"
    assert [each.removesuffix("/A.Designer.cs") for each in leads_to(files, POOL)] == [to]
