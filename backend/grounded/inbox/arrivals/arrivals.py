"""Every message comes in here, whichever channel brought it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.excerpts import excerpt
from grounded.core.redaction.masks import mask_secrets
from grounded.core.values import MAX_QUESTION_CHARACTERS, Clock
from grounded.inbox.arrivals.store import Arrival, ArrivalStore
from grounded.inbox.types import Channel, File, Incoming, NoteTaker

LONGEST_LINE = 500
CUT_SHORT = f"Only the first {MAX_QUESTION_CHARACTERS:,} characters of the message were kept."


class Arrivals:
    def __init__(self, store: ArrivalStore, channels: Mapping[str, Channel], auditor: AuditTrail, clock: Clock) -> None:
        self._store = store
        self._channels = channels
        self._auditor = auditor
        self._clock = clock

    def take(self, channel_name: str, incoming: Sequence[Incoming], caller: Caller) -> list[Arrival]:
        if not incoming:
            return []
        channel = self._channels[channel_name]
        notes = isinstance(channel, NoteTaker) and channel.takes_notes
        storable = list(map(_storable, incoming))
        with self._auditor.transaction():
            arrivals = self._store.add(channel_name, storable, self._clock(), notes=notes)
            for message, (ticket_id, is_new) in zip(incoming, arrivals, strict=True):
                if ticket_id and is_new:
                    details = {"channel": channel_name, "kind": message.kind}
                    self._auditor.record("message_received", caller, details, conversation_id=ticket_id)
        return arrivals


def _storable(message: Incoming) -> Incoming:
    body = _text(message.body)
    return replace(
        message,
        id=_line(message.id),
        sender=_line(message.sender),
        sender_name=_line(message.sender_name),
        subject=mask_secrets(_line(message.subject)),
        body=mask_secrets(body[:MAX_QUESTION_CHARACTERS]),
        files=tuple(File(_line(file.filename) or "attachment", file.data) for file in message.files),
        problem=_line(message.problem or "") or (CUT_SHORT if len(body) > MAX_QUESTION_CHARACTERS else None),
    )


def _text(text: str) -> str:
    return text.replace("\0", " ").replace("\r\n", "\n").encode(errors="replace").decode().strip()


def _line(text: str) -> str:
    return excerpt(" ".join(_text(text).split()), LONGEST_LINE)
