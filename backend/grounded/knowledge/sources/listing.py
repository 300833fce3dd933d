"""Gathers a listing, with the rules that folders, archives and uploads share."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from grounded.knowledge.formats.suffixes import ARCHIVE, PAGES, UNKNOWN_FORMAT, is_document, suffix_of
from grounded.knowledge.sources.exports import Companions
from grounded.knowledge.sources.types import Listing, Offer
from grounded.knowledge.types import LARGEST_FILE, Content, FileReport, UnreachedError

LONGEST_NAME = 600
TOO_LARGE = f"The file is larger than {LARGEST_FILE // 2**20} MB. Split it."

_CLUTTER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|.*\.(?:lock|tmp|swp|crdownload|part)|__MACOSX|node_modules|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)


def is_clutter(name: str) -> bool:
    """Hidden files, lock files and the like, which are passed over without a word."""
    return bool(_CLUTTER.fullmatch(name))


def folders_of_saved_pages(names: Iterable[str]) -> set[str]:
    """Beside a page that it saves, a browser puts a folder with its scripts, adverts and chat windows."""
    return {f"{name.rpartition('.')[0]}_files" for name in names if suffix_of(name) in PAGES}


def safe_name(path: str) -> str:
    """A name is only ever a label. It has forward slashes, and no step upward or character that cannot be shown."""
    shown = "".join(character if character.isprintable() else " " for character in unicodedata.normalize("NFC", path))
    steps = [step for step in re.split(r"[/\\]", shown) if step.strip() not in ("", ".", "..")]
    return "/".join(steps)[-LONGEST_NAME:] or "unnamed"


def sifted(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[FileReport]]:
    """The uploads to read, and those that are skipped. The files of a dropped folder fare as they would in a sync."""
    names = {path: safe_name(path) for path in files}
    companions = Companions(names.values())
    page_parts = tuple(f"{folder}/" for folder in folders_of_saved_pages(names.values()))
    wanted, skipped = {}, []
    for path, name in names.items():
        if "/" not in name:
            reason = "It is a hidden or temporary file." if is_clutter(name) else None
        elif any(map(is_clutter, name.split("/"))) or name.startswith(page_parts):
            continue
        else:
            reason = (
                companions.reason_to_skip(name) if is_document(name) or suffix_of(name) == ARCHIVE else UNKNOWN_FORMAT
            )
        if reason:
            skipped.append(FileReport(filename=name, status="skipped", message=reason))
        else:
            wanted[path] = files[path]
    return wanted, skipped


class ListingBuilder:
    def __init__(self) -> None:
        self._offers: dict[str, Offer] = {}
        self._passed_over: list[FileReport] = []
        self._unopened: list[str] = []

    def offer(self, name: str, size: int, fetch: Callable[[str | None], Content | None]) -> None:
        if name in self._offers:
            self.skip(name, "Another file has the same name.")
        elif size > LARGEST_FILE:
            self.refuse(name, TOO_LARGE)
        else:
            self._offers[name] = Offer(name, fetch, size or 1)

    def skip(self, name: str, reason: str) -> None:
        self._passed_over.append(FileReport(filename=name, status="skipped", message=reason))

    def refuse(self, name: str, cause: str) -> None:
        """If it is a folder or an archive, the documents that came from inside it are kept."""
        self._offers[name] = Offer(name, partial(_fail, cause))
        self._unopened.append(f"{name}/")

    def listing(self, replaces: Callable[[str], bool] | None) -> Listing:
        unopened = tuple(self._unopened)

        def is_gone(name: str) -> bool:
            return replaces is not None and replaces(name) and not name.startswith(unopened)

        return Listing(list(self._offers.values()), self._passed_over, is_gone if replaces else None)


def _fail(cause: str, _: str | None) -> None:
    raise UnreachedError(cause)
