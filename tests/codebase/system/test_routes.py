"""HTTP routes that only code declares."""

import pytest

FASTAPI = 'router = APIRouter(prefix="/orders")\n'
EXPRESS = 'import express from "express";\n'
SPRING = '@RestController\n@RequestMapping("/orders")\nclass A {\n%s\n}\n'
ASP = '[Route("%s")]\npublic class A : Base {\n  %s\n}\n'
GIN = 'package a\nimport "github.com/gin-gonic/gin"\nfunc f() {\n\t%s\n}\n'
ONE = FASTAPI + '@router.get("/{id}")\ndef one(): ...\n'

# A file, its text, and the routes that it declares.
SPELLINGS = [
    ("a.py", ONE, ["GET …/orders/{id}"]),
    ("a.py", 'app = FastAPI()\n@app.post(\n    "/pay",\n)\ndef f(): ...\n', ["POST /pay"]),
    ("a.py", 'sub = FastAPI()\n@sub.get("/a")\ndef f(): ...\n', ["GET …/a"]),
    ("a.py", FASTAPI + '@other.get("/a")\ndef f(): ...\n', ["GET …/a"]),
    ("a.py", '@bp.route("/a", methods=["GET", "PUT"])\ndef f(): ...\n', ["GET …/a", "PUT …/a"]),
    ("a.py", '@ns.route("/a")\nclass A(Resource): ...\n', ["…/a"]),
    ("a.ts", "@Controller('a')\nclass A {\n  @Get()\n  f() {}\n}\n", ["GET …/a"]),
    ("a.js", EXPRESS + "const app = express();\napp.put('/a/:id', f);\n", ["PUT /a/:id"]),
    ("A.java", SPRING % '  @PostMapping(path = "/pay")', ["POST …/orders/pay"]),
    ("A.java", SPRING % "  @GetMapping" + "class B {\n  @PutMapping(X)\n}", ["GET …/orders"]),
    ("A.cs", ASP % ("orders", '[HttpGet("{id:int}")]'), ["GET …/orders/{id:int}"]),
    ("A.cs", ASP % ("orders", '[HttpGet("/ping")]'), ["GET /ping"]),
    ("A.cs", ASP % ("api/[controller]", '[HttpPut("a")]'), ["PUT …/a"]),
    ("routes/api.php", "<?php\nRoute::delete('a/{a}', A::class);\n", ["DELETE …/a/{a}"]),
    ("config/routes.rb", 'get "a", to: "a#b"\nresources :bs\n', ["…/bs", "GET …/a"]),
    ("a.go", GIN % 'v1.POST("/a", create)', ["POST …/a"]),
    ("a.go", GIN % 'mux.HandleFunc("GET /a/{id}", one)', ["GET …/a/{id}"]),
    ("a.go", GIN % 'r.HandleFunc("/a", one).Methods(http.MethodPut)', ["PUT …/a"]),
    ("a.go", GIN % 'Register(huma.Operation{\nMethod: "PUT",\nPath: "/a",\n})', ["PUT …/a"]),
    # Clients.
    ("a.js", EXPRESS + "axios.get('/a', c);\nclient.get('/b', c);\napi.post('/c', c);\n", []),
    ("a.js", "import { router } from '@inertiajs/react';\nrouter.post('/a', data);\n", []),
    ("a.py", '@respx.get("/a")\n@mock.patch("a.b")\ndef f():\n    client.get("/b")\n', []),
    ("A.java", '@FeignClient("a")\ninterface A {\n  @GetMapping("/a")\n}\n', []),
    ("a.go", GIN % 'client.Get("/a", out)\n\tc.Get("/b", &out)\n\terr := c.Get("/c", out)', []),
    # Tests, comments and strings.
    ("test_a.py", ONE, []),
    ("tests/a.py", ONE, []),
    ("a_test.go", GIN % 'r.GET("/a", f)', []),
    ("a.py", f'"""\n{ONE}"""\n# @router.get("/a")\n', []),
    ("a.js", EXPRESS + "/*\napp.get('/a', f);\n*/\nconst t = `\napp.get('/b', f);\n`;\n", []),
    # Paths that are not literal.
    ("A.java", SPRING % '  @GetMapping("/a"\n + B)', []),
    ("a.js", EXPRESS + "app.get('/a/' + b, f);\napp.get('env');\n", []),
]


def rows(box, base, head):
    found = box.review({"README.md": "a"} | base, head)["system_changes"]
    return [f"{row['action']} {row['subject']}" for row in found if row["kind"] == "api"]


@pytest.mark.parametrize(("path", "text", "routes"), SPELLINGS)
def test_a_spelling(box, path, text, routes):
    assert rows(box, {}, {path: text}) == [f"added {route}" for route in routes]


SPEC = "openapi: 3.1.0\npaths:\n  /a: {get: {}}\n"
CHANGES = {
    "removed": ({"a.py": ONE}, {"a.py": FASTAPI}, ["removed GET …/orders/{id}"]),
    "another method": (
        {"a.py": ONE},
        {"a.py": ONE.replace("get", "put")},
        ["added PUT …/orders/{id}", "removed GET …/orders/{id}"],
    ),
    "reformatted": ({"a.py": ONE}, {"a.py": ONE.replace('"/{id}"', "\n  '/{key}/',\n")}, []),
    "moved": ({"a.py": ONE, "b.py": "b = 1\n"}, {"a.py": "a = 1\n", "b.py": ONE}, []),
    "moved under a mount": (
        {"a.js": EXPRESS + "app.get('/users/:id', f);\n"},
        {"a.js": "app.use('/users', b);\n", "b.js": EXPRESS + "router.get('/:id', f);\n"},
        [],
    ),
    "the path becomes a constant": ({"a.py": ONE}, {"a.py": ONE.replace('"/{id}"', "ID")}, []),
    "spelled in a way that is not read": (
        {"a.py": ONE},
        {"a.py": FASTAPI + 'router.add_api_route("/{id}", one)\n'},
        [],
    ),
    "gathered into a resource": (
        {"config/routes.rb": 'get "as/:id", to: "as#show"\n'},
        {"config/routes.rb": "resources :as, only: :show\n"},
        [],
    ),
    "also in openapi": (
        {"a.py": FASTAPI, "a.yml": SPEC},
        {"a.py": ONE, "a.yml": SPEC + "  /v1/orders/{order}: {get: {}}\n"},
        ["added GET /v1/orders/{order}"],
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change(box, name):
    base, head, expected = CHANGES[name]
    assert rows(box, base, head) == expected
