"""Reads a mail as an incoming message, and writes a reply as a mail."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from email import message_from_bytes, policy
from email.charset import QP, Charset
from email.header import Header, decode_header
from email.message import EmailMessage, Message, MIMEPart
from email.utils import formataddr, formatdate, parseaddr

from grounded.core.errors import InvalidInputError
from grounded.inbox.types import File, Incoming
from grounded.knowledge import UnreadableError

ADDRESS = re.compile(r"[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[A-Za-z0-9.-]+")
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,490}>")
MOST_REFERENCES = 20

ReadMail = Callable[[bytes], tuple[str, str]]
"""The subject and the body of a raw mail."""


def incoming_mail(raw: bytes, received_at: datetime, own_address: str, read: ReadMail) -> Incoming:
    """Never fails on a mail's content: what cannot be read becomes a ticket for a person, with the mail attached."""
    headers = message_from_bytes(raw.partition(b"\r\n\r\n")[0], policy=policy.compat32)
    name, sender = _sender(headers)
    known = Incoming(
        id=next(iter(_ids(headers, "Message-ID")), f"sha256:{hashlib.sha256(raw).hexdigest()}"),
        sender=sender,
        sender_name=name,
        sent_at=received_at,
        kind="automatic" if _is_automatic(headers, sender, own_address) else "customer",
        refers_to=(*_ids(headers, "References"), *_ids(headers, "In-Reply-To")),
    )
    try:
        subject, body = read(raw)
        mail = message_from_bytes(raw, policy=policy.default)
        return _as_report(mail, replace(known, subject=subject, body=body, files=tuple(_files(mail))))
    # The standard parser raises these on malformed headers and on parts nested without end.
    except (UnreadableError, LookupError, ValueError, AttributeError, TypeError, RecursionError) as error:
        cause = f"The mail could not be read, and is attached as it came. {error}"
        return replace(known, subject=_decoded(headers["Subject"]), files=(File("message.eml", raw),), problem=cause)


def posted_mail(
    external_id: str, sender: str, subject: str, body: str, refers_to: str | None, now: datetime, *, needs_address: bool
) -> Incoming:
    name, address = parseaddr(sender)
    if not (sender.isprintable() and ADDRESS.fullmatch(address)):
        if needs_address:
            raise InvalidInputError("sender: This should be one e-mail address, to which the reply will go.")
        name, address = "", sender
    if not (subject.strip() or body.strip()):
        raise InvalidInputError("The ticket has neither a subject nor a body.")
    earlier = (refers_to,) if refers_to else ()
    return Incoming(external_id, address, now, sender_name=name, subject=subject, body=body, refers_to=earlier)


def outgoing_mail(sender: tuple[str, str], recipient: str, subject: str, text: str, headers: dict[str, str]) -> bytes:
    """Written with the older interface, which unlike the newer does not decode what looks encoded in a header."""
    subject = " ".join(subject.split())
    is_plain = subject.isascii() and subject.isprintable() and "=?" not in subject
    charset = Charset("utf-8")
    charset.body_encoding = QP
    mail = Message()
    mail["From"], mail["To"], mail["Date"] = formataddr(sender), recipient, formatdate(usegmt=True)
    mail["Subject"] = subject if is_plain else Header(subject, "utf-8", header_name="Subject").encode()
    for name, value in headers.items():
        mail[name] = value
    mail.set_payload(text, charset)
    return mail.as_bytes(policy=policy.compat32.clone(linesep="\r\n", mangle_from_=False, max_line_length=78))


def thread_headers(thread: tuple[str, ...]) -> dict[str, str]:
    bracketed = (f"<{each.strip('<>')}>" for each in thread if not each.startswith("sha256:"))
    ids = [each for each in bracketed if MESSAGE_ID.fullmatch(each)]
    return {"In-Reply-To": ids[-1], "References": " ".join([ids[0], *ids[1:][-MOST_REFERENCES:]])} if ids else {}


def _sender(headers: Message) -> tuple[str, str]:
    """Reply-To wins, which is how a web form names its customer."""
    author, reply_to = (parseaddr(_unfolded(headers[name])) for name in ("From", "Reply-To"))
    name, address = reply_to if ADDRESS.fullmatch(reply_to[1]) else author
    return _decoded(name or (author[0] if author[1] == address else "")), address


def _is_automatic(headers: Message, sender: str, own_address: str) -> bool:
    return (
        sender.lower() == own_address.lower()
        or _unfolded(headers["Return-Path"]) == "<>"
        or _unfolded(headers["Auto-Submitted"]).lower().partition(";")[0].strip() not in ("", "no")
        or _unfolded(headers["Precedence"]).lower() in ("junk", "auto_reply")
        or any(name in headers for name in ("X-Autoreply", "X-Autorespond"))
        or _is_from_another_list(headers, own_address)
    )


def _is_from_another_list(headers: Message, own_address: str) -> bool:
    """A team's own address is often a group, which marks every customer's mail as a list's."""
    is_bulk = _unfolded(headers["Precedence"]).lower() in ("bulk", "list")
    is_listed = is_bulk or "List-Id" in headers or "List-Unsubscribe" in headers
    return is_listed and f"<mailto:{own_address.lower()}>" not in _unfolded(headers["List-Post"]).lower()


def _as_report(mail: EmailMessage, incoming: Incoming) -> Incoming:
    """A report of a delay, or of a delivery, is no bounce."""
    if mail.get_content_type() != "multipart/report":
        return incoming
    failure = next((part for part in mail.walk() if str(part.get("Action", "")).strip().lower() == "failed"), None)
    if failure is None:
        return replace(incoming, kind="automatic")
    enclosed = (part for part in mail.walk() if part.get_content_type() in ("message/rfc822", "text/rfc822-headers"))
    originals = (message_from_bytes(_data(part).lstrip()) for part in enclosed)
    failed = tuple(found for original in originals for found in _ids(original, "Message-ID"))
    cause = str(failure.get("Diagnostic-Code") or failure.get("Status", "no reason was given"))
    return replace(
        incoming, kind="bounce", refers_to=failed or incoming.refers_to, problem=cause.removeprefix("smtp; ")
    )


def _files(part: MIMEPart) -> Iterator[File]:
    if part.get_content_maintype() == "multipart":
        for inner in part.iter_parts():
            yield from _files(inner)
    elif part.get_filename() or part.get_content_maintype() not in ("text", "message"):
        yield File(part.get_filename() or f"attachment.{part.get_content_subtype()}", _data(part))


def _data(part: MIMEPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b"".join(bytes(inner) for inner in part.get_payload())  # type: ignore[arg-type]


def _ids(headers: Message, name: str) -> list[str]:
    return MESSAGE_ID.findall(_unfolded(headers[name]))


def _unfolded(value: object) -> str:
    """A header with bare 8-bit text, which is UTF-8 nowadays, comes as a `Header`."""
    if isinstance(value, Header):
        value = b"".join(piece for piece, _ in decode_header(value)).decode(errors="replace")
    return " ".join(str(value or "").split())


def _decoded(value: object) -> str:
    return str(policy.default.header_factory("Subject", _unfolded(value)))
