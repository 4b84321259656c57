"""What the `card` commands say."""

from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.card import CardDiff, KeptVersion, StoredCard, Storing
from remnic_ci.report.model import ReportedCard
from remnic_ci.report.summary import change_rows


def card_itself(card: ReportedCard | StoredCard) -> str:
    return card["text"]


def storing_line(storing: Storing) -> str:
    path, version = storing["path"], storing["version"]
    if not storing["changed"]:
        return f"{path} is up to date."
    if version:
        return f"Wrote {path}; the card that was there is version {version}."
    return f"Wrote {path}."


def diff_text(found: CardDiff) -> str:
    structure = lines(row.sentence for row in change_rows(found["changes"]))
    return "\n\n".join(filter(None, [structure, found["diff"]]))


def history_lines(versions: list[KeptVersion]) -> str:
    return lines(f"{kept['version']}  {kept['bytes']} bytes" for kept in versions)
