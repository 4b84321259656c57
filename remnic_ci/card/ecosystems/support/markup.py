"""XML manifests."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from remnic_ci.core.errors import Unreadable


def parse_xml(text: str) -> Element:
    """The <project> element, with namespaces taken off every tag."""
    try:
        root = fromstring(text)
    except ParseError as error:
        raise Unreadable(
            f"it is not valid XML ({str(error).partition(': line')[0]})", error.position[0]
        ) from None
    except DefusedXmlException:
        raise Unreadable("it declares XML entities, which are never expanded") from None
    except ValueError:
        raise Unreadable("it holds characters that XML does not allow") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag.lower() != "project":
        raise Unreadable("its root element is not `project`")
    return root


def text_at(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()
