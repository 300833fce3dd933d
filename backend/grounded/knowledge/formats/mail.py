"""Reads an e-mail as its subject and its body."""

import codecs
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import EmailMessage, MIMEPart

from grounded.core.markdown.blocks import blocks
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.html import markdown_of, parse_html
from grounded.knowledge.formats.tidy import normalised, tidied
from grounded.knowledge.types import Extract, UnreadableError


def read_mail(data: bytes) -> Extract:
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decoded(data).encode()
    mail = message_from_bytes(data.lstrip(), policy=policy.default)
    subject = " ".join(normalised(_subject(mail)).split())
    attached = [part for part in mail.iter_attachments() if part.get_content_maintype() != "image"]
    unread = [name for part in attached if not _is_text(part) and (name := part.get_filename())]
    warnings = [normalised(f"Attachments are not read; add them as files: {', '.join(unread)}.")] if unread else []
    bodies = [_body(mail), *(_further_text(part) for part in attached if _is_text(part))]
    if mail.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise UnreadableError("The e-mail is encrypted. Save it decrypted and add that.")
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in mail.defects):
        warnings.append("The e-mail is cut off, so its end may be missing. Save it again.")
    return Extract(
        text=tidied(normalised("\n\n".join([f"# {subject}" if subject else "", *bodies]))),
        title=subject or None,
        warnings=warnings,
    )


def _is_text(part: MIMEPart) -> bool:
    """A forwarded message, or the rest of a body that a picture interrupts."""
    is_unnamed_text = part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()
    return is_unnamed_text or part.get_content_type() == "message/rfc822"


def _further_text(part: MIMEPart) -> str:
    return _body(part.get_content()) if part.is_multipart() else _text_of(part)


def _subject(mail: EmailMessage) -> str:
    """Some programs put bare Windows-1252 in a header, which the parser cannot know."""
    subject = str(mail.get("Subject", ""))
    if "\ufffd" in subject:
        raw = next(value for name, value in mail.raw_items() if name.lower() == "subject")
        return subject if "=?" in raw else decoded(raw.encode("ascii", "surrogateescape"))
    return subject


def _body(mail: EmailMessage) -> str:
    """The plain part, unless it only points to the HTML, or the HTML has the headings and tables that it lacks."""
    parts = (mail.get_body((kind,)) for kind in ("plain", "html"))
    plain, rich = ("" if part is None else _text_of(part) for part in parts)
    is_stub = len(plain.split()) < len(rich.split()) / 2
    return rich if is_stub or any(block.kind in ("heading", "row") for block in blocks(rich)) else plain


def _text_of(part: MIMEPart) -> str:
    payload = part.get_payload(decode=True)
    text = decoded(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""
    if part.get_content_subtype() == "html":
        page = parse_html(text)
        return markdown_of(page.body or page)
    if part.get_param("format") == "flowed":
        return text.replace("\r\n", "\n").replace("\n-- \n", "\n--\n").replace(" \n", " ")
    return text
