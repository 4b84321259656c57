"""Go's standard library: the first segments of what `go list std` prints, and cgo's `C`."""

STANDARD_ROOTS = frozenset(
    """c archive bufio bytes cmp compress container context crypto database debug embed encoding
    errors expvar flag fmt go hash html image index io iter log maps math mime net os path
    plugin reflect regexp runtime slices sort strconv strings structs sync syscall testing text
    time unicode unique unsafe weak""".split()  # noqa: SIM905
)
