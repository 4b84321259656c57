"""The packages that Maven's artifacts hold."""

PACKAGES = {
    "com.google.guava:guava": "com.google.common",
    "com.google.code.gson:gson": "com.google.gson",
    "com.squareup.okhttp3:okhttp": "okhttp3",
    "com.squareup.retrofit2:retrofit": "retrofit2",
    "joda-time:joda-time": "org.joda.time",
    "commons-io:commons-io": "org.apache.commons.io",
    "commons-lang:commons-lang": "org.apache.commons.lang",
    "org.projectlombok:lombok": "lombok",
    "com.fasterxml.jackson.core:jackson-databind": "com.fasterxml.jackson.databind",
}
# These end an artifact's name, and are no part of its Java package.
_FILLERS = ("api", "core", "java", "jvm")


def import_names(coordinates: str) -> list[str]:
    """By convention `org.springframework:spring-jdbc` holds `org.springframework.jdbc`."""
    if coordinates in PACKAGES:
        return [PACKAGES[coordinates]]
    group, _, artifact = coordinates.partition(":")
    words = [word for word in artifact.split("-") if word not in group]
    while words and words[-1] in _FILLERS:
        words.pop()
    return [".".join([group, *words])]
