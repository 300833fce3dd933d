"""Reads an e-mail as its subject and its body."""

import codecs
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import EmailMessage, MIMEPart

from grounded.core.markdown.blocks import blocks
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.html import markdown_of, parse_html
from grounded.knowledge.formats.tidy import normalised, tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreadableError

_QUOTED = re.compile(r"(>*) ?(.*)", re.DOTALL)


def parse_mail(data: bytes) -> EmailMessage:
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decoded(data).encode()
    return message_from_bytes(data.lstrip(), policy=policy.default)


def read_mail(data: bytes) -> Extract:
    mail, transcriber = parse_mail(data), Transcriber()
    if mail.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise UnreadableError("The e-mail is encrypted. Save it decrypted and add that.")
    subject = " ".join(normalised(_subject(mail)).split())
    unread = [name for part in mail.walk() if _is_attached_file(part) and (name := part.get_filename())]
    warnings = [normalised(f"Attachments are not read; add them as files: {', '.join(unread)}.")] if unread else []
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in mail.defects):
        warnings.append("The e-mail is cut off, so its end may be missing. Save it again.")
    text = tidied(normalised("\n\n".join([f"# {subject}" if subject else "", body_of(mail, transcriber)])))
    return transcriber.finished(Extract(text=text, title=subject or None, warnings=warnings))


def body_of(part: MIMEPart, transcriber: Transcriber) -> str:
    """All the text in it, in order: an attachment may interrupt the body, and a forwarded message follow it."""
    if part.get_content_type() == "multipart/alternative":
        before = transcriber.counts["struck"]
        forms = [body_of(form, transcriber) for form in part.iter_parts()]
        # The plain form has the words that the HTML crosses out, and no line through them.
        return forms[-1] if transcriber.counts["struck"] > before else _fullest(forms)
    if part.is_multipart():
        inner = (one for one in part.get_payload() if isinstance(one, MIMEPart))
        return "\n\n".join(filter(None, (body_of(one, transcriber) for one in inner)))
    is_text = part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()
    return _text_of(part, transcriber) if is_text else ""


def _is_attached_file(part: MIMEPart) -> bool:
    is_signature = part.get_content_subtype().endswith("-signature")
    return not part.is_multipart() and part.get_content_maintype() != "image" and not is_signature


def _subject(mail: EmailMessage) -> str:
    """Some programs put bare Windows-1252 in a header, which the parser cannot know."""
    subject = str(mail.get("Subject", ""))
    if "\ufffd" in subject:
        raw = next(value for name, value in mail.raw_items() if name.lower() == "subject")
        return subject if "=?" in raw else decoded(raw.encode("ascii", "surrogateescape"))
    return subject


def _fullest(forms: list[str]) -> str:
    """The plain form, unless it only points to the HTML, or the HTML has headings and tables that it lacks."""
    plain, *_, rich = [*filter(str.strip, forms)] * 2 or ["", ""]
    plain_words, rich_words = (set(re.findall(r"\w+", text.casefold())) for text in (plain, rich))
    is_stub = len(plain_words & rich_words) < len(rich_words) / 2
    return rich if is_stub or any(block.kind in ("heading", "row") for block in blocks(rich)) else plain


def _text_of(part: MIMEPart, transcriber: Transcriber) -> str:
    payload = part.get_payload(decode=True)
    text = decoded(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""
    if part.get_content_subtype() == "html":
        page = parse_html(text)
        return markdown_of(page.body or page, transcriber)
    if str(part.get_param("format")).lower() == "flowed":
        return "\n".join(_unflowed(text, deletes_space=str(part.get_param("delsp")).lower() == "yes"))
    return text


def _unflowed(text: str, *, deletes_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    open_marks = ""
    pieces: list[str] = []
    for line in text.splitlines():
        marks, words = _QUOTED.findall(line)[0]
        if pieces and (marks != open_marks or words == "-- "):
            yield _quoted(open_marks, pieces)
            pieces = []
        flows = words.endswith(" ") and words != "-- "
        open_marks = marks
        pieces.append(words[:-1] if flows and deletes_space else words)
        if not flows:
            yield _quoted(marks, pieces)
            pieces = []
    if pieces:
        yield _quoted(open_marks, pieces)


def _quoted(marks: str, pieces: list[str]) -> str:
    return f"{marks} {''.join(pieces)}" if marks else "".join(pieces)
