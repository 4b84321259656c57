"""Which stored waiver belongs to which finding."""

from collections.abc import Collection, Sequence

from remnic_ci.review.findings import Found


def stored_fingerprints(found: Sequence[Found], waived: Collection[str]) -> dict[str, str]:
    """For each finding that was waived under a former fingerprint: its own, and that one.

    A waiver covers one finding. Of several that claim it, an inherited one is the likeliest.
    """
    unclaimed = set(waived) - {item.finding.fingerprint for item in found}
    stored: dict[str, str] = {}
    for item in sorted(found, key=lambda item: not item.inherited):
        if not unclaimed:
            break
        own, *former = item.finding.fingerprints
        if own in waived or own in stored:
            continue
        for fingerprint in former:
            if fingerprint in unclaimed:
                unclaimed.remove(fingerprint)
                stored[own] = fingerprint
                break
    return stored
