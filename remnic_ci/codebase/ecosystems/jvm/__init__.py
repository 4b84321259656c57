"""Java and Kotlin: what Maven and Gradle share."""
