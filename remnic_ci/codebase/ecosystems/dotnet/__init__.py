""".NET, and of its languages C#."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries
from remnic_ci.codebase.ecosystems.dotnet.libraries import import_names

CSHARP = "C#"
LANGUAGE = Language(
    CSHARP,
    folder="dotnet",
    libraries=Libraries(
        {"system", "microsoft/win32", "microsoft/csharp"},
        separator=r"\.",
        import_names=import_names,
    ),
    # AssemblyInfo.cs describes the project, as a manifest does.
    not_shipped=r"^(?:bin|obj)/ | \.csx$ | ^Properties/AssemblyInfo\.cs$",
    configuration=r".*\.csproj | Directory\.Build\.(?:props|targets)",
    shares_folder=True,
    declares_namespaces=True,
    compiles_whole_package=True,
)
ECOSYSTEM = Ecosystem(
    "dotnet",
    ("*.csproj", "*.fsproj", "*.vbproj"),
    ("packages.lock.json",),
    runtime="dotnet",
    language=LANGUAGE,
)
