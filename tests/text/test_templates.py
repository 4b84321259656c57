"""The cache of compiled templates."""

import os


def test_a_template_cache_that_cannot_be_used_fails_nothing(box, tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    expected = box.process("check", env=environment)
    cached = list(tmp_path.glob("*/*.cache"))
    for file in cached:
        file.unlink()
        file.mkdir()
    assert cached
    assert box.process("check", env=environment) == expected
