"""Which parser a file gets, and what to say when none can read it."""

from collections.abc import Callable
from pathlib import PurePosixPath

OnPage = Callable[[int, int], None]

LONGEST_TEXT = 30_000_000

MARKDOWN = (".md", ".mdx", ".markdown")
TEXT = (".txt", ".text")
RST = (".rst",)
PAGES = (".html", ".htm", ".xhtml")
SEPARATED = (".csv", ".tsv")
WORD = (".docx", ".docm", ".dotx")
EXCEL = (".xlsx", ".xlsm")
SLIDES = (".pptx", ".pptm")
PICTURES = (".png", ".jpg", ".jpeg")
ARCHIVE = ".zip"
READABLE = (*MARKDOWN, *TEXT, *RST, *PAGES, *SEPARATED, *WORD, *EXCEL, *SLIDES, *PICTURES, ".pdf", ".eml")

# These plainly hold documents, so a folder reports them as failures, where it skips a film.
SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pps", ".ppsx", ".odp"), ".pptx"),
    **dict.fromkeys((".epub", ".mht", ".mhtml"), "PDF"),
    ".msg": ".eml",
}
UNKNOWN_FORMAT = (
    "This kind of file is not read. "
    "Use PDF, DOCX, PPTX, XLSX, CSV, TSV, HTML, Markdown, reStructuredText, text, EML, PNG, JPEG or a zip."
)


def suffix_of(filename: str) -> str:
    return PurePosixPath(filename).suffix.lower()


def is_document(filename: str) -> bool:
    return suffix_of(filename) in (*READABLE, *SAVE_AS)


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff"))


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]
