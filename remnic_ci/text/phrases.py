"""Small pieces of our own messages."""


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, limit: int = 80) -> str:
    text = one_line(text)
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quote(text: str, limit: int = 80) -> str:
    """The repository's words inside one of our messages."""
    return f"`{shorten(text, limit).replace('`', '')}`"


def plural(count: int, noun: str) -> str:
    many = noun[:-1] + "ies" if noun.endswith(("ry", "cy")) else noun + "s"
    return f"{count:,} {noun if count == 1 else many}"
