"""What two sides of a change share."""

from support.card_views import card_of

from remnic_ci.codebase.catalogue import is_lock_file


def test_a_change_to_an_included_file_alone_is_seen(box):
    box.put({"requirements.txt": "-r pins/web.list\n", "pins/web.list": "flask\n"})
    box.commit()
    box.put({"pins/web.list": "flask\nzorp\n"})
    box.commit()
    changes = box.report("--base", "HEAD~1", "--head", "HEAD")["changes"]
    assert [(change["action"], change["subject"]) for change in changes] == [("added", "zorp")]


def test_moving_a_line_changes_no_package():
    before = card_of({"requirements.txt": "flask\nzorp"})
    after = card_of({"requirements.txt": "zorp\n-r more.txt", "more.txt": "flask"})
    assert before.packages == after.packages


def test_lock_files_are_known_by_their_names():
    paths = ["web/go.sum", "flake.lock", "package.json", "clock.py"]
    assert list(filter(is_lock_file, paths)) == ["web/go.sum", "flake.lock"]
