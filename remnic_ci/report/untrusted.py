"""Reading a report.json that someone else's code may have written."""

import json
from pathlib import Path
from typing import cast

import fastjsonschema

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.text.phrases import shorten
from remnic_ci.report.model import Report

_MOST_BYTES = 64 * 1024 * 1024
_SCHEMA = Path(__file__).parent.parent / "schemas" / "report.schema.json"


def load_report(folder: Path) -> Report:
    path = folder / "report.json"
    try:
        if path.is_symlink() or path.stat().st_size > _MOST_BYTES:
            raise ValueError("it is a link, or larger than 64 MiB")
        report = json.loads(path.read_bytes())
        # This also fills in the fields that an earlier release did not write.
        fastjsonschema.validate(json.loads(_SCHEMA.read_bytes()), report)
    except OSError as error:
        raise RemnicError(
            f"{path}: {error.strerror}. Download the check's artifact into that folder first."
        ) from None
    except (ValueError, RecursionError) as error:
        raise RemnicError(
            f"{path} is not a remnic-ci report: {shorten(str(error), 200)}. "
            "Use the same version of the action in both workflows."
        ) from None
    return cast(Report, report)
