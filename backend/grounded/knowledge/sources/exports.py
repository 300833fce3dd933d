"""What in a folder or an archive only accompanies the articles, as in an export from Notion or Confluence."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from grounded.knowledge.formats.suffixes import MARKDOWN, PAGES, PICTURES

CONFLUENCE_BACKUP = "This is Confluence's XML export, which only Confluence reads. Export the space as HTML."

_FOLDERS_OF_ILLUSTRATIONS = re.compile(r"[_.]?(?:images?|img|icons?|assets|static|media|attachments)", re.IGNORECASE)
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")


class Companions:
    def __init__(self, filenames: Collection[str]) -> None:
        self._filenames = set(filenames)
        articles = [path.with_suffix("") for path in map(PurePosixPath, filenames) if path.suffix in MARKDOWN + PAGES]
        # Notion puts a page's pictures in a folder of the page's name, with or without its id.
        self._folders_of_articles = {name for one in map(str, articles) for name in (one, _NOTION_ID.sub("", one))}

    def reason_to_skip(self, filename: str) -> str | None:
        path = PurePosixPath(filename)
        if path.suffix.lower() in PICTURES and self._illustrates(path):
            # The names and amounts in a screenshot are examples, and would be quoted as facts.
            return "It illustrates an article. To have it read, add it by itself."
        if path.suffix == ".csv" and _NOTION_ID.search(path.stem) and f"{filename[:-4]}_all.csv" in self._filenames:
            return "It is one view of a Notion database, whose rows are all in the file that ends in _all.csv."
        if path.name == "index.html" and self._has(path.parent, "styles/site.css", "images/icons/bullet_blue.gif"):
            return "It is the list of pages of a Confluence export."
        return None

    def is_confluence_backup(self) -> bool:
        return self._has(PurePosixPath(), "entities.xml", "exportDescriptor.properties")

    def _illustrates(self, picture: PurePosixPath) -> bool:
        in_named_folder = any(map(_FOLDERS_OF_ILLUSTRATIONS.fullmatch, picture.parent.parts))
        return in_named_folder or str(picture.parent) in self._folders_of_articles

    def _has(self, folder: PurePosixPath, *names: str) -> bool:
        return all(str(folder / name) in self._filenames for name in names)
