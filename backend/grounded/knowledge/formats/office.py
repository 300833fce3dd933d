"""Opens the zip that a Word, an Excel or a PowerPoint file is."""

import io
import re
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from lxml import etree

from grounded.knowledge.types import UnreadableError

LARGEST_XML = 400 * 2**20

_OLD_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_COMMENTS = re.compile(r"(?:word|xl|ppt)/comments(?:\d*|/\w+)\.xml")


def office_package(data: bytes, suffix: str) -> ZipFile:
    if data.startswith(_OLD_CONTAINER):
        if _ENCRYPTED in data:
            raise UnreadableError("The file is protected by a password. Save a copy without one and add that.")
        raise UnreadableError(f"The file is in the legacy {suffix[:4]} format, whatever its name. Save it as {suffix}.")
    try:
        package = ZipFile(io.BytesIO(data))
    except BadZipFile as error:
        cause = "The file is damaged or cut off." if data.startswith(b"PK") else f"This is not a {suffix} file."
        raise UnreadableError(f"{cause} Open it and save it again as {suffix}.") from error
    if sum(part.file_size for part in package.infolist() if part.filename.endswith(".xml")) > LARGEST_XML:
        raise UnreadableError(f"The file unpacks to more than {LARGEST_XML // 2**20} MB. Split it.")
    return package


def content_of(package: ZipFile, name: str) -> bytes:
    """Strict OOXML differs from the usual kind, which the libraries know, in the names of its namespaces."""
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", package.read(name))


def xml_of(package: ZipFile, name: str) -> etree._Element:
    xml = content_of(package, name) if name in package.namelist() else b"<absent/>"
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))


def repacked(package: ZipFile) -> bytes:
    """In the usual namespaces, and with its pictures and films emptied, since nothing bounds their unpacked size."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as usual:
        for name in dict.fromkeys(package.namelist()):
            usual.writestr(name, content_of(package, name) if name.endswith((".xml", ".rels")) else b"")
    return copy.getvalue()


def comments_in(package: ZipFile) -> Iterator[str]:
    for name in filter(_COMMENTS.fullmatch, package.namelist()):
        for comment in xml_of(package, name).iter("{*}comment", "{*}cm"):
            yield " ".join(map(str, comment.itertext()))
