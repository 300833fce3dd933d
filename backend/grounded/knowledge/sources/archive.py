"""Offers the members of a zip as files below its name. Nothing is unpacked to disk, so no path can lead anywhere."""

import io
import re
import stat
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet

from grounded.knowledge.formats.suffixes import ARCHIVE, UNKNOWN_FORMAT, is_document, suffix_of
from grounded.knowledge.sources.exports import CONFLUENCE_BACKUP, Companions
from grounded.knowledge.sources.listing import TOO_LARGE, ListingBuilder, folders_of_saved_pages, is_clutter, safe_name
from grounded.knowledge.types import LARGEST_FILE, Content, UnreachedError, UnreadableError

MOST_MEMBERS = 20_000
LARGEST_UNPACKED = 2**30
DEEPEST = 3

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_DAMAGED = "The archive is damaged or cut off. Make it again."
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800


def is_archive(filename: str) -> bool:
    return suffix_of(filename) == ARCHIVE


def add_archive(builder: ListingBuilder, name: str, content: Path | bytes) -> None:
    _Unpacker(builder).add(name, content, depth=1)


class _Unpacker:
    """Its limits hold for an archive and all those inside it together."""

    def __init__(self, builder: ListingBuilder) -> None:
        self._builder = builder
        self._members = self._bytes = 0

    def add(self, name: str, content: Path | bytes, depth: int) -> None:
        try:
            with _opened(content) as archive:
                members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
            self._admit(members)
        except UnreadableError as error:
            self._builder.refuse(name, str(error))
        except _DAMAGE:
            self._builder.refuse(name, _DAMAGED)
        else:
            reopened = cache(partial(_opened, content))
            paths = [safe_name(_path_of(member)) for member in members]
            companions = Companions(paths)
            if companions.is_confluence_backup():
                self._builder.refuse(name, CONFLUENCE_BACKUP)
                return
            page_parts = tuple(f"{folder}/" for folder in folders_of_saved_pages(paths))
            for member, path in zip(members, paths, strict=True):
                if path.startswith(page_parts):
                    continue
                if reason := companions.reason_to_skip(path):
                    self._builder.skip(f"{name}/{path}", reason)
                else:
                    self._add_member(name, reopened, member, depth)

    def _admit(self, members: list[ZipInfo]) -> None:
        self._members += len(members)
        self._bytes += sum(member.file_size for member in members)
        if not members:
            raise UnreadableError("The archive is empty.")
        if self._members > MOST_MEMBERS:
            raise UnreadableError(f"The archive holds more than {MOST_MEMBERS:,} files. Split it.")
        if self._bytes > LARGEST_UNPACKED:
            raise UnreadableError(f"The archive unpacks to more than {LARGEST_UNPACKED // 2**30} GB. Split it.")

    def _add_member(self, outer: str, archive: Callable[[], ZipFile], member: ZipInfo, depth: int) -> None:
        path = _path_of(member)
        name = f"{outer}/{safe_name(path)}"
        if re.search(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.[/\\]", path) or stat.S_ISLNK(member.external_attr >> 16):
            self._builder.skip(name, "Its path leads outside the archive, or it is a link.")
        elif any(map(is_clutter, safe_name(path).split("/"))):
            return
        elif is_document(name):
            self._builder.offer(name, member.file_size, partial(_fetch, archive, member))
        elif not is_archive(name):
            self._builder.skip(name, UNKNOWN_FORMAT)
        elif depth == DEEPEST:
            self._builder.refuse(name, f"Archives are nested more than {DEEPEST} deep. Unpack this one.")
        else:
            try:
                self.add(name, _read(archive, member), depth + 1)
            except UnreadableError as error:
                self._builder.refuse(name, str(error))


def _opened(content: Path | bytes) -> ZipFile:
    return ZipFile(content if isinstance(content, Path) else io.BytesIO(content))


def _path_of(member: ZipInfo) -> str:
    """macOS writes UTF-8, and Japanese Windows Shift-JIS, without saying so. Python takes both for code page 437."""
    if member.flag_bits & _IS_UTF8:
        return member.filename
    name = member.filename.encode("cp437")
    found = chardet.detect(name, include_encodings=("utf-8", "cp932", "cp437"), no_match_encoding="cp437")
    return name.decode(found["encoding"] or "cp437", errors="replace")


def _fetch(archive: Callable[[], ZipFile], member: ZipInfo, known_stamp: str | None) -> Content | None:
    stamp = f"{member.file_size} {member.CRC} {member.date_time}"
    return None if stamp == known_stamp else Content(_read(archive, member), stamp)


def _read(archive: Callable[[], ZipFile], member: ZipInfo) -> bytes:
    if member.flag_bits & _IS_ENCRYPTED:
        raise UnreadableError("The archive has a password. Make it again without one.")
    if member.file_size > LARGEST_FILE:
        raise UnreadableError(TOO_LARGE)
    # Python bounds the memory that unpacking takes only for these two methods.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableError("It is packed by an unusual method. Make the archive again as an ordinary zip.")
    try:
        with archive().open(member) as stream:
            return stream.read(member.file_size)
    except _DAMAGE as error:
        raise UnreachedError(_DAMAGED) from error
