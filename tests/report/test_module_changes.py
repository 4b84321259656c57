"""How changes to the module map are shown."""

from support.samples import shop


def markdown(box, head):
    box.review(shop(), head)
    return box.text("remnic-report/report.md")


def test_a_first_import_is_shown_with_its_line(box):
    text = markdown(box, {"src/shop/web/form.py": "\nimport shop.text.trim\n"})
    assert "| first import `web` → `text` | `src/shop/web/form.py:2` |" in text


def test_a_new_module_is_shown_with_its_imports(box):
    head = {
        "src/shop/mail/send.py": "import shop.text.trim\n",
        "src/shop/web/form.py": "import shop.mail.send\n",
    }
    row = "| module `mail`; imports `text`; imported by `web` | `src/shop/` |"
    assert row in markdown(box, head)


def test_in_a_cycles_graph_only_the_new_import_is_marked(box):
    text = markdown(box, {"src/shop/text/trim.py": "import shop.web.views\n"})
    assert "  n0 ==>|added| n1\n  n1 --> n2\n  n2 --> n0\n" in text


def test_a_changed_file_that_cannot_be_read_is_noted(box):
    text = markdown(box, {"src/shop/web/blob.py": b"\0"})
    assert "not read from 1 changed file: `src/shop/web/blob.py` (it is binary)" in text
