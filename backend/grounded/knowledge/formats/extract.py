"""From a file's bytes to its text. Runs in the worker, and imports a parser only when a file needs it."""

from grounded.knowledge.formats import suffixes as formats
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.markdown import read_markdown, read_text
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreadableError


def extract(data: bytes, suffix: str, on_page: formats.OnPage = lambda *_: None, *, guesses: bool = False) -> Extract:
    """With `guesses`, a figure that OCR is unsure of stays as it was read."""
    if suffix in formats.SAVE_AS:
        raise UnreadableError(f"A {suffix} file cannot be read. Save it as {formats.SAVE_AS[suffix]} and add that.")
    if suffix and suffix not in formats.READABLE:
        raise UnreadableError(formats.UNKNOWN_FORMAT)
    if not data:
        raise UnreadableError("The file is empty. If it was being copied, add it again when that is done.")
    found = _by_format(data, suffix, on_page, guesses)
    if not any(character.isalnum() for character in found.text):
        advice = " ".join(found.warnings) or "If its words are in pictures, save it as PDF and add that."
        raise UnreadableError(f"The file holds no text. {advice}")
    if len(found.text) > formats.LONGEST_TEXT:
        raise UnreadableError(f"The file holds more than {formats.LONGEST_TEXT:,} characters. Split it.")
    return found


def _by_format(data: bytes, suffix: str, on_page: formats.OnPage, guesses: bool) -> Extract:
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from grounded.knowledge.formats.pdf import read_pdf

        return read_pdf(data, on_page, Transcriber(guesses=guesses))
    if suffix in formats.PICTURES or (not suffix and formats.is_picture(data)):
        from grounded.knowledge.formats.pictures import read_picture

        return read_picture(data, Transcriber(guesses=guesses))
    if suffix in formats.SLIDES:
        from grounded.knowledge.formats.slides import read_slides

        return read_slides(data, on_page)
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
    return _by_format_of_text(decoded(data), suffix)


def _by_format_of_text(text: str, suffix: str) -> Extract:
    if suffix in formats.RST:
        from grounded.knowledge.formats.rst import read_rst

        return read_rst(text)
    if suffix in formats.SEPARATED:
        from grounded.knowledge.formats.separated import read_separated

        return read_separated(text)
    return read_markdown(text) if suffix in formats.MARKDOWN else read_text(text)
