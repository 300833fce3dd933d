"""Gives each kind of source its listing."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from grounded.adapters.sources.archive import is_archive, shelve_archive
from grounded.adapters.sources.folder import folder_listing
from grounded.adapters.sources.shelf import Shelf, safe_name
from grounded.domain.documents import Source
from grounded.domain.errors import InvalidInputError
from grounded.domain.ingestion import Content, Listing


class SourceFinder:
    def __init__(self, samples: Path) -> None:
        self._samples = samples

    def listing(self, source: Source) -> Listing:
        match source.kind:
            case "samples":
                return folder_listing(self._samples)
            case "folder":
                return folder_listing(Path(source.location), source.ignore)
            case "site":
                from grounded.adapters.sources.site import site_listing

                return site_listing(source.location, source.ignore)
        raise InvalidInputError("Only a folder or a site can be synced.")

    def name_of(self, path: str) -> str:
        return safe_name(path)

    def unpacked(self, files: Mapping[str, bytes]) -> Listing:
        shelf, archives = Shelf(), []
        for path, data in files.items():
            name = safe_name(path)
            if is_archive(name):
                archives.append(f"{name}/")
                shelve_archive(shelf, name, data)
            else:
                shelf.offer(name, len(data), partial(_given, data))
        return shelf.listing((lambda name: f"{name}/".startswith(tuple(archives))) if archives else None)


def _given(data: bytes, _: str | None) -> Content:
    return Content(data)
