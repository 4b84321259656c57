"""CMake."""

from remnic_ci.codebase.ecosystem import Ecosystem

# Static libraries may link each other.
ECOSYSTEM = Ecosystem("cmake", ("CMakeLists.txt",), allows_cycles=True)
