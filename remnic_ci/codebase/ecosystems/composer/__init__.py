"""PHP and Composer."""

from remnic_ci.codebase.ecosystem import Ecosystem

ECOSYSTEM = Ecosystem("composer", ("composer.json",), ("composer.lock",), runtime="php")
