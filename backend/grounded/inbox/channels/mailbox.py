"""A mailbox as a channel: read over IMAP without changing a flag, and answered over SMTP."""

import smtplib
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from imapclient import SEEN, IMAPClient
from imapclient.imapclient import SENT

from grounded.core.errors import UnavailableError
from grounded.core.values import Clock, Frozen
from grounded.inbox.channels.mail import ADDRESS, ReadMail, incoming_mail, outgoing_mail, thread_headers
from grounded.inbox.channels.mail_servers import MailServers
from grounded.inbox.channels.specs import MailboxSpec
from grounded.inbox.types import ApprovedReply, Delivery, Fetched, Incoming

LARGEST_MAIL = 40 * 2**20
TOO_LARGE = (
    f"The mail is larger than {LARGEST_MAIL // 2**20} MB, so only its headers were read. Open it in the mailbox."
)


class Place(Frozen):
    """How far the mailbox has been read. A UID means nothing once `validity` has changed."""

    since: datetime
    validity: int = 0
    uid: int = 0
    known_below: int = 0
    """Mail below this UID was there before it was counted anew, so it is taken only if it came after `since`."""


class Mailbox:
    kind = "mailbox"

    def __init__(self, spec: MailboxSpec, read: ReadMail, clock: Clock) -> None:
        self.poll_seconds = spec.poll_seconds
        self.address = spec.address
        self._spec = spec
        self._servers = MailServers(spec)
        self._folder = unquote(urlsplit(spec.imap_url or "").path.strip("/")) or "INBOX"
        self._read = read
        self._clock = clock

    def check(self) -> str:
        with self._servers.smtp():
            sending = f"Sends as {self._spec.address}."
        if not self._spec.imap_url:
            return f"{sending} Tickets arrive only by POST."
        with self._servers.imap() as imap:
            imap.select_folder(self._folder, readonly=True)
            return f"{sending} Reads {self._folder}, and files replies in {self._sent_folder(imap)}."

    def fetch(self, cursor: str | None) -> Iterator[Fetched]:
        if not self._spec.imap_url:
            return
        place = Place.model_validate_json(cursor) if cursor else self._start()
        if not cursor:
            # Kept before connecting, so that what comes while the server is down at the first try is not passed over.
            yield Fetched((), place.model_dump_json())
        with self._servers.imap() as imap:
            folder = imap.select_folder(self._folder, readonly=True)
            if folder[b"UIDVALIDITY"] != place.validity:
                place = self._recounted(imap, place, folder[b"UIDVALIDITY"], folder[b"UIDNEXT"], is_first=not cursor)
                yield Fetched((), place.model_dump_json())
            # `n:*` gives the last message even when its UID is below n.
            for uid in sorted(uid for uid in imap.search(["UID", f"{place.uid + 1}:*"]) if uid > place.uid):
                place = place.model_copy(update={"uid": uid})
                yield Fetched(tuple(self._mail(imap, place)), place.model_dump_json())

    def past_mail(self, since: datetime) -> Iterator[bytes]:
        """What came in, what was archived and what was sent."""
        if not self._spec.imap_url:
            return
        with self._servers.imap() as imap:
            folders = dict.fromkeys((self._folder, imap.find_special_folder(rb"\Archive"), self._sent_folder(imap)))
            for folder in filter(imap.folder_exists, filter(None, folders)):
                imap.select_folder(folder, readonly=True)
                for uid in imap.search(["SINCE", since.date(), "SMALLER", LARGEST_MAIL]):
                    yield from (mail[b"BODY[]"] for mail in imap.fetch([uid], ["BODY.PEEK[]"]).values())

    def message_id(self, key: str) -> str:
        return f"<{key}@{self._spec.address.rpartition('@')[2]}>"

    def deliver(self, reply: ApprovedReply) -> Delivery:
        if not ADDRESS.fullmatch(reply.recipient):
            return Delivery("failed", "The ticket has no address that a reply can be sent to.")
        subject = reply.subject if reply.subject.lower().startswith("re:") else f"Re: {reply.subject or 'Your message'}"
        headers = {"Message-ID": self.message_id(reply.key), **thread_headers(reply.thread)}
        mail = outgoing_mail(
            (self._spec.display_name, self._spec.address), reply.recipient, subject, reply.text, headers
        )
        delivery = self._submit(reply.recipient, mail)
        if delivery.status == "executed" and self._spec.imap_url:
            try:
                self._file(mail, headers["Message-ID"])
            except UnavailableError as error:
                return replace(delivery, summary=f"{delivery.summary} It could not be filed in Sent. {error}")
        return delivery

    def find(self, reply: ApprovedReply) -> str | None:
        """A copy in Sent shows that it went out, and so does an answer to it."""
        if not self._spec.imap_url:
            return None
        message_id = self.message_id(reply.key)
        with self._servers.imap() as imap:
            places = ((self._sent_folder(imap), "Message-ID"), (self._folder, "In-Reply-To"))
            return message_id if any(_holds(imap, folder, header, message_id) for folder, header in places) else None

    def notify(self, recipient: str, subject: str, text: str) -> None:
        headers = {"Message-ID": self.message_id(uuid4().hex), "Auto-Submitted": "auto-generated"}
        delivery = self._submit(recipient, outgoing_mail(("", self._spec.address), recipient, subject, text, headers))
        if delivery.status == "failed":
            raise UnavailableError(delivery.summary)

    def _start(self) -> Place:
        stated = self._spec.since
        return Place(since=datetime.combine(stated, time(), UTC) if stated else self._clock().replace(microsecond=0))

    def _recounted(self, imap: IMAPClient, place: Place, validity: int, next_uid: int, *, is_first: bool) -> Place:
        # A search by date knows neither times nor zones, so it only narrows down what `_mail` decides.
        recent = [] if is_first and not self._spec.since else imap.search(["SINCE", place.since.date() - timedelta(1)])
        return Place(since=place.since, validity=validity, uid=min(recent, default=next_uid) - 1, known_below=next_uid)

    def _mail(self, imap: IMAPClient, place: Place) -> Iterator[Incoming]:
        """Nothing if it has been deleted meanwhile."""
        facts = imap.fetch([place.uid], ["INTERNALDATE", "RFC822.SIZE"]).get(place.uid)
        if not facts or (place.uid < place.known_below and facts[b"INTERNALDATE"] < place.since):
            return
        section = "HEADER" if facts[b"RFC822.SIZE"] > LARGEST_MAIL else ""
        content = imap.fetch([place.uid], [f"BODY.PEEK[{section}]"]).get(place.uid, {})
        if raw := content.get(f"BODY[{section}]".encode()):
            mail = incoming_mail(raw, facts[b"INTERNALDATE"], self._spec.address, self._read)
            yield replace(mail, problem=TOO_LARGE) if section else mail

    def _submit(self, recipient: str, mail: bytes) -> Delivery:
        """Until the mail itself is handed over, any failure means that nothing was sent."""
        with self._servers.smtp() as smtp:
            code, said = smtp.mail(self._spec.address)
            if code < 400:
                code, said = smtp.rcpt(recipient)
            try:
                code, said = smtp.data(mail) if code < 400 else (code, said)
            except smtplib.SMTPDataError as refusal:
                code, said = refusal.smtp_code, b"It did not take the mail."
            except OSError:
                code = 0
        answer = f"{code} {said.decode(errors='replace')}"
        if code >= 500:
            return Delivery("failed", f"The mail server refused it: {answer}")
        if code >= 400:
            raise UnavailableError(f"The mail server asks to try later: {answer}")
        if code != 250:
            return Delivery(
                "unknown", "The mail server did not say whether it took the reply, so it may have gone out."
            )
        return Delivery("executed", f"Sent to {recipient}.")

    def _file(self, mail: bytes, message_id: str) -> None:
        """Some providers file what is sent by themselves."""
        with self._servers.imap() as imap:
            folder = self._sent_folder(imap)
            if not imap.folder_exists(folder):
                imap.create_folder(folder)
            if not _holds(imap, folder, "Message-ID", message_id):
                imap.append(folder, mail, [SEEN])

    def _sent_folder(self, imap: IMAPClient) -> str:
        return self._spec.sent_folder or imap.find_special_folder(SENT) or "Sent"


def _holds(imap: IMAPClient, folder: str, header: str, message_id: str) -> bool:
    if not imap.folder_exists(folder):
        return False
    imap.select_folder(folder, readonly=True)
    return bool(imap.search(["HEADER", header, message_id]))
