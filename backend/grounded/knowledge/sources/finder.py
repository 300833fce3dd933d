"""Gives each kind of source its listing."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.knowledge.sources.archive import add_archive, is_archive
from grounded.knowledge.sources.folder import folder_listing
from grounded.knowledge.sources.listing import ListingBuilder, safe_name
from grounded.knowledge.sources.types import Listing
from grounded.knowledge.sources.zendesk import RESTRICTED, help_center_listing
from grounded.knowledge.types import Content, Source
from grounded.platform.zendesk import Zendesk

_HELP_CENTER = re.compile(rf"(https?://[^/]+)/hc(?:/[\w-]+)?/?(?:{RESTRICTED})?")


class SourceFinder:
    def __init__(self, samples: Path, zendesks: Sequence[Zendesk] = ()) -> None:
        self._samples = samples
        self._zendesks = zendesks

    def restricted_part(self, source: Source) -> Source | None:
        """For the Help Center of a connected Zendesk, the internal source that holds its restricted articles."""
        return (
            Source(kind="site", location=source.location + RESTRICTED, internal=True) if self._zendesk(source) else None
        )

    def listing(self, source: Source) -> Listing:
        """What a folder, a site or the samples hold now. Raises if the source cannot be reached."""
        match source.kind:
            case "samples":
                return folder_listing(self._samples)
            case "folder":
                return folder_listing(Path(source.location), source.ignore)
            case "site" if zendesk := self._zendesk(source):
                return help_center_listing(zendesk, source.location, source.ignore)
            case "site" if source.location.endswith(RESTRICTED):
                raise NotFoundError("Its Zendesk is no longer in the channels file. Nothing was removed.")
            case "site":
                from grounded.knowledge.sources.site import site_listing

                return site_listing(source.location, source.ignore)
        raise InvalidInputError("Only a folder or a site can be synced.")

    def name_of(self, path: str) -> str:
        """The name under which an upload is stored."""
        return safe_name(path)

    def unpacked(self, files: Mapping[str, bytes]) -> Listing:
        """The files under safe names, with each archive's members in its place."""
        builder, archives = ListingBuilder(), []
        for path, data in files.items():
            name = safe_name(path)
            if is_archive(name):
                archives.append(f"{name}/")
                add_archive(builder, name, data)
            else:
                builder.offer(name, len(data), partial(_given, data))
        return builder.listing((lambda name: f"{name}/".startswith(tuple(archives))) if archives else None)

    def _zendesk(self, source: Source) -> Zendesk | None:
        address = _HELP_CENTER.fullmatch(source.location)
        return next((each for each in self._zendesks if address and each.url.join("/") == f"{address[1]}/"), None)


def _given(data: bytes, _: str | None) -> Content:
    return Content(data)
