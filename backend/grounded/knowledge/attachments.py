"""The text of what a customer sends. Nothing is stored, and the parsing is done in the parser's worker."""

import re
from collections.abc import Iterator

from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.formats.suffixes import is_picture
from grounded.knowledge.types import Content, Extract


def attachment_text(parser: FileParser, filename: str, data: bytes) -> str:
    """The text of a picture or a document. Raises `UnreadableError`, with the cause, if it has none."""
    return _read(parser, filename, data).text


def mail_body(parser: FileParser, data: bytes) -> str:
    """The body of a raw e-mail, without its subject or attachments. Raises `UnreadableError` as above."""
    return subject_and_body(parser, data)[1]


def subject_and_body(parser: FileParser, data: bytes) -> tuple[str, str]:
    mail = _read(parser, "message.eml", data)
    return (mail.title, mail.text.partition("\n")[2].strip()) if mail.title else ("", mail.text)


def mail_pictures(data: bytes) -> Iterator[bytes]:
    """The PNG and JPEG files in a raw e-mail, whether attached or shown in its body."""
    from grounded.knowledge.formats.mail import parse_mail

    contents = (part.get_payload(decode=True) for part in parse_mail(data).walk())
    return (content for content in contents if isinstance(content, bytes) and is_picture(content))


def as_context(text: str) -> str:
    """A fenced block, which a message's reader takes for a pasted log: it is searched for, and asks nothing."""
    return "```\n" + re.sub(r"`{3,}", "", text).strip() + "\n```"


def _read(parser: FileParser, filename: str, data: bytes) -> Extract:
    return parser.read(filename, Content(data), lambda _done, _total: None, guesses=True)
