"""Tickets in a pile of mail: a customer's first message, and what was written back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from email import policy
from email.parser import BytesHeaderParser
from email.utils import getaddresses, mktime_tz, parsedate_tz

from grounded.core.errors import InvalidInputError
from grounded.desk.history.types import BrokenRow, MailReader, PastTicket, Record

_SEPARATOR = re.compile(rb"^From \S+ +\w{3},? [^\n]*\d\d:\d\d[^\n]*\n", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_HEADER_END = re.compile(rb"\n\r?\n")
_ID = re.compile(r"<[^<>\s]+>")
_PREFIXES = re.compile(r"\A(?:\w{2,3}: *)+")


@dataclass(frozen=True)
class _Mail:
    id: str
    refers_to: Sequence[str]
    sent_at: float
    sender: str
    sender_name: str
    recipients: Sequence[str]
    subject: str
    body: str


def mails_in_mbox(data: bytes) -> Iterator[bytes]:
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    for mail in _SEPARATOR.split(data.removeprefix(b"\xef\xbb\xbf")):
        if mail.strip():
            yield _ESCAPED.sub(rb"\1", mail)


def records_in_mail(raw_mails: Iterable[bytes], read: MailReader, desk: str | None = None) -> Iterator[Record]:
    """Unless it is given, the desk's address is the one that takes part in the most mail."""
    mails = []
    for number, raw in enumerate(raw_mails, start=1):
        try:
            mails += _read(raw, read)
        except InvalidInputError as error:
            yield BrokenRow(place=f"Mail {number}", cause=str(error))
    mails.sort(key=lambda mail: mail.sent_at)
    addresses = Counter(address for mail in mails for address in (*mail.recipients, mail.sender))
    desk = desk.casefold() if desk else max(addresses, key=addresses.__getitem__, default="")
    for thread in _threads(mails, desk):
        if first := next((mail for mail in thread if mail.sender != desk), None):
            later = thread[thread.index(first) + 1 :]
            replies = [mail for mail in later if mail.sender != first.sender and first.sender in mail.recipients]
            yield PastTicket(
                reference=first.id,
                subject=first.subject,
                message=first.body,
                replies=tuple(mail.body for mail in replies if mail.body and _is_teams(mail.sender, desk)),
                people=(first.sender_name, first.sender),
            )


def _read(raw: bytes, read: MailReader) -> list[_Mail]:
    """Nothing for an automatic one."""
    headers = BytesHeaderParser(policy=policy.compat32).parsebytes(_HEADER_END.split(raw.lstrip(), 1)[0])

    def header(*names: str) -> list[str]:
        return [str(value) for name in names for value in headers.get_all(name, ())]

    if "".join(header("Auto-Submitted")).strip().casefold() not in ("", "no"):
        return []
    name, sender = next(iter(getaddresses(header("From"))), ("", ""))
    if "@" not in sender:
        raise InvalidInputError("It has no sender.")
    date = parsedate_tz("".join(header("Date")))
    subject, body = read(raw)
    mail = _Mail(
        id=next(iter(_ID.findall("".join(header("Message-ID")))), ""),
        refers_to=_ID.findall(" ".join(header("References", "In-Reply-To"))),
        sent_at=mktime_tz(date) if date and 1970 < date[0] < 3000 else 0,
        sender=sender.casefold(),
        sender_name=str(policy.default.header_factory("Subject", " ".join(name.split()))),
        recipients=[address.casefold() for _, address in getaddresses(header("To", "Cc"))],
        subject=subject,
        body=body,
    )
    return [mail]


def _threads(mails: Sequence[_Mail], desk: str) -> list[list[_Mail]]:
    """A reply that names no earlier mail is known by its subject and its customer."""
    threads: list[list[_Mail]] = []
    known: dict[object, list[_Mail]] = {}
    for mail in mails:
        bare = _PREFIXES.sub("", mail.subject)
        topics = [(bare.casefold(), address) for address in (mail.sender, *mail.recipients) if address != desk]
        keys = [*mail.refers_to, *(topics if bare != mail.subject else ())]
        thread = next((known[key] for key in keys if key in known), [])
        if not thread:
            threads.append(thread)
        thread.append(mail)
        known |= dict.fromkeys([mail.id, *topics], thread)
    return threads


def _is_teams(sender: str, desk: str) -> bool:
    """An agent may answer from an address of their own. A customer's colleague in copy is no agent."""
    return sender.rpartition("@")[2] == desk.rpartition("@")[2]
