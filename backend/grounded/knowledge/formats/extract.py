"""From a file's bytes to its text. Runs in the worker, and imports a parser only when a file needs it."""

from grounded.knowledge.formats import suffixes as formats
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.markdown import read_markdown, read_text
from grounded.knowledge.types import Extract, UnreadableError


def extract(data: bytes, suffix: str, on_page: formats.OnPage = lambda *_: None) -> Extract:
    if suffix in formats.SAVE_AS:
        raise UnreadableError(f"A {suffix} file cannot be read. Save it as {formats.SAVE_AS[suffix]} and add that.")
    if suffix and suffix not in formats.READABLE:
        raise UnreadableError(formats.UNKNOWN_FORMAT)
    if not data:
        raise UnreadableError("The file is empty. If it was being copied, add it again when that is done.")
    found = _by_format(data, suffix, on_page)
    if not any(character.isalnum() for character in found.text):
        raise UnreadableError("The file holds no text. If its words are in pictures, run it through OCR first.")
    if len(found.text) > formats.LONGEST_TEXT:
        raise UnreadableError(f"The file holds more than {formats.LONGEST_TEXT:,} characters. Split it.")
    return found


def _by_format(data: bytes, suffix: str, on_page: formats.OnPage) -> Extract:
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from grounded.knowledge.formats.pdf import read_pdf

        return read_pdf(data, on_page)
    if suffix in formats.WORD:
        from grounded.knowledge.formats.word import read_word

        return read_word(data)
    if suffix in formats.EXCEL:
        from grounded.knowledge.formats.excel import read_excel

        return read_excel(data)
    if suffix == ".eml":
        from grounded.knowledge.formats.mail import read_mail

        return read_mail(data)
    if suffix in formats.PAGES:
        from grounded.knowledge.formats.page import read_page

        return read_page(data)
    if suffix in formats.SEPARATED:
        from grounded.knowledge.formats.separated import read_separated

        return read_separated(decoded(data))
    return read_markdown(decoded(data)) if suffix in formats.MARKDOWN else read_text(decoded(data))
