"""The hash chain: making a link, and checking that none was edited, removed or moved."""

import json
from collections.abc import Iterable

from grounded.audit.types import CONVERSATION_ERASED, Act, ChainReport, Details, Link, StoredEvent
from grounded.core.values import sha256_of

START = "0" * 64
# Stored chains depend on this list and its order.
HASHED_FIELDS = ("type", "timestamp", "actor", "conversation_id", "erased_before", "position", "digest", "previous")


def digest_of(details: Details) -> str:
    return sha256_of(details.salt, details.text)


def next_link(last: Link | None, act: Act, details: Details | None) -> Link:
    position, previous = (last.position + 1, last.hash) if last else (1, START)
    digest = digest_of(details) if details else None
    unsealed = Link(**dict(act), position=position, digest=digest, previous=previous, hash="")
    return unsealed.model_copy(update={"hash": _hash(unsealed)})


def verify(events: Iterable[StoredEvent], kept_head: str | None = None) -> ChainReport:
    """Checks the trail, oldest first. A head that was kept elsewhere must be one of its links."""
    count, head = 0, START
    head_found = kept_head in (None, START)
    erasures = _Erasures()
    try:
        for event in events:
            if fault := _fault(event, count + 1, head):
                return ChainReport(intact=False, events=count, head=head, fault=fault)
            erasures.note(event)
            count, head = count + 1, event.link.hash
            head_found = head_found or head == kept_head
    except (TypeError, ValueError):
        # SQLite lets a column hold anything, such as a time that is no time.
        return ChainReport(intact=False, events=count, head=head, fault="An event was edited and cannot be read.")
    fault = erasures.fault()
    if not head_found:
        fault = "No event has the given head: the end of the trail was cut off, or the trail was rewritten."
    return ChainReport(intact=fault is None, events=count, head=head, fault=fault)


def _hash(link: Link) -> str:
    fields = link.model_dump(mode="json")
    return sha256_of(json.dumps([fields[name] for name in HASHED_FIELDS]))


def _fault(event: StoredEvent, position: int, previous: str) -> str | None:
    link = event.link
    if link.position != position:
        return f"Event {position} was removed or moved."
    if link.hash != _hash(link):
        return f"Event {position} was edited or moved."
    if link.previous != previous:
        return f"Event {position} does not follow the event before it, which was replaced."
    if event.details and digest_of(event.details) != link.digest:
        return f"The details of event {position} were edited."
    return None


class _Erasures:
    """Details may be missing only where the chain itself records their erasure."""

    def __init__(self) -> None:
        self._unexplained: list[Link] = []
        self._conversations: set[str | None] = set()

    def note(self, event: StoredEvent) -> None:
        link = event.link
        if link.digest and event.details is None:
            self._unexplained.append(link)
        if link.type == CONVERSATION_ERASED:
            self._conversations.add(link.conversation_id)
        if cutoff := link.erased_before:
            self._unexplained = [bare for bare in self._unexplained if bare.timestamp >= cutoff]

    def fault(self) -> str | None:
        for link in self._unexplained:
            if link.conversation_id not in self._conversations:
                return f"The details of event {link.position} were removed, and no erasure is recorded."
        return None
