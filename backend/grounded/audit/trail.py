"""Writing, reading and proving the audit trail."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from itertools import takewhile

from pydantic import TypeAdapter

from grounded.audit import chain
from grounded.audit.store import AuditStore
from grounded.audit.types import Act, AuditEvent, AuditFilter, ChainReport, Details, StoredEvent
from grounded.core.callers import Caller, Role
from grounded.core.errors import InvalidInputError
from grounded.core.redaction.masks import mask_json, mask_private
from grounded.core.values import Clock, Page

EVERYTHING = AuditFilter()
_DETAILS = TypeAdapter(dict[str, object])


class AuditTrail:
    def __init__(self, store: AuditStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    def transaction(self) -> AbstractContextManager[object]:
        """What this thread's stores change inside, and the events recorded there, commit together or not at all.

        Every other writer waits meanwhile, so run no model, hash no password and call no service inside.
        """
        return self._store.transaction()

    def record(
        self, event_type: str, caller: Caller, details: Mapping[str, object], *, conversation_id: str | None = None
    ) -> str:
        """Redacts the details, appends the event and returns its id. Details may hold domain types."""
        redacted = mask_json(_DETAILS.dump_python(dict(details), mode="json"), mask_private)
        # Half of a surrogate pair, which a cut-off emoji leaves, is not text that a database will take.
        text = json.dumps(redacted, ensure_ascii=False).encode(errors="replace").decode()
        act = Act(type=event_type, timestamp=self._clock(), actor=caller.name, conversation_id=conversation_id)
        return str(self._store.append(act, Details(text=text, salt=secrets.token_hex(16))).position)

    def events(self, caller: Caller, matching: AuditFilter, limit: int, cursor: str | None = None) -> Page[AuditEvent]:
        """Newest first. An admin reads every event, and anyone else their own."""
        if cursor and not re.fullmatch(r"[0-9]{1,18}", cursor):
            raise InvalidInputError("The cursor is not one that an earlier page gave.")
        only_of = None if caller.role is Role.ADMIN else caller
        found = self._store.newest(matching, only_of=only_of, before=int(cursor) if cursor else None, count=limit + 1)
        items = tuple(map(_readable, found[:limit]))
        return Page(items=items, next_cursor=items[-1].id if len(found) > limit else None)

    def types(self) -> list[str]:
        return self._store.types()

    def verify(self, kept_head: str | None = None) -> ChainReport:
        return chain.verify(self._store.in_order(EVERYTHING), None if kept_head is None else kept_head.strip().lower())

    def export(self, caller: Caller, matching: AuditFilter = EVERYTHING) -> Iterator[str]:
        """JSON lines, oldest first. Unfiltered, they are all that it takes to check the chain elsewhere."""
        # Only the filters' names: what was searched for may be a customer's, and erasure would not find it here.
        filters = [name for name, value in matching if value]
        own = int(self.record("audit_exported", caller, {"filtered_by": filters} if filters else {}))
        # The whole trail ends with the record of this export. A filtered one holds just what was shown.
        last = own - 1 if filters else own
        events = takewhile(lambda event: event.link.position <= last, self._store.in_order(matching))
        return (event.model_dump_json() + "\n" for event in events)


def _readable(event: StoredEvent) -> AuditEvent:
    link = event.link
    # An erasure has no details but what its link says.
    from_link = link.model_dump(include={"erased_before"}, exclude_none=True)
    return AuditEvent(
        id=str(link.position),
        type=link.type,
        timestamp=link.timestamp,
        actor=link.actor,
        conversation_id=link.conversation_id,
        details=json.loads(event.details.text) if event.details else from_link,
        erased=link.digest is not None and event.details is None,
        hash=link.hash,
    )
