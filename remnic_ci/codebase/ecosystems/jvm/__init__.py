"""Java and Kotlin: what Maven and Gradle share."""

from remnic_ci.codebase.ecosystem import Language, Libraries
from remnic_ci.codebase.ecosystems.jvm.libraries import import_names

JVM = "Java"
LANGUAGE = Language(
    JVM,
    relatives=("Kotlin",),
    folder="jvm",
    libraries=Libraries(
        {"java", "javax", "jdk", "kotlin"}, separator="[./]", import_names=import_names
    ),
    not_shipped=r"""
      (?:^|/) src/ (?: \w+Test\w* | test[A-Z]\w* | it | jmh ) /     # src/androidTest
    | (?:^|/) module-info\.java$                                    # It is more of a manifest.
    # OrdersTest.java, unless it is below src/main or src/commonMain
    | ^(?! (?:.*/)? src/(?:main|\w+Main)/ ) .* [a-z0-9]Tests?\.(?:java|kt)$
    """,
    shares_folder=True,
    declares_namespaces=True,
)
