""".NET."""

from remnic_ci.codebase.ecosystem import Ecosystem, Language, Libraries

ECOSYSTEM = Ecosystem(
    "dotnet",
    ("*.csproj", "*.fsproj", "*.vbproj"),
    ("packages.lock.json",),
    runtime="dotnet",
    language=Language("C#", libraries=Libraries(separator=r"\.")),
)
