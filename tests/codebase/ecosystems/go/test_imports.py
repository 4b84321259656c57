import pytest
from support.code import UNRESOLVED, empty, leads_to

from remnic_ci.codebase.ecosystems.go.imports import scan

SOURCE = """// import "no"
/* import "no" */
package main

import "a"
import (
	x "b" // "no"
	_ `c`; . "d"
)

var text = "no"
"""


def test_every_form_of_import_is_read_on_its_line():
    found = [(statement.name, statement.line) for statement in scan(SOURCE, "go").statements]
    assert found == [("a", 5), ("b", 7), ("c", 8), ("d", 8)]


MODULES = {
    "go.mod": "module x.io/shop\nrequire x.io/shop/contrib v1.0.0\n",
    "api/go.mod": "module x.io/shop/api/v2\n",
    "other/go.mod": "module y.io/other\n",
    **empty("shop.go", "db/db.go", "api/types/t.go", "other/o.go", "cmd/near/n.go"),
}
TARGETS = {
    "x.io/shop": ".",
    "x.io/shop/db": "db",
    "x.io/shop/api/v2/types": "api/types",
    "y.io/other": "other",
    "./near": "cmd/near",
    "x.io/shopping/db": "library x.io/shopping/db",
    "x.io/shop/contrib/log": "library x.io/shop/contrib/log",
    "net/http": "library net/http",
    "x.io/shop/gone": UNRESOLVED,
}


@pytest.mark.parametrize("name", TARGETS)
def test_resolving(name):
    files = MODULES | {"cmd/main.go": f'package main\nimport "{name}"\n'}
    assert leads_to(files, "cmd/main.go") == [TARGETS[name]]


def test_of_two_modules_with_one_path_each_means_itself():
    files = {
        "a/go.mod": "module app\n",
        "b/go.mod": "module app\n",
        **empty("a/db/d.go", "b/db/d.go"),
    }
    assert leads_to(files | {"b/main.go": 'import "app/db"'}, "b/main.go") == ["b/db"]
