"""Gradle's scripts, in Groovy or Kotlin, followed as far as their literals go. None is run.

`statements` and `expressions` parse. `evaluation` gives an expression its value, with `values`,
`operators` and `members`. `runner` walks through variables, conditions, loops and functions;
`settings` and `configuration` build on it.
"""
