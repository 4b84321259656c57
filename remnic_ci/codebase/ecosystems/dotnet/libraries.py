"""The namespaces that NuGet's packages hold."""

import re

_NAMESPACES = {
    "automapper.extensions.microsoft.dependencyinjection": "AutoMapper",
    "bcrypt.net-next": "BCrypt.Net",
    "entityframework": "System.Data.Entity",
    "nunit": "NUnit.Framework",
    "swashbuckle.aspnetcore": "Swashbuckle",
}


def import_names(package: str) -> list[str]:
    """By convention a package is named for its namespace, with a word for the part that it is."""
    whole = re.sub(r"(?i)\.(?:Abstractions|Contracts)$", "", package)
    return [package, _NAMESPACES.get(package.lower(), re.sub(r"(?i)^AWSSDK\.", "Amazon.", whole))]
