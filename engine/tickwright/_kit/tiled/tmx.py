"""Tiled's XML, put into the shape of its JSON so that one reader serves both."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from .nodes import MapError

_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def declared_encoding(data: bytes) -> str | None:
    found: list[str | None] = [None]
    parser = expat.ParserCreate("iso-8859-1")
    parser.XmlDeclHandler = lambda version, encoding, standalone: found.append(encoding)
    with suppress(expat.ExpatError):
        parser.Parse(data[:200].lstrip())
    return found[-1]


def parse_xml(text: str, file: Path) -> dict[str, Any]:
    def check_doctype(name: str, system: str | None, public: str | None, defines: int) -> None:
        # Old maps name a DTD, which is never fetched. Only a bomb brings definitions of its own.
        if defines:
            raise MapError(f"{file}: It declares XML entities, which Tiled never writes.")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = check_doctype
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise MapError(f"{file}: Its XML is damaged: {error}.") from None
    root = builder.close()
    return {**_values(root), "type": root.tag}


def _values(element: Element) -> dict[str, Any]:
    values: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {}
    for child in element:
        tag = child.tag
        if tag == "properties":
            values[tag] = [_property(item) for item in child]
        elif tag == "item":
            lists.setdefault("items", []).append(_property(child))
        elif (
            element.tag == "template"
            or tag in ("tileoffset", "grid")
            or (element.tag, tag) == ("tile", "objectgroup")
        ):
            values[tag] = _values(child)
        elif tag in _LAYERS:
            lists.setdefault("layers", []).append({**_values(child), "type": _LAYERS[tag]})
        elif tag in _LISTS:
            lists.setdefault(_LISTS[tag], []).append(_values(child))
        elif tag == "image":
            values["image"] = child.get("source")
            values["imagedata"] = child.findtext("data")
            values["transparentcolor"] = child.get("trans")
        elif tag == "data":
            values["encoding"] = child.get("encoding")
            values["compression"] = child.get("compression")
            if chunks := child.findall("chunk"):
                values["chunks"] = [{**chunk.attrib, "data": _cells(chunk)} for chunk in chunks]
            else:
                values["data"] = _cells(child)
        elif tag == "animation":
            values[tag] = [frame.attrib for frame in child]
        elif tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            values[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag in ("ellipse", "capsule", "point"):
            values[tag] = True
        elif tag == "text":
            values[tag] = {**child.attrib, "text": child.text}
    return values | lists


def _property(element: Element) -> dict[str, Any]:
    # A string of several lines is the element's text.
    return {"value": element.text, **_values(element)}


def _cells(element: Element) -> str | tuple[str, ...]:
    return tuple(tile.get("gid", "0") for tile in element.findall("tile")) or element.text or ""
