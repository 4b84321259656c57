"""setup.py and setup.cfg."""

import pytest
from support.card_views import only_package, only_problem
from support.package_views import needs, packages, places, programs, runtimes, unread

FILES = {"requirements/base.txt": "zorp", "requirements/other.txt": "wrong", "README.txt": "A b"}


@pytest.mark.parametrize(
    "script",
    [
        "setup(install_requires=['zorp>=1'])",
        "setup(install_requires='''\n  # note\n  zorp\n''')",
        "from setuptools import setup as build\nbuild(install_requires=('zorp',))",
        "setuptools.setup(install_requires=['zo' + 'rp'])",
        "BASE: list = ['zorp']\nsetup(install_requires=[*BASE])",
        "r = []\nr = r + ['zorp']\nsetup(install_requires=r)",
        "r = []\nr += ['zorp']\nsetup(install_requires=sorted(r))",
        "r = []\nif windows:\n    r.append('zorp')\nsetup(install_requires=r)",
        "r = ['zorp']\nif old:\n    r = []\nsetup(install_requires=r)",
        "setup(install_requires=['zorp'] if new else [])",
        "setup(install_requires=[f'zorp=={version}'])",
        "setup(install_requires=['zorp==%s' % version])",
        "setup(install_requires=['zorp==' + version])",
        "meta = dict(install_requires=['zorp'])\nsetup(**meta)",
        "meta = {**{'name': 'a'}}\nmeta['install_requires'] = ['zorp']\nsetup(**meta)",
        "meta = {}\nmeta.update(install_requires=['zorp'])\nsetup(**meta)",
        "def wanted():\n    return ['zorp']\nsetup(install_requires=wanted())",
        "def main():\n    setup(install_requires=['zorp'])",
    ],
)
def test_literals_are_followed(script):
    files = {"setup.py": script}
    assert (needs(files), unread(files)) == ({"zorp": "runtime"}, "")


@pytest.mark.parametrize(
    "script",
    [
        "r = open('requirements/base.txt').read().splitlines()",
        "r = (here / 'requirements' / 'base.txt').read_text().split()",
        "with open('requirements/other.txt') as f:\n    other = f.read()\n"
        "with open('requirements/base.txt') as f:\n    r = [line for line in f]",
        "r = []\nfor line in open('requirements/base.txt'):\n    r.append(line)",
        "def read(name):\n    return list(open(f'requirements/{name}.txt'))\nr = read('base')",
        "def read(name='requirements/base.txt'):\n    return list(open(name))\nr = read()",
    ],
)
def test_the_file_that_a_script_reads_is_followed(script):
    files = {"setup.py": f"{script}\nsetup(install_requires=r)", **FILES}
    assert (needs(files), unread(files)) == ({"zorp": "runtime"}, "")


def test_pbr_takes_requirements_txt():
    files = {"setup.py": "setup(pbr=True)", "requirements.txt": "zorp"}
    assert needs(files) == {"zorp": "runtime"}


@pytest.mark.parametrize(
    "arguments", ["install_requires=wanted()", "install_requires=['a', b]", "**settings"]
)
def test_computed_requirements_are_not_read(arguments):
    assert unread({"setup.py": f"setup({arguments})"}) == "setup.py computes its dependencies"


def test_extras_are_for_development():
    assert needs({"setup.py": "setup(extras_require={'t': ['zorp']})"}) == {"zorp": "dev"}


def test_a_list_that_doubles_without_end_is_cut_short():
    script = "a = ['zorp']\n" + "a = a + a\n" * 100 + "setup(install_requires=a)"
    assert needs({"setup.py": script}) == {"zorp": "runtime"}


@pytest.mark.parametrize(
    "arguments",
    [
        "scripts=['bin/go']",
        "entry_points={'console_scripts': ['go = a:go'], 'plugins': ['p = a:p']}",
        "entry_points='''\n  [console_scripts]\n  go = a:go\n'''",
    ],
)
def test_commands(arguments):
    assert programs({"setup.py": f"setup({arguments})"}) == {"command go"}


@pytest.mark.parametrize(
    "files", [{"setup.py": "import django\ndjango.setup()"}, {"setup.cfg": "[flake8]\nselect = E"}]
)
def test_a_file_that_builds_nothing_is_no_package(files):
    assert packages(files) == {}


def test_a_requirement_of_a_script_is_located():
    script = "setup(\n    name='zorp',\n    install_requires=[\n        'zorp-db',\n    ],\n)"
    assert places({"setup.py": script}) == {"zorp-db": "setup.py:4"}


def config(options):
    return {"setup.cfg": f"[metadata]\nname = shop\ndescription = 100% new\n[options]\n{options}"}


def test_a_requirement_of_a_config_is_located():
    files = config("install_requires =\n  # note\n  zorp>=1")
    assert places(files) == {"zorp": "setup.cfg:7"}


def test_a_semicolon_separates_requirements_on_one_line():
    assert set(needs(config("install_requires = six; attrs"))) == {"six", "attrs"}


def test_a_config_may_name_a_file():
    files = config("install_requires = file: requirements/base.txt") | FILES
    assert needs(files) == {"zorp": "runtime"}


def test_the_description_of_a_config():
    assert only_package(config("")).description == "100% new"


def test_the_python_version_of_a_config():
    assert runtimes(config("python_requires = >=3.9")) == {"python": ">=3.9"}


@pytest.mark.parametrize(
    ("path", "text", "problem"),
    [
        ("setup.py", "\nsetup(", "setup.py:2: it is not valid Python 3"),
        ("setup.cfg", "name = a", "setup.cfg:1: it is not a valid INI file"),
        ("setup.cfg", "[metadata]\noops", "setup.cfg:2: it is not a valid INI file"),
    ],
)
def test_a_broken_file_is_located(path, text, problem):
    assert only_problem({path: text}) == problem
