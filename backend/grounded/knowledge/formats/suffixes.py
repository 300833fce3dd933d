"""Which parser a file gets, and what to say when none can read it."""

from collections.abc import Callable
from pathlib import PurePosixPath

OnPage = Callable[[int, int], None]

LONGEST_TEXT = 30_000_000

MARKDOWN = (".md", ".mdx", ".markdown")
TEXT = (".txt", ".text", ".rst")
PAGES = (".html", ".htm", ".xhtml")
SEPARATED = (".csv", ".tsv")
WORD = (".docx", ".docm", ".dotx")
EXCEL = (".xlsx", ".xlsm")
READABLE = (*MARKDOWN, *TEXT, *PAGES, *SEPARATED, *WORD, *EXCEL, ".pdf", ".eml")

# These plainly hold documents, so a folder reports them as failures, where it skips a picture.
SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".mht", ".mhtml"), "PDF"),
    ".msg": ".eml",
}
UNKNOWN_FORMAT = "This kind of file is not read. Use PDF, DOCX, HTML, Markdown, text, EML, CSV, TSV, XLSX or a zip."


def suffix_of(filename: str) -> str:
    return PurePosixPath(filename).suffix.lower()


def is_document(filename: str) -> bool:
    return suffix_of(filename) in (*READABLE, *SAVE_AS)
