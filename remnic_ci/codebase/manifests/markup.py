"""XML manifests."""

from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from remnic_ci.core.errors import Unreadable


class XmlFile(NamedTuple):
    # No tag has a namespace.
    root: Element
    lines: dict[Element, int]


class _Builder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[Element, int] = {}
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        element = super().start(tag, attributes)
        element.tag = tag.rpartition("}")[2]
        self.lines[element] = self.parser.parser.CurrentLineNumber
        return element


def parse_xml(text: str, root_tag: str = "project") -> XmlFile:
    builder = _Builder()
    try:
        builder.parser.feed(text)
        root = builder.parser.close()
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        line, _column = error.position
        raise Unreadable(f"it is not valid XML ({cause})", line) from None
    except DefusedXmlException:
        raise Unreadable("it declares XML entities, which are never expanded") from None
    except ValueError:
        raise Unreadable("it holds characters that XML does not allow") from None
    if root.tag.lower() != root_tag:
        raise Unreadable(f"its root element is not `{root_tag}`")
    return XmlFile(root, builder.lines)


def text_at(element: Element, path: str = ".") -> str:
    return (element.findtext(path) or "").strip()
