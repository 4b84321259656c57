"""Every task. `nox` alone runs what a change must pass."""

import os
import shutil

import nox

nox.options.sessions = ["lint", "tests"]
nox.options.reuse_venv = "yes"
EVERYTHING = ("-e", ".[dev,serve,symbols]")
# Each wheel costs every run, and the Action neither takes the writers' lock nor parses HTML.
NOT_PINNED = ("filelock", "soupsieve")


def prepare(session: nox.Session) -> None:
    """With `--no-venv`, use the activated environment as it is."""
    if session.venv_backend != "none":
        session.install("--quiet", *EVERYTHING)


def pytest_offline(session: nox.Session, *arguments: str, **variables: str) -> None:
    """In a network namespace that has only loopback."""
    isolated = ["unshare", "--net"]
    if os.geteuid() != 0:
        isolated.append("--map-root-user")
    script = 'ip link set lo up && exec pytest "$@"'
    command = (*isolated, "sh", "-c", script, "sh", *arguments, *session.posargs)
    session.run(*command, env=variables, external=True)


@nox.session
def lint(session: nox.Session) -> None:
    """Ruff, strict mypy and the layers."""
    prepare(session)
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports", "--no-logo")


@nox.session
def tests(session: nox.Session) -> None:
    """The tests that need only Python and git. `--force-python 3.10` picks another Python."""
    prepare(session)
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def install(session: nox.Session) -> None:
    """Install as users do, with pip, pre-commit, GitLab and the Action. Needs a package index.

    The Action is also started on each Python that OTHER_PYTHONS names.
    """
    prepare(session)
    session.run("pytest", "-m", "install")


@nox.session
def act(session: nox.Session) -> None:
    """Lint the manual's workflows and run them under act, with only loopback. Linux only."""
    programs = ("act", "actionlint", "unshare", "ip")
    if missing := [name for name in programs if not shutil.which(name)]:
        session.error(f"Install these first: {', '.join(missing)}")
    prepare(session)
    wheels = str(session.cache_dir.resolve() / "wheels")
    download = ("python", "-m", "pip", "download", "--quiet", "--dest", wheels)
    exactly = ("--require-hashes", "--only-binary=:all:", "--no-deps")
    session.run(*download, *exactly, "-r", "action/requirements.txt")
    session.run(*download, "hatchling", *NOT_PINNED)  # One workflow builds the whole package.
    pytest_offline(session, "-m", "act", ACTION_WHEELS=wheels)


@nox.session
def clients(session: nox.Session) -> None:
    """Run the hooks in real coding agents, against a scripted model on loopback. Linux only."""
    prepare(session)
    folder = str(session.cache_dir.resolve() / "clients")
    packages = (
        "@anthropic-ai/claude-code",
        "@openai/codex",
        "@google/gemini-cli",
        "@github/copilot",
    )
    session.run("npm", "install", "--ignore-scripts", "--prefix", folder, *packages, external=True)
    pytest_offline(session, "tests/commands/hook/test_real_clients.py", AGENT_CLIENTS=folder)


@nox.session
def pins(session: nox.Session) -> None:
    """Pin the Action's libraries, with hashes, for every supported Python and system."""
    session.install("uv")
    universal = ("--universal", "--python-version=3.10", "--generate-hashes", "--upgrade")
    plain = ("--no-header", "--no-annotate", "--quiet", "--only-binary=:all:")
    unused = [f"--no-emit-package={name}" for name in NOT_PINNED]
    compile_pins = ("uv", "pip", "compile", "pyproject.toml", *universal, *plain, *unused)
    for name, extras in (("requirements", ()), ("requirements-symbols", ("--extra=symbols",))):
        output = f"--output-file=action/{name}.txt"
        session.run(*compile_pins, *extras, output)


@nox.session
def docs(session: nox.Session) -> None:
    """Regenerate the manual's generated pages and the configuration's JSON Schema."""
    prepare(session)
    session.run("python", "scripts/generate_docs.py")


@nox.session
def benchmark(session: nox.Session) -> None:
    """Time whole runs. `-- CHECKOUT` times one beside tokei; `-- --help` has more."""
    session.install("--quiet", "--force-reinstall", ".")
    session.run("python", "benchmarks/measure.py", *session.posargs)


@nox.session
def fuzz(session: nox.Session) -> None:
    """Fuzz each parser. `-- SECONDS` sets the time for each."""
    prepare(session)
    session.install("--quiet", "atheris")
    session.run("python", "tests/fuzz.py", *session.posargs)
